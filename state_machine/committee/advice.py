"""What a player can do now, whether or not the table is waiting for them."""

from itertools import accumulate

from state_machine.commands import Options
from state_machine.committee import acclaim, aid, ceremonies, gambles, hands, hazards, prompts, reports, stymies
from state_machine.committee.events.advice import (
    AttributeOptions,
    AwayOptions,
    DiceOptions,
    IntroductionOptions,
    Meanwhile,
    OutOfReach,
    StepOptions,
    WithinReach,
)
from state_machine.committee.reasons.hazards import NoHazard
from state_machine.committee.state import ATTRIBUTES, RESOURCES, Explorer, Hand, Tale, Turn
from state_machine.committee.steps import IN_PLAY, WITH_DICE
from state_machine.messages import require


def options(play: Turn, command: Options) -> None:
    tale, awaited = play.state, _awaited(play.state)
    name = command.player or play.seat
    player = tale.named(name) if name else next(iter(awaited), None)
    if player and player.attendance != "present":
        play.tell(AwayOptions(player.name))
    elif player and tale.step == "introductions":
        newcomer = tale.player(tale.introducing or 0).name if player.id in ceremonies.yet_to_give(tale) else ""
        play.tell(IntroductionOptions(player.name, not player.introduced, newcomer))
    elif player and awaited and player not in awaited:
        play.tell(_meanwhile(tale, player, awaited[0]))
    elif player and tale.step in WITH_DICE:
        play.tell(_with_dice(tale, player))
    elif player and tale.step in ("attribute", "group_attributes", "helper_attribute"):
        may_call = tale.step == "attribute" and not tale.live_hazard.desire_called
        play.tell(
            AttributeOptions(
                player.name, reports.traits(player)[: len(ATTRIBUTES)], may_call, may_call and player.aid_open
            )
        )
    else:
        levels = hazards.open_difficulties(tale) if tale.step == "difficulty" else []
        may_raise = tale.hazard is not None and tale.hazard.may_raise
        play.tell(StepOptions(tale.step, player.name if player else "", may_raise, levels))


def _awaited(tale: Tale) -> list[Explorer]:
    """Those who may make the next move, the one who is being asked first. Empty if anyone may."""
    if tale.step in ("asking", "group_attributes"):
        return [*map(tale.player, tale.live_hazard.waiting)]
    if tale.step == "losses":
        return [*map(tale.player, stymies.losers(tale))]
    facts = prompts.prompt(tale).facts
    name = facts.get("player") or facts.get("opposition") or facts.get("coached")
    return [one for one in tale.players if one.name == name and one.attendance != "left"]


def _meanwhile(tale: Tale, player: Explorer, awaited: Explorer) -> Meanwhile:
    opposes = tale.step == "narrating" and player is tale.opposition_of(tale.hero)
    return Meanwhile(
        player=player.name,
        awaited=awaited.name,
        complicates=opposes or (tale.step == "group_narrating" and player is tale.left_of(awaited)),
        may_concur=tale.vetoed is not None and player.id != tale.objector,
        may_veto=bool(tale.strikable) and tale.vetoed is None,
        has_set_out=tale.step in IN_PLAY,
    )


def _with_dice(tale: Tale, player: Explorer) -> DiceOptions:
    hazard = tale.live_hazard
    hand = hazard.hand(player.id) or Hand(player.id)
    untried = [name for name in ATTRIBUTES if name not in hand.attributes]
    return DiceOptions(
        player=player.name,
        resources=[name for name in RESOURCES if player.ratings[name] and name not in hand.resources],
        descriptors=[name for name in untried if player.uses_left(name) and name not in hand.resources],
        unattached=[*map(reports.talent, hands.usable_unattached(player, hand))],
        acclaim=player.acclaim,
        can_pay=acclaim.can_pay(tale, player),
        insight=bool(hand.unused),
        tactics=untried if gambles.complication_given(tale) else [],
        aid=not hazard.group and not aid.has_helper(tale) and bool(aid.possible_helpers(tale)),
        may_pass=bool(hazard.group),
        **reports.hand_facts(hand),
    )


def can_make_it(play: Turn) -> None:
    tale = play.state
    require(tale.hazard and tale.live_hazard.hands, NoHazard())
    hazard = tale.live_hazard
    if hazard.group:
        faces = sorted((face for hand in hazard.hands if not hand.out for face in hand.faces()), reverse=True)
    else:
        faces = (hazard.hand(hazard.narrator) or Hand(0)).faces()
    needed = next((n for n, total in enumerate([0, *accumulate(faces)]) if total >= hazard.short), None)
    other = "" if hazard.group or play.seat in ("", tale.narrator.name) else tale.narrator.name
    if needed is None:
        play.tell(OutOfReach(hazard.short - sum(faces), together=bool(hazard.group), player=other))
    else:
        play.tell(WithinReach(faces[:needed], together=bool(hazard.group), player=other))
