"""Who is to hear a reply: the table, or the one who asked, in their earphone."""

from assistant.conversation.commands import Back, ChangeRate, More, SetRate, Stop
from assistant.conversation.narration import Narration
from state_machine.messages import Audience, Command, Draft, KeepersAlone, Reason, Refusal, may_be_keeper
from state_machine.reasons import NotYourTurn


def of_reply(narration: Narration, command: Draft, kind: type[Command], is_amending: bool) -> Audience:
    """What changes the game is for the table. The commands that steer speech go to what their author last heard."""
    seat, outlets = narration.authors_ear, narration.outlets
    if not seat:
        is_own = False
    elif kind in (More, Back):
        is_own = outlets.has_own_list(seat) or not outlets.table.pager.current
    elif kind is Stop:
        is_own = outlets.spoke_last(seat) and not outlets.of(seat).is_stopped
    elif kind in (ChangeRate, SetRate):
        is_own = outlets.spoke_last(seat)
    elif kind.reply_audience is Audience.PLAYER:
        # A recap that the room was offered is the room's, whoever said yes.
        is_own = bool(command.author)
    else:
        is_own = not is_amending and _reason_against(narration, command) is not None
    return Audience.PLAYER if is_own else Audience.TABLE


def rests_on_speaker(narration: Narration, reason: Reason, command: Draft | None) -> bool:
    """Whether it is refused because of whom the voice was taken for. The one who really spoke must hear that."""
    room = narration.room
    if not room.spoken.voice or room.spoken.voice != room.spoken.seat or room.is_anonymous:
        return False
    if isinstance(reason, KeepersAlone):
        return not may_be_keeper(room.seat)
    if command is None or command.author != room.seat or command.slots.get("player", room.seat) != room.seat:
        return False
    unnamed = Draft(command.intent, {name: value for name, value in command.slots.items() if name != "player"})
    is_the_rules = command.intent in narration.ledger.game.rules.commands
    return isinstance(reason, NotYourTurn) or (is_the_rules and _reason_against(narration, unnamed) is None)


def _reason_against(narration: Narration, command: Draft) -> Reason | None:
    if command.intent not in narration.ledger.game.rules.commands:
        return None
    try:
        narration.ledger.ask(command)
    except Refusal as refusal:
        return refusal.reason
    return None
