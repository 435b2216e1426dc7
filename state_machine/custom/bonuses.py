"""Bonuses that a player's rolls gain by themselves: forward for the next one, and ongoing until it is ended."""

from state_machine.custom.commands import EndBonus, ReadBonuses, TakeBonus
from state_machine.custom.events import BonusEnded, BonusesRead, BonusTaken
from state_machine.custom.reasons import BonusIsForEveryRoll, NoSuchBonus, TooMuchBonus, WhichBonus
from state_machine.custom.state import MOST_BONUS, Story, Turn
from state_machine.messages import require, require_range
from state_machine.move_games import sheets
from state_machine.procedure import ANY_STEP, Rule


def _take(play: Turn, command: TakeBonus) -> None:
    require(not command.text, BonusIsForEveryRoll())
    hero, kind = sheets.subject(play, command.player), command.bonus
    require_range(abs(command.number), 1, MOST_BONUS)
    total = hero.bonuses().get(kind, 0) + command.number
    require(abs(total) <= MOST_BONUS, TooMuchBonus(MOST_BONUS))
    setattr(hero, kind, total)
    play.tell(BonusTaken(hero.name, kind, command.number, total))


def _end(play: Turn, command: EndBonus) -> None:
    """All of it, unless a number says how much."""
    hero, part = play.state.named(command.player), command.number
    held = hero.bonuses()
    meant = {
        kind: value
        for kind, value in held.items()
        if command.bonus in (None, kind) and (part is None or 0 < part / value <= 1)
    }
    require(meant, NoSuchBonus(hero.name, held))
    require(len(meant) == 1 or command.all, WhichBonus())
    for kind, value in meant.items():
        setattr(hero, kind, left := value - (part or value))
        play.tell(BonusEnded(hero.name, kind, part or value, left))


def _read(play: Turn, command: ReadBonuses) -> None:
    hero = sheets.subject(play, command.player)
    play.tell(BonusesRead(hero.name, hero.bonuses()))


RULES: list[Rule[Story]] = [
    Rule(ANY_STEP, TakeBonus, _take),
    Rule(ANY_STEP, EndBonus, _end),
    Rule(ANY_STEP, ReadBonuses, _read),
]
