"""A game's display tokens, kept in the user's own folder so that pages come back after a restart."""

import secrets
from pathlib import Path
from typing import Annotated

import msgspec

from assistant.files import fault_log, folders
from assistant.files.whole import write_at_once
from assistant.saves.backups import unique_name

FORMAT = 1
Token = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]{16,}\Z")]


def new_token() -> str:
    return secrets.token_urlsafe(12)


class Tokens(msgspec.Struct):
    table: Token = msgspec.field(default_factory=new_token)
    keeper: Token = msgspec.field(default_factory=new_token)
    # Where it was last served. `--display 0` tries that first.
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0
    # The same for HTTPS, so that phones that are microphones find it again.
    secure_port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0
    format: int = FORMAT


def path_for(save: Path) -> Path:
    return folders.display_tokens() / f"{unique_name(save)}.json"


def load(save: Path | None) -> Tokens:
    """New ones if the game has none that can be read. That costs no more than a scan of the code."""
    try:
        return msgspec.json.decode(path_for(save).read_bytes(), type=Tokens) if save else Tokens()
    except FileNotFoundError:
        return Tokens()
    except (OSError, msgspec.DecodeError):
        fault_log.note_exception("Reading the display's tokens")
        return Tokens()


def keep(tokens: Tokens, save: Path) -> None:
    path = path_for(save)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_at_once(path, msgspec.json.encode(tokens), mode=0o600)
