"""The words of The Committee for the Exploration of Mysteries."""

from pathlib import Path

from assistant.games.committee import buttons, chronicle, table_file, views
from assistant.games.game import Game
from state_machine.committee.characters import READY_MADE_NAMES
from state_machine.committee.machine import RULES, TABLES, VETO
from state_machine.committee.state import Tale

GAME = Game(
    name="committee",
    title="The Committee for the Exploration of Mysteries",
    folder=Path(__file__).parent,
    rules=RULES,
    state_type=Tale,
    read_table=table_file.read,
    write_table=table_file.write,
    public_state=views.public_state,
    lists=views.lists,
    board=views.board,
    sheet=views.sheet,
    buttons=buttons.for_seat,
    chronicle=chronicle.tell,
    diagrams=TABLES | {"The veto": VETO},
    lore=views.lore,
    moment=views.moment,
    subtitle=lambda tale: tale.expedition.site,
    ready_made_names=READY_MADE_NAMES,
    reminders=("standing", "time_left"),
)
