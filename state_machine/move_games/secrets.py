"""What is the Keeper's alone: preparing it, hearing it back, mending it, and revealing it."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from state_machine import naming
from state_machine.messages import ListFull, require, require_range
from state_machine.move_games import clocks, side_characters
from state_machine.move_games.events import (
    ClockAdded,
    ClockMoved,
    SecretGiven,
    SecretKept,
    SecretRemoved,
    SecretRevealed,
    SecretReworded,
    Secrets,
    UnusedClues,
)
from state_machine.move_games.reasons import (
    AlreadyRevealed,
    NobodyPrepared,
    NoSecrets,
    NoSuchSecret,
    SecretWordsUnknown,
    WhichSecret,
)
from state_machine.move_games.rolls import G
from state_machine.move_games.secret_commands import (
    NewSecret,
    NewSecretClock,
    PrepareClue,
    PrepareSideCharacter,
    RemoveSecret,
    RevealSecret,
    RewordSecret,
    WhisperSecret,
)
from state_machine.move_games.state import SIZES, GameOfMoves, Secret, Track
from state_machine.play import Play
from state_machine.procedure import ANY_STEP, Rule
from state_machine.state import Hidden

MOST_SECRETS = 2000
NOTE, CLUE, SIDE_CHARACTER, CLOCK = "note", "clue", "side_character", "clock"
# Gives the mystery that a new secret belongs to, or 0.
Filing = Callable[[Any, NewSecret], int]
# Tells the table a secret that has a place of its own in this game. False for any other.
Placing = Callable[[Play[Any], Secret], bool]


def keep(play: Play[G], secret: Secret) -> None:
    secrets = play.state.secrets
    require(len(secrets) < MOST_SECRETS, ListFull(MOST_SECRETS))
    secrets.append(secret)
    play.tell(SecretKept(len(secrets), secret.as_hidden(len(secrets))))


def _prepare(kind: str, filing: Filing, play: Play[G], command: NewSecret) -> None:
    keep(play, Secret(command.text, kind, filing(play.state, command)))


def _new_clock(play: Play[G], command: NewSecretClock) -> None:
    clocks.check_hidden_name(play.state, command.text)
    keep(play, Secret(command.text, CLOCK, clock=Track(require_range(command.number, SIZES[0], SIZES[-1]))))


def meant(game: GameOfMoves[Any], number: int | None, words: str = "", last: bool = False, kind: str = "") -> int:
    """The one hidden secret that fits. A number settles it, since that is how "which?" is answered."""
    texts = {one.number: one.text for one in game.hidden() if one.number and kind in ("", one.kind)}
    if number is not None:
        require(1 <= number <= len(game.secrets), NoSuchSecret(len(game.secrets)))
        require(not game.secrets[number - 1].revealed, AlreadyRevealed())
        require(game.secrets[number - 1].text, NoSecrets())
        return number
    require(kind != SIDE_CHARACTER or naming.holding_some(words, texts), NobodyPrepared())
    require(texts, NoSecrets())
    if last:
        return max(texts)
    require(words, WhichSecret([]))
    fitting, near = naming.holding_all(words, texts), naming.holding_some(words, texts)
    require(fitting, SecretWordsUnknown(near[0] if len(near) == 1 else 0))
    require(len(fitting) == 1, WhichSecret(fitting))
    return fitting[0]


def whisper(play: Play[G], command: WhisperSecret) -> None:
    if command.number is not None:
        meant(play.state, command.number)
    wanted = [
        one
        for one in play.state.hidden()
        if command.number in (None, one.number) and command.kind in ("", one.kind)
        if command.mystery in (None, one.mystery)
    ]
    require(wanted, NoSecrets())
    play.tell(Secrets(sorted(wanted, key=lambda one: one.mystery)))


def unused_clues(game: GameOfMoves[Any], mysteries: Collection[int]) -> list[Hidden]:
    """Those of these mysteries, and of none."""
    return [one for one in game.hidden() if one.kind == CLUE and one.mystery in (0, *mysteries)]


def offer_clues(play: Play[G], mysteries: Collection[int] = ()) -> None:
    if unused := unused_clues(play.state, mysteries):
        play.tell(UnusedClues(unused))


def _reword(play: Play[G], command: RewordSecret) -> None:
    number = meant(play.state, command.number, last=command.last)
    secret = play.state.secrets[number - 1]
    if secret.clock:
        clocks.check_hidden_name(play.state, command.text, replacing=secret.text)
    secret.text = command.text
    play.tell(SecretReworded(number, secret.as_hidden(number)))


def _remove(play: Play[G], command: RemoveSecret) -> None:
    number = meant(play.state, command.number, command.text, command.last)
    play.tell(SecretRemoved(number, play.state.secrets[number - 1].as_hidden(number)))
    play.state.secrets[number - 1].text = ""


def _reveal(placing: Placing, play: Play[G], command: RevealSecret) -> None:
    number = meant(play.state, command.number, command.text, kind=command.kind)
    secret = play.state.secrets[number - 1]
    play.tell(SecretGiven(number, secret.as_hidden(number)))
    play.go_public()
    secret.revealed = True
    if secret.clock:
        _show_clock(play, secret.text, secret.clock)
    elif secret.kind == SIDE_CHARACTER:
        name = side_characters.name_in(secret.text)
        side_characters.meet(play, name)
        if name != secret.text:
            # To meet somebody is not to learn all that the Keeper knows of them.
            secret.kind, secret.revealed = NOTE, False
    elif not placing(play, secret):
        play.tell(SecretRevealed(secret.text))


def _show_clock(play: Play[G], name: str, clock: Track) -> None:
    clocks.add(play.state, name, clock.size, clock.marked)
    play.tell(ClockAdded(name, clock.size))
    if clock.marked:
        play.tell(ClockMoved(name, clock.marked, clock.size, before=0))


def rules(filing: Filing, placing: Placing) -> list[Rule[Any]]:
    return [
        Rule(ANY_STEP, NewSecret, partial(_prepare, NOTE, filing)),
        Rule(ANY_STEP, PrepareClue, partial(_prepare, CLUE, filing)),
        Rule(ANY_STEP, PrepareSideCharacter, partial(_prepare, SIDE_CHARACTER, filing)),
        Rule(ANY_STEP, NewSecretClock, _new_clock),
        Rule(ANY_STEP, WhisperSecret, whisper),
        Rule(ANY_STEP, RewordSecret, _reword),
        Rule(ANY_STEP, RemoveSecret, _remove),
        Rule(ANY_STEP, RevealSecret, partial(_reveal, placing)),
    ]
