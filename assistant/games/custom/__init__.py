"""The words of a game that is known only from its table file."""

from pathlib import Path

from assistant.games.custom import buttons, chronicle, table_file, views
from assistant.games.game import MOVE_GAMES, MYSTERIES, Game
from assistant.games.mysteries import views as mystery_views
from state_machine.custom.machine import RULES, TABLES
from state_machine.custom.meters import none_on_the_sheets
from state_machine.custom.set_up import blank_game
from state_machine.custom.state import Story
from state_machine.move_games.events import RollCorrected, Rolled
from state_machine.mysteries.clues import awaited_words

GAME = Game(
    name="custom",
    title="A game of your own",
    folder=Path(__file__).parent,
    rules=RULES,
    state_type=Story,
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
    lore=mystery_views.lore,
    awaits_words=awaited_words,
    has_none=none_on_the_sheets,
    roll_events=(Rolled.tag, RollCorrected.tag),
    shares=(MOVE_GAMES, MYSTERIES),
    dormant=lambda game: () if game.has_mysteries else (MYSTERIES,),
    own_title=lambda game: game.title,
    blank=blank_game,
)
