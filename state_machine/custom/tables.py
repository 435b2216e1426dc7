"""Tables to roll on."""

from state_machine.custom.commands import ReadTables, RollOnTable
from state_machine.custom.events import TableRead, TableRolled, TablesListed
from state_machine.custom.reasons import NoSuchTable, NoTables, WhichTable
from state_machine.custom.state import Story, Turn
from state_machine.messages import require, require_range
from state_machine.procedure import ANY_STEP, Rule

# A table that rolls real dice has these to hand. For any other size, the assistant rolls.
_REAL_DICE = (4, 6, 8, 10, 12, 20)
_MOST_NAMED = 6


def _roll(play: Turn, command: RollOnTable) -> None:
    tables = play.state.tables
    require(tables, NoTables())
    require(not command.name, NoSuchTable([*tables][:_MOST_NAMED]))
    name = command.table or (next(iter(tables)) if len(tables) == 1 else "")
    require(name in tables, WhichTable())
    sides = tables[name][-1].last
    [face] = play.roll(1, sides) if sides in _REAL_DICE else play.draw(1, sides)
    total = face + require_range(command.modifier, -sides, sides)
    row = next((one for one in tables[name] if total <= one.last), tables[name][-1])
    play.tell(TableRolled(name, face, sides, row.text, command.modifier))


def _read(play: Turn, command: ReadTables) -> None:
    tables = play.state.tables
    play.tell(TableRead(command.table, tables[command.table]) if command.table else TablesListed(list(tables)))


def _any_table(game: Story) -> bool:
    return bool(game.tables)


RULES: list[Rule[Story]] = [
    Rule(ANY_STEP, RollOnTable, _roll, when=_any_table),
    Rule(ANY_STEP, ReadTables, _read, when=_any_table),
    # In a game with none, "the table" is more likely the people around it.
    Rule(ANY_STEP, RollOnTable, _roll, listened_for=False),
    Rule(ANY_STEP, ReadTables, _read, listened_for=False),
]
