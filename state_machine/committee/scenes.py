"""Whose scene it is, and where."""

from state_machine import roster
from state_machine.committee import log
from state_machine.committee.events.parts import Whereabouts
from state_machine.committee.events.story import Arrived, SceneEnded, SetOut
from state_machine.committee.state import Explorer, Tale, Turn
from state_machine.state import Clock

RECAP_LENGTH = 3


def scenes_here(tale: Tale) -> int:
    return tale.expedition.scenes + (tale.location == tale.expedition.site_number)


def whereabouts(tale: Tale) -> Whereabouts:
    return {
        "location": tale.location,
        "place_name": tale.expedition.place(tale.location),
        "at_site": tale.location == tale.expedition.site_number,
    }


def set_out(play: Turn) -> None:
    tale = play.state
    tale.turn, tale.introducing = tale.present()[0].id, None
    play.tell(SetOut(**whereabouts(tale)))


def remember(tale: Tale, who: str, result: str) -> None:
    tale.lately = [*tale.lately, [who, tale.expedition.place(tale.location), result]][-RECAP_LENGTH:]


def close_dice(tale: Tale) -> None:
    """Put the hazard's dice past the reach of a veto."""
    tale.strikable = [one for one in tale.strikable if one.kind == "reuse"]


def clear_table(play: Turn) -> None:
    tale = play.state
    close_dice(tale)
    log.close_scene(play)
    tale.hazard = tale.stymie = None
    tale.clock = Clock(timers={name: left for name, left in tale.clock.timers.items() if name == "veto"})


def end_scene(play: Turn) -> None:
    play.tell(SceneEnded(player=play.state.hero.name))
    clear_table(play)
    pass_turn(play)


def _had_scene(tale: Tale) -> list[int]:
    seats = [player.id for player in tale.players]
    return seats[: seats.index(tale.turn)] if tale.had_scene is None else tale.had_scene


def _yet_to_play(tale: Tale) -> list[Explorer]:
    done = (*_had_scene(tale), tale.turn)
    return [player for player in tale.from_left_of(tale.turn) if player.id not in done]


def move_seat(play: Turn) -> None:
    tale = play.state
    tale.had_scene = _had_scene(tale) if tale.turn else None
    roster.move_seat(play)


def is_last_scene(tale: Tale) -> bool:
    at_site = tale.location == tale.expedition.site_number
    return at_site and tale.round >= scenes_here(tale) and not _yet_to_play(tale)


def pass_turn(play: Turn) -> None:
    tale = play.state
    if waiting := _yet_to_play(tale):
        tale.had_scene = None if tale.had_scene is None else [*tale.had_scene, tale.turn]
        tale.turn = waiting[0].id
        return
    tale.turn, tale.had_scene = tale.present()[0].id, None
    if tale.round < scenes_here(tale):
        tale.round += 1
    elif tale.location < tale.expedition.site_number:
        tale.location, tale.round = tale.location + 1, 1
        play.tell(Arrived(several=tale.expedition.evenings == "several", **whereabouts(tale)))
    else:
        tale.scenes_done = True
        tale.groups_called.append("closing")


def hero_is_away(tale: Tale) -> bool:
    return tale.hero.attendance != "present" and not tale.scenes_done
