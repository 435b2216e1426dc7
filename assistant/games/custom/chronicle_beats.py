"""What a scene of a custom game came to, with its repeats merged and its slips taken out."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import TypeVar

from assistant.games.chronicle import Margin, Step, free_roll
from assistant.games.custom.chronicle_mysteries import CLUES_FOUND, Investigation
from assistant.games.move_games.chronicle import typed_event
from assistant.games.move_games.roll_views import roll_line
from assistant.games.mysteries.views import ANSWER_TITLE
from state_machine.custom.events import BonusTaken, HoldChanged, MeterChanged, TableRolled, TrackMarked
from state_machine.custom.state import Story
from state_machine.evenings import EVENING_OVER
from state_machine.events import FreeRoll, PlayerAbsent, PlayerBack, PlayerJoined, PlayerLeft
from state_machine.messages import Event, Facts
from state_machine.move_games.events import (
    ClockAdded,
    ClockMoved,
    ClockRemoved,
    ClockRenamed,
    ClockResized,
    ConditionCleared,
    ConditionRenamed,
    ConditionTaken,
    MoveRemoved,
    MoveRenamed,
    RollCorrected,
    Rolled,
    SecretRevealed,
    SideCharacterMet,
    TableMoveResult,
    XpGained,
)

_MOVES_TOLD_APART = 2
_COMING_AND_GOING = (PlayerJoined, PlayerLeft, PlayerAbsent, PlayerBack)
_ON_A_CLOCK = (ClockAdded, ClockMoved, ClockResized, ClockRemoved)
_ON_A_SHEET = (TrackMarked, MeterChanged, HoldChanged, BonusTaken, ConditionTaken, ConditionCleared)
_READ = (
    *(*_COMING_AND_GOING, *_ON_A_CLOCK, *_ON_A_SHEET, Rolled, RollCorrected, TableMoveResult),
    *(SecretRevealed, SideCharacterMet, MoveRenamed, MoveRemoved, ClockRenamed, ConditionRenamed, XpGained),
    TableRolled,
)


@dataclass(eq=False)
class Name:
    """Of a move, a clock or a Condition, as last heard, so that one which was put right later is right throughout."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass
class Result:
    band: str
    # The table's own words for it.
    text: str = ""


@dataclass(eq=False)
class Tries:
    """All of one player's rolls of one move."""

    seat: int
    move: Name
    is_ability: bool
    results: list[Result] = field(default_factory=list)


@dataclass(eq=False)
class OtherTries:
    """What a busy player rolled besides their main move."""

    seat: int
    tries: list[Tries]


@dataclass(eq=False)
class Toll:
    """The net change to one player's sheet."""

    seat: int
    marks: Counter[str] = field(default_factory=Counter)
    full: dict[str, bool] = field(default_factory=dict)
    # What each meter gained, less what it lost, and whether that left it empty.
    meters: Counter[str] = field(default_factory=Counter)
    empty: dict[str, bool] = field(default_factory=dict)
    hold: int = 0
    bonuses: Counter[str] = field(default_factory=Counter)
    # Each with the number of rolls that came before it.
    taken: dict[Name, int] = field(default_factory=dict)
    cleared: list[Name] = field(default_factory=list)
    # Taken, and cleared again after some play.
    passing: list[Name] = field(default_factory=list)


@dataclass(eq=False)
class Ticks:
    """The net change to one clock."""

    clock: Name
    before: int
    marked: int
    size: int
    is_new: bool = False
    is_removed: bool = False
    # How often it filled.
    ran_out: int = 0

    def move_to(self, marked: int, size: int) -> None:
        was_full, is_full = 0 < self.marked == self.size, marked == size
        if is_full and not was_full:
            self.ran_out += 1
        elif was_full and 0 < marked < size and self.ran_out:
            # Emptying a full clock starts it anew, but a tick back only mends a slip.
            self.ran_out -= 1
        self.marked, self.size = marked, size


@dataclass(eq=False)
class News:
    """Something that parts what came before it from what came after, by its sentence's name."""

    kind: str
    seats: list[int] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    facts: Facts = field(default_factory=dict)


