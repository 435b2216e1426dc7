"""Turning Keys, and the prompts that they leave owed."""

from state_machine.messages import Facts, require, require_range
from state_machine.public_access import moves
from state_machine.public_access.state import Campaign, CampaignRoll, KeyPrompt, Latchkey, Turn
from state_machine.two_dice.state import BANDS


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
    require(free > sum(not one.key for one in player.owed), "no_key_left", player=player.name)
    player.owed.append(KeyPrompt())
    return player.owed[-1]


def _turner(play: Turn) -> Latchkey:
    game, roll = play.state, play.state.last_roll
    if play.actor:
        return game.named_present(play.actor)
    if undecided(game):
        return undecided(game)[0]
    require(roll and roll.move.player is not None, "whose")
    assert roll is not None and roll.move.player is not None
    return game.named_present(game.player(roll.move.player).name)


def turn(play: Turn) -> None:
    slots = play.slots
    several = [one.name for one in play.state.present()] if "everyone" in slots else slots.get("players")
    for each in [{"player": name} for name in dict.fromkeys(several)] if several else [{}]:
        play.slots = slots | each
        _turn_one(play, tell_progress=not several or each["player"] == several[-1])


def _several_turn(play: Turn) -> bool:
    return "everyone" in play.slots or "players" in play.slots


def _turn_one(play: Turn, tell_progress: bool) -> None:
    game, player = play.state, _turner(play)
    unnamed = [one for one in player.owed if not one.key]
    if unnamed and "key" in play.slots:
        _mark(play, player, unnamed[0])
    else:
        prompt = owe(game, player)
        if "key" in play.slots:
            _mark(play, player, prompt)
        else:
            play.tell("key_turned", player=player.name, key="", box=0, is_one_of_several=_several_turn(play))
        _lift(play, player, tell_progress)
    if not free_boxes(game, player, "desolation"):
        player.attendance = "retired"
        play.tell("retired", player=player.name, character=player.character)


def _mark(play: Turn, player: Latchkey, prompt: KeyPrompt) -> None:
    key = play.slots["key"]
    free = free_boxes(play.state, player, key)
    require(free, "key_full", player=player.name, key=key)
    box = play.slots.get("box", free[0])
    require(
        box in (free if key == "child" else free[:1]),
        "box_not_free",
        boxes=free if key == "child" else free[:1],
    )
    prompt.key, prompt.box = key, box
    player.boxes[key].append(box)
    play.tell("key_turned", player=player.name, key=key, box=box, is_one_of_several=_several_turn(play))


def roll_to_lift(game: Campaign, player: Latchkey) -> CampaignRoll | None:
    """The player's latest roll of this phase, which may be everyone's answer to a Question."""
    own = [roll for roll in game.rolls() if roll.move.player in (None, player.id) and not roll.settled]
    return own[-1] if own else None


def _lift(play: Turn, player: Latchkey, tell_progress: bool) -> None:
    game, roll = play.state, roll_to_lift(play.state, player)
    if roll is None or roll.band == BANDS[-1]:
        play.tell("nothing_lifted")
        return
    if roll.move.player is None:
        roll.keys_turned.append(player.id)
        needed = [one.name for one in game.present() if one.id not in roll.keys_turned]
        if needed:
            if tell_progress:
                play.tell("keys_still_needed", players=needed)
            return
        for one in set(roll.keys_turned):
            roll.keys_turned.remove(one)
    before = roll.band
    roll.lifts += 1
    roller = "" if roll.move.player is None else player.name
    play.tell("roll_lifted", band=roll.band, roller=roller, is_earlier=roll is not game.last_roll)
    moves.apply_band(play, roll, before)
    if (roll.move.name, roll.band) == ("day", "7-9"):
        # It now needs its player's choice, which is always about the last roll.
        game.earlier_rolls, game.last_roll = [one for one in game.rolls() if one is not roll], roll


def move_box(play: Turn) -> None:
    """The Child's boxes go in any order, so the player may say afterwards which one it was."""
    game, player = play.state, play.state.named(play.slots["player"])
    prompts = [one for one in player.owed if one.key == "child"]
    require(prompts, "no_prompt_owed", player=player.name)
    player.boxes["child"].remove(prompts[-1].box)
    require_range(play.slots["box"], 1, _box_count(game, "child"))
    play.slots = play.slots | {"key": "child"}
    _mark(play, player, prompts[-1])


def owed(game: Campaign) -> list[Facts]:
    at_table = [player for player in game.members() if player.attendance != "absent"]
    return [{"player": player.name, "key": one.key, "box": one.box} for player in at_table for one in player.owed]


def any_owed(game: Campaign) -> bool:
    return bool(owed(game))


def none_owed(game: Campaign) -> bool:
    return not owed(game)


def narrated(play: Turn) -> None:
    game = play.state
    require("player" in play.slots or any_owed(game), "nothing_owed")
    player = game.named(play.slots["player"] if "player" in play.slots else owed(game)[0]["player"])
    require(player.owed, "no_prompt_owed", player=player.name)
    prompt = player.owed[0]
    if not prompt.key and free_boxes(game, player, "child"):
        # Nobody said which Key it was; the Child's is the one that costs nothing for good.
        play.slots = {"key": "child"}
        _mark(play, player, prompt)
    player.owed.pop(0)
    play.tell("prompt_told", player=player.name, left=len(player.owed))
