"""The set-up's answers. Each may be given, changed or removed out of turn, and then the question stands."""

from state_machine import roster
from state_machine.committee import characters, interview, log, route
from state_machine.committee.commands.set_up import (
    Describe,
    RemoveAnswer,
    SetDice,
    SetEra,
    SetLength,
    SetNemesis,
    SetOpposition,
    SetScenes,
    SetSecret,
    SetSite,
    SplitDice,
)
from state_machine.committee.events.set_up import (
    AnswerRemoved,
    Described,
    DiceGiven,
    DiceSplit,
    LengthSet,
    NemesisRemoved,
    OppositionSet,
    PlanSet,
    ScenesSet,
)
from state_machine.committee.reasons.set_up import (
    AlwaysHasOne,
    FourNumbers,
    NoNemesis,
    NothingToRemove,
    RouteTooLong,
    ScenesRange,
)
from state_machine.committee.state import ATTRIBUTES, TRAITS, Element, Explorer, Tale, Turn
from state_machine.messages import NotNow, Refusal, require
from state_machine.reasons import TwoPlayersNeeded


def set_era(play: Turn, command: SetEra) -> None:
    play.state.expedition.era = command.era
    _planned(play, "era", command.era)


def set_length(play: Turn, command: SetLength) -> None:
    tale, expedition = play.state, play.state.expedition
    expedition.evenings = command.evenings
    named, scenes = [place for place in expedition.route if place], expedition.scenes
    most = interview.ROUTE_LENGTH[expedition.evenings][1]
    require(len(named) <= most, RouteTooLong(most))
    fewest, most = interview.SCENES_EACH[expedition.evenings]
    expedition.scenes = min(max(scenes, fewest), most)
    play.tell(LengthSet(expedition.evenings))
    if expedition.scenes != scenes and tale.interview.topic != "length":
        play.tell(ScenesSet(expedition.scenes))
    interview.answered(tale, "length")
    route.lay(tale, named)


def set_site(play: Turn, command: SetSite) -> None:
    play.state.expedition.site = command.text
    _planned(play, "site", command.text)


def name_element(tale: Tale, key: str, name: str) -> None:
    if all(element.key != key for element in tale.elements):
        tale.elements.append(Element(key, ""))
    log.find(tale, key).name = name


def set_secret(play: Turn, command: SetSecret) -> None:
    name_element(play.state, "secret", command.text)
    _planned(play, "secret", command.text)


def set_nemesis(play: Turn, command: SetNemesis) -> None:
    name_element(play.state, "nemesis", command.text)
    _planned(play, "nemesis", command.text)


def _planned(play: Turn, topic: str, text: str) -> None:
    play.tell(PlanSet(topic, text))
    interview.answered(play.state, topic)


def remove_nemesis(play: Turn) -> None:
    tale = play.state
    nemesis = next((one for one in tale.elements if one.key == "nemesis"), None)
    require(nemesis or tale.interview.topic == "nemesis", NoNemesis())
    tale.elements = [one for one in tale.elements if one is not nemesis]
    tale.connections = [one for one in tale.connections if "nemesis" not in one.ends]
    play.tell(NemesisRemoved(nemesis.name if nemesis else ""))
    interview.answered(tale, "nemesis")


def set_scenes(play: Turn, command: SetScenes) -> None:
    expedition = play.state.expedition
    fewest, most = interview.SCENES_EACH[expedition.evenings]
    require(fewest <= command.number <= most, ScenesRange(fewest, most, expedition.evenings))
    expedition.scenes = command.number
    play.tell(ScenesSet(command.number))
    interview.answered(play.state, "scenes")


def set_opposition(play: Turn, command: SetOpposition) -> None:
    opponent, player = play.state.named(command.player), play.state.named(command.other)
    require(opponent is not player, TwoPlayersNeeded())
    player.opposition = opponent.id
    play.tell(OppositionSet(player.name, opponent.name))


def describe(play: Turn, command: Describe) -> None:
    """A character's name, concept, background, desire or one of its descriptors."""
    tale, text = play.state, command.text
    player, topic = interview.subject(tale, command.player), command.topic or tale.interview.topic
    require(topic in interview.CHARACTER_TOPICS and topic != "dice", NotNow())
    if topic == "character":
        roster.check_new_name(tale, text, owner=player)
    if topic in TRAITS:
        player.descriptors[topic] = text
    else:
        setattr(player, topic, text)
    play.tell(Described(player.name, topic, text))
    interview.answered(tale, topic, player)


def remove(play: Turn, command: RemoveAnswer) -> None:
    tale, topic, name = play.state, command.topic, ""
    if topic == "site":
        old, tale.expedition.site = tale.expedition.site, ""
    elif topic == "secret":
        old = log.find(tale, topic).name
        name_element(tale, topic, "")
    else:
        require(topic in interview.CHARACTER_TOPICS and topic != "dice", AlwaysHasOne(topic))
        player = interview.subject(tale, command.player)
        name, old = player.name, player.descriptors.pop(topic, "") if topic in TRAITS else getattr(player, topic)
        if topic not in TRAITS:
            setattr(player, topic, "")
    require(old, NothingToRemove(topic, name))
    play.tell(AnswerRemoved(topic, old, name))


def split_dice(play: Turn, command: SplitDice) -> None:
    """Take some or all of the four numbers."""
    talk, player = play.state.interview, interview.subject(play.state, command.player)
    named: dict[str, int] = (
        {command.attribute: command.number} if command.attribute and command.number is not None else {}
    )
    if player.id != talk.players[0]:
        set_dice(play, SetDice(command.faces or [], player.name))
    elif command.faces:
        said = named if len(command.faces) + len(named) == len(ATTRIBUTES) else talk.dice | named
        unsaid = [one for one in ATTRIBUTES if one not in said]
        require(len(command.faces) <= len(unsaid), FourNumbers())
        share_out(play, player, dict(zip(unsaid, command.faces, strict=False)) | named)
    elif named:
        share_out(play, player, named)
    else:
        raise Refusal(FourNumbers())


def share_out(play: Turn, player: Explorer, given: dict[str, int]) -> None:
    """A wrong split is kept, so that one number can mend it."""
    dice = play.state.interview.dice
    dice |= given
    if len(dice) < len(ATTRIBUTES):
        play.tell(DiceGiven(given))
    elif problem := characters.problem_with(dice):
        play.tell(problem)
    else:
        _give_dice(play, player, dict(dice))


def set_dice(play: Turn, command: SetDice) -> None:
    player = interview.subject(play.state, command.player)
    require(len(command.faces) == len(ATTRIBUTES), FourNumbers())
    _give_dice(play, player, dict(zip(ATTRIBUTES, command.faces, strict=True)))


def _give_dice(play: Turn, player: Explorer, dice: dict[str, int]) -> None:
    characters.give_attributes(play.state, player, dice)
    play.tell(DiceSplit(dict(player.ratings), player.name))
    interview.answered(play.state, "dice", player)
