import ast
import re
import sys
from pathlib import Path

import pytest

from assistant.games import GAMES, game_named

ROOT = Path(__file__).parents[1]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_the_rules_import_nothing_that_touches_the_world():
    used = {name.split(".")[0] for path in ROOT.glob("state_machine/**/*.py") for name in imports(path)}
    assert used - sys.stdlib_module_names == {"msgspec", "state_machine", "transitions"}
    assert not used & {"time", "datetime", "threading", "os", "pathlib", "random", "sqlite3", "io"}


def test_only_a_games_own_folder_imports_that_game():
    packages = [package.rsplit(".", 1)[1] for package in GAMES.values()]
    for path in [*ROOT.glob("assistant/**/*.py"), *ROOT.glob("state_machine/**/*.py")]:
        others = [one for one in packages if one not in path.parts]
        assert not [name for name in imports(path) if set(name.split(".")) & set(others)], path


@pytest.mark.parametrize("name", GAMES)
def test_every_event_and_refusal_has_a_sentence(name):
    game = game_named(name)
    folders = ["", *(folder.name for folder in (*game.shares, game.folder))]
    files = [path for folder in folders for path in (ROOT / "state_machine" / folder).glob("*.py")]
    named = set()
    for node in (node for path in files for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))):
        callee = getattr(getattr(node, "func", None), "id", None) or getattr(getattr(node, "func", None), "attr", None)
        place = {"tell": 0, "Refusal": 0, "Prompt": 0, "require": 1}.get(callee)
        if place is not None and node.args and isinstance(node.args[place], ast.Constant):
            named.add(node.args[place].value)
    assert len(named) > 80
    assert named <= game.sentences.tables["sentences"].keys()


@pytest.mark.parametrize("name", GAMES)
def test_every_rule_is_explained_in_two_sentences(name):
    game = game_named(name)
    for rule in {rule for _, rule in game.book.lists["rule"]}:
        assert len(re.findall(r"\.( |$)", game.sentences.tables["sentences"][f"explain_{rule}"])) == 2, rule
