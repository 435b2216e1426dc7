"""Finding sound devices. sounddevice is imported late, because typed play needs no PortAudio."""

import re
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

from assistant.audio import sound_server
from assistant.errors import Problem, quiet_errors
from assistant.files import fault_log

Kind = Literal["input", "output"]
NOUNS = {"input": "microphone", "output": "speaker"}
# ALSA's "(hw:1,0)", and the "2- " in Windows's "Microphone (2- USB Audio)".
_PORT_NUMBER = re.compile(r" \(hw:\d+,\d+\)$|(?<=\()\d+- ")


@cache
def portaudio() -> Any:
    try:
        with quiet_errors():
            import sounddevice
    except OSError as error:
        raise Problem(
            "PortAudio is missing, so I can't use sound; on Debian or Ubuntu, install libportaudio2."
        ) from error
    except Exception as error:  # Its own error class can't be named before it is imported.
        fault_log.note_exception("Starting PortAudio")
        raise Problem("The sound system would not start; restart it or the computer, or play with --text -.") from error
    return sounddevice


@dataclass(frozen=True)
class Device:
    name: str
    # As PortAudio has them.
    index: int
    rate: int
    channels: int
    # The sound server's name for it, if it is reached through one.
    node: str = ""
    # One that is not can still be chosen by name.
    is_listed: bool = True


def _from_portaudio(kind: Kind) -> list[Device]:
    sounddevice, channels = portaudio(), f"max_{kind}_channels"
    found = [one for one in sounddevice.query_devices() if one[channels]]
    apis = [api["name"] for api in sounddevice.query_hostapis()]
    # Windows lists each device under four host APIs. MME takes any format, but cuts names short.
    has_mme = any(apis[one["hostapi"]] == "MME" for one in found)
    whole_names = [one["name"] for one in found if apis[one["hostapi"]] == "Windows DirectSound"]
    devices = []
    for one in found:
        name, is_mme = one["name"], apis[one["hostapi"]] == "MME"
        if is_mme and (whole := [other for other in whole_names if other.startswith(name)]):
            whole_names.remove(name := whole[0])
        is_listed = is_mme or not has_mme
        devices.append(Device(name, one["index"], int(one["default_samplerate"]), one[channels], is_listed=is_listed))
    return devices


def _all(kind: Kind) -> list[Device]:
    """A sound server's come first, since it keeps the hardware's own devices busy."""
    devices = _from_portaudio(kind)
    gateways = [one for name in sound_server.GATEWAYS for one in devices if one.name == name]
    nodes = sound_server.devices(kind) if gateways else {}
    served = [
        replace(gateways[0], name=name, node=node, is_listed=not node.endswith(".monitor"))
        for node, name in nodes.items()
    ]
    return served + devices


def listed(kind: Kind) -> list[Device]:
    return [one for one in _all(kind) if one.is_listed]


def _unnumbered(name: str) -> str:
    return _PORT_NUMBER.sub("", name)


def lasting_name(kind: Kind, device: Device) -> str:
    """For remembering it: without the number that the next plug changes, unless only that tells it from another."""
    name = _unnumbered(device.name)
    return name if named(kind, name) == device else device.name


def named(kind: Kind, name: str) -> Device | None:
    """The device with that in its name, or else the one that had that name at another port."""
    devices = _all(kind)
    for form in (str.casefold, lambda text: _unnumbered(text).casefold()):
        wanted = form(name)
        fitting = [one for one in devices if wanted and (wanted in form(one.name) or name == one.node)]
        exact = [one for one in fitting if form(one.name) == wanted]
        if fitting:
            return min(exact or fitting, key=lambda one: (not one.is_listed, not one.node, len(one.name)))
    return None


def find(kind: Kind, name: str = "", or_default: bool = False) -> Device:
    """With no name, the system's default."""
    devices, what = _from_portaudio(kind), NOUNS[kind]
    if not devices:
        remedy = "plug one in, or type your lines with --text -" if kind == "input" else "plug one in, or use --silent"
        raise Problem(f"I can't find a {what}; {remedy}.")
    if name not in ("", "default"):
        if device := named(kind, name):
            return device
        if not or_default:
            raise Problem(f"No {what} is called {name}; table-narrator devices lists them.")
    default = portaudio().default.device[kind]
    return next((device for device in devices if device.index == default), devices[0])


def microphone_trouble() -> str:
    """Why the default microphone can't be used, or nothing if it can."""
    try:
        device = find("input")
        with quiet_errors():
            portaudio().InputStream(device=device.index, channels=1).close()
    except Problem as problem:
        return str(problem)
    except portaudio().PortAudioError:
        fault_log.note_exception("Trying the microphone")
        return "The microphone won't open; close other programs that use it, and allow this one to."
    return ""
