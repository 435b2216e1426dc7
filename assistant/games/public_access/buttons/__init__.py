"""What a Latchkey's player, or the Keeper, may do from their page."""

from assistant.games import table_buttons
from assistant.games.buttons import Button, Group, Words, lead
from assistant.games.public_access.buttons import keeper, latchkey
from state_machine.commands import Next
from state_machine.messages import KEEPER
from state_machine.move_games.commands import NameKeeper
from state_machine.public_access.state import Campaign


def for_seat(game: Campaign, seat: str) -> list[Group]:
    if not seat:
        return table_buttons.for_newcomer(game)
    setting_up = table_buttons.leading(game)
    if game.step == "keeper":
        naming = Button("Name the Keeper", NameKeeper.intent, fields=[Words("text", "The Keeper's name")])
        setting_up.append(lead("Who is the Keeper?", naming, Button("Skip this", Next.intent)))
    if seat == KEEPER:
        return [*setting_up, *keeper.groups(game), table_buttons.the_table(game)]
    me = game.named(seat)
    if me.attendance == "absent":
        return table_buttons.while_away(seat)
    return [*setting_up, *latchkey.groups(game, me), table_buttons.the_table(game, seat)]