Beat = Tries | OtherTries | Toll | Ticks | News
_SheetChange = TrackMarked | MeterChanged | HoldChanged | BonusTaken | ConditionTaken | ConditionCleared
B = TypeVar("B", Toll, Ticks)


def _in_brief(tries: list[Tries]) -> list[Beat]:
    if len(tries) <= _MOVES_TOLD_APART:
        return [*tries]
    main = max(tries, key=lambda one: len(one.results))
    return [main, OtherTries(main.seat, [one for one in tries if one is not main])]


@dataclass
class Gathered:
    beats: list[Beat] = field(default_factory=list)
    # What each player earned, less what they spent.
    xp: Counter[int] = field(default_factory=Counter)
    rolls: list[str] = field(default_factory=list)
    margin: Margin = field(default_factory=Margin)

    def in_order_of_telling(self) -> list[Beat]:
        """Between one piece of news and the next, each player's deeds stand together, and the clocks come last."""
        ordered: list[Beat] = []
        run: list[Beat] = []
        for beat in (*self.beats, None):
            if beat and not isinstance(beat, News):
                run.append(beat)
                continue
            for seat in dict.fromkeys(one.seat for one in run if isinstance(one, Tries | Toll)):
                ordered += _in_brief([one for one in run if isinstance(one, Tries) and one.seat == seat])
                ordered += [one for one in run if isinstance(one, Toll) and one.seat == seat]
            ordered += [*(one for one in run if isinstance(one, Ticks)), *filter(None, [beat])]
            run = []
        return ordered


