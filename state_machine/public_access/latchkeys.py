"""A Latchkey's sheet: abilities, Conditions, XP and advancement."""

from state_machine import roster
from state_machine.commands import ChangeStat, SetStat
from state_machine.messages import require, require_range
from state_machine.move_games import sheets
from state_machine.move_games.commands import AwardXp, TakeCondition
from state_machine.move_games.events import AbilitySet, XpGained
from state_machine.move_games.reasons import TooLittleXp
from state_machine.move_games.sheets import MOST_XP_AT_ONCE
from state_machine.public_access import keys
from state_machine.public_access.commands import Advance, ChooseBonus, ChooseElectives, DawnYes, NewLatchkey
from state_machine.public_access.events import Advanced, ConditionsFull, ElectivesChosen, LatchkeyDealt
from state_machine.public_access.reasons import (
    AbilityAtItsHighest,
    AlreadySaidYes,
    ElectiveCount,
    NoAdvancement,
    PromptsFirst,
)
from state_machine.public_access.state import (
    ABILITIES,
    LOWEST_ABILITY,
    Campaign,
    Latchkey,
    Turn,
)

LONGEST_LIST = 30
READY_MADE_NAMES = ("Casey", "Jordan", "Robin", "Dakota", "Morgan", "Shelby", "Tyler", "Frankie")


def deal(game: Campaign, player_id: int, name: str) -> Latchkey:
    taken = [roster.name_key(text) for player in game.members() for text in (player.name, player.character)]
    free = [one for one in READY_MADE_NAMES if roster.name_key(one) not in (*taken, roster.name_key(name))]
    abilities = dict(game.settings.starting_abilities)
    abilities[ABILITIES[(player_id - 1) % len(ABILITIES)]] += 1
    return Latchkey(player_id, name, free[0] if free else "", abilities=abilities)


def start_afresh(play: Turn, command: NewLatchkey) -> None:
    game, old = play.state, play.state.named(command.player)
    require(not old.owed, PromptsFirst(old.name))
    fresh = deal(game, old.id, old.name)
    fresh.sounds_like = old.sounds_like
    game.players[game.players.index(old)] = fresh
    play.tell(LatchkeyDealt(fresh.name, fresh.character))


def choose_bonus(play: Turn, command: ChooseBonus) -> None:
    """The one point that a Latchkey gets at creation."""
    player, ability = play.state.named(command.player), command.ability
    lost, player.abilities = corrected_abilities(play.state, player), _without_bonus(play.state, player)
    _set_ability(play, player, ability, player.abilities[ability] + 1)
    for other in (one for one in lost if one != ability):
        play.tell(AbilitySet(player.name, other, player.abilities[other]))


def _without_bonus(game: Campaign, player: Latchkey) -> dict[str, int]:
    starting = game.settings.starting_abilities
    return {name: value + player.advancements.count(name.title()) for name, value in starting.items()}


def corrected_abilities(game: Campaign, player: Latchkey) -> list[str]:
    """Those that choosing the bonus anew would reset, if the sheet has more on it than the bonus explains."""
    gains = {name: player.abilities[name] - value for name, value in _without_bonus(game, player).items()}
    changed = {name: gain for name, gain in gains.items() if gain}
    return [] if list(changed.values()) == [1] else list(changed)


def _set_ability(play: Turn, player: Latchkey, ability: str, value: int) -> None:
    player.abilities[ability] = require_range(value, LOWEST_ABILITY, play.state.settings.highest_ability)
    play.tell(AbilitySet(player.name, ability, value))


def set_stat(play: Turn, command: SetStat) -> None:
    player = play.state.named(command.player)
    if command.stat in ABILITIES:
        _set_ability(play, player, command.stat, command.number)
        return
    player.xp = 0
    _gain_xp(play, player, require_range(command.number, 0, MOST_XP_AT_ONCE))


def change_stat(play: Turn, command: ChangeStat) -> None:
    player = play.state.named(command.player)
    value = player.abilities.get(command.stat, player.xp) + command.step * command.number
    require(command.stat in ABILITIES or value >= 0, TooLittleXp(player.name, player.xp))
    set_stat(play, SetStat(player.name, command.stat, value))


def take_condition(play: Turn, command: TakeCondition) -> None:
    if not sheets.take_condition(play, command, play.state.settings.condition_slots):
        keys.owe(play.state, play.state.named(command.player))
        play.tell(ConditionsFull(command.player))


def award_xp(play: Turn, command: AwardXp) -> None:
    _gain_xp(play, play.state.named(command.player), require_range(command.number, 1, MOST_XP_AT_ONCE))


def _gain_xp(play: Turn, player: Latchkey, points: int) -> None:
    earned, player.xp = divmod(player.xp + points, play.state.settings.xp_per_advancement)
    player.advancements_due += earned
    play.tell(XpGained(player.name, player.xp, earned))


def advance(play: Turn, command: Advance) -> None:
    player = play.state.named(command.player)
    require(player.advancements_due, NoAdvancement(player.name))
    player.advancements_due -= 1
    if ability := command.ability:
        most = play.state.settings.highest_ability
        require(player.abilities[ability] < most, AbilityAtItsHighest(player.name, ability, most))
        player.advancements.append(ability.title())
        _set_ability(play, player, ability, player.abilities[ability] + 1)
    else:
        player.advancements.append(command.text)
        play.tell(Advanced(player.name, command.text))


def answer_yes(play: Turn, command: DawnYes) -> None:
    player, number = play.state.named(command.player), require_range(command.number, 1, LONGEST_LIST)
    require(number not in player.answered_yes, AlreadySaidYes(player.name, number))
    player.answered_yes.append(number)
    _gain_xp(play, player, 1)


def choose_electives(play: Turn, command: ChooseElectives) -> None:
    player, numbers = play.state.named(command.player), sorted(set(command.faces))
    wanted = play.state.settings.elective_questions
    require(len(numbers) == wanted, ElectiveCount(wanted))
    player.electives = [require_range(number, 1, LONGEST_LIST) for number in numbers]
    play.tell(ElectivesChosen(player.name, numbers))
