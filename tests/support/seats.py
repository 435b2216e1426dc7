"""The pages' buttons, pressed in this process with no browser."""

from itertools import count

from assistant.conversation.inbox import Tap
from assistant.display import forms
from assistant.display.menus import menu_for
from assistant.display.publisher import Publisher
from assistant.display.tapping import Pressed, tap_for
from assistant.games.buttons import Dice, Number, Pick, Switch, Words


class Seats:
    def __init__(self, table):
        self.table, self.publisher, self._ids = table, Publisher(table.clerk), map(str, count())

    def menu(self, seat):
        return menu_for(self.publisher.snapshot(), seat)

    def labels(self, seat, leading_only=False):
        return [one.label for group in self.menu(seat) if group.leads or not leading_only for one in group.buttons]

    def tap_for(self, seat, label, **answers):
        """Answers go by slot: an option's label, several in a list, or what is typed."""
        button = next(one for group in self.menu(seat) for one in group.buttons if one.label == label)
        return self.tap_on(seat, button, {field.slot: sent(field, answers.get(field.slot)) for field in button.fields})

    def tap_on(self, seat, button, values):
        snapshot = self.publisher.snapshot()
        return tap_for(snapshot, seat, next(self._ids), Pressed(forms.key_of(button), snapshot.stamp, values))

    def send(self, tap):
        if not isinstance(tap, Tap):
            return tap
        self.table.clerk.receive_tap(tap)
        return tap.receipt.result(0)

    def press(self, seat, label, **answers):
        return self.send(self.tap_for(seat, label, **answers))

    def type(self, seat, line):
        return self.send(Tap(next(self._ids), seat, line))


def sent(field, answer):
    if isinstance(field, Pick):
        labels = answer if isinstance(answer, list) else [answer]
        named = [
            one for one in field.options if (f"{one.note} {one.label}" if is_extra(field, one) else one.label) in labels
        ]
        chosen = named if answer else [one for one in field.options if one.value == field.chosen]
        return [forms.short_key(one.value) for one in chosen]
    if isinstance(field, Switch):
        return ["on"] if answer else []
    return [str(answer if answer is not None else field.value or "")]


def is_extra(field, option):
    return isinstance(field, Dice) and option.note


def at_random(field, chance, texts):
    if isinstance(field, Pick):
        some = chance.sample(list(field.options), min(len(field.options), chance.randint(1, 3) if field.several else 1))
        return [forms.short_key(one.value) for one in some]
    if isinstance(field, Number):
        return [str(field.value or chance.randint(field.low, field.high))]
    if isinstance(field, Words):
        return ["" if field.optional and chance.random() < 0.5 else chance.choice(texts)]
    return ["on"] * (chance.random() < 0.3)
