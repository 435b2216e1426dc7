"""Gambling a point of Acclaim. The fourth gamble, asking for aid, is in aid.py."""

from state_machine.committee import acclaim, hands
from state_machine.committee.commands.hazards import AnotherUse, ChangeTactics, Insight, RevealAbility
from state_machine.committee.events.hazards import AbilityRevealed, GamblePaid, InsightHad, UseGained
from state_machine.committee.reasons.hazards import (
    AttributeUsed,
    HandEmpty,
    InsightTakesTwo,
    NoComplicationYet,
    NoSuchDie,
    NoUnattached,
)
from state_machine.committee.state import Die, Explorer, Hand, Tale, Turn, Unattached
from state_machine.messages import Refusal, require


def sudden_insight(play: Turn, command: Insight) -> None:
    player, hand = hands.narrate(play, command)
    require(hand.unused, HandEmpty())
    acclaim.pay_one(play.state, player)
    dice = _dice_to_reroll(hand, command.faces)
    old = [die.face for die in dice]
    for die, face in zip(dice, play.roll(len(dice), 6), strict=True):
        die.face = face
    play.tell(InsightHad(player=player.name, old=old, new=[d.face for d in dice], acclaim=player.acclaim))


def _dice_to_reroll(hand: Hand, named: list[int] | None) -> list[Die]:
    lowest_first = sorted(hand.unused, key=lambda die: (die.face, die.descriptor))
    if named is None:
        return lowest_first[:2]
    require(len(named) == min(2, len(lowest_first)), InsightTakesTwo())
    dice: list[Die] = []
    for face in named:
        die = next((die for die in lowest_first if die.face == face and die not in dice), None)
        if die is None:
            raise Refusal(NoSuchDie(face=face, faces=hand.faces()))
        dice.append(die)
    return dice


def complication_given(tale: Tale) -> bool:
    return bool(tale.live_hazard.pieces)


def change_tactics(play: Turn, command: ChangeTactics) -> None:
    player, hand = hands.narrate(play, command)
    attribute = command.attribute
    require(complication_given(play.state), NoComplicationYet())
    require(attribute not in hand.attributes, AttributeUsed(attribute=attribute))
    acclaim.pay_one(play.state, player)
    hands.roll_attribute(play, command, player)
    play.tell(GamblePaid(player=player.name, acclaim=player.acclaim))


def add_unattached(player: Explorer, text: str, giver: int | None = None) -> Unattached:
    number = max((one.number for one in player.unattached), default=0) + 1
    player.unattached.append(Unattached(number, text, giver=giver))
    return player.unattached[-1]


def reveal_ability(play: Turn, command: RevealAbility) -> None:
    player, _ = hands.narrate(play, command)
    acclaim.pay_one(play.state, player)
    descriptor = add_unattached(player, command.text)
    play.tell(AbilityRevealed(player=player.name, number=descriptor.number, text=descriptor.text))
    play.tell(GamblePaid(player=player.name, acclaim=player.acclaim))


def another_use(play: Turn, command: AnotherUse) -> None:
    player, _ = hands.narrate(play, command)
    acclaim.pay_one(play.state, player)
    if attribute := command.attribute:
        player.descriptor_uses_spent[attribute] = player.descriptor_uses_spent.get(attribute, 0) - 1
        play.tell(UseGained(player.uses_left(attribute), player.name, attribute))
    else:
        wanted = command.number
        owned = [one for one in player.unattached if wanted in (None, one.number)]
        require(owned, NoUnattached(player=player.name, number=wanted))
        descriptor = min(owned, key=lambda one: one.uses)
        descriptor.uses += 1
        play.tell(UseGained(descriptor.uses, player.name, descriptor.number))
    play.tell(GamblePaid(player=player.name, acclaim=player.acclaim))
