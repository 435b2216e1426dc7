"""A single hazard, from its call to victory or defeat."""

from state_machine import clock
from state_machine.committee import acclaim, aid, hands, scenes, stymies
from state_machine.committee.commands.hazards import (
    DesireAid,
    DesireHarder,
    Difficulty,
    Move,
    Prevailed,
    RaiseAttribute,
    UseAttribute,
)
from state_machine.committee.events.hazards import (
    AttributeRaised,
    DesireRerolled,
    FellShort,
    HazardCalled,
    SandStarted,
    ScrapedThrough,
    TargetRolled,
    TimeUp,
    VictoryTakenBack,
    Won,
)
from state_machine.committee.events.parts import Reckoning
from state_machine.committee.reasons.hazards import (
    AidClosed,
    DesireCalled,
    DiceWouldDo,
    DifficultyNotHere,
    DifficultyUsed,
    MayNotRaise,
    TargetAlreadyReached,
    TargetNotReached,
)
from state_machine.committee.state import Hazard, Tale, Turn
from state_machine.messages import Refusal, require

DIFFICULTIES = {"first": [2, 3], "route": [2, 3, 4, 5, 6], "site": [4, 5, 6]}
DICE_TO_RAISE = 5


def _stretch(tale: Tale) -> str:
    if tale.location == tale.expedition.site_number:
        return "site"
    return "first" if tale.location == 1 else "route"


def open_difficulties(tale: Tale) -> list[int]:
    used = tale.hero.difficulties_used.get(_stretch(tale), [])
    return [level for level in DIFFICULTIES[_stretch(tale)] if level not in used]


def call(play: Turn) -> None:
    tale = play.state
    tale.strikable = [one for one in tale.strikable if one.kind == "reuse" and one.which == "pending"]
    play.tell(HazardCalled(player=tale.hero.name))


def set_difficulty(play: Turn, command: Difficulty) -> None:
    tale, level = play.state, command.level
    stretch, levels = _stretch(tale), open_difficulties(tale)
    require(level in DIFFICULTIES[stretch], DifficultyNotHere(levels=levels))
    require(level in levels, DifficultyUsed(player=tale.hero.name, level=level, levels=levels))
    used = [*tale.hero.difficulties_used.get(stretch, []), level]
    tale.hero.difficulties_used[stretch] = used if len(levels) > 1 else []
    faces = play.roll(level, 10)
    tale.hazard = Hazard(faces, sum(faces), narrator=tale.turn)
    play.tell(TargetRolled(player=tale.hero.name, target=sum(faces), faces=faces))


def desire_for_aid(play: Turn, command: DesireAid) -> None:
    hero = play.state.hero
    require(not play.state.live_hazard.desire_called, DesireCalled())
    require(hero.aid_open, AidClosed(player=hero.name))
    hero.aid_open = False
    _reroll_target_die(play, command, max(play.state.live_hazard.target_dice))


def desire_makes_harder(play: Turn, command: DesireHarder) -> None:
    require(not play.state.live_hazard.desire_called, DesireCalled())
    play.state.hero.aid_open = True
    _reroll_target_die(play, command, min(play.state.live_hazard.target_dice))


def _reroll_target_die(play: Turn, command: Move, old: int) -> None:
    hands.actor(command, play.state.hero)
    hazard = play.state.live_hazard
    (new,) = play.roll(1, 10)
    hazard.target_dice[hazard.target_dice.index(old)] = new
    hazard.target = max(1, hazard.target + new - old)
    hazard.desire_called = True
    play.tell(DesireRerolled(target=hazard.target, old=old, new=new))


def turn_hourglass(play: Turn) -> None:
    tale = play.state
    seconds = tale.settings.hourglass if tale.hero.hourglass is None else tale.hero.hourglass
    clock.start_sand(tale.clock, seconds)
    play.tell(SandStarted(seconds=seconds))


def roll_and_start(play: Turn, command: UseAttribute) -> None:
    hands.roll_attribute(play, command, hands.actor(command, play.state.hero))
    turn_hourglass(play)


