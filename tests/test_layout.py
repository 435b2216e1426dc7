"""The games' classes, sentences and phrases agree. Who may import whom is in pyproject.toml."""

import ast
import re
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from assistant.conversation.events import RuleExplained
from assistant.conversation.situation import situation
from assistant.games import GAMES, game_named
from assistant.games.chronicle import StoryHeard
from assistant.language.grammar.notation import Fixed, Slot, leaves
from assistant.language.intent.examples import examples_of
from assistant.language.intent.understanding import understand
from assistant.language.text.utterance import Utterance
from benchmarks.hearing import scenes
from state_machine.messages import Change, Command, Confided, Event, GraveChange, Query, Reason
from tests.support.table import Table

ROOT = Path(__file__).parents[1]
SHARED = ["state_machine/*.py", "assistant/conversation/*.py", "assistant/saves/*.py", "assistant/games/*.py"]
# Understanding takes these out before the command is made.
NO_FIELDS = {"times", "but", "hidden", "_"}
# The slots of the values that set several at once.
SEVERAL = {
    "duration": {"minutes", "seconds"},
    "dice": {"count", "sides", "highest", "lowest", "modifier", "more"}
    | {"fate", "explodes", "explodes_from", "at_least", "at_most"},
    "fate_faces": {"faces", "fate"},
    "question_words": {"question", "mystery"},
    "clue_words": {"clue", "mystery"},
    "anything": set(),
}


def files_of(game):
    own = [
        f"{top}/{one.name}/**/*.py"
        for one in (*game.shares, game.folder)
        for top in ("state_machine", "assistant/games")
    ]
    return [path for pattern in (*SHARED, *own) for path in ROOT.glob(pattern)]


def descendants(base):
    return {one for child in base.__subclasses__() for one in (child, *descendants(child))}


def classes_in(files, base):
    modules = {".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") for path in files}
    for module in modules:
        import_module(module)
    return {kind for kind in descendants(base) if kind.__module__ in modules}


@cache
def calls_in(path):
    nodes = (node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Call))
    return [(getattr(node.func, "id", None) or getattr(node.func, "attr", None), node.args) for node in nodes]


@pytest.mark.parametrize("name", GAMES)
def test_every_event_and_reason_has_a_sentence(name):
    game = game_named(name)
    files = files_of(game)
    made = {callee for path in files for callee, _ in calls_in(path)}
    # A class that only lends its fields, or wraps another, is never told. The kept story is only for the chronicle.
    kinds = {one for one in classes_in(files, Event) if one.__name__ in made or not one.__subclasses__()}
    assert len(kinds) > 100
    assert {kind.tag for kind in kinds - {Reason, Confided, RuleExplained, StoryHeard}} - game.sentences.tables[
        "sentences"
    ].keys() == set()


@pytest.mark.parametrize("name", GAMES)
def test_every_prompt_and_line_that_is_asked_for_by_name_has_a_sentence(name):
    game = game_named(name)
    firsts = [
        args[0] for path in files_of(game) for callee, args in calls_in(path) if callee in ("Prompt", "words") and args
    ]
    named = {first.value for first in firsts if isinstance(first, ast.Constant)}
    assert "paused" in named
    assert named - game.sentences.tables["sentences"].keys() == set()


def test_every_command_declares_its_stakes():
    intents = {
        intent for name in GAMES for intent in (*game_named(name).rules.commands, *game_named(name).book.phrases)
    }
    files = [*ROOT.glob("assistant/games/lobby/*.py"), *(path for name in GAMES for path in files_of(game_named(name)))]
    # One that only lends its fields to others is never given.
    kinds = {one for one in classes_in(files, Command) if one.intent in intents or not one.__subclasses__()}
    assert len(kinds) > 100
    assert [one for one in kinds if sum(issubclass(one, base) for base in (Query, Change, GraveChange)) != 1] == []


def slots_in(tree):
    for leaf in leaves(tree):
        if isinstance(leaf, Slot):
            yield from SEVERAL.get(leaf.source, [leaf.name])
        elif isinstance(leaf, Fixed):
            yield leaf.name


def slots_of(book, intent):
    """All that its exact wordings, its loose examples and their details can give."""
    slots = {slot for trees in book.trees[intent].values() for tree in trees for slot in slots_in(tree)}
    examples = examples_of(book).intents[intent]
    slots |= {leaf.name for tree in examples.trees for leaf in leaves(tree) if isinstance(leaf, Fixed)}
    for source, names in examples.takes.items():
        given = set(slots_in(book.notation.parse(book.details.get(source, f"{{{source}}}"))))
        if names != ["_"]:
            slots |= (given - {source}) | (set(names) if source in given else set(names[1:]))
    return slots - NO_FIELDS


@pytest.mark.parametrize("name", GAMES)
def test_every_slot_that_words_can_give_is_a_field_of_the_command(name):
    conversation = Table(name).clerk.conversation
    book, kinds = conversation.ledger.game.book, conversation.ledger.game.rules.commands | conversation.controls
    # A table's own words and "again" are turned into other commands first.
    intents = book.phrases.keys() - {"own_words", "again"}
    strays = {intent: slots_of(book, intent) - set(kinds[intent].__struct_fields__) for intent in intents}
    assert {intent: slots for intent, slots in strays.items() if slots} == {}


@pytest.mark.parametrize("name", GAMES)
def test_no_line_is_taken_for_the_command_that_says_never(name):
    lines = [(intent, line) for intent, phrase in game_named(name).book.phrases.items() for line in phrase.never]
    assert lines
    taken = []
    for step in scenes.SCRIPT[name]["scenes"]:
        now = situation(scenes.clerk_at(f"{name}/{step}").conversation)
        for intent, line in lines:
            # Understanding changes nothing, so only the lines that it ties to the command need be played out.
            meant = getattr(understand(Utterance(line), now), "requests", ())
            is_suspect = any(one.command.intent == intent for one in meant)
            if is_suspect and intent in dict(scenes.typed(f"{name}/{step}", (line,))):
                taken.append((intent, line, step))
    assert taken == []


@pytest.mark.parametrize("name", GAMES)
def test_every_rule_is_explained_in_two_sentences(name):
    game = game_named(name)
    for rule in {rule for _, rule in game.book.lists["rule"]}:
        assert len(re.findall(r"\.( |$)", game.sentences.tables["sentences"][f"explain_{rule}"])) == 2, rule


@pytest.mark.parametrize("package", GAMES.values())
def test_the_import_contracts_keep_every_game_apart(package):
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["importlinter"][
        "contracts"
    ]
    assert any(package in one.get("modules", ()) for one in contracts)
    assert any(one.get("allowed_importers") == [package] for one in contracts)
