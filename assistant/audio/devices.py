"""Finding sound devices. sounddevice is imported late, because typed play needs no PortAudio."""

from functools import cache
from typing import Any, Literal

from assistant.errors import Problem, quiet_errors

Kind = Literal["input", "output"]
NOUNS = {"input": "microphone", "output": "speaker"}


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
        raise Problem("The sound system would not start; restart it or the computer, or play with --text -.") from error
    return sounddevice


def names(kind: Kind) -> list[str]:
    return [device["name"] for device in portaudio().query_devices() if device[f"max_{kind}_channels"]]


def find(kind: Kind, name: str = "") -> dict[str, Any]:
    """The device with that in its name, or with no name the system's default."""
    sounddevice, what = portaudio(), NOUNS[kind]
    devices = [device for device in sounddevice.query_devices() if device[f"max_{kind}_channels"]]
    if not devices:
        remedy = "plug one in, or type your lines with --text -" if kind == "input" else "plug one in, or use --silent"
        raise Problem(f"I can't find a {what}; {remedy}.")
    if not name or name == "default":
        default = sounddevice.default.device[kind]
        return dict(next((device for device in devices if device["index"] == default), devices[0]))
    fitting = [device for device in devices if name.casefold() in device["name"].casefold()]
    if not fitting:
        raise Problem(f"No {what} is called {name}; table-narrator devices lists them.")
    return dict(min(fitting, key=lambda device: len(device["name"])))


def has_microphone() -> bool:
    try:
        device = find("input")
        with quiet_errors():
            portaudio().InputStream(device=device["index"], channels=1).close()
    except Problem:
        return False
    except portaudio().PortAudioError:
        return False
    return True