def stop(play: Turn) -> None:
    clock.stop_sand(play.state.clock)
    play.state.clock.timers.pop(hands.COMPLICATION, None)


def win(play: Turn) -> None:
    tale, hazard = play.state, play.state.live_hazard
    # The dice stay within reach of a veto: the winning piece and "and so I prevailed" often come in one breath.
    _decide(play, "won")
    dice = acclaim.dice_counted(hazard)
    points = acclaim.for_dice(tale, dice)
    winners = [tale.player(hand.player) for hand in hazard.hands]
    for winner in winners:
        hazard.awards[winner.id] = acclaim.gain(tale, winner, points)
    hazard.may_raise = aid.has_helper(tale) and dice >= DICE_TO_RAISE
    play.tell(Won(points=points, winners=[{"name": w.name, "acclaim": w.acclaim} for w in winners]))


def claim_victory(play: Turn, command: Prevailed) -> None:
    """After a helped hazard either of the two may be named."""
    if command.player != play.state.hero.name:
        hands.actor(command, play.state.narrator)
    win(play)


def victory_struck(tale: Tale) -> bool:
    return tale.hazard is not None and hands.target_not_reached(tale)


def victory_struck_out_of_time(tale: Tale) -> bool:
    return victory_struck(tale) and tale.clock.sand == 0


def take_back_victory(play: Turn) -> None:
    tale, hazard = play.state, play.state.live_hazard
    for one, points in hazard.awards.items():
        acclaim.gain(tale, tale.player(one), -points)
    hazard.awards, hazard.may_raise = {}, False
    tale.lately = tale.lately[:-1]
    tale.clock.running = not hazard.group and bool(tale.clock.sand)
    play.tell(VictoryTakenBack())


def too_soon_to_win(play: Turn) -> None:
    hazard = play.state.live_hazard
    raise Refusal(TargetNotReached(short=hazard.target - hazard.total))


def already_reached(play: Turn) -> None:
    raise Refusal(TargetAlreadyReached())


def raise_attribute(play: Turn, command: RaiseAttribute) -> None:
    hero, hazard = hands.actor(command, play.state.hero), play.state.hazard
    require(hazard and hazard.may_raise, MayNotRaise(dice=DICE_TO_RAISE))
    play.state.live_hazard.may_raise = False
    scenes.close_dice(play.state)
    attribute = command.attribute
    hero.ratings[attribute] += 1
    play.tell(AttributeRaised(player=hero.name, attribute=attribute, dice=hero.ratings[attribute]))


def rolled_total(tale: Tale) -> int:
    """All that the player rolled, and what a helper has put forward."""
    hazard = tale.live_hazard
    return hazard.total + sum(hazard.hands[0].faces())


def dice_would_do(tale: Tale) -> bool:
    return rolled_total(tale) >= tale.live_hazard.target


def struck_short(tale: Tale) -> bool:
    """A veto took back the winning die after the sand had run out, but the hand still covers it."""
    return hands.target_not_reached(tale) and dice_would_do(tale)


def scrape_through(play: Turn) -> None:
    tale = play.state
    _settle(play, "scraped")
    lost = -acclaim.gain(tale, tale.hero, -1)
    play.tell(ScrapedThrough(lost=lost, acclaim=tale.hero.acclaim, **_reckoning(tale)))


def fall_short(play: Turn) -> None:
    _settle(play, "lost")
    play.tell(FellShort(**_reckoning(play.state)))


def give_up(play: Turn) -> None:
    require(not dice_would_do(play.state), DiceWouldDo(**_reckoning(play.state)))
    _settle(play, "lost")
    stymies.begin(play)


def time_up(play: Turn) -> None:
    stop(play)
    play.tell(TimeUp())


def _reckoning(tale: Tale) -> Reckoning:
    return {"player": tale.hero.name, "rolled_total": rolled_total(tale), "target": tale.live_hazard.target}


def _settle(play: Turn, result: str) -> None:
    _decide(play, result)
    scenes.close_dice(play.state)


def _decide(play: Turn, result: str) -> None:
    stop(play)
    play.state.live_hazard.waiting = []
    scenes.remember(play.state, play.state.hero.name, result)
