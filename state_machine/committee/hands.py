"""Rolling dice into a hand and putting them forward, alike in single and group hazards."""

from state_machine import clock
from state_machine.committee.commands.hazards import (
    Move,
    PutForward,
    UseAttribute,
    UseDescriptor,
    UseResource,
    UseUnattached,
)
from state_machine.committee.events.hazards import (
    AttributeRolled,
    ComplicationOver,
    DescriptorRolled,
    DicePutForward,
    ResourceRolled,
    UnattachedRolled,
)
from state_machine.committee.events.parts import Rolled
from state_machine.committee.reasons.hazards import (
    DescriptorSpent,
    DiceAreRolling,
    HandEmpty,
    NoDescriptorDie,
    NoSuchDie,
    NoUnattached,
    OneDescriptorDie,
    OwnDescriptor,
    ResourceGone,
    ResourceUsed,
)
from state_machine.committee.state import Die, Explorer, Hand, Piece, Strikable, Tale, Turn, Unattached
from state_machine.messages import DoesNotFit, Refusal, require
from state_machine.reasons import NotYourTurn

COMPLICATION = "complication"


def actor(command: Move, expected: Explorer) -> Explorer:
    """The expected player, unless the command names somebody else."""
    require(command.player in ("", expected.name), NotYourTurn(command.player, expected.name))
    return expected


def narrate(play: Turn, command: Move) -> tuple[Explorer, Hand]:
    """The narrator acts, which ends a complication or a pause."""
    tale = play.state
    player = actor(command, tale.narrator)
    tale.clock.timers.pop(COMPLICATION, None)
    clock.carry_on(play)
    hand = tale.live_hazard.hand(player.id)
    assert hand is not None
    return player, hand


def roll_into(play: Turn, hand: Hand, source: str, count: int, descriptor: bool) -> Rolled:
    hazard = play.state.live_hazard
    faces = play.roll(count + descriptor, 6)
    hand.unused += [Die(hazard.new_id(), face, source, index >= count) for index, face in enumerate(faces)]
    return {
        "player": play.state.player(hand.player).name,
        "faces": sorted(faces[:count], reverse=True),
        "descriptor_face": faces[count] if descriptor else None,
    }


def spend_descriptor(player: Explorer, attribute: str) -> None:
    require(player.uses_left(attribute), DescriptorSpent(player=player.name, attribute=attribute))
    player.descriptor_uses_spent[attribute] = player.descriptor_uses_spent.get(attribute, 0) + 1


def roll_attribute(play: Turn, command: UseAttribute, player: Explorer) -> None:
    hazard = play.state.live_hazard
    attribute, descriptor = command.attribute, command.descriptor
    hand = hazard.hand(player.id)
    if hand is None:
        hand = Hand(player.id)
        hazard.hands.append(hand)
    if descriptor:
        require(attribute not in hand.resources, ResourceUsed(resource=attribute, is_descriptor=True))
        spend_descriptor(player, attribute)
    hand.attributes.append(attribute)
    rolled = roll_into(play, hand, attribute, player.ratings[attribute], descriptor)
    play.tell(AttributeRolled(attribute=attribute, **rolled))


def use_resource(play: Turn, command: UseResource) -> None:
    player, hand = narrate(play, command)
    resource = command.resource
    require(resource not in hand.resources, ResourceUsed(resource=resource, is_descriptor=False))
    require(player.ratings[resource], ResourceGone(player=player.name, resource=resource))
    hand.resources.append(resource)
    rolled = roll_into(play, hand, resource, player.ratings[resource], command.descriptor)
    play.state.strikable.append(Strikable("resource", player.id, resource))
    play.tell(ResourceRolled(resource=resource, **rolled))


def use_descriptor(play: Turn, command: UseDescriptor) -> None:
    player, hand = narrate(play, command)
    attribute = command.attribute
    require(attribute not in hand.attributes, OwnDescriptor(attribute=attribute))
    require(attribute not in hand.resources, ResourceUsed(resource=attribute, is_descriptor=True))
    spend_descriptor(player, attribute)
    hand.resources.append(attribute)
    play.tell(DescriptorRolled(attribute=attribute, **roll_into(play, hand, attribute, 0, descriptor=True)))


def unattached_source(descriptor: Unattached) -> str:
    return f"unattached {descriptor.number}"


def usable_unattached(player: Explorer, hand: Hand | None) -> list[Unattached]:
    rolled = hand.resources if hand else []
    return [one for one in player.unattached if one.uses and unattached_source(one) not in rolled]


def use_unattached(play: Turn, command: UseUnattached) -> None:
    player, hand = narrate(play, command)
    wanted = command.number
    usable = [one for one in usable_unattached(player, hand) if wanted in (None, one.number)]
    require(usable, NoUnattached(player=player.name, number=wanted))
    chosen = usable[0]
    chosen.uses -= 1
    hand.resources.append(unattached_source(chosen))
    rolled = roll_into(play, hand, unattached_source(chosen), 0, descriptor=True)
    play.tell(UnattachedRolled(text=chosen.text, **rolled))


def put_forward(play: Turn, command: PutForward) -> None:
    player, hand = narrate(play, command)
    tale, hazard = play.state, play.state.live_hazard
    # The turn would pass, and the dice that are rolling would land in the next player's hand.
    require(not (tale.pending_roll and hazard.group), DiceAreRolling())
    dice = _choose_dice(hand, command)
    hand.unused = [die for die in hand.unused if die not in dice]
    piece = Piece(hazard.new_id(), player.id, dice)
    hazard.pieces.append(piece)
    hazard.first_die_owed = False
    tale.strikable.append(Strikable("narration", player.id, piece.id))
    short = hazard.short
    if short and tale.settings.complication_seconds:
        tale.clock.timers[COMPLICATION] = float(tale.settings.complication_seconds)
    play.tell(
        DicePutForward(
            player=player.name,
            faces=[die.face for die in dice],
            total=hazard.total,
            short=short,
            was_descriptor=dice[0].descriptor and command.face is not None,
            opposition="" if hazard.group else tale.opposition_of(tale.hero).name,
            hand_empty=not hand.unused and not hazard.group,
        )
    )


def _choose_dice(hand: Hand, command: PutForward) -> list[Die]:
    face, with_descriptor = command.face, command.descriptor
    require(hand.unused, HandEmpty())
    best_first = sorted(hand.unused, key=lambda die: (-die.face, die.descriptor))
    descriptors = [die for die in best_first if die.descriptor and command.descriptor_face in (None, die.face)]
    require(descriptors or not with_descriptor, NoDescriptorDie(faces=hand.faces()))
    if face is None:
        require(with_descriptor, DoesNotFit())
        return descriptors[:1]
    pool = [die for die in best_first if not (with_descriptor and die.descriptor)]
    require(pool, OneDescriptorDie())
    if isinstance(face, str):
        face = pool[0].face if face == "highest" else pool[-1].face
    for die in pool:
        if die.face == face:
            return [die, descriptors[0]] if with_descriptor else [die]
    require(all(die.face != face for die in descriptors), OneDescriptorDie())
    raise Refusal(NoSuchDie(face=face, faces=hand.faces()))


def end_complication(play: Turn) -> None:
    play.state.clock.timers.pop(COMPLICATION, None)
    play.tell(ComplicationOver())


def target_reached(tale: Tale) -> bool:
    hazard = tale.live_hazard
    return hazard.total >= hazard.target and not hazard.first_die_owed


def target_not_reached(tale: Tale) -> bool:
    return not target_reached(tale)
