"""The devices of PulseAudio or PipeWire, Bluetooth ones among them, all of which PortAudio sees as one."""

import os
from collections.abc import Callable
from contextlib import closing
from typing import Any

from assistant.files import fault_log

# The ALSA devices that lead to a sound server.
GATEWAYS = ("pulse", "pipewire")


def _connection() -> Any:
    import pulsectl

    server = pulsectl.Pulse("table-narrator", connect=False)
    server.connect(autospawn=False)  # Given a timeout, it waits all of it even once it has connected.
    return server


def _listed(server: Any, kind: str) -> list[Any]:
    return list(server.source_list() if kind == "input" else server.sink_list())


def devices(kind: str) -> dict[str, str]:
    """What people call each, by the server's own name for it."""
    # With no server or no library, there are none.
    with fault_log.noting("Listing the sound server's devices", Exception), closing(_connection()) as server:
        return {one.name: one.description for one in _listed(server, kind)}
    return {}


def route_to(kind: str, node: str) -> None:
    """For the streams that this process opens from now on."""
    os.environ["PULSE_SOURCE" if kind == "input" else "PULSE_SINK"] = os.environ["PIPEWIRE_NODE"] = node


def when_gone(kind: str, node: str, then: Callable[[], None]) -> None:
    """The server would move the stream to another device, and the Keeper's text would come out of the speaker."""
    with fault_log.noting("Watching a sound server's device", Exception), closing(_connection()) as server:
        server.event_mask_set("source" if kind == "input" else "sink")
        server.event_callback_set(lambda event: server.event_listen_stop())
        while any(one.name == node for one in _listed(server, kind)):
            server.event_listen(timeout=1)
    then()
