"""Turning Keys, and the prompts that they leave owed."""

from state_machine.formulas.rule import BANDS
from state_machine.messages import Refusal, Whose, require, require_range
from state_machine.public_access import moves
from state_machine.public_access.commands import MoveBox, PromptTold, TurnKey
from state_machine.public_access.events import (
    KeysStillNeeded,
    KeyTurned,
    NothingLifted,
    PromptCrossedOff,
    Retired,
    RollLifted,
)
from state_machine.public_access.facts import OwedPrompt
from state_machine.public_access.reasons import BoxNotFree, KeyFull, NoKeyLeft, NoPromptOwed, NothingOwed, WhichKey
from state_machine.public_access.state import Campaign, CampaignRoll, KeyPrompt, Latchkey, Turn


def _box_count(game: Campaign, key: str) -> int:
    return game.settings.child_boxes if key == "child" else game.settings.desolation_boxes


def free_boxes(game: Campaign, player: Latchkey, key: str) -> list[int]:
    return [box for box in range(1, _box_count(game, key) + 1) if box not in player.boxes[key]]


def undecided(game: Campaign) -> list[Latchkey]:
    """Those who have turned a Key and have yet to say which."""
    return [player for player in game.present() if any(not one.key for one in player.owed)]


def any_undecided(game: Campaign) -> bool:
    return bool(undecided(game))


def owe(game: Campaign, player: Latchkey) -> KeyPrompt:
    free = sum(len(free_boxes(game, player, key)) for key in player.boxes)
    require(free > sum(not one.key for one in player.owed), NoKeyLeft(player.name))
    player.owed.append(KeyPrompt())
    return player.owed[-1]


def _turner(game: Campaign) -> str:
    """Where nobody is named: one who has yet to say which Key, or else the last to roll."""
    if undecided(game):
        return undecided(game)[0].name
    if game.last_roll is None or game.last_roll.move.player is None:
        raise Refusal(Whose())
    return game.player(game.last_roll.move.player).name


def turn(play: Turn, command: TurnKey) -> None:
    game = play.state
    require(command.key or command.box is None, WhichKey())
    several = [one.name for one in game.present()] if command.everyone else list(dict.fromkeys(command.players))
    names = several or [command.player or play.seat or _turner(game)]
    for name in names:
        _turn_one(play, command, game.named_present(name), bool(several), tell_progress=name == names[-1])


def _turn_one(play: Turn, command: TurnKey, player: Latchkey, is_one_of_several: bool, tell_progress: bool) -> None:
    game = play.state
    unnamed = [one for one in player.owed if not one.key and command.key]
    prompt = unnamed[0] if unnamed else owe(game, player)
    if command.key:
        _mark(game, player, prompt, command.key, command.box)
    play.tell(KeyTurned(player.name, prompt.key, prompt.box, is_one_of_several))
    if not unnamed:
        _lift(play, player, tell_progress)
    if not free_boxes(game, player, "desolation"):
        player.attendance = "retired"
        play.tell(Retired(player.name, player.character))


def _mark(game: Campaign, player: Latchkey, prompt: KeyPrompt, key: str, box: int | None = None) -> None:
    free = free_boxes(game, player, key)
    require(free, KeyFull(player.name, key))
    open_now = free if key == "child" else free[:1]
    require(box is None or box in open_now, BoxNotFree(open_now))
    prompt.key, prompt.box = key, box or free[0]
    player.boxes[key].append(prompt.box)


def roll_to_lift(game: Campaign, player: Latchkey) -> CampaignRoll | None:
    """The player's latest roll of this phase, which may be everyone's answer to a Question."""
    own = [roll for roll in game.rolls() if roll.move.player in (None, player.id) and not roll.settled]
    return own[-1] if own else None


def _lift(play: Turn, player: Latchkey, tell_progress: bool) -> None:
    game, roll = play.state, roll_to_lift(play.state, player)
    if roll is None or roll.band == BANDS[-1]:
        play.tell(NothingLifted())
        return
    if roll.move.player is None:
        roll.keys_turned.append(player.id)
        needed = [one.name for one in game.present() if one.id not in roll.keys_turned]
        if needed:
            if tell_progress:
                play.tell(KeysStillNeeded(needed))
            return
        for turner in set(roll.keys_turned):
            roll.keys_turned.remove(turner)
    before = roll.band
    roll.lifts += 1
    for one in game.rolls():
        one.is_news = one is roll
    roller = "" if roll.move.player is None else player.name
    play.tell(RollLifted(roll.band, roller, is_earlier=roll is not game.last_roll))
    moves.apply_band(play, roll, before)
    if (roll.move.name, roll.band) == ("day", "7-9"):
        # It now needs its player's choice, which is always about the last roll.
        game.earlier_rolls, game.last_roll = [one for one in game.rolls() if one is not roll], roll


def move_box(play: Turn, command: MoveBox) -> None:
    """The Child's boxes go in any order, so the player may say afterwards which one it was."""
    game, player = play.state, play.state.named(command.player)
    prompts = [one for one in player.owed if one.key == "child"]
    require(prompts, NoPromptOwed(player.name))
    player.boxes["child"].remove(prompts[-1].box)
    _mark(game, player, prompts[-1], "child", require_range(command.box, 1, _box_count(game, "child")))
    play.tell(KeyTurned(player.name, "child", command.box))


def owed(game: Campaign) -> list[OwedPrompt]:
    at_table = [player for player in game.members() if player.attendance != "absent"]
    return [{"player": player.name, "key": one.key, "box": one.box} for player in at_table for one in player.owed]


def any_owed(game: Campaign) -> bool:
    return bool(owed(game))


def none_owed(game: Campaign) -> bool:
    return not owed(game)


def narrated(play: Turn, command: PromptTold) -> None:
    game = play.state
    require(command.player or any_owed(game), NothingOwed())
    player = game.named(command.player or owed(game)[0]["player"])
    require(player.owed, NoPromptOwed(player.name))
    prompt = player.owed.pop(0)
    if not prompt.key and free_boxes(game, player, "child"):
        # Nobody said which Key it was; the Child's is the one that costs nothing for good.
        _mark(game, player, prompt, "child")
        play.tell(KeyTurned(player.name, prompt.key, prompt.box))
    play.tell(PromptCrossedOff(player.name, left=len(player.owed)))


def first_narrated(play: Turn) -> None:
    narrated(play, PromptTold())
