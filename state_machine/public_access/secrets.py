"""Text that is the Keeper's alone, until it is revealed."""

from state_machine.messages import require
from state_machine.public_access import clues, mysteries
from state_machine.public_access.answers import Secrets
from state_machine.public_access.commands import RevealSecret, WhisperSecret
from state_machine.public_access.events import SecretRevealed
from state_machine.public_access.facts import SecretFacts
from state_machine.public_access.reasons import AlreadyRevealed, NoSecrets, NoSuchSecret
from state_machine.public_access.state import Campaign, Secret, Turn


def _meant(game: Campaign, number: int) -> Secret:
    require(1 <= number <= len(game.secrets), NoSuchSecret(len(game.secrets)))
    return game.secrets[number - 1]


def hidden(game: Campaign) -> list[SecretFacts]:
    return [
        {
            "number": number,
            "kind": one.kind,
            "mystery": one.mystery,
            "question": one.question,
            "text": one.text,
        }
        for number, one in enumerate(game.secrets, 1)
        if not one.revealed
    ]


def whisper(play: Turn, command: WhisperSecret) -> None:
    if command.number is not None:
        _meant(play.state, command.number)
    wanted = [one for one in hidden(play.state) if command.number in (None, one["number"])]
    require(wanted, NoSecrets())
    play.tell(Secrets(wanted))


def reveal(play: Turn, command: RevealSecret) -> None:
    game, secret = play.state, _meant(play.state, command.number)
    require(not secret.revealed, AlreadyRevealed())
    secret.revealed = True
    if secret.kind == "clue":
        clues.find(play, mysteries.meant(game, secret.mystery), secret.text)
        return
    play.tell(SecretRevealed(secret.text))
    if secret.kind in ("name", "rewards"):
        setattr(game.mysteries[secret.mystery - 1], secret.kind, secret.text)
    elif secret.kind in ("text", "opportunity"):
        setattr(game.mysteries[secret.mystery - 1].questions[secret.question - 1], secret.kind, secret.text)
