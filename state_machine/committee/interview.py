"""Set-up as a conversation: a list of questions on the expedition, then one for each character."""

from state_machine import roster
from state_machine.committee import characters
from state_machine.committee.state import (
    ATTRIBUTES,
    TRAITS,
    Element,
    Explorer,
    Interview,
    Tale,
    Turn,
)
from state_machine.messages import require

EXPEDITION_TOPICS = (
    *("era", "length", "site", "secret", "route"),
    *("scenes", "ideas", "nemesis", "seats", "opposition"),
)
CHARACTER_TOPICS = ("character", "concept", "background", "desire", "dice", *TRAITS)
# The fewest and the most, by the number of evenings.
ROUTE_LENGTH = {"one": (2, 3), "several": (3, 6)}
SCENES_EACH = {"one": (1, 2), "several": (2, 4)}
MOST_IDEAS = 100


def plan_everything(play: Turn) -> None:
    play.state.interview = Interview(EXPEDITION_TOPICS[0], characters_follow=True)


def plan_expedition(play: Turn) -> None:
    play.state.interview = Interview(EXPEDITION_TOPICS[0])


def make_characters(play: Turn) -> None:
    tale = play.state
    players = [tale.named(play.slots["player"])] if "player" in play.slots else tale.present()
    return_to = "scene" if "scene" in (tale.step, tale.interview.return_to) else "introductions"
    tale.interview = Interview(CHARACTER_TOPICS[0], [player.id for player in players], return_to=return_to)


def revisit(play: Turn) -> None:
    """Ask one question again; in the middle of the conversation, go on from there."""
    tale, topic = play.state, play.slots["topic"]
    if tale.step != "interview":
        tale.interview = Interview(one_question=True)
    interview = tale.interview
    if topic in EXPEDITION_TOPICS:
        require(interview.return_to != "scene", "not_now")
        interview.characters_follow |= bool(interview.players) and not interview.one_question
        interview.players = []
    elif "player" in play.slots:
        named = tale.named(play.slots["player"]).id
        interview.players = [named, *(one for one in interview.players if one != named)]
    require(topic in EXPEDITION_TOPICS or interview.players, "whose")
    interview.topic, interview.route, interview.dice = topic, [], {}


def skip(play: Turn) -> None:
    """Keep what the question has so far, and go on."""
    if play.state.interview.topic == "route" and play.state.interview.route:
        _fit_route(play.state, play.state.interview.route)
        play.tell("route_set", route=list(play.state.expedition.route))
    _advance(play.state)


def go_back(play: Turn) -> None:
    interview = play.state.interview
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
    require(interview.topic != topics[0], "first_question")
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
        play.tell("set_up_done")
    play.state.interview = Interview()


def _advance(tale: Tale) -> None:
    interview = tale.interview
    topics = CHARACTER_TOPICS if interview.players else EXPEDITION_TOPICS
    interview.route, interview.dice = [], {}
    if interview.one_question:
        interview.topic = ""
    elif interview.topic != topics[-1]:
        interview.topic = topics[topics.index(interview.topic) + 1]
    else:
        if interview.players:
            interview.players.pop(0)
        elif interview.characters_follow:
            interview.players = [player.id for player in tale.present()]
        interview.topic = CHARACTER_TOPICS[0] if interview.players else ""


def _answered(play: Turn, topic: str, player: Explorer | None = None) -> None:
    interview = play.state.interview
    if interview.topic == topic and (player is None or interview.players[:1] == [player.id]):
        _advance(play.state)


def _fit_route(tale: Tale, places: list[str]) -> None:
    fewest, most = ROUTE_LENGTH[tale.expedition.evenings]
    tale.expedition.route = (places + [""] * (fewest - len(places)))[:most]


def set_era(play: Turn) -> None:
    play.state.expedition.era = play.slots["era"]
    play.tell("noted", text=play.slots["era"])
    _answered(play, "era")


def set_length(play: Turn) -> None:
    expedition = play.state.expedition
    expedition.evenings = play.slots["evenings"]
    named = [place for place in expedition.route if place]
    most = ROUTE_LENGTH[expedition.evenings][1]
    require(len(named) <= most, "route_too_long", most=most)
    _fit_route(play.state, named)
    fewest, most = SCENES_EACH[expedition.evenings]
    expedition.scenes = min(max(expedition.scenes, fewest), most)
    play.tell("length_set", evenings=expedition.evenings)
    _answered(play, "length")


