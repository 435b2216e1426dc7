"""Gambling a point of Acclaim. The fourth gamble, asking for aid, is in aid.py."""

from state_machine.committee import acclaim, hands
from state_machine.committee.state import Die, Explorer, Hand, Tale, Turn, Unattached
from state_machine.messages import Refusal, require


def sudden_insight(play: Turn) -> None:
    player, hand = hands.narrate(play)
    require(hand.unused, "hand_empty")
    acclaim.pay_one(play.state, player)
    dice = _dice_to_reroll(hand, play.slots.get("faces"))
    old = [die.face for die in dice]
    for die, face in zip(dice, play.roll(len(dice), 6), strict=True):
        die.face = face
    play.tell("insight", player=player.name, old=old, new=[d.face for d in dice], acclaim=player.acclaim)


def _dice_to_reroll(hand: Hand, named: list[int] | None) -> list[Die]:
    lowest_first = sorted(hand.unused, key=lambda die: (die.face, die.descriptor))
    if named is None:
        return lowest_first[:2]
    require(len(named) == min(2, len(lowest_first)), "insight_takes_two")
    dice: list[Die] = []
    for face in named:
        die = next((die for die in lowest_first if die.face == face and die not in dice), None)
        if die is None:
            raise Refusal("no_such_die", face=face, faces=hand.faces())
        dice.append(die)
    return dice


def complication_given(tale: Tale) -> bool:
    return bool(tale.live_hazard.pieces)


def change_tactics(play: Turn) -> None:
    player, hand = hands.narrate(play)
    attribute = play.slots["attribute"]
    require(complication_given(play.state), "no_complication_yet")
    require(attribute not in hand.attributes, "attribute_used", attribute=attribute)
    acclaim.pay_one(play.state, player)
    hands.roll_attribute(play, player)
    play.tell("gamble_paid", player=player.name, acclaim=player.acclaim)


def add_unattached(player: Explorer, text: str, giver: int | None = None) -> Unattached:
    number = max((one.number for one in player.unattached), default=0) + 1
    player.unattached.append(Unattached(number, text, giver=giver))
    return player.unattached[-1]


def reveal_ability(play: Turn) -> None:
    player, _ = hands.narrate(play)
    acclaim.pay_one(play.state, player)
    descriptor = add_unattached(player, play.slots.get("text", ""))
    play.tell("ability_revealed", player=player.name, number=descriptor.number, text=descriptor.text)
    play.tell("gamble_paid", player=player.name, acclaim=player.acclaim)


def another_use(play: Turn) -> None:
    player, _ = hands.narrate(play)
    acclaim.pay_one(play.state, player)
    if attribute := play.slots.get("attribute"):
        player.descriptor_uses_spent[attribute] = player.descriptor_uses_spent.get(attribute, 0) - 1
        uses = player.uses_left(attribute)
    else:
        wanted = play.slots.get("number")
        owned = [one for one in player.unattached if wanted in (None, one.number)]
        require(owned, "no_unattached", player=player.name, number=wanted)
        descriptor = min(owned, key=lambda one: one.uses)
        descriptor.uses += 1
        uses = descriptor.uses
    play.tell("use_gained", uses=uses)
    play.tell("gamble_paid", player=player.name, acclaim=player.acclaim)
