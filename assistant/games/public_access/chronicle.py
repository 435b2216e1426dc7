"""A campaign told afterwards: what happened in each scene is gathered here, and chronicle.toml has the words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from assistant.games.chronicle import (
    Chapter,
    Chronicle,
    Listing,
    Margin,
    Scene,
    Step,
    free_roll,
    paragraphs,
    told,
)
from assistant.games.hindsight import credit, who_played
from assistant.games.move_games.chronicle import appendices, typed_event, with_present_side_characters
from assistant.games.move_games.roll_views import BAND_NAMES, roll_line
from assistant.games.mysteries.chronicle import LastWords, listings
from assistant.games.mysteries.clue_trail import ClueTrail
from assistant.games.public_access import views
from assistant.speaking.sentences import spoken
from state_machine.evenings import step_in_play
from state_machine.events import FreeRoll, PlayerJoined, PlayerLeft
from state_machine.messages import Event, Facts, Told
from state_machine.move_games.commands import AwardXp
from state_machine.move_games.events import (
    AbilitySet,
    ConditionCleared,
    ConditionTaken,
    RollCorrected,
    Rolled,
    RollEvent,
    SceneFramed,
    SecretRevealed,
    SideCharacterMet,
    TableMoveResult,
    XpGained,
)
from state_machine.mysteries.events import MysteryBegun, MysteryReopened, MysteryResolved, OpportunityTaken
from state_machine.public_access import phases
from state_machine.public_access.commands import Advance, DawnYes, FindTape, Jump, OddHistory
from state_machine.public_access.events import (
    Advanced,
    BackedDown,
    ConditionsFull,
    ItemMarked,
    KeysStillNeeded,
    KeyTurned,
    LatchkeyDealt,
    MeddlingResult,
    NostalgiaShared,
    NoTapeChosen,
    PhaseBegun,
    Retired,
    RollLifted,
    TapeChosen,
    TapeEnded,
    WentThrough,
)
from state_machine.public_access.state import BOOK_MOVES, Campaign, Latchkey

_told = partial(told, Path(__file__).parent)
# Events that chronicle.toml tells from their own facts, and from `who`.
_TOLD_AS_THEY_ARE = (
    ConditionsFull,
    ConditionCleared,
    ItemMarked,
    Retired,
    PlayerLeft,
    NoTapeChosen,
    TapeEnded,
    SideCharacterMet,
)
_READ = (
    *_TOLD_AS_THEY_ARE,
    *(PhaseBegun, SceneFramed, Rolled, RollCorrected, RollLifted, MeddlingResult, TableMoveResult, BackedDown),
    *(WentThrough, NostalgiaShared, KeyTurned, ConditionTaken, MysteryBegun, MysteryResolved, MysteryReopened),
    *(OpportunityTaken, SecretRevealed, PlayerJoined, LatchkeyDealt, TapeChosen, Advanced, AbilitySet, XpGained),
)


@dataclass
class _Role:
    """A Latchkey as last seen, so that a name that was put right later is right throughout."""

    latchkey: Latchkey
    has_rolled: bool = False

    def __str__(self) -> str:
        return self.latchkey.name_in_story


@dataclass
class _Scene:
    title: str
    focus: list[_Role] = field(default_factory=list)
    # A sentence's name and its facts. Those of a move change until the next, as a Key or a correction comes.
    beats: list[tuple[str, Facts]] = field(default_factory=list)
    rolls: list[tuple[_Role | None, str]] = field(default_factory=list)
    margin: Margin = field(default_factory=Margin)


class _Telling:
    def __init__(self, game: Campaign, first: Campaign, steps: Sequence[Step[Campaign]]) -> None:
        self._game, self._clues, self._mysteries = game, ClueTrail(first), LastWords(game, steps)
        self._roles = {player.id: _Role(player) for player in first.players}
        # Those whose players have gone on to another.
        self.former: list[_Role] = []
        self.cast = who_played(game, steps)
        self.chapters = [(Chapter(f"Day {first.day}", steps[0].day if steps else None), [_Scene("By day")])]
        self._day, self._move, self._moves = first.day, Facts(), 0
        # Each roller's latest move, which a Key may lift after others have rolled.
        self._latest: dict[int, Facts] = {}
        # And each one's latest Day Move, whose choice may wait for other rolls and scenes.
        self._day_moves: dict[int, Facts] = {}
        for number in first.active_numbers():
            self._note_mystery(MysteryBegun.tag, number)

    @property
    def _scene(self) -> _Scene:
        return self.chapters[-1][1][-1]

    def _beat(self, name: str, /, **facts: Any) -> Facts:
        self._scene.beats.append((name, facts))
        return facts

    def _add_to(self, name: str, listed: str, value: object, /, **facts: Any) -> None:
        """Things of one kind that come in a row share a sentence."""
        last_name, last = self._scene.beats[-1] if self._scene.beats else ("", {})
        if last_name != name or any(last[key] != facts[key] for key in facts):
            last = self._beat(name, **facts, **{listed: []})
        last[listed] += [value] * (value not in last[listed])

    def _open(self, title: str, focus: Sequence[_Role] = ()) -> None:
        self.chapters[-1][1].append(_Scene(title, list(focus)))

    def follow(self, step: Step[Campaign]) -> None:
        before, after = step.before, step.after
        self._mysteries.follow(step)
        if step.intent in (FindTape.intent, OddHistory.intent):
            self._beat(step.intent)
        if dealt := next(filter(None, (one.read_as(LatchkeyDealt) for one in step.events)), None):
            old = self._roles.pop(after.named(dealt.player).id)
            self.former += [old] if old.has_rolled or old.latchkey.attendance == "retired" else []
        for player in after.players:
            self._roles.setdefault(player.id, _Role(player)).latchkey = player
        if before.step == "tape_prompt" != step_in_play(after) and step.intent != Jump.intent:
            number = before.live_tape.prompt
            self._open(f"The tape, part {number}")
            self._beat(
                "prompt", number=number, teller=phases.teller(before, number), text=before.live_tape.words.get(number)
            )
        finder = None
        for event in step.events:
            finder = self._note(event, step) or finder
        for clue in self._clues.found_in(step):
            (self._beat("clue") if finder is None else finder)["clue"] = clue
            finder = None
        self._scene.margin.take_from(step)

    def _role(self, step: Step[Campaign], player: str) -> _Role:
        return self._roles[step.player_id(player)]

    def _latest_move(self, who: _Role | None) -> Facts:
        return self._latest.get(who.latchkey.id, self._move) if who else self._move

    def _note(self, saved: Told, step: Step[Campaign]) -> Facts | None:
        """Gives the facts of a sentence that any Clue of this step belongs in."""
        event = typed_event(saved, _READ)
        player = getattr(event, "player", None) or ""
        who = self._role(step, player) if player else None
        if who and who.latchkey.id not in self.cast:
            return None
        move = self._latest_move(who)
        if isinstance(event, _TOLD_AS_THEY_ARE) and step.before.step != "names":
            self._beat(event.tag, who=who, **event.as_told().facts)
        match event:
            case PhaseBegun():
                if event.day != self._day:
                    self._day = event.day
                    self.chapters.append((Chapter(f"Day {self._day}", step.day), []))
                self._open(_part_of_day(event.phase))
            case SceneFramed():
                self._open(_part_of_day(phases.phase(step.after)), [self._role(step, one) for one in event.players])
            case Rolled() | RollCorrected():
                self._note_roll(event, who, step)
            case RollLifted():
                self._note_lift(event, step)
            case MeddlingResult():
                return move
            case TableMoveResult():
                move["text"] = event.text
            case BackedDown() | WentThrough() if who:
                self._note_choice(event, who, step.before)
            case NostalgiaShared():
                return self._beat(event.tag, who=who, other=self._role(step, event.other), clue=None)
            case None if saved.name == FreeRoll.tag:
                self._scene.rolls.append((None, free_roll(saved.facts)))
            case Event():
                self._note_news(event, who, step)
        return None

    def _note_roll(self, event: RollEvent, who: _Role | None, step: Step[Campaign]) -> None:
        roll = step.after.last_roll
        if isinstance(event, Rolled) and roll:
            kind = event.move if event.move in BOOK_MOVES else "table_move"
            self._move = self._beat(kind, who=who, move=event.move, clue=None, choice="", number=self._moves)
            self._moves += 1
            if who is None:
                mystery, asked = (
                    self._mysteries.name(roll.move.mystery),
                    self._mysteries.question(roll.move.mystery, roll.move.question),
                )
                self._move |= {"mystery": mystery, "question": asked.text, "clues": roll.move.clues}
            else:
                self._latest[who.latchkey.id], who.has_rolled = self._move, True
                if kind == "day":
                    self._day_moves[who.latchkey.id] = self._move
        move = self._latest_move(who)
        if move.get("band") != event.band:
            move["choice"] = ""  # The rules ask anew.
        move.update(band=event.band, ability=event.ability)
        self._scene.rolls.append((who, roll_line(views.move_title(event.move), event)))

    def _note_choice(self, event: BackedDown | WentThrough, who: _Role, before: Campaign) -> None:
        seat = who.latchkey.id
        day_move = self._day_moves.get(seat, {})
        if any(one and (one.name, one.player) == ("night", seat) for one in (before.move, *before.waiting_moves)):
            if isinstance(event, BackedDown):
                self._beat("thought_better", who=who)
        elif day_move.get("band") == "7-9" and not day_move["choice"]:
            day_move["choice"] = event.tag

    def _note_lift(self, event: RollLifted, step: Step[Campaign]) -> None:
        roller = self._role(step, event.roller) if event.roller else None
        self._latest_move(roller)["band"] = event.band
        whose = f"{roller}'s roll" if roller else "the answer"
        lifted = whose if event.is_earlier else "it"
        self._scene.rolls.append((None, f"A Key lifted {lifted} to {BAND_NAMES[event.band].lower()}."))

    def _note_news(self, event: Event, who: _Role | None, step: Step[Campaign]) -> None:
        match event:
            case KeyTurned():
                lifts = any(one.name in (RollLifted.tag, KeysStillNeeded.tag) for one in step.events)
                self._add_to(event.tag, "who", who, key=event.key, lifts=lifts)
            case ConditionTaken():
                self._add_to(event.tag, "texts", event.text, who=who)
            case MysteryBegun() | MysteryResolved() | MysteryReopened():
                self._note_mystery(event.tag, event.mystery["number"])
            case OpportunityTaken():
                asked = self._mysteries.question(event.mystery, event.number)
                self._beat(event.tag, text=asked.opportunity, big_man=event.big_man)
            case SecretRevealed() if step.before.mysteries == step.after.mysteries:
                self._beat(event.tag, text=event.text)
            case PlayerJoined() | LatchkeyDealt() if not step.before.is_setting_up:
                self._beat("newcomer", who=who)
            case TapeChosen() if step.before.tape is None:
                self._beat(event.tag)
            case Advanced():
                self._beat(event.tag, who=who, text=event.text)
            case AbilitySet() if step.intent == Advance.intent:
                self._beat(Advanced.tag, who=who, text=event.ability.title())
            case XpGained() if step.intent in (AwardXp.intent, DawnYes.intent):
                self._add_to("wiser", "who", who)

    def _note_mystery(self, name: str, number: int) -> None:
        if self._game.mysteries[number - 1].is_known:
            self._beat(name, mystery=self._mysteries.name(number))


def _part_of_day(phase: str) -> str:
    return {"day": "By day", "night": "By night"}.get(phase, f"At {phase}")


def _as_scene(scene: _Scene) -> Scene:
    story = [item for name, facts in scene.beats for item in _told(name, **facts)]
    title = f"{scene.title}: {spoken(scene.focus)}" if scene.focus else scene.title
    if scene.focus and not story:
        story = _told("quiet_scene", who=scene.focus)
    return Scene(
        title, paragraphs(story), [f"{who}, {line}" if who else line for who, line in scene.rolls], scene.margin
    )


def tell(game: Campaign, steps: Sequence[Step[Campaign]]) -> Chronicle:
    telling = _Telling(game, steps[0].before if steps else game, steps)
    for step in with_present_side_characters(steps):
        telling.follow(step)
    for chapter, scenes in telling.chapters:
        chapter.scenes = [*map(_as_scene, scenes)]
    roles = [*telling.former, *(_Role(game.player(seat)) for seat in telling.cast)]
    cast = [credit(role.latchkey) for role in roles]
    known = game.known_numbers()
    names = [game.mysteries[number - 1].name for number in known if game.mysteries[number - 1].name]
    opening = _told("opening", who=roles, days=game.day, mysteries=len(known), tapes=game.tapes_watched)
    return Chronicle(
        title=names[0] + ", and Other Mysteries" * (len(known) > 1) if names else "Nights in Degoya County",
        opening=" ".join(opening),
        cast=[*cast, *([("The Keeper", f"was {game.keeper}")] if game.keeper else [])],
        chapters=[chapter for chapter, _ in telling.chapters],
        appendices={
            "The mysteries": listings(game),
            "The Latchkeys": [Listing(str(role), views.sheet_lines(role.latchkey)) for role in roles],
            **appendices(game),
        },
    )
