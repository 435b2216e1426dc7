"""The words of Public Access."""

from pathlib import Path

from assistant.games.game import Game
from assistant.games.public_access import buttons, table_file, views
from state_machine.public_access.machine import RULES, TABLES
from state_machine.public_access.state import Campaign

GAME = Game(
    name="public-access",
    title="Public Access",
    folder=Path(__file__).parent,
    rules=RULES,
    state_type=Campaign,
    read_table=table_file.read,
    write_table=table_file.write,
    public_state=views.public_state,
    lists=views.lists,
    board=views.board,
    sheet=views.sheet,
    buttons=buttons.for_player,
    private_panels=views.keepers_panels,
    past_panels=views.resolved_panels,
    diagrams=TABLES,
    chapters=("phase_begun", "evening_begun"),
)
