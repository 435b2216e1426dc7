"""One sound device, in a process of its own: python -m assistant.audio.stream_process KIND NAME FALLBACK

When a device vanishes, PortAudio and the drivers under it can deadlock or abort, and only killing them helps.
A new process also lists the devices afresh.

It prints one line of JSON: the device's format, or a problem. Then a microphone writes blocks of float32 frames,
and a speaker writes one byte for each block that it wants to read.
"""

import json
import os
import queue
import signal
import sys
import threading
from typing import Any

from assistant.audio import devices, sound_server
from assistant.errors import Problem, cause_of
from assistant.files import fault_log

_BLOCK_SECONDS = 0.02
_LATENCY_SECONDS = 0.06


def _opened(kind: devices.Kind, device: devices.Device, callback: Any) -> Any:
    """At the device's own rate, which every device takes."""
    sounddevice, rate = devices.portaudio(), device.rate
    # Both sides of a stereo microphone, since its voice may be on either.
    for channels in dict.fromkeys((min(2, device.channels), 1)):
        try:
            stream = (sounddevice.RawInputStream if kind == "input" else sounddevice.RawOutputStream)(
                device=device.index,
                samplerate=rate,
                channels=channels,
                dtype="float32",
                blocksize=int(_BLOCK_SECONDS * rate),
                latency=_LATENCY_SECONDS,
                callback=callback,
            )
        except sounddevice.PortAudioError as error:
            cause = cause_of(error).split(" [")[0]
        else:
            return stream
    raise Problem(
        f"I can't open the {devices.NOUNS[kind]} {device.name} ({cause}); "
        "close other programs that use it, or choose another."
    )


def _send(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def serve(kind: devices.Kind, name: str, or_default: bool) -> None:
    to_play: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def on_block(frames: Any, *_: object) -> None:
        if kind == "input":
            _send(bytes(frames))
        else:
            _send(b"?")
            frames[:] = to_play.get()

    try:
        device = devices.find(kind, name, or_default)
        if device.node:
            sound_server.route_to(kind, device.node)
            watch = (kind, device.node, lambda: os._exit(0))
            threading.Thread(target=sound_server.when_gone, args=watch, daemon=True).start()
        stream = _opened(kind, device, on_block)
    except Problem as problem:
        _send(json.dumps({"problem": str(problem)}).encode() + b"\n")
        return
    shape = [stream.blocksize, stream.channels]
    _send(json.dumps({"name": device.name, "rate": device.rate, "shape": shape}).encode() + b"\n")
    stream.start()
    while block := sys.stdin.buffer.read(stream.blocksize * stream.channels * stream.samplesize):
        to_play.put(block)


if __name__ == "__main__":
    # Ctrl-C is for the game, which still has its last words to say.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with fault_log.noting("A sound device's process", Exception):
        serve("input" if sys.argv[1] == "input" else "output", sys.argv[2], sys.argv[3] == "default")
    os._exit(0)  # Closing the stream properly is what can hang.
