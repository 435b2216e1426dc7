"""Where the Keeper's secrets go among the mysteries, and which commands touch one that is only prepared."""

from typing import Any

from state_machine import naming
from state_machine.messages import Draft
from state_machine.move_games import clocks, secrets
from state_machine.move_games.events import SecretRevealed
from state_machine.move_games.secret_commands import NewSecret, PrepareClue, WhisperSecret
from state_machine.move_games.state import Secret
from state_machine.mysteries import clues, mysteries, questions, reports
from state_machine.mysteries.commands import (
    AddClue,
    NewQuestion,
    PrepareQuestion,
    ReadClues,
    ReadMysteries,
    RemoveQuestion,
    RenameMystery,
    SetComplexity,
    WordClue,
    WordQuestion,
)
from state_machine.mysteries.events import ClueAwaited
from state_machine.mysteries.state import GameOfMysteries, M
from state_machine.play import Play

# With no mystery named, these are about the one that is being prepared.
_CARRY_ON = {
    kind.intent for kind in (NewQuestion, SetComplexity, WordQuestion, RemoveQuestion, RenameMystery, AddClue, WordClue)
}


def touches_hidden(game: GameOfMysteries[Any], draft: Draft) -> bool:
    mystery = draft.slots.get("mystery", game.preparing if draft.intent in _CARRY_ON else None)
    names_one_that_waits = any(one in (mystery, draft.slots.get("destination")) for one in game.waiting_numbers())
    return names_one_that_waits or clocks.is_hidden_clock(game, draft)


def mystery_of(game: GameOfMysteries[Any], command: NewSecret) -> int:
    """A Clue with none named is for the mystery in preparation, or the only one. Any other can go to any mystery."""
    if command.mystery == 0:
        return 0
    if command.mystery is not None:
        number = mysteries.to_change(game, command.mystery)
        game.preparing = number if number in game.waiting_numbers() else 0
        return number
    standing = [number for number, one in enumerate(game.mysteries, 1) if one.status in ("active", "waiting")]
    return game.preparing or (standing[0] if len(standing) == 1 and isinstance(command, PrepareClue) else 0)


def put_in_place(play: Play[M], secret: Secret) -> bool:
    game = play.state
    if secret.kind == secrets.CLUE:
        clues.hand_out(play, mysteries.meant(game, secret.mystery) if secret.mystery else None, secret.text)
    elif secret.kind in ("name", "rewards"):
        setattr(game.mysteries[secret.mystery - 1], secret.kind, secret.text)
        play.tell(SecretRevealed(secret.text))
    elif secret.kind in ("text", "opportunity"):
        setattr(mysteries.question_of(game, secret.mystery, secret.question), secret.kind, secret.text)
        play.tell(SecretRevealed(secret.text))
    return secret.kind != secrets.NOTE


def prepare_question(play: Play[M], command: PrepareQuestion) -> None:
    """The table may know that an active mystery has one more, but not its words."""
    game, mystery = play.state, mysteries.to_change(play.state, command.mystery, active=True)
    is_a_secret = command.text and mystery not in game.waiting_numbers()
    questions.add(play, NewQuestion(command.complexity, mystery, "" if is_a_secret else command.text))
    if is_a_secret:
        secrets.keep(play, Secret(command.text, "text", mystery, len(game.mysteries[mystery - 1].questions)))


def give_clue(play: Play[M], command: AddClue | WordClue) -> None:
    """Nobody can find a Clue of a mystery that waits, so one that is given for it is a Clue to hand out."""
    if not play.is_private or (isinstance(command, WordClue) and command.clue is not None):
        clues.add(play, command) if isinstance(command, AddClue) else clues.word(play, command)
        for one in secrets.unused_clues(play.state, play.state.active_numbers()):
            # The Keeper has given it in so many words.
            play.state.secrets[one.number - 1].revealed = naming.are_the_same(one.text, command.text)
        return
    mystery = play.state.preparing = mysteries.to_change(play.state, command.mystery)
    secrets.keep(play, Secret(command.text, secrets.CLUE, mystery)) if command.text else play.tell(ClueAwaited(mystery))


def read_mystery(play: Play[M], command: ReadMysteries | ReadClues) -> None:
    is_for_clues = isinstance(command, ReadClues)
    if play.is_private:
        secrets.whisper(play, WhisperSecret(kind=secrets.CLUE * is_for_clues, mystery=command.mystery))
    elif isinstance(command, ReadClues):
        clues.read_all(play, command)
    else:
        reports.read_mysteries(play, command)
