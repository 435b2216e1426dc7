"""The words of Public Access."""

from pathlib import Path

from assistant.games.game import MOVE_GAMES, MYSTERIES, Game
from assistant.games.mysteries.views import latest_mystery
from assistant.games.public_access import buttons, chronicle, table_file, views
from state_machine.move_games.events import RollCorrected, Rolled
from state_machine.mysteries.clues import awaited_words, inventor
from state_machine.public_access.events import KeysStillNeeded, RollLifted
from state_machine.public_access.latchkeys import READY_MADE_NAMES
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
    buttons=buttons.for_seat,
    chronicle=chronicle.tell,
    diagrams=TABLES,
    has_keeper=True,
    subtitle=latest_mystery,
    lore=views.lore,
    moment=views.moment,
    awaits_words=awaited_words,
    inventor=inventor,
    ready_made_names=READY_MADE_NAMES,
    shares=(MOVE_GAMES, MYSTERIES),
    roll_events=(Rolled.tag, RollCorrected.tag, RollLifted.tag, KeysStillNeeded.tag),
)
