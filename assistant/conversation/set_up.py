"""A game's set-up, from a table file and back into one."""

from pathlib import Path
from typing import Any

import tomli_w

from assistant.conversation import wordings
from assistant.conversation.conversation import Conversation
from assistant.conversation.narration import Narration
from assistant.errors import Problem
from assistant.files import table_file
from assistant.files.preferences import Preferences
from assistant.files.table_file import Fields
from assistant.games import seating
from assistant.games.game import Game
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import SaveFile
from assistant.speaking.voice import Voice
from state_machine.messages import Refusal
from state_machine.state import GameState

SECRETS_LEFT_OUT = "The Keeper's secrets are left out; table-narrator table --secrets includes them."


def set_table(game: Game[Any], fields: Fields) -> GameState[Any]:
    """A new game's first state, once the assistant has found that it understands the table's wordings."""
    state: GameState[Any] = game.read_table(fields)
    if state.wordings:
        trial = Conversation(Narration(Ledger(game, SaveFile(None), state), Preferences(), Voice()))
        try:
            wordings.check_table(trial)
        except Refusal as refusal:
            cause = trial.narration.sentence(refusal.reason)
            fields.table("wordings").fail(cause if cause.startswith("I ") else cause[0].lower() + cause[1:])
        state.wordings = trial.ledger.state.wordings
    return state


def table_beside(save: Path) -> Path:
    """Never the name of a table file that the user wrote, which may well lie beside the save."""
    return save.with_name(f"{save.name}.toml")


def may_take_a_table(path: Path) -> bool:
    """Nothing is there, or a table file is."""
    try:
        return not path.exists() or "game" in table_file.load(path)
    except Problem:
        return False


def table_text(ledger: Ledger, with_secrets: bool = False) -> str:
    """It is read back before it is given out, so that no file is written that would be refused."""
    game, state = ledger.game, ledger.state if with_secrets else ledger.state.for_table()
    table: dict[str, Any] = {"game": game.name} | game.write_table(state) | seating.written_agreements(state)
    written, remarks = (
        table.pop("wordings", {}),
        f"# {SECRETS_LEFT_OUT}\n" * bool(ledger.state.hidden() and not with_secrets),
    )
    game.read_table(table_file.from_text(tomli_w.dumps(table), "table file that this game would give"))
    for said, means in written.items():
        try:
            set_table(game, Fields(table | {"wordings": {said: means}}, ""))
            table.setdefault("wordings", {})[said] = means
        except Problem:
            remarks += f'# The wording "{said}" is left out, since it would not work in a new game.\n'
    return remarks + tomli_w.dumps(table)
