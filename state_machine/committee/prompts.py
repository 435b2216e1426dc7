"""What the table should do next, step by step."""

from collections.abc import Callable

from state_machine.commands import AddPlayers, Confirm, Decline, NamesDone, Next
from state_machine.committee import ceremonies, groups, hazards, interview, reports, stymies
from state_machine.committee.characters import ATTRIBUTE_DICE
from state_machine.committee.commands.hazards import (
    CannotHelp,
    Difficulty,
    Fullest,
    HalfFull,
    Help,
    Lose,
    OfferHelp,
    UseAttribute,
)
from state_machine.committee.commands.set_up import (
    AddIdea,
    AddStop,
    Describe,
    SetEra,
    SetLength,
    SetNemesis,
    SetScenes,
    SetSecret,
    SetSite,
    SplitDice,
)
from state_machine.committee.state import ATTRIBUTES, TRAITS, Explorer, Hand, Tale
from state_machine.messages import Facts, Prompt

_TOPIC_ANSWERS = {
    "era": (SetEra.intent,),
    "length": (SetLength.intent,),
    "site": (SetSite.intent,),
    "secret": (SetSecret.intent,),
    "route": (AddStop.intent, Decline.intent),
    "scenes": (SetScenes.intent,),
    "ideas": (AddIdea.intent, Decline.intent),
    "nemesis": (SetNemesis.intent, Decline.intent),
    "seats": (Confirm.intent, Decline.intent),
    "opposition": (Confirm.intent, Decline.intent),
    "dice": (SplitDice.intent,),
}


def _put_to(player: str, name: str, facts: Facts, *answers: str) -> Prompt:
    return Prompt(name, facts, answers, asked=(player,) if player else ())


def _interview(tale: Tale) -> Prompt:
    talk, expedition = tale.interview, tale.expedition
    facts: Facts = {
        "player": tale.player(talk.players[0]).name if talk.players else "",
        "character": tale.player(talk.players[0]).character if talk.players else "",
        "trait": talk.topic,
        "stop": len(talk.route) + 1,
        "route_length": interview.ROUTE_LENGTH[expedition.evenings],
        "scenes_each": interview.SCENES_EACH[expedition.evenings],
        "ideas": len(expedition.ideas),
        "seats": [[player.name, tale.opposition_of(player).name] for player in tale.present()],
        "unsaid": [name for name in ATTRIBUTES if name not in talk.dice],
        "dice": dict(talk.dice),
        "dice_left": ATTRIBUTE_DICE - sum(talk.dice.values()),
    }
    name = "ask_descriptor" if talk.topic in TRAITS else f"ask_{talk.topic}"
    return _put_to(facts["player"], name, facts, Next.intent, *_TOPIC_ANSWERS.get(talk.topic, (Describe.intent,)))


def _introductions(tale: Tale) -> Prompt:
    arriving = tale.names(ceremonies.yet_to_arrive(tale)[:1])
    giving = tale.names(ceremonies.yet_to_give(tale)[:1])
    facts = {"arriving": arriving, "giving": giving, "coached": "".join(giving or arriving)}
    return Prompt("introductions", facts | {"begun": bool(tale.introducing)})


def _difficulty(tale: Tale) -> Prompt:
    opposition = tale.opposition_of(tale.hero).name
    facts = {"opposition": opposition, "levels": hazards.open_difficulties(tale)}
    return _put_to(opposition, "ask_difficulty", facts, Difficulty.intent)


def _losses(tale: Tale) -> Prompt:
    player = tale.player(stymies.losers(tale)[0])
    facts = {
        "player": player.name,
        "gear": player.ratings["gear"],
        "associations": player.ratings["associations"],
    }
    return _put_to(player.name, "ask_loss", facts, Lose.intent)


def _way_out(tale: Tale) -> Prompt:
    assert tale.stymie is not None and tale.stymie.resolver is not None
    return Prompt("way_out", {"player": tale.player(tale.stymie.resolver).name})


def _group_narrating(tale: Tale) -> Prompt:
    hazard = tale.live_hazard
    complicates = tale.left_of(tale.narrator).name if hazard.pieces and not hazard.first_die_owed else None
    facts = {"player": tale.narrator.name, "complicates": complicates, "piece": len(hazard.pieces)}
    # Sighted players can look at their dice while the turn goes round; others need reminding.
    return Prompt("group_narrating", {**facts, **reports.hand_facts(hazard.hand(hazard.narrator) or Hand(0))})


def _for(whose: Callable[[Tale], Explorer], name: str, answers: tuple[str, ...]) -> Callable[[Tale], Prompt]:
    return lambda tale: _put_to(whose(tale).name, name, {"player": whose(tale).name}, *answers)


def _hero(name: str, *answers: str) -> Callable[[Tale], Prompt]:
    return _for(lambda tale: tale.hero, name, answers)


def _narrator(name: str, *answers: str) -> Callable[[Tale], Prompt]:
    return _for(lambda tale: tale.narrator, name, answers)


def _waiting(name: str, *answers: str) -> Callable[[Tale], Prompt]:
    return _for(lambda tale: tale.player(tale.live_hazard.waiting[0]), name, answers)


_BY_STEP: dict[str, Callable[[Tale], Prompt]] = {
    "names": lambda tale: Prompt("ask_names", {"seated": len(tale.members())}, (AddPlayers.intent, NamesDone.intent)),
    "offer_set_up": lambda tale: Prompt("offer_set_up", {}, (Confirm.intent, Decline.intent)),
    "interview": _interview,
    "introductions": _introductions,
    "scene": _hero("scene"),
    "difficulty": _difficulty,
    "attribute": _hero("ask_attribute", UseAttribute.intent),
    "narrating": _narrator("narrating"),
    "asking": _waiting("ask_help", OfferHelp.intent, CannotHelp.intent, Help.intent),
    "helper_attribute": _waiting("ask_helper_attribute", Help.intent),
    "victory": _narrator("victory"),
    "had_finished": _narrator("ask_finished", Confirm.intent, Decline.intent),
    "reflection": lambda tale: Prompt(
        "reflection", {"player": tale.hero.name, "may_raise": bool(tale.hazard and tale.hazard.may_raise)}
    ),
    "no_consequence": lambda tale: Prompt("no_consequence", {"player": tale.left_of(tale.hero).name}),
    "defeat": _hero("defeat"),
    "glasses": lambda tale: Prompt("ask_half_full", {}, (HalfFull.intent,)),
    "losses": _losses,
    "way_out": _way_out,
    "framing": lambda tale: Prompt("ask_fullest", {"kind": tale.groups_called[0]}, (Fullest.intent,)),
    "group_attributes": _waiting("ask_group_attribute", UseAttribute.intent),
    "group_narrating": _group_narrating,
    "group_reflection": lambda tale: Prompt("group_reflection", {"player": groups.ending_teller(tale).name}),
    "twist": _narrator("twist"),
    "untimed": _hero("untimed"),
    "timed": _hero("timed"),
    "timed_out": _hero("timed_out"),
    "untracked_group": lambda tale: Prompt("untracked_group", {"kind": tale.groups_called[0]}),
    "evening_over": lambda tale: Prompt("evening_over"),
    "closing_toast": lambda tale: Prompt("closing_toast"),
    "epilogues": lambda tale: Prompt("epilogue", {"player": ceremonies.epilogue_teller(tale).name}),
    "finished": lambda tale: Prompt("finished"),
}
STEPS = tuple(_BY_STEP)


def prompt(tale: Tale) -> Prompt:
    return _BY_STEP[tale.step](tale)
