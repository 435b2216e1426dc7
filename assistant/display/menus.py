"""A seat's buttons: the game's that the rules allow now, and the assistant's own."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from assistant.conversation.commands import More, Redo, Repeat, Sleep, Stop, Teach, TimersSeen, Undo, WakeUp
from assistant.display import table_matters
from assistant.display.forms import key_of
from assistant.display.snapshot import Snapshot
from assistant.games.buttons import Button, Group, Item, Number, Option, Pick, chance, lead
from state_machine.commands import DropRoll, Where
from state_machine.messages import KEEPER, Draft, Facts, Query, Refusal
from state_machine.rules import FACES
from state_machine.state import PendingRoll
from state_machine.time_commands import AddTime, Pause, Resume

# This slot tells the yes and no to a question of the assistant's own from those that the game asks for.
ASKED = "asked"
_OF_PLAYERS = ("player", "other")


class Menu:
    def __init__(self, snapshot: Snapshot, seat: str) -> None:
        self._snapshot = snapshot = snapshot.seen_by(seat)
        self._seat, self._state, rules = seat, snapshot.state, snapshot.game.rules
        self._ids = {one.name: one.id for one in self._state.members()}
        # What only a shortcut allows, such as the next player's challenge, has no button.
        views = [self._state, *map(self._state.turned_to, self._state.in_mid_action())]
        self._legal = snapshot.controls.union(*map(rules.fitting, views))
        self._of_this_step = rules.of_this_step(self._state)

    def groups(self) -> list[Group]:
        menu, seen = [], set[str]()
        for group in self._offered():
            buttons = [one for one in group.buttons if key_of(one) not in seen and self._is_allowed(one)]
            seen.update(map(key_of, buttons))
            # There may be hundreds, so the rules try an item's buttons only when one is tapped.
            items = [replace(one, buttons=[*filter(self._is_legal, one.buttons)]) for one in group.items]
            if buttons or items:
                menu.append(replace(group, buttons=buttons, items=items, leads=self._leads(group, buttons)))
        return menu

    def find(self, key: str) -> Button | None:
        of_groups = (one for group in self._offered() for one in group.every_button if self._is_legal(one))
        return next(
            (one for one in chain([table_matters.X_CARD], self.question(), of_groups) if key_of(one) == key), None
        )

    def question(self) -> list[Button]:
        if (question := self._snapshot.questions.get(self._seat)) is None:
            return []
        return [
            Button(
                label, one, {ASKED: True}, build=_bare(one), basis=question.since, is_anonymous=question.is_anonymous
            )
            for label, one in (("Yes", question.yes), ("No", question.no))
        ]

    def _offered(self) -> list[Group]:
        """Those that lead come first."""
        snapshot, state, seat = self._snapshot, self._state, self._seat
        own = [*_hourglass(snapshot), _narrator(snapshot)] if seat else []
        matters = list(table_matters.groups(state)) if seat else []
        of_game = [*_real_dice(snapshot, seat), *snapshot.game.buttons(state, seat)]
        if state.is_under_card:
            of_game = [replace(group, leads=False) for group in of_game]
        groups = (
            *(one for one in (*matters, *own) if one.leads),
            *of_game,
            *(one for one in (*matters, *own) if not one.leads),
        )
        return [self._identified(one) for one in sorted(groups, key=lambda group: not group.leads)]

    def _identified(self, group: Group) -> Group:
        def of_item(item: Item) -> Item:
            owner = group.identity or group.title, item.identity or item.label
            return replace(item, buttons=[replace(one, identity=(owner, one.label)) for one in item.buttons])

        return replace(
            group,
            buttons=[self._settled(one, group.leads) for one in group.buttons],
            items=[*map(of_item, group.items)],
        )

    def _settled(self, button: Button, leads: bool) -> Button:
        """A player may be renamed, and what a step waits for is meant for that step alone."""
        if button.identity is None and (named := button.slots.keys() & _OF_PLAYERS):
            button = replace(
                button, identity=button.slots | {one: self._ids.get(button.slots[one]) for one in sorted(named)}
            )
        if leads and button.intent in self._of_this_step and not isinstance(button.identity, str):
            button = replace(button, basis=(button.basis, self._snapshot.game.moment(self._state)))
        return button

    def _leads(self, group: Group, buttons: Sequence[Button]) -> bool:
        # While this seat's real dice are rolling, or the table's, nothing else is what it waits for.
        is_rolling = any(one.roller in ("", self._seat) for one in self._state.pending_rolls())
        is_awaited = not is_rolling or any(one.intent in (FACES, Resume.intent) for one in buttons)
        return group.leads and is_awaited and (self._snapshot.roll_is_fresh or not group.fades)

    def _is_legal(self, button: Button) -> bool:
        return button.intent in self._legal and all(one.options for one in button.fields if isinstance(one, Pick))

    def _is_allowed(self, button: Button) -> bool:
        rules = self._snapshot.game.rules
        if not self._is_legal(button):
            return False
        only_reads = issubclass(rules.commands.get(button.intent, Query), Query)
        if button.fields or only_reads or button.intent in self._snapshot.controls:
            return True
        try:
            rules.apply(self._state, Draft(button.intent, button.slots, self._seat))
        except Refusal:
            return False
        return True


def _bare(intent: str) -> Callable[[Facts], list[Draft]]:
    return lambda slots: [Draft(intent)]


def _real_dice(snapshot: Snapshot, seat: str) -> Iterator[Group]:
    for roll in snapshot.state.pending_rolls() if seat else ():
        whose = roll.roller or roll.slots.get("player", roll.author)
        if seat in (whose, KEEPER) or all(one.name != whose for one in snapshot.state.present()):
            yield _dice_form(roll, f"{whose}: " * (seat == KEEPER and bool(roll.roller)))


def _dice_form(roll: PendingRoll, whose: str) -> Group:
    names, its = [f"Die {number}" for number in range(1, roll.count + 1)], {"player": roll.roller}

    def commands(slots: Facts) -> list[Draft]:
        faces = {"faces": [slots[name] for name in names]} | ({"fate": True} if roll.is_fate else {})
        return [Draft(FACES, faces | (its if roll.roller else {}))]

    signs = [Option(label, face) for face, label in enumerate(("Minus", "Blank", "Plus"), 1)]
    fields = [Pick(name, name, signs) if roll.is_fate else Number(name, name, 1, roll.sides) for name in names]
    basis = (roll.intent, roll.count, roll.faces)
    return lead(
        f"{whose}Roll {roll.count}d{'F' if roll.is_fate else roll.sides}",
        Button("These are the faces", FACES, its, fields, build=commands, basis=basis),
        Button("Call the roll off", DropRoll.intent, its, basis=basis),
    )


def _hourglass(snapshot: Snapshot) -> Iterator[Group]:
    clock, running = snapshot.state.clock, Button("Let the sand run", Resume.intent)
    if snapshot.sand_waits and not snapshot.state.lull.kind:
        yield lead("The sand waits after the restart", running)
    if snapshot.has_rung:
        yield chance("Time is up", Button("We have seen it", TimersSeen.intent))
    pausing = running if clock.paused or snapshot.sand_waits else Button("Pause the sand", Pause.intent)
    yield Group("The hourglass", [pausing, Button("Add 30 seconds", AddTime.intent, {"seconds": 30})] * clock.running)


def _narrator(snapshot: Snapshot) -> Group:
    last = snapshot.last_action, snapshot.position
    buttons = [Button("Undo", Undo.intent, note=snapshot.last_action, basis=last)] if snapshot.last_action else []
    buttons += [Button("Redo", Redo.intent, basis=last)] * snapshot.can_redo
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
    return Group("Undo, repeat and help", [*always, *buttons])
