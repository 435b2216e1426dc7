"""Answers to the table's questions. None of them changes the state."""

from dataclasses import asdict
from itertools import accumulate

from state_machine import clock
from state_machine.committee import acclaim, aid, gambles, groups, hands, log, scenes
from state_machine.committee.state import ATTRIBUTES, RESOURCES, Explorer, Hand, Tale, Turn
from state_machine.messages import Facts, require

_DICE_IN_PLAY = ("narrating", "asking", "helper_attribute", "group_narrating")
_OUT_OF_TIME, _STYMIED = ("no_consequence", "defeat"), ("glasses", "losses", "way_out")


def asker(tale: Tale) -> Explorer | None:
    """Who "I" most likely is."""
    if tale.interview.players:
        return tale.player(tale.interview.players[0])
    if tale.step == "group_attributes":
        return tale.player(tale.live_hazard.waiting[0])
    return tale.narrator if tale.turn else None


def _subject(play: Turn) -> Explorer:
    player = play.state.named(play.slots["player"]) if "player" in play.slots else asker(play.state)
    require(player, "whose")
    assert player is not None
    return player


def where(play: Turn) -> None:
    tale = play.state
    if not tale.turn or tale.over:
        return
    hero = tale.hero.name if tale.step in ("difficulty", *_DICE_IN_PLAY[:-1], "victory") else None
    play.tell("whereabouts", round=tale.round, rounds=scenes.scenes_here(tale), hero=hero, **_journey(tale))
    if tale.step in _STYMIED:
        play.tell("stymied")
    elif tale.step in _OUT_OF_TIME:
        play.tell("out_of_time")
    elif hazard := tale.hazard:
        play.tell("standing", target=hazard.target, total=hazard.total, short=max(0, hazard.target - hazard.total))
        if hazard.group == "cliffhanger":
            play.tell("cliffhanger_stops", stop=groups.stopping_point(hazard))
    if tale.step == "narrating":
        dice(play)
    if tale.clock.running:
        clock.tell_time(play)


def _journey(tale: Tale) -> Facts:
    return scenes.whereabouts(tale) | {"locations": tale.expedition.site_number}


def hand_facts(hand: Hand) -> Facts:
    return {
        "faces": sorted((die.face for die in hand.unused if not die.descriptor), reverse=True),
        "descriptor_faces": sorted((die.face for die in hand.unused if die.descriptor), reverse=True),
    }


def dice(play: Turn) -> None:
    hazard = play.state.hazard
    if hazard is None:
        play.tell("no_dice")
        return
    player = _subject(play)
    hand = hazard.hand(player.id)
    if hand is None or not hand.attributes:
        play.tell("not_rolled", player=player.name)
        return
    play.tell("hand", player=player.name, **hand_facts(hand))


def sheet_facts(tale: Tale, player: Explorer) -> Facts:
    return {
        "player": player.name,
        "character": player.character,
        "concept": player.concept,
        "background": player.background,
        "desire": player.desire,
        "acclaim": player.acclaim,
        "aid_open": player.aid_open,
        "opposition": tale.opposition_of(player).name,
        "hourglass": player.hourglass,
        "traits": [
            {
                "name": name,
                "dice": player.ratings[name],
                "descriptor": player.descriptors.get(name, ""),
                "uses": player.uses_left(name) if name in ATTRIBUTES else None,
            }
            for name in ATTRIBUTES + RESOURCES
        ],
        "unattached": [asdict(one) for one in player.unattached if one.uses],
    }


def sheet(play: Turn) -> None:
    play.tell("sheet", **sheet_facts(play.state, _subject(play)))


def part_of_sheet(play: Turn) -> None:
    play.tell(f"sheet_{play.slots['part']}", **sheet_facts(play.state, _subject(play)))


def stat(play: Turn) -> None:
    player, name = _subject(play), play.slots["stat"]
    value = player.acclaim if name == "acclaim" else player.ratings[name]
    play.tell("stat_set", player=player.name, stat=name, value=value)


def score(play: Turn) -> None:
    ranked = sorted(play.state.members(), key=lambda player: -player.acclaim)
    play.tell("score", scores=[{"name": player.name, "acclaim": player.acclaim} for player in ranked])


def expedition(play: Turn) -> None:
    tale = play.state
    nemesis = [element.name for element in tale.elements if element.key == "nemesis"]
    play.tell("expedition", secret=log.find(tale, "secret").name, nemesis=nemesis, **asdict(tale.expedition))


def recap(play: Turn) -> None:
    tale = play.state
    if not tale.turn:
        play.tell("not_set_out")
        return
    named = [log.label(one) for one in tale.elements if one.key.isdigit() and not one.destroyed]
    nemesis = [one.name for one in tale.elements if one.key == "nemesis" and not one.destroyed]
    facts = {"site": tale.expedition.site, "nemesis": nemesis, "lately": tale.lately, "notes": list(tale.notes)}
    play.tell("recap", elements=named[-3:], **facts, **_journey(tale))
    score(play)
    if (hazard := tale.hazard) and hazard.first_die_owed:
        play.tell("cliffhanger_stands", target=hazard.target, total=hazard.total)


def house_rules(play: Turn) -> None:
    play.tell("house_rules", **asdict(play.state.settings))


def options(play: Turn) -> None:
    tale = play.state
    require(tale.hazard and tale.step in (*_DICE_IN_PLAY, "attribute", "group_attributes"), "no_hazard")
    player, hazard = _subject(play), tale.live_hazard
    hand = hazard.hand(player.id)
    if hand is None:
        may_call = not hazard.group and not hazard.desire_called and player is tale.hero
        traits = sheet_facts(tale, player)["traits"][: len(ATTRIBUTES)]
        play.tell("attribute_options", traits=traits, harder=may_call, aid=may_call and player.aid_open)
        return
    can_pay = acclaim.can_pay(tale, player)
    untried = [name for name in ATTRIBUTES if name not in hand.attributes]
    play.tell(
        "options",
        player=player.name,
        resources=[name for name in RESOURCES if player.ratings[name] and name not in hand.resources],
        descriptors=[name for name in untried if player.uses_left(name) and name not in hand.resources],
        unattached=[asdict(one) for one in hands.usable_unattached(player, hand)],
        acclaim=player.acclaim,
        can_pay=can_pay,
        insight=bool(hand.unused),
        tactics=untried if gambles.complication_given(tale) else [],
        aid=not hazard.group and not aid.has_helper(tale) and bool(aid.possible_helpers(tale)),
        may_pass=bool(hazard.group),
        **hand_facts(hand),
    )


def can_make_it(play: Turn) -> None:
    tale = play.state
    require(tale.hazard and tale.live_hazard.hands, "no_hazard")
    hazard = tale.live_hazard
    if hazard.group:
        faces = sorted((face for hand in hazard.hands if not hand.out for face in hand.faces()), reverse=True)
    else:
        faces = (hazard.hand(hazard.narrator) or Hand(0)).faces()
    short = hazard.target - hazard.total
    needed = next((n for n, total in enumerate([0, *accumulate(faces)]) if total >= short), None)
    if needed is None:
        play.tell("out_of_reach", missing=short - sum(faces), together=bool(hazard.group))
    else:
        play.tell("within_reach", faces=faces[:needed], together=bool(hazard.group))
