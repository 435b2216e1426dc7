"""Rolling dice into a hand and putting them forward, alike in single and group hazards."""

from state_machine import clock
from state_machine.committee.state import Die, Explorer, Hand, Piece, Strikable, Tale, Turn, Unattached
from state_machine.messages import Facts, Refusal, require

COMPLICATION = "complication"


def actor(play: Turn, expected: Explorer) -> Explorer:
    """The expected player, unless the command names somebody else."""
    named = play.slots.get("player", expected.name)
    require(named == expected.name, "not_your_turn", player=named, expected=expected.name)
    return expected


def narrate(play: Turn) -> tuple[Explorer, Hand]:
    """The narrator acts, which ends a complication or a pause."""
    tale = play.state
    player = actor(play, tale.narrator)
    tale.clock.timers.pop(COMPLICATION, None)
    clock.carry_on(play)
    hand = tale.live_hazard.hand(player.id)
    assert hand is not None
    return player, hand


def roll_into(play: Turn, hand: Hand, source: str, count: int, descriptor: bool) -> dict[str, object]:
    hazard = play.state.live_hazard
    faces = play.roll(count + descriptor, 6)
    hand.unused += [Die(hazard.new_id(), face, source, index >= count) for index, face in enumerate(faces)]
    return {
        "player": play.state.player(hand.player).name,
        "faces": sorted(faces[:count], reverse=True),
        "descriptor_face": faces[count] if descriptor else None,
    }


def spend_descriptor(player: Explorer, attribute: str) -> None:
    require(player.uses_left(attribute), "descriptor_spent", player=player.name, attribute=attribute)
    player.descriptor_uses_spent[attribute] = player.descriptor_uses_spent.get(attribute, 0) + 1


def roll_attribute(play: Turn, player: Explorer) -> None:
    hazard = play.state.live_hazard
    attribute, descriptor = play.slots["attribute"], play.slots.get("descriptor", False)
    hand = hazard.hand(player.id)
    if hand is None:
        hand = Hand(player.id)
        hazard.hands.append(hand)
    if descriptor:
        require(attribute not in hand.resources, "resource_used", resource=attribute, is_descriptor=True)
        spend_descriptor(player, attribute)
    hand.attributes.append(attribute)
    rolled = roll_into(play, hand, attribute, player.ratings[attribute], descriptor)
    play.tell("attribute_rolled", attribute=attribute, **rolled)


def use_resource(play: Turn) -> None:
    player, hand = narrate(play)
    resource = play.slots["resource"]
    require(resource not in hand.resources, "resource_used", resource=resource, is_descriptor=False)
    require(player.ratings[resource], "resource_gone", player=player.name, resource=resource)
    hand.resources.append(resource)
    rolled = roll_into(play, hand, resource, player.ratings[resource], play.slots.get("descriptor", False))
    play.state.strikable.append(Strikable("resource", player.id, resource))
    play.tell("resource_rolled", resource=resource, **rolled)


def use_descriptor(play: Turn) -> None:
    player, hand = narrate(play)
    attribute = play.slots["attribute"]
    require(attribute not in hand.attributes, "own_descriptor", attribute=attribute)
    require(attribute not in hand.resources, "resource_used", resource=attribute, is_descriptor=True)
    spend_descriptor(player, attribute)
    hand.resources.append(attribute)
    play.tell("descriptor_rolled", **roll_into(play, hand, attribute, 0, descriptor=True))


def unattached_source(descriptor: Unattached) -> str:
    return f"unattached {descriptor.number}"


def usable_unattached(player: Explorer, hand: Hand | None) -> list[Unattached]:
    rolled = hand.resources if hand else []
    return [one for one in player.unattached if one.uses and unattached_source(one) not in rolled]


def use_unattached(play: Turn) -> None:
    player, hand = narrate(play)
    wanted = play.slots.get("number")
    usable = [one for one in usable_unattached(player, hand) if wanted in (None, one.number)]
    require(usable, "no_unattached", player=player.name, number=wanted)
    chosen = usable[0]
    chosen.uses -= 1
    hand.resources.append(unattached_source(chosen))
    rolled = roll_into(play, hand, unattached_source(chosen), 0, descriptor=True)
    play.tell("unattached_rolled", text=chosen.text, **rolled)


def put_forward(play: Turn) -> None:
    player, hand = narrate(play)
    tale, hazard = play.state, play.state.live_hazard
    # The turn would pass, and the dice that are rolling would land in the next player's hand.
    require(not (tale.pending_roll and hazard.group), "dice_are_rolling")
    dice = _choose_dice(hand, play.slots)
    hand.unused = [die for die in hand.unused if die not in dice]
    piece = Piece(hazard.new_id(), player.id, dice)
    hazard.pieces.append(piece)
    hazard.first_die_owed = False
    tale.strikable.append(Strikable("narration", player.id, piece.id))
    short = max(0, hazard.target - hazard.total)
    if short and tale.settings.complication_seconds:
        tale.clock.timers[COMPLICATION] = float(tale.settings.complication_seconds)
    play.tell(
        "put_forward",
        player=player.name,
        faces=[die.face for die in dice],
        total=hazard.total,
        short=short,
        was_descriptor=dice[0].descriptor and "face" in play.slots,
        opposition="" if hazard.group else tale.opposition_of(tale.hero).name,
        hand_empty=not hand.unused and not hazard.group,
    )


def _choose_dice(hand: Hand, slots: Facts) -> list[Die]:
    """`descriptor_face` says which descriptor die is meant, if not the highest."""
    face, with_descriptor = slots.get("face"), slots.get("descriptor", False)
    require(hand.unused, "hand_empty")
    best_first = sorted(hand.unused, key=lambda die: (-die.face, die.descriptor))
    descriptors = [die for die in best_first if die.descriptor and slots.get("descriptor_face") in (None, die.face)]
    require(descriptors or not with_descriptor, "no_descriptor_die", faces=hand.faces())
    if face is None:
        return descriptors[:1]
    pool = [die for die in best_first if not (with_descriptor and die.descriptor)]
    require(pool, "one_descriptor_die")
    if isinstance(face, str):
        face = pool[0].face if face == "highest" else pool[-1].face
    for die in pool:
        if die.face == face:
            return [die, descriptors[0]] if with_descriptor else [die]
    require(all(die.face != face for die in descriptors), "one_descriptor_die")
    raise Refusal("no_such_die", face=face, faces=hand.faces())


def end_complication(play: Turn) -> None:
    play.state.clock.timers.pop(COMPLICATION, None)
    play.tell("complication_over")


def target_reached(tale: Tale) -> bool:
    hazard = tale.live_hazard
    return hazard.total >= hazard.target and not hazard.first_die_owed


def target_not_reached(tale: Tale) -> bool:
    return not target_reached(tale)
