"""Reading the journal's events as the types that they were told in."""

from collections.abc import Iterable

from state_machine.messages import Event, Told


def typed_event(told: Told, kinds: Iterable[type[Event]]) -> Event | None:
    """None for an event of any other kind."""
    return next((told.read_as(kind) for kind in kinds if kind.tag == told.name), None)
