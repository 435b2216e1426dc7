"""Text that is the Keeper's alone, until it is revealed."""

from state_machine.messages import Facts, require
from state_machine.public_access import clues, mysteries
from state_machine.public_access.state import Campaign, Secret, Turn


def _meant(play: Turn) -> Secret:
    secrets, number = play.state.secrets, int(play.slots["number"])
    require(1 <= number <= len(secrets), "no_such_secret", count=len(secrets))
    return secrets[number - 1]


def hidden(game: Campaign) -> list[Facts]:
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


def whisper(play: Turn) -> None:
    """`private` sends an event to the Keeper's earphone and nowhere else."""
    if "number" in play.slots:
        _meant(play)
    wanted = [one for one in hidden(play.state) if play.slots.get("number") in (None, one["number"])]
    require(wanted, "no_secrets")
    play.tell("secrets", secrets=wanted, private=True)


def reveal(play: Turn) -> None:
    game, secret = play.state, _meant(play)
    require(not secret.revealed, "already_revealed")
    secret.revealed = True
    play.tell("secret_revealed", text=secret.text)
    if not secret.mystery:
        return
    mystery = game.mysteries[secret.mystery - 1]
    if secret.kind == "clue":
        play.slots = {"mystery": secret.mystery}
        clues.find(play, mysteries.meant(play), secret.text)
        play.events.pop(0)
    elif secret.kind in ("name", "rewards"):
        setattr(mystery, secret.kind, secret.text)
    elif secret.kind in ("text", "opportunity"):
        setattr(mystery.questions[secret.question - 1], secret.kind, secret.text)
