"""The steps of each game, each reached by typing lines, and the phrases to say in them."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from assistant.conversation import situation
from assistant.conversation.audience import without_words
from assistant.conversation.beginning import begin
from assistant.conversation.clerk import Clerk
from assistant.conversation.narration import Record
from assistant.conversation.set_up import set_table
from assistant.conversation.typed import play_lines
from assistant.conversation.wordings import OWN_WORDS
from assistant.files.preferences import Preferences
from assistant.files.table_file import Fields
from assistant.games import GAMES, game_named
from assistant.hearing.finding import PhraseFinder
from assistant.hearing.reports import Attention
from assistant.language.grammar.slots import DICTATED
from assistant.language.text.sounds import likeness
from assistant.language.text.words import plain_words
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import SaveFile
from assistant.speaking.voice import Voice
from benchmarks.understanding.scoring import Row, sit_down
from state_machine.messages import Draft

SCRIPT = tomllib.loads(Path(__file__).with_name("script.toml").read_text(encoding="utf-8"))
_SAME_DICTATION = 0.7
Meaning = tuple[str, dict[str, Any]]
# Where a clip is heard: a scene named "game/step", the start of a line in people's own words, or a phrase table.
Setting = str | Row | Path


@dataclass(frozen=True)
class Phrase:
    scene: str
    text: str
    # A bare answer, a table's wording or a dictation has to be followed by a pause.
    stands_alone: bool
    open_ended: bool
    changed: bool = False


def clerk_at(scene: str | Row) -> Clerk:
    if isinstance(scene, Row):
        return sit_down(scene.table, scene.before)[0]
    name, step = scene.split("/")
    game, script = game_named(name), SCRIPT[name]
    table = {} if step.startswith("empty") else script["table"]
    state = game.blank() if game.blank and not table else set_table(game, Fields(table, "the benchmark's table"))
    ledger = Ledger(game, SaveFile(None), state)
    clerk = Clerk(ledger, Preferences(), Voice())
    begin(clerk.conversation, ledger)
    play_lines(clerk, _lines(script["scenes"], step))
    return clerk


def _lines(scenes: dict[str, list[str]], step: str) -> list[str]:
    return [each for line in scenes[step] for each in (_lines(scenes, line[1:]) if line[0] == ">" else [line])]


@cache
def attention_at(scene: str) -> Attention:
    return situation.attention(clerk_at(scene).conversation)


def meaning_of(scene: str, text: str) -> Meaning | None:
    attention = attention_at(scene)
    match = PhraseFinder(attention.book, attention.arming).find(text)
    if match and match.intent == OWN_WORDS:
        return typed(scene, (text,))[0]
    if match and clerk_at(scene).conversation.discretion.is_private(draft := Draft(match.intent, match.slots)):
        return match.intent, without_words(draft).slots  # The Keeper's words are in no record to compare with.
    return (match.intent, match.slots) if match else None


def meanings_in(records: list[Record]) -> list[Meaning]:
    return [(one["intent"], one["slots"]) for one in records if one["type"] == "heard"]


def are_alike(got: list[Meaning], wanted: list[Meaning]) -> bool:
    """Dictated words may be misspelt, but not lose a part or gain another's sentence."""

    def is_alike(name: str, one: object, other: object) -> bool:
        if name not in DICTATED:
            return one == other
        return likeness(plain_words(str(one)), plain_words(str(other))) >= _SAME_DICTATION

    return [(intent, sorted(slots)) for intent, slots in got] == [(i, sorted(slots)) for i, slots in wanted] and all(
        is_alike(name, slots[name], others[name])
        for (_, slots), (_, others) in zip(got, wanted, strict=True)
        for name in slots
    )


def typed(scene: str | Row, lines: tuple[str, ...]) -> list[Meaning]:
    clerk, records = clerk_at(scene), list[Record]()
    clerk.narration.listeners.append(records.append)
    play_lines(clerk, lines)
    return meanings_in(records)


def state_after(scene: str | Row, lines: tuple[str, ...]) -> object:
    clerk = clerk_at(scene)
    play_lines(clerk, lines)
    return clerk.public_state()


def _placed(game: str, text: str, intent: str | None, changed: bool = False) -> Phrase:
    """In the first scene in which the rules take it; failing that, the first in which it is understood."""
    scenes = [f"{game}/{step}" for step in SCRIPT[game]["scenes"]]
    for must_be_legal in (True, False):
        for scene in scenes:
            attention = attention_at(scene)
            arming, match = attention.arming, PhraseFinder(attention.book, attention.arming).find(text)
            if match is None or intent not in (None, match.intent) or (intent is None and match.form == "answer"):
                continue
            if match.intent in (*arming.legal, *arming.answers) or not must_be_legal:
                is_bare = match.form == "answer" or attention.book.phrases[match.intent].alone
                alone = bool(match.dictated) or (is_bare and not match.woken)
                return Phrase(scene, text, alone, match.open_ended or alone, changed)
    raise LookupError(f"No scene of {game} takes {text!r}")


@cache
def phrases() -> list[Phrase]:
    """Every phrase's example, then the common ones with other values, then some with a word wrong."""
    found = []
    for number, game in enumerate(GAMES):
        book = game_named(game).book
        shared = {intent for earlier in list(GAMES)[:number] for intent in game_named(earlier).book.phrases}
        found += [_placed(game, one.example, intent) for intent, one in book.phrases.items() if intent not in shared]
        found += [_placed(game, text, None) for text in SCRIPT[game]["more"]]
        found += [_placed(game, text, None, changed=True) for text in SCRIPT[game]["changed"]]
    return found


def near_misses(split: str) -> list[tuple[str, str]]:
    """Alternate lines are for tuning and for the report."""
    lines = [
        (f"{game}/{step}", text)
        for game in GAMES
        for step, texts in SCRIPT[game]["near_misses"].items()
        for text in texts
    ]
    return lines[split == "report" :: 2]
