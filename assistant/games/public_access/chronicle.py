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
    Scene,
    Step,
    free_roll,
    mid_sentence,
    paragraphs,
    told,
)
from assistant.games.public_access import views
from assistant.games.public_access.clue_trail import ClueTrail
from assistant.games.two_dice.views import BAND_NAMES, roll_line
from assistant.speaking.sentences import spoken
from state_machine.evenings import step_in_play
from state_machine.messages import Facts, Told
from state_machine.public_access import phases
from state_machine.public_access.state import BOOK_MOVES, Campaign, Latchkey, Question

_told = partial(told, Path(__file__).parent)
# Events that chronicle.toml tells from their own facts, and from `who`.
_TOLD_AS_THEY_ARE = (
    *("conditions_full", "condition_cleared", "item_marked", "retired", "player_left"),
    *("no_tape_chosen", "tape_ended"),
)


@dataclass
class _Role:
    """A Latchkey as last seen, so that a name that was put right later is right throughout."""

    latchkey: Latchkey

    def __str__(self) -> str:
        return self.latchkey.name_in_story


@dataclass
class _Scene:
    title: str
    focus: list[_Role] = field(default_factory=list)
    # A sentence's name and its facts. Those of a move change until the next, as a Key or a correction comes.
    beats: list[tuple[str, Facts]] = field(default_factory=list)
    rolls: list[tuple[_Role | None, str]] = field(default_factory=list)
    heard: list[str] = field(default_factory=list)


class _Telling:
    def __init__(self, game: Campaign, first: Campaign, steps: Sequence[Step[Campaign]]) -> None:
        self._game, self._clues = game, ClueTrail(first)
        self._roles = {player.id: _Role(player) for player in first.players}
        self.retired: list[_Role] = []
        self.chapters = [(Chapter(f"Day {first.day}", steps[0].day if steps else None), [_Scene("By day")])]
        self._day, self._move, self._moves = first.day, Facts(), 0
        # Each roller's latest move, which a Key may lift after others have rolled.
        self._latest: dict[str, Facts] = {}
        for number in first.active_numbers():
            self._beat("mystery_begun", mystery=self._mystery(number))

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

    def _mystery(self, number: int) -> str:
        return mid_sentence(self._game.mysteries[number - 1].name) or f"mystery {spoken(number)}"

    def _question(self, mystery: int, number: int) -> Question:
        return self._game.mysteries[mystery - 1].questions[number - 1]

    def follow(self, step: Step[Campaign]) -> None:
        before, after = step.before, step.after
        if step.intent == "new_latchkey":
            old = self._roles.pop(after.named(step.events[0].facts["player"]).id)
            self.retired += [old] if old.latchkey.attendance == "retired" else []
        for player in after.players:
            self._roles.setdefault(player.id, _Role(player)).latchkey = player
        if before.step == "tape_prompt" != step_in_play(after) and step.intent != "jump":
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

    def _note(self, event: Told, step: Step[Campaign]) -> Facts | None:
        """Gives the facts of a sentence that any Clue of this step belongs in."""
        name, facts, after = event.name, event.facts, step.after
        who = self._roles[step.player_id(facts["player"])] if facts.get("player") else None
        if name in _TOLD_AS_THEY_ARE and step.before.step != "names":
            self._beat(name, who=who, **facts)
        match name:
            case "phase_begun":
                if facts["day"] != self._day:
                    self._day = facts["day"]
                    self.chapters.append((Chapter(f"Day {self._day}", step.day), []))
                self._open(_part_of_day(facts["phase"]))
            case "scene_framed":
                self._open(
                    _part_of_day(phases.phase(after)), [self._roles[step.player_id(one)] for one in facts["players"]]
                )
            case "rolled" | "roll_corrected":
                self._note_roll(event, who, step)
            case "roll_lifted":
                self._note_lift(facts, step)
            case "meddling_result":
                return self._latest.get(facts["player"], self._move)
            case "table_move_result":
                self._latest.get(facts["player"], self._move)["text"] = facts["text"]
            case "story_heard":
                self._scene.heard.append(facts["text"])
            case "backed_down" if step.before.move_step == "night_choice":
                self._beat("thought_better", who=who)
            case "backed_down" | "went_through":
                self._latest.get(facts["player"], self._move)["choice"] = name
            case "nostalgia":
                return self._beat(name, who=who, other=self._roles[step.player_id(facts["other"])], clue=None)
            case "free_roll":
                self._scene.rolls.append((None, free_roll(facts)))
            case _:
                self._note_news(event, who, step)
        return None

    def _note_roll(self, event: Told, who: _Role | None, step: Step[Campaign]) -> None:
        facts, roll = event.facts, step.after.last_roll
        if event.name == "rolled" and roll:
            kind = facts["move"] if facts["move"] in BOOK_MOVES else "table_move"
            self._move = self._beat(kind, who=who, move=facts["move"], clue=None, choice="", number=self._moves)
            self._latest[facts["player"] or ""] = self._move
            self._moves += 1
            if who is None:
                mystery, asked = self._mystery(roll.move.mystery), self._question(roll.move.mystery, roll.move.question)
                self._move |= {"mystery": mystery, "question": asked.text, "clues": roll.move.clues}
        self._latest.get(facts["player"] or "", self._move).update(band=facts["band"], ability=facts["ability"])
        self._scene.rolls.append((who, roll_line(views.move_title(facts["move"]), facts, event.name != "rolled")))

    def _note_lift(self, facts: Facts, step: Step[Campaign]) -> None:
        # Older saves don't say whose roll it was: it was always the last.
        move = self._latest.get(facts["roller"], self._move) if "roller" in facts else self._move
        move["band"] = facts["band"]
        whose = f"{self._roles[step.player_id(facts['roller'])]}'s roll" if facts.get("roller") else "the answer"
        lifted = whose if facts.get("is_earlier") else "it"
        self._scene.rolls.append((None, f"A Key lifted {lifted} to {BAND_NAMES[facts['band']].lower()}."))

    def _note_news(self, event: Told, who: _Role | None, step: Step[Campaign]) -> None:
        facts, is_in_play = event.facts, step.before.step not in ("names", "keeper")
        match event.name:
            case "key_turned":
                lifts = any(one.name in ("roll_lifted", "keys_still_needed") for one in step.events)
                self._add_to("key_turned", "who", who, key=facts["key"], lifts=lifts)
            case "condition_taken":
                self._add_to("condition_taken", "texts", facts["text"], who=who)
            case "mystery_begun" | "mystery_resolved":
                self._beat(event.name, mystery=self._mystery(facts["mystery"]["number"]))
            case "opportunity_taken":
                asked = self._question(facts["mystery"], facts["number"])
                self._beat(event.name, text=asked.opportunity, big_man=facts["big_man"])
            case "secret_revealed" if step.before.mysteries == step.after.mysteries:
                self._beat(event.name, text=facts["text"])
            case "player_joined" | "new_latchkey" if is_in_play:
                self._beat("newcomer", who=who)
            case "tape_chosen" if step.before.tape is None:
                self._beat(event.name)
            case "advanced" | "ability_set" if step.intent == "advance":
                self._beat("advanced", who=who, text=facts.get("text") or facts.get("ability", "").title())
            case "tapes" | "acknowledged" if step.intent in ("find_tape", "odd_history"):
                self._beat(step.intent)
            case "xp_gained" if step.intent in ("award_xp", "dawn_yes"):
                self._add_to("wiser", "who", who)


