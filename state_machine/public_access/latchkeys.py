"""A Latchkey's sheet: abilities, Conditions, the Corner, Dawn questions and advancement."""

from state_machine import roster
from state_machine.messages import require, require_range
from state_machine.public_access import keys
from state_machine.public_access.state import (
    ABILITIES,
    LOWEST_ABILITY,
    Campaign,
    CornerItem,
    Latchkey,
    OwnMove,
    Turn,
)
from state_machine.two_dice import sheets
from state_machine.two_dice.sheets import MOST_XP_AT_ONCE

LONGEST_LIST = 30
READY_MADE_NAMES = ("Casey", "Jordan", "Robin", "Dakota", "Morgan", "Shelby", "Tyler", "Frankie")


def deal(game: Campaign, player_id: int, name: str) -> Latchkey:
    taken = [roster.name_key(text) for player in game.members() for text in (player.name, player.character)]
    free = [one for one in READY_MADE_NAMES if roster.name_key(one) not in (*taken, roster.name_key(name))]
    abilities = dict(game.settings.starting_abilities)
    abilities[ABILITIES[(player_id - 1) % len(ABILITIES)]] += 1
    return Latchkey(player_id, name, free[0] if free else "", abilities=abilities)


def _owner(play: Turn) -> Latchkey:
    return play.state.named(play.slots["player"])


def start_afresh(play: Turn) -> None:
    game, old = play.state, _owner(play)
    require(not old.owed, "prompts_first", player=old.name)
    fresh = deal(game, old.id, old.name)
    fresh.sounds_like = old.sounds_like
    game.players[game.players.index(old)] = fresh
    play.tell("new_latchkey", player=fresh.name, character=fresh.character)


def choose_bonus(play: Turn) -> None:
    """The one point that a Latchkey gets at creation."""
    player, ability = _owner(play), play.slots["ability"]
    starting = play.state.settings.starting_abilities
    player.abilities = {name: value + player.advancements.count(name.title()) for name, value in starting.items()}
    _set_ability(play, player, ability, player.abilities[ability] + 1)


def _set_ability(play: Turn, player: Latchkey, ability: str, value: int) -> None:
    player.abilities[ability] = require_range(value, LOWEST_ABILITY, play.state.settings.highest_ability)
    play.tell("ability_set", player=player.name, ability=ability, value=value)


def set_stat(play: Turn) -> None:
    player, stat, value = _owner(play), play.slots["stat"], play.slots["number"]
    if stat in ABILITIES:
        _set_ability(play, player, stat, value)
        return
    player.xp = 0
    _gain_xp(play, player, require_range(value, 0, MOST_XP_AT_ONCE))


def change_stat(play: Turn) -> None:
    slots, player = play.slots, _owner(play)
    value = player.abilities.get(slots["stat"], player.xp)
    play.slots = slots | {"number": value + slots["step"] * slots.get("number", 1)}
    require(slots["stat"] in ABILITIES or play.slots["number"] >= 0, "too_little_xp", player=player.name, xp=value)
    set_stat(play)


def take_condition(play: Turn) -> None:
    if not sheets.take_condition(play, play.state.settings.condition_slots):
        keys.owe(play.state, _owner(play))
        play.tell("conditions_full", player=_owner(play).name)


def award_xp(play: Turn) -> None:
    _gain_xp(play, _owner(play), require_range(play.slots.get("number", 1), 1, MOST_XP_AT_ONCE))


def _gain_xp(play: Turn, player: Latchkey, points: int) -> None:
    earned, player.xp = divmod(player.xp + points, play.state.settings.xp_per_advancement)
    player.advancements_due += earned
    play.tell("xp_gained", player=player.name, xp=player.xp, earned=earned)


def advance(play: Turn) -> None:
    player = _owner(play)
    require(player.advancements_due, "no_advancement", player=player.name)
    player.advancements_due -= 1
    if ability := play.slots.get("ability"):
        most = play.state.settings.highest_ability
        require(
            player.abilities[ability] < most,
            "ability_at_its_highest",
            player=player.name,
            ability=ability,
            highest=most,
        )
        player.advancements.append(ability.title())
        _set_ability(play, player, ability, player.abilities[ability] + 1)
    else:
        player.advancements.append(play.slots.get("text", ""))
        play.tell("advanced", player=player.name, text=player.advancements[-1])


def answer_yes(play: Turn) -> None:
    player, number = _owner(play), require_range(play.slots["number"], 1, LONGEST_LIST)
    require(number not in player.answered_yes, "already_said_yes", player=player.name, number=number)
    player.answered_yes.append(number)
    _gain_xp(play, player, 1)


def choose_electives(play: Turn) -> None:
    player, numbers = _owner(play), sorted(set(play.slots["faces"]))
    wanted = play.state.settings.elective_questions
    require(len(numbers) == wanted, "elective_count", count=wanted)
    player.electives = [require_range(number, 1, LONGEST_LIST) for number in numbers]
    play.tell("electives_chosen", player=player.name, numbers=numbers)


def _room_in(items: list[str] | list[CornerItem] | list[OwnMove], most: int = LONGEST_LIST) -> None:
    require(len(items) < most, "list_full", most=most)


def add_dawn_question(play: Turn) -> None:
    questions = _owner(play).dawn_questions
    _room_in(questions)
    questions.append(play.slots["text"])
    play.tell("listed", number=len(questions), text=play.slots["text"])


def add_memory(play: Turn) -> None:
    things = _owner(play).takes_you_back
    _room_in(things, play.state.settings.takes_you_back)
    things.append(play.slots["text"])
    play.tell("listed", number=len(things), text=play.slots["text"])


def add_item(play: Turn) -> None:
    corner = _owner(play).corner
    _room_in(corner, 10 * LONGEST_LIST)
    corner.append(CornerItem(play.slots.get("text", "")))
    play.tell("listed", number=len(corner), text=corner[-1].text)


def add_move(play: Turn) -> None:
    own = _owner(play).moves
    _room_in(own)
    own.append(OwnMove(play.slots["text"], play.slots["phase"]))
    play.tell("listed", number=len(own), text=play.slots["text"])


def _item(play: Turn, player: Latchkey, marked: bool) -> CornerItem:
    wanted, text = play.slots.get("number"), play.slots.get("item")
    fitting = [
        item
        for number, item in enumerate(player.corner, 1)
        if item.marked == marked and wanted in (None, number) and text in (None, item.text)
    ]
    require(fitting, "no_such_item", player=player.name, marked=marked)
    require(len(fitting) == 1, "which_item", player=player.name)
    return fitting[0]


def mark_item(play: Turn) -> None:
    player = play.state.named_present(play.slots["player"])
    require(not player.advantage_held, "advantage_held", player=player.name)
    item = _item(play, player, marked=False)
    item.marked = player.advantage_held = True
    play.tell("item_marked", player=player.name, text=item.text)


def unmark_item(play: Turn) -> None:
    _item(play, _owner(play), marked=True).marked = False
    play.tell("acknowledged")
