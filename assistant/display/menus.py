"""A seat's buttons: the game's that the rules allow now, and the assistant's own."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from assistant.conversation.commands import Cancel, More, Redo, Repeat, Sleep, Stop, Teach, Undo, WakeUp
from assistant.display import table_matters
from assistant.display.forms import key_of
from assistant.display.snapshot import Snapshot
from assistant.games.buttons import Button, Group, Number, Pick, lead
from state_machine.commands import Where
from state_machine.messages import KEEPER, Draft, Facts, Refusal
from state_machine.rules import FACES
from state_machine.time_commands import AddTime, Pause, Resume


def menu_for(snapshot: Snapshot, seat: str) -> list[Group]:
    """Those that lead come first."""
    snapshot = snapshot.seen_by(seat)
    state, seen = snapshot.state, set[str]()
    # What only a shortcut allows, such as the next player's challenge, has no button.
    legal = {intent for procedure in snapshot.game.rules.procedures for intent in procedure.legal(state)}
    legal |= {FACES, *snapshot.controls}

    def is_allowed(button: Button) -> bool:
        return button.intent in legal and _would_be_taken(snapshot, button, seat)

    own = [_hourglass(snapshot), _narrator(snapshot)] if seat else []
    matters = list(table_matters.groups(state)) if seat else []
    of_game = [*_real_dice(snapshot, seat), *snapshot.game.buttons(state, seat)]
    if state.is_under_card:
        of_game = [replace(group, leads=False) for group in of_game]
    groups = [*(one for one in matters if one.leads), *of_game, *(one for one in matters if not one.leads), *own]
    menu = list(_question(snapshot, seat))
    for group in sorted(groups, key=lambda group: not group.leads):
        buttons = [one for one in group.buttons if key_of(one) not in seen and is_allowed(one)]
        seen.update(map(key_of, buttons))
        if buttons:
            # While real dice are rolling, nothing else is what the table waits for.
            is_awaited = buttons[0].intent in (FACES, Resume.intent) or not state.pending_roll
            leads = group.leads and is_awaited and (snapshot.roll_is_fresh or not group.fades)
            menu.append(replace(group, buttons=buttons, leads=leads))
    return menu


def _would_be_taken(snapshot: Snapshot, button: Button, seat: str) -> bool:
    if button.fields or button.intent in snapshot.controls:
        return all(field.options for field in button.fields if isinstance(field, Pick))
    try:
        snapshot.game.rules.apply(snapshot.state, Draft(button.intent, button.slots, seat))
    except Refusal:
        return False
    return True


def _question(snapshot: Snapshot, seat: str) -> Iterator[Group]:
    if (question := snapshot.question) and seat and question.seat in ("", seat):
        # The slot tells these from a yes and no that the game itself asks for.
        answers = (("Yes", question.yes), ("No", question.no))
        yield lead(question.text, *(Button(label, one, {"asked": True}, build=_bare(one)) for label, one in answers))


def _bare(intent: str) -> Callable[[Facts], list[Draft]]:
    return lambda slots: [Draft(intent)]


def _real_dice(snapshot: Snapshot, seat: str) -> Iterator[Group]:
    roll = snapshot.state.pending_roll
    if roll is None or not seat:
        return
    rollers = [one.name for one in snapshot.state.present() if one.name == roll.slots.get("player", roll.author)]
    if rollers and seat not in (*rollers, KEEPER):
        return
    names = [f"Die {number}" for number in range(1, roll.count + 1)]
    fields = [Number(name, name, 1, roll.sides) for name in names]
    faces = Button(
        "These are the faces", FACES, {}, fields, build=lambda slots: [Draft(FACES, {"faces": [*slots.values()]})]
    )
    yield lead(f"Roll {roll.count}d{roll.sides}", faces, Button("Call the roll off", Cancel.intent))


def _hourglass(snapshot: Snapshot) -> Group:
    clock = snapshot.state.clock
    pausing = Button("Let the sand run", Resume.intent) if clock.paused else Button("Pause the sand", Pause.intent)
    return Group("The hourglass", [pausing, Button("Add 30 seconds", AddTime.intent, {"seconds": 30})] * clock.running)


def _narrator(snapshot: Snapshot) -> Group:
    buttons = [Button("Undo", Undo.intent, note=snapshot.last_action)] if snapshot.last_action else []
    buttons += [Button("Redo", Redo.intent)] * snapshot.can_redo
    buttons += [Button("Read on", More.intent)] * snapshot.is_reading_list
    listening = (
        Button("Start listening", WakeUp.intent) if snapshot.is_asleep else Button("Stop listening", Sleep.intent)
    )
    always = [
        Button("Stop talking", Stop.intent),
        Button("Repeat that", Repeat.intent),
        Button("Where are we?", Where.intent),
        Button("Teach us the game", Teach.intent),
        listening,
    ]
    return Group("Undo, repeat and help", [*buttons, *(replace(one, timeless=True) for one in always)])