def _part_of_day(phase: str) -> str:
    return {"day": "By day", "night": "By night"}.get(phase, f"At {phase}")


def _as_scene(scene: _Scene) -> Scene:
    story = [item for name, facts in scene.beats for item in _told(name, **facts)]
    title = f"{scene.title}: {spoken(scene.focus)}" if scene.focus else scene.title
    if scene.focus and not story:
        story = _told("quiet_scene", who=scene.focus)
    return Scene(
        title, paragraphs(story), [f"{who}, {line}" if who else line for who, line in scene.rolls], scene.heard
    )


def _mystery(game: Campaign, number: int) -> Listing:
    mystery = game.mysteries[number - 1]
    lines = ["Resolved." if mystery.status == "resolved" else "Still open."]
    lines += [f"Rewards: {mystery.rewards}"] if mystery.rewards and mystery.status == "resolved" else []
    for index, question in enumerate(mystery.questions, 1):
        line = f"{question.text or f'Question {index}:'} {'Answered.' if question.answered else 'Unanswered.'}"
        lines.append(
            f"{line} The Opportunity: {question.opportunity}" if question.answered and question.opportunity else line
        )
    clues = [text or "A Clue that was not written down" for text in mystery.clues]
    return Listing(mystery.name or f"Mystery {number}", lines, clues)


def tell(game: Campaign, steps: Sequence[Step[Campaign]]) -> Chronicle:
    telling = _Telling(game, steps[0].before if steps else game, steps)
    for step in steps:
        telling.follow(step)
    for chapter, scenes in telling.chapters:
        chapter.scenes = [*map(_as_scene, scenes)]
    took_part = {one.id for step in steps if step.after.step in phases.IN_ORDER for one in step.after.present()}
    roles = [*telling.retired, *(_Role(one) for one in game.players if one.attendance != "left" or one.id in took_part)]
    cast = [
        (str(role), f"played by {role.latchkey.name}" + ", and retired" * (role.latchkey.attendance == "retired"))
        for role in roles
    ]
    known = [number for number, one in enumerate(game.mysteries, 1) if one.status != "waiting"]
    names = [game.mysteries[number - 1].name for number in known if game.mysteries[number - 1].name]
    loose = [Listing("Clues with no mystery", [], [one or "Not written down" for one in game.loose_clues])]
    opening = _told("opening", who=roles, days=game.day, mysteries=len(known), tapes=game.tapes_watched)
    return Chronicle(
        title=names[0] + ", and Other Mysteries" * (len(known) > 1) if names else "Nights in Degoya County",
        opening=" ".join(opening),
        cast=[*cast, *([("The Keeper", f"was {game.keeper}")] if game.keeper else [])],
        chapters=[chapter for chapter, _ in telling.chapters],
        appendices={
            "The mysteries": [*(_mystery(game, number) for number in known), *loose * bool(game.loose_clues)],
            "The Latchkeys": [Listing(str(role), views.sheet_lines(role.latchkey)) for role in roles],
        },
    )
