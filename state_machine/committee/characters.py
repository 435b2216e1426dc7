"""What makes a character legal, and the ready-made ones."""

from state_machine.committee.reasons.set_up import AttributeNeedsADie, NoHighestAttribute, TooFewDice, TooManyDice
from state_machine.committee.state import ATTRIBUTES, RESOURCES, Explorer, Tale
from state_machine.messages import Reason, Refusal

ATTRIBUTE_DICE = 11

# Name, then Daring, Genius, Instinct and Charisma.
_READY_MADE = (
    ("Captain Sterling", (5, 2, 2, 2)),
    ("Professor Winter", (2, 5, 2, 2)),
    ("Scout Morgan", (2, 2, 5, 2)),
    ("Ambassador Gray", (2, 2, 2, 5)),
    ("Major Thornton", (4, 1, 3, 3)),
    ("Doctor Holloway", (2, 4, 3, 2)),
    ("Ranger Quinn", (3, 2, 4, 2)),
    ("Judge Fairfax", (2, 3, 2, 4)),
)
READY_MADE_NAMES = tuple(name for name, _ in _READY_MADE)


def deal(tale: Tale, player_id: int, name: str) -> Explorer:
    character, dice = _READY_MADE[(player_id - 1) % len(_READY_MADE)]
    if any(player.character == character for player in tale.members()):
        character = ""
    explorer = Explorer(player_id, name, character, acclaim=tale.settings.starting_acclaim)
    give_attributes(tale, explorer, dict(zip(ATTRIBUTES, dice, strict=True)))
    return explorer


def problem_with(dice: dict[str, int]) -> Reason | None:
    for attribute, count in dice.items():
        if count < 1:
            return AttributeNeedsADie(attribute=attribute)
    total = sum(dice.values())
    if total > ATTRIBUTE_DICE:
        return TooManyDice(total=total, extra=total - ATTRIBUTE_DICE)
    if total < ATTRIBUTE_DICE:
        return TooFewDice(total=total, missing=ATTRIBUTE_DICE - total)
    highest = [attribute for attribute, count in dice.items() if count == max(dice.values())]
    return NoHighestAttribute(tied=highest) if len(highest) > 1 else None


def give_attributes(tale: Tale, explorer: Explorer, dice: dict[str, int]) -> None:
    if problem := problem_with(dice):
        raise Refusal(problem)
    explorer.ratings |= dice
    give_resources(tale, explorer)


def give_resources(tale: Tale, explorer: Explorer) -> None:
    if not explorer.own_resources:
        highest = max(ATTRIBUTES, key=explorer.ratings.__getitem__)
        explorer.ratings |= dict(zip(RESOURCES, tale.settings.resources[highest], strict=True))
