"""Tables to roll on."""

from state_machine.custom.commands import ReadTables, RollOnTable
from state_machine.custom.events import TableRead, TableRolled, TablesListed
from state_machine.custom.reasons import NoSuchTable, NoTables, WhichTable
from state_machine.custom.state import Story, Turn
from state_machine.formulas.throws import throw
from state_machine.messages import require, require_range
from state_machine.procedure import ANY_STEP, Rule

# Players with real dice have these. For any other size that the file does not name, the assistant rolls.
_REAL_DICE = (4, 6, 8, 10, 12, 20)
_MOST_NAMED = 6


def _roll(play: Turn, command: RollOnTable) -> None:
    tables = play.state.tables
    require(tables, NoTables())
    require(not command.name, NoSuchTable([*tables][:_MOST_NAMED]))
    name = command.table or (next(iter(tables)) if len(tables) == 1 else "")
    require(name in tables, WhichTable())
    rows, dice = tables[name], play.state.table_dice.get(name)
    reach, sides = rows[-1].last - rows[0].first + 1, rows[-1].last
    modifier = require_range(command.modifier, -reach, reach)
    if dice:
        throws = [throw(group, play.roll_some) for group in dice.groups]
        face = sum(one.total for one in throws) + dice.modifier
    else:
        throws, [face] = [], play.roll(1, sides) if sides in _REAL_DICE else play.draw(1, sides)
    row = next((one for one in rows if face + modifier <= one.last), rows[-1])
    groups = [one.as_told() for one in throws]
    play.tell(TableRolled(name, face, sides, row.text, modifier, groups, dice.modifier if dice else 0))


def _read(play: Turn, command: ReadTables) -> None:
    game, name = play.state, command.table
    play.tell(TableRead(name, game.tables[name], game.table_dice.get(name)) if name else TablesListed([*game.tables]))


def _any_table(game: Story) -> bool:
    return bool(game.tables)


RULES: list[Rule[Story]] = [
    Rule(ANY_STEP, RollOnTable, _roll, when=_any_table),
    Rule(ANY_STEP, ReadTables, _read, when=_any_table),
    # In a game with none, "the table" is more likely the people around it.
    Rule(ANY_STEP, RollOnTable, _roll, listened_for=False),
    Rule(ANY_STEP, ReadTables, _read, listened_for=False),
]