def set_site(play: Turn) -> None:
    play.state.expedition.site = play.slots["text"]
    play.tell("noted", text=play.slots["text"])
    _answered(play, "site")


def name_element(tale: Tale, key: str, name: str) -> None:
    if all(element.key != key for element in tale.elements):
        tale.elements.append(Element(key, ""))
    next(element for element in tale.elements if element.key == key).name = name


def set_secret(play: Turn) -> None:
    name_element(play.state, "secret", play.slots["text"])
    play.tell("noted", text=play.slots["text"])
    _answered(play, "secret")


def set_nemesis(play: Turn) -> None:
    name_element(play.state, "nemesis", play.slots["text"])
    play.tell("noted", text=play.slots["text"])
    _answered(play, "nemesis")


def add_stop(play: Turn) -> None:
    tale, route = play.state, play.state.interview.route
    route.append(play.slots["text"])
    _fit_route(tale, route)
    play.tell("stop_added", number=len(route), text=route[-1])
    if len(route) == ROUTE_LENGTH[tale.expedition.evenings][1]:
        _advance(tale)


def set_scenes(play: Turn) -> None:
    expedition, count = play.state.expedition, play.slots["number"]
    fewest, most = SCENES_EACH[expedition.evenings]
    require(fewest <= count <= most, "scenes_range", low=fewest, high=most, evenings=expedition.evenings)
    expedition.scenes = count
    play.tell("scenes_set", scenes=count)
    _answered(play, "scenes")


def add_idea(play: Turn) -> None:
    ideas = play.state.expedition.ideas
    require(len(ideas) < MOST_IDEAS, "list_full", most=MOST_IDEAS)
    ideas.append(play.slots["text"])
    play.tell("idea_added", number=len(ideas), text=ideas[-1])


def set_opposition(play: Turn) -> None:
    tale = play.state
    opponent, player = tale.named(play.slots["player"]), tale.named(play.slots["other"])
    require(opponent is not player, "two_players_needed")
    player.opposition = opponent.id
    play.tell("opposition_set", player=player.name, opposition=opponent.name)


def _subject(play: Turn) -> Explorer:
    tale = play.state
    if "player" in play.slots:
        return tale.named(play.slots["player"])
    require(tale.interview.players, "whose")
    return tale.player(tale.interview.players[0])


def describe(play: Turn) -> None:
    """A character's name, concept, background, desire or one of its descriptors."""
    player, text = _subject(play), play.slots["text"]
    topic = play.slots.get("topic", play.state.interview.topic)
    require(topic in CHARACTER_TOPICS and topic != "dice", "not_now")
    if topic == "character":
        roster.check_new_name(play.state, text, owner=player)
    if topic in TRAITS:
        player.descriptors[topic] = text
    else:
        setattr(player, topic, text)
    play.tell("noted", text=text)
    _answered(play, topic, player)


def split_dice(play: Turn) -> None:
    """Take some or all of the four numbers. A wrong split is kept, so that one number can mend it."""
    tale, player = play.state, _subject(play)
    dice = tale.interview.dice
    if "faces" in play.slots:
        counts = play.slots["faces"]
        unsaid = ATTRIBUTES if len(counts) == len(ATTRIBUTES) else [a for a in ATTRIBUTES if a not in dice]
        require(len(counts) <= len(unsaid), "four_numbers")
        dice |= dict(zip(unsaid, counts, strict=False))
    else:
        dice[play.slots["attribute"]] = play.slots["number"]
    if len(dice) < len(ATTRIBUTES):
        return
    if problem := characters.problem_with(dice):
        play.tell(problem.reason, **problem.facts)
        return
    characters.give_attributes(tale, player, dict(dice))
    play.tell("dice_split", ratings=dict(player.ratings))
    _advance(tale)


def ask_for_change(play: Turn) -> None:
    play.tell(f"change_{play.state.interview.topic}", player=play.state.present()[0].name)


def asks_if_right(tale: Tale) -> bool:
    return tale.interview.topic in ("seats", "opposition")


def asks_for_route(tale: Tale) -> bool:
    return tale.interview.topic == "route"


def asks_for_dice(tale: Tale) -> bool:
    return tale.interview.topic == "dice"
