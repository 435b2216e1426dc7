"""What an explorer may do from their page."""

from assistant.games import table_buttons
from assistant.games.buttons import Group
from assistant.games.committee.buttons import hazards, set_up, story
from state_machine.committee.state import Tale
from state_machine.messages import KEEPER


def for_seat(tale: Tale, seat: str) -> list[Group]:
    if seat in ("", KEEPER):
        return table_buttons.for_newcomer(tale)
    me = tale.named(seat)
    if me.attendance == "absent":
        return table_buttons.while_away(seat)
    return [
        *story.veto_to_second(tale, me),
        *table_buttons.leading(tale),
        *set_up.leading(tale, me),
        *story.leading(tale, me),
        *hazards.groups(tale, me),
        *story.at_any_time(tale, me),
        *set_up.forms(tale, me),
        table_buttons.the_table(tale, seat),
    ]
