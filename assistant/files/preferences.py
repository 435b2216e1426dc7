"""How this user likes to be spoken to and listened to, whatever the game. Kept between runs."""

from typing import Annotated, Any, Literal

import msgspec

from assistant.errors import Problem, cause_of
from assistant.files import folders
from assistant.files.text import read_text
from assistant.files.whole import write_at_once

FORMAT = 1
RATES = range(80, 451)
VOLUMES = range(1, 11)
LEVELS = ("guide", "normal", "terse")
Sensitivity = Literal["low", "normal", "high"]


class Preferences(msgspec.Struct):
    format: int = FORMAT
    rate: Annotated[int, msgspec.Meta(ge=RATES[0], le=RATES[-1])] = 180
    volume: Annotated[int, msgspec.Meta(ge=VOLUMES[0], le=VOLUMES[-1])] = 7
    voice: str = ""
    level: Literal["guide", "normal", "terse"] = "guide"
    cues: Literal["tones", "words", "both"] = "both"
    warning_cues: Literal["tones", "words", "both", "neither"] = "both"
    warnings: list[Annotated[int, msgspec.Meta(ge=1)]] = msgspec.field(default_factory=lambda: [60, 30, 10])
    wake_word: Annotated[str, msgspec.Meta(pattern="[a-zA-Z]")] = "narrator"
    sensitivity: Sensitivity = "normal"
    push_to_talk: bool = False
    screen_reader: bool = False
    keep_mistakes: bool = False
    microphone: str = ""
    speaker: str = ""
    earphone: str = ""
    whisper: str = "base.en"
    # A yes to Parakeet's download, which holds until that is done or stopped.
    wants_better_ear: bool = False
    # An offer that nobody answers is made once more, in a later game.
    better_ear_offers_left: Annotated[int, msgspec.Meta(ge=0)] = 2


def _stored() -> dict[str, Any]:
    path = folders.preferences()
    if not path.is_file():
        return {}
    try:
        stored = msgspec.json.decode(read_text(path, "preferences file", 65536).strip() or "{}", type=dict[str, Any])
        msgspec.convert(stored, Preferences, strict=False)
    except msgspec.DecodeError as error:
        raise Problem(f"The preferences in {path} are not valid ({error}); mend or delete that file.") from error
    return stored


def load() -> Preferences:
    return msgspec.convert(_stored(), Preferences, strict=False)


def change(preferences: Preferences, **changes: Any) -> None:
    """Change these for now and for later runs. Other keys in the file, even unknown ones, are kept."""
    for name, value in changes.items():
        setattr(preferences, name, value)
    try:
        stored = msgspec.json.encode({"format": FORMAT} | _stored() | changes)
        write_at_once(folders.preferences(), msgspec.json.format(stored))
    except OSError as error:
        raise Problem(f"That holds for now, but I can't remember it ({cause_of(error)}).") from error
