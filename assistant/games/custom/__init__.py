"""The words of a game that is known only from its table file."""

from pathlib import Path

from assistant.games.custom import buttons, chronicle, table_file, views
from assistant.games.game import MOVE_GAMES, Game
from assistant.games.move_games import views as move_games
from state_machine.custom.machine import RULES, TABLES
from state_machine.custom.set_up import blank_game
from state_machine.custom.state import Story
from state_machine.move_games.events import RollCorrected, Rolled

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
    lore=move_games.lore,
    roll_events=(Rolled.tag, RollCorrected.tag),
    shares=(MOVE_GAMES,),
    own_title=lambda game: game.title,
    blank=blank_game,
)
