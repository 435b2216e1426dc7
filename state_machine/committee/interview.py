"""The order of the set-up's questions: a list on the expedition, then one for each character."""

from typing import get_args

from state_machine.committee import characters
from state_machine.committee.commands.set_up import MakeCharacters, Revisit
from state_machine.committee.events.set_up import ChangeOpposition, ChangeSeats, RouteSet, SetUpDone
from state_machine.committee.reasons.set_up import FirstQuestion
from state_machine.committee.state import (
    CharacterTopic,
    Explorer,
    Interview,
    PlanTopic,
    Tale,
    Turn,
)
from state_machine.messages import NotNow, Whose, require

EXPEDITION_TOPICS: tuple[str, ...] = get_args(PlanTopic)
CHARACTER_TOPICS: tuple[str, ...] = get_args(CharacterTopic)
# The fewest and the most, by the number of evenings.
ROUTE_LENGTH = {"one": (2, 3), "several": (3, 6)}
SCENES_EACH = {"one": (1, 2), "several": (2, 4)}


def plan_everything(play: Turn) -> None:
    play.state.interview = Interview(EXPEDITION_TOPICS[0], characters_follow=True, for_everyone=True)


def plan_expedition(play: Turn) -> None:
    play.state.interview = Interview(EXPEDITION_TOPICS[0])


def make_characters(play: Turn, command: MakeCharacters) -> None:
    tale = play.state
    players = [tale.named(command.player)] if command.player else tale.present()
    return_to = "scene" if "scene" in (tale.step, tale.interview.return_to) else "introductions"
    tale.interview = Interview(
        CHARACTER_TOPICS[0], [player.id for player in players], return_to=return_to, for_everyone=not command.player
    )


def revisit(play: Turn, command: Revisit) -> None:
    """Ask one question out of turn, and come back. A later question of the same list is gone on from."""
    tale, topic, talk = play.state, command.topic, play.state.interview
    if topic in EXPEDITION_TOPICS:
        require(talk.return_to != "scene", NotNow())
        players, topics = [], EXPEDITION_TOPICS
    else:
        players, topics = [subject(tale, command.player).id], CHARACTER_TOPICS
    if players == talk.players[:1] and talk.topic in topics[: topics.index(topic) + 1]:
        talk.topic, talk.route, talk.dice = topic, [], {}
    else:
        standing = (talk.standing or talk) if tale.step == "interview" else None
        tale.interview = Interview(topic, players, one_question=True, return_to=talk.return_to, standing=standing)


def subject(tale: Tale, name: str) -> Explorer:
    """The player who is named, or else the one who is being asked."""
    require(name or tale.interview.players, Whose())
    return tale.named(name) if name else tale.player(tale.interview.players[0])


def under_way(tale: Tale) -> list[Interview]:
    return [one for one in (tale.interview, tale.interview.standing) if one]


def include(tale: Tale, newcomers: list[Explorer]) -> None:
    for talk in under_way(tale):
        if talk.players and talk.for_everyone:
            talk.players += [one.id for one in newcomers]


def asks_somebody_away(tale: Tale) -> bool:
    talk = tale.interview
    gone = ("left", "absent") if talk.for_everyone else ("left",)
    return bool(talk.topic and talk.players) and tale.player(talk.players[0]).attendance in gone


def skip_absent(play: Turn) -> None:
    play.state.interview.topic = CHARACTER_TOPICS[-1]
    advance(play.state)


def skip(play: Turn) -> None:
    """Keep what the question has so far, and go on."""
    if play.state.interview.topic == "route" and play.state.interview.route:
        play.tell(RouteSet(route=list(play.state.expedition.route)))
    advance(play.state)


def go_back(play: Turn) -> None:
    interview = play.state.interview
    if interview.standing:
        play.state.interview = interview.standing
        return
    topics = CHARACTER_TOPICS if interview.players else EXPEDITION_TOPICS
    if interview.players and interview.topic == topics[0]:
        earlier = [player.id for player in play.state.present() if player.id not in interview.players]
        if earlier and interview.characters_follow:
            interview.players.insert(0, earlier[-1])
            interview.topic = CHARACTER_TOPICS[-1]
            return
        if interview.characters_follow:
            interview.players, interview.topic = [], EXPEDITION_TOPICS[-1]
            return
    require(interview.topic != topics[0], FirstQuestion())
    interview.topic, interview.route, interview.dice = topics[topics.index(interview.topic) - 1], [], {}


def finish(play: Turn) -> None:
    skip(play)
    play.state.interview.topic = ""


def is_over(tale: Tale) -> bool:
    return not tale.interview.topic


def is_over_mid_tale(tale: Tale) -> bool:
    return is_over(tale) and tale.interview.return_to == "scene"


def close(play: Turn) -> None:
    if not play.state.interview.one_question:
        play.tell(SetUpDone())
    play.state.interview = Interview()


def advance(tale: Tale) -> None:
    interview = tale.interview
    topics = CHARACTER_TOPICS if interview.players else EXPEDITION_TOPICS
    interview.route, interview.dice = [], {}
    if interview.standing:
        tale.interview = interview.standing
    elif interview.one_question:
        interview.topic = ""
    elif interview.topic != topics[-1]:
        interview.topic = topics[topics.index(interview.topic) + 1]
    else:
        if interview.players:
            interview.players.pop(0)
        elif interview.characters_follow:
            interview.players = [player.id for player in tale.present()]
        interview.topic = CHARACTER_TOPICS[0] if interview.players else ""
        if interview.players and interview.characters_follow and _has_own_name(tale.player(interview.players[0])):
            interview.topic = CHARACTER_TOPICS[1]


def _has_own_name(player: Explorer) -> bool:
    return player.character not in ("", *characters.READY_MADE_NAMES)


def answered(tale: Tale, topic: str, player: Explorer | None = None) -> None:
    """Go on, if that was the question."""
    interview = tale.interview
    if interview.topic == topic and (player is None or interview.players[:1] == [player.id]):
        advance(tale)


def ask_for_change(play: Turn) -> None:
    kind = ChangeSeats if play.state.interview.topic == "seats" else ChangeOpposition
    play.tell(kind(play.state.present()[0].name))


def asks_if_right(tale: Tale) -> bool:
    return tale.interview.topic in ("seats", "opposition")


def asks_for_route(tale: Tale) -> bool:
    return tale.interview.topic == "route"


def asks_for_dice(tale: Tale) -> bool:
    return tale.interview.topic == "dice"
