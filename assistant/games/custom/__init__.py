"""The words of a game that is known only from its table file."""

from pathlib import Path

from assistant.games.custom import buttons, chronicle, table_file, views
from assistant.games.game import TWO_DICE, Game
from assistant.games.two_dice import views as two_dice
from state_machine.custom.machine import RULES, TABLES
from state_machine.custom.state import Story
from state_machine.two_dice.events import RollCorrected, Rolled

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
    lore=two_dice.lore,
    roll_events=(Rolled.tag, RollCorrected.tag),
    shares=(TWO_DICE,),
    own_title=lambda game: game.title,
)