class Gathering:
    def __init__(self, game: Story, cast: Collection[int], investigation: Investigation) -> None:
        self._game, self._cast, self._investigation, self._scene = game, cast, investigation, Gathered()
        # By whose they are: "move", "clock", or the id of a Condition's player.
        self._names: dict[tuple[str | int, str], Name] = {}
        # A correction may come in a later scene than its roll.
        self._last_result, self._rolls = Result(""), 0

    def scene(self, steps: Collection[Step[Story]]) -> Gathered:
        self._scene = Gathered()
        for step in steps:
            self._scene.margin.take_from(step)
            for saved in step.events:
                if saved.name == FreeRoll.tag:
                    self._scene.rolls.append(free_roll(saved.facts))
                elif (event := typed_event(saved, _READ)) and not step.after.is_setting_up:
                    self._note(event, step)
            self._note_mysteries(step)
        return self._scene

    def _note_mysteries(self, step: Step[Story]) -> None:
        for kind, facts in self._investigation.news_in(step):
            if kind == CLUES_FOUND:
                self._news(kind).facts.setdefault("clues", []).extend(facts["clues"])
            else:
                self._scene.beats.append(News(kind, facts=facts))

    def _name(self, owner: str | int, text: str) -> Name:
        return self._names.setdefault((owner, text), Name(text))

    def _rename(self, owner: str | int, old: str, text: str) -> None:
        name = self._names[owner, text] = self._names.pop((owner, old), Name(text))
        name.text = text

    def _note(self, event: Event, step: Step[Story]) -> None:
        player = getattr(event, "player", None)
        seat = step.player_id(player) if player else 0
        if player and seat not in self._cast:
            return
        match event:
            case Rolled(player=None) | RollCorrected(player=None):
                self._scene.rolls.append(roll_line(ANSWER_TITLE, event))
            case Rolled() | RollCorrected():
                self._note_roll(event, seat)
            case TableMoveResult():
                self._last_result.text = event.text
            case MoveRenamed():
                self._rename("move", event.old, event.move)
            case MoveRemoved():
                self._names.pop(("move", event.move), None)
            case ClockRenamed():
                self._rename("clock", event.old, event.name)
            case ConditionRenamed():
                self._rename(seat, event.old, event.text)
            case XpGained():
                self._scene.xp[seat] += event.xp - step.before.player(seat).xp
            case PlayerJoined() if not (self._rolls or step.before.focus or step.before.evening > 1):
                pass  # In time for the beginning.
            case SecretRevealed() if step.before.mysteries != step.after.mysteries:
                pass  # It is told in its place, as a name or a Question.
            case SecretRevealed() | SideCharacterMet():
                self._news(event.tag).texts.append(event.text)
            case TableRolled():
                added = f", {event.modifier:+d}" if event.modifier else ""
                self._scene.rolls.append(f"{event.table}: {event.face} on a d{event.sides}{added}.")
                self._scene.beats.append(News(event.tag, texts=[event.table, event.text]))
            case _ if isinstance(event, _ON_A_SHEET):
                self._note_toll(event, seat)
            case _ if isinstance(event, _ON_A_CLOCK):
                self._note_clock(event, step.before)
            # Who comes and goes between evenings is told as the next one opens.
            case _ if isinstance(event, _COMING_AND_GOING) and step.before.step != EVENING_OVER:
                self._note_attendance(event.tag, seat)

    def _news(self, kind: str) -> News:
        """Things of one kind that come in a row share a sentence."""
        beats = self._scene.beats
        if beats and isinstance(last := beats[-1], News) and last.kind == kind:
            return last
        beats.append(news := News(kind))
        return news

    def _note_attendance(self, kind: str, seat: int) -> None:
        beats = self._scene.beats
        last = beats[-1] if beats else None
        if kind == PlayerBack.tag and isinstance(last, News) and (last.kind, last.seats) == (PlayerAbsent.tag, [seat]):
            beats.pop()
        else:
            self._news(kind).seats.append(seat)

    def _note_roll(self, event: Rolled | RollCorrected, seat: int) -> None:
        if isinstance(event, Rolled):
            move, beats = self._name("move", event.move), self._scene.beats
            tries = next(
                (one for one in beats if isinstance(one, Tries) and (one.seat, one.move) == (seat, move)), None
            )
            if tries is None:
                beats.append(tries := Tries(seat, move, event.move in self._game.abilities))
            self._last_result, self._rolls = Result(event.band), self._rolls + 1
            tries.results.append(self._last_result)
        self._last_result.band = event.band
        self._scene.rolls.append(f"{self._game.player(seat).name_in_story}, {roll_line(event.move, event)}")

    def _latest(self, beat: B) -> B:
        """A net change is told where it was complete."""
        self._scene.beats = [*(one for one in self._scene.beats if one is not beat), beat]
        return beat

    def _note_toll(self, event: _SheetChange, seat: int) -> None:
        earlier = (one for one in self._scene.beats if isinstance(one, Toll) and one.seat == seat)
        toll = self._latest(next(earlier, Toll(seat)))
        match event:
            case TrackMarked():
                toll.marks[event.name] += event.marked - event.before
                toll.full[event.name] = event.marked == event.size
            case MeterChanged():
                toll.meters[event.name] += event.value - event.before
                toll.empty[event.name] = not event.value
            case HoldChanged():
                toll.hold += event.hold - event.before
            case BonusTaken():
                toll.bonuses[event.bonus] += event.number
            case _:
                self._note_condition(event, toll)

    def _note_condition(self, event: ConditionTaken | ConditionCleared, toll: Toll) -> None:
        name = self._name(toll.seat, event.text)
        match event:
            case ConditionTaken() if name in toll.cleared:
                toll.cleared.remove(name)
            case ConditionTaken():
                toll.taken[name] = self._rolls
                toll.passing = [one for one in toll.passing if one is not name]
            case ConditionCleared() if name in toll.taken:
                toll.passing += [name] * (toll.taken.pop(name) < self._rolls)
            case ConditionCleared():
                toll.cleared.append(name)

    def _note_clock(self, event: ClockAdded | ClockMoved | ClockResized | ClockRemoved, before: Story) -> None:
        clock, old = self._name("clock", event.name), before.clocks.get(event.name)
        earlier = (one for one in self._scene.beats if isinstance(one, Ticks) and one.clock is clock)
        unmoved = Ticks(clock, old.marked, old.marked, old.size) if old else Ticks(clock, 0, 0, 0, is_new=True)
        ticks = self._latest(next(earlier, unmoved))
        if isinstance(event, ClockRemoved):
            ticks.is_removed = True
            del self._names["clock", event.name]
        else:
            ticks.move_to(0 if isinstance(event, ClockAdded) else event.marked, event.size)
