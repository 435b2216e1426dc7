"""The stops before the site. Any can be renamed, and those not yet reached can be added or removed."""

from state_machine.committee import interview
from state_machine.committee.commands.set_up import AddStop, InsertStop, RemoveStop, RenameStop
from state_machine.committee.events.set_up import RouteSet, StopAdded, StopRemoved, StopRenamed
from state_machine.committee.reasons.set_up import NoSuchStop, RouteFull, RouteTooShort, StopIsBehind
from state_machine.committee.state import Position, Tale, Turn
from state_machine.messages import DoesNotFit, require


def number_of(tale: Tale, stop: Position) -> int:
    count = len(tale.expedition.route)
    number = (len(_given(tale)) or count) if stop == "last" else stop
    require(1 <= number <= count, NoSuchStop(count))
    return number


def _reached(tale: Tale) -> int:
    """The log may hold a later location than the present one, if that was set back by hand."""
    return max([tale.location, *(one for element in tale.elements for one in element.locations)]) if tale.turn else 0


def _given(tale: Tale) -> list[str]:
    """Without the unnamed stops ahead that only make up the length."""
    places = list(tale.expedition.route)
    while len(places) > _reached(tale) and not places[-1]:
        places.pop()
    return places


def lay(tale: Tale, places: list[str]) -> None:
    """If the route is being asked for, the next question is for the stop after these."""
    fewest, most = interview.ROUTE_LENGTH[tale.expedition.evenings]
    require(len(places) <= most, RouteFull(most, tale.expedition.evenings))
    tale.expedition.route = places + [""] * (fewest - len(places))
    for talk in interview.under_way(tale):
        if talk.topic == "route":
            talk.route = _given(tale)
    if len(places) == most:
        interview.answered(tale, "route")


def answer(play: Turn, command: AddStop) -> None:
    """The question's first answer begins a new route."""
    places = [*play.state.interview.route, command.text]
    lay(play.state, places)
    play.tell(StopAdded(len(places), command.text))


def add(play: Turn, command: AddStop) -> None:
    """On the way it comes next, and before that it comes last."""
    tale = play.state
    _put(play, (_reached(tale) if tale.turn else len(_given(tale))) + 1, command.text)


def insert(play: Turn, command: InsertStop) -> None:
    tale = play.state
    numbers = {
        number_of(tale, stop) + step for stop, step in ((command.before, 0), (command.after, 1)) if stop is not None
    }
    require(len(numbers) == 1, DoesNotFit())
    _put(play, numbers.pop(), command.text)


def _put(play: Turn, number: int, text: str) -> None:
    tale, places = play.state, _given(play.state)
    _require_ahead(tale, number)
    require(_reached(tale) < tale.expedition.site_number, StopIsBehind(at_site=True))
    places += [""] * (number - 1 - len(places))
    places.insert(number - 1, text)
    lay(tale, places)
    play.tell(StopAdded(number, text))
    if number < len(places):
        play.tell(RouteSet(places))


def rename(play: Turn, command: RenameStop) -> None:
    tale, number = play.state, number_of(play.state, command.stop)
    old, tale.expedition.route[number - 1] = tale.expedition.route[number - 1], command.text
    lay(tale, _given(tale))
    play.tell(StopRenamed(number, old, command.text))


def remove(play: Turn, command: RemoveStop) -> None:
    tale, number = play.state, number_of(play.state, command.stop)
    _require_ahead(tale, number)
    places, fewest = list(tale.expedition.route), interview.ROUTE_LENGTH[tale.expedition.evenings][0]
    old = places.pop(number - 1)
    require(old or len(places) >= fewest, RouteTooShort(fewest))
    tale.expedition.route = places
    lay(tale, _given(tale))
    play.tell(StopRemoved(number, old))
    if left := tale.interview.route if interview.asks_for_route(tale) else tale.expedition.route:
        play.tell(RouteSet(list(left)))


def _require_ahead(tale: Tale, number: int) -> None:
    require(number > _reached(tale), StopIsBehind(at_site=_reached(tale) == tale.expedition.site_number))
