"""The pages' buttons, pressed in this process with no browser."""

from itertools import count

import pytest
from msgspec.structs import replace

from assistant.conversation.inbox import Tap
from assistant.display import forms
from assistant.display.feed import Feed
from assistant.display.guard import Access
from assistant.display.menus import Menu
from assistant.display.publisher import Publisher
from assistant.display.regions import regions_of
from assistant.display.tapping import Pressed, press
from assistant.display.tokens import Tokens
from assistant.games.buttons import Dice, Number, Pick, Switch, Words, lead
from state_machine.messages import KEEPER

_ACCESS = Access(frozenset(), Tokens(), "")


class Seats:
    def __init__(self, table):
        self.table, self.publisher, self._ids = table, Publisher(table.clerk), map(str, count())

    def menu(self, seat):
        menu = Menu(self.publisher.snapshot(), seat)
        return [*([lead("The question", *menu.question())] if menu.question() else []), *menu.groups()]

    def feed(self):
        """As the pages would get it now."""
        feed = Feed(self.publisher.snapshot(), _ACCESS, bool, pytest.fail)
        self.publisher.publish(feed, listening=False)
        return feed

    def regions(self, view):
        return regions_of(self.feed().snapshot, view, _ACCESS)

    def labels(self, seat, leading_only=False):
        groups = (one for one in self.menu(seat) if one.leads or not leading_only)
        return [one.label for group in groups for one in group.every_button]

    def button(self, seat, label, under=""):
        """`under` is part of the title of its group, or of its item's label or text."""
        places = [
            (f"{group.title} {getattr(one, 'label', '')} {getattr(one, 'text', '')}", one.buttons)
            for group in self.menu(seat)
            for one in (group, *group.items)
        ]
        return next(one for place, buttons in places if under in place for one in buttons if one.label == label)

    def tap_for(self, seat, label, under="", heeds=False, **answers):
        """Answers go by slot: an option's label, several in a list, or what is typed."""
        button = self.button(seat, label, under)
        values = {field.slot: sent(field, answers.get(field.slot)) for field in button.fields}
        return self.tap_on(seat, button, values, heeds, [slot for slot in values if slot not in answers])

    def tap_on(self, seat, button, values, heeds=False, untouched=()):
        views = {one.name: str(one.id) for one in self.table.state.members()} | {KEEPER: "keeper", "": "seats"}
        pressed = Pressed(forms.key_of(button), forms.basis_of(button), values, [*untouched])

        def on_arrival():
            result = press(self.publisher.snapshot(), views[seat], pressed)
            if heeds and getattr(result, "asks", False):
                return press(self.publisher.snapshot(), views[seat], replace(pressed, heeded=result.text))
            return result

        return Tap(next(self._ids), seat, button=on_arrival)

    def send(self, tap):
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
        return [forms.option_key(one) for one in chosen]
    if isinstance(field, Switch):
        return ["on"] if answer else []
    return [str(answer if answer is not None else field.value or "")]


def is_extra(field, option):
    return isinstance(field, Dice) and option.note


def at_random(field, chance, texts):
    if isinstance(field, Pick):
        some = chance.sample(list(field.options), min(len(field.options), chance.randint(1, 3) if field.several else 1))
        return [forms.option_key(one) for one in some]
    if isinstance(field, Number):
        return [str(field.value or chance.randint(field.low, field.high))]
    if isinstance(field, Words):
        return ["" if field.optional and chance.random() < 0.5 else chance.choice(texts)]
    return ["on"] * (chance.random() < 0.3)
