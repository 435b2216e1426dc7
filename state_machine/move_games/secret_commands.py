"""The Keeper's commands for preparing secrets, hearing them back, mending them and revealing them."""

from state_machine.messages import Audience, Change, GraveChange, Query


class Preparation(Change, frozen=True):
    audience = Audience.KEEPER


class NewSecret(Preparation, frozen=True):
    text: str
    mystery: int | None = None


class PrepareClue(NewSecret, frozen=True): ...


class PrepareSideCharacter(NewSecret, frozen=True): ...


class NewSecretClock(Preparation, frozen=True):
    text: str
    number: int = 4


class RewordSecret(Preparation, frozen=True):
    text: str
    number: int | None = None
    last: bool = False


class WhisperSecret(Query, frozen=True):
    """All that fit."""

    audience = Audience.KEEPER
    number: int | None = None
    kind: str = ""
    mystery: int | None = None


class RemoveSecret(GraveChange, frozen=True):
    audience = Audience.KEEPER
    number: int | None = None
    # Words that it holds.
    text: str = ""
    last: bool = False


class RevealSecret(GraveChange, frozen=True):
    audience = Audience.KEEPER
    number: int | None = None
    text: str = ""
    kind: str = ""
