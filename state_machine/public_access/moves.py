"""Calling a move, rolling it, and keeping its results in line with its band."""

from dataclasses import replace

from state_machine.messages import Facts, Refusal, require, require_range
from state_machine.public_access import clues, mysteries
from state_machine.public_access.state import Campaign, Move, Roll, Turn

MOST_MODIFIER = 10


def call(play: Turn) -> None:
    game = play.state
    if game.move and game.move.player is not None:
        name = game.player(game.move.player).name
        if play.slots.get("player", name) != name:
            play.tell("move_replaced", player=name)
    game.move = Move(play.slots["move"])
    fill_in(play)


def fill_in(play: Turn) -> None:
    game, slots, move = play.state, play.slots, play.state.called
    if "player" in slots:
        move.player = game.named_present(slots["player"]).id
    elif move.player is None and len(game.present()) == 1:
        move.player = game.present()[0].id
    move.ability = slots.get("ability", move.ability)
    move.advantage = slots.get("advantage", move.advantage)
    move.disadvantage = slots.get("disadvantage", move.disadvantage)
    move.modifier = require_range(slots.get("modifier", move.modifier), -MOST_MODIFIER, MOST_MODIFIER)
    if game.move_step == "night_choice" and "move" not in slots and {"advantage", "disadvantage"} & slots.keys():
        play.tell("edge_noted", advantage=move.advantage, disadvantage=move.disadvantage)


def call_answer(play: Turn) -> None:
    require(play.state.active_numbers(), "no_mystery")
    play.state.move = Move("answer")
    fill_in_answer(play)


def fill_in_answer(play: Turn) -> None:
    game, move = play.state, play.state.called
    require(not {"advantage", "disadvantage"} & play.slots.keys(), "no_edge_on_answers")
    if "number" in play.slots:
        play.slots = {missing_detail(game): play.slots["number"]}
    if "mystery" in play.slots or (not move.mystery and len(game.active_numbers()) == 1):
        move.mystery = mysteries.meant(play)
    move.clues = play.slots.get("clues", move.clues)
    move.modifier = require_range(play.slots.get("modifier", move.modifier), -MOST_MODIFIER, MOST_MODIFIER)
    move.question = play.slots.get("question", move.question)
    if not move.mystery:
        return
    if "question" not in play.slots and not move.question:
        if len(game.mysteries[move.mystery - 1].questions) > 1:
            return
        move.question = 1
    _check_answer(game, move)


def _check_answer(game: Campaign, move: Move) -> None:
    question, found = (
        mysteries.question_of(game, move.mystery, move.question),
        len(game.clues_of(move.mystery)),
    )
    require(not question.answered, "already_answered", number=move.question)
    needed = question.clues_needed
    require(found >= needed, "too_few_clues", complexity=question.complexity, needed=needed, found=found)
    require((move.clues or 0) <= found, "more_than_found", found=found)


def missing_detail(game: Campaign) -> str:
    move = game.called
    wanted: Facts
    if move.name == "answer":
        wanted = {"mystery": move.mystery, "question": move.question, "clues": move.clues is not None}
    else:
        wanted = {"player": move.player, "ability": move.ability}
    return next((name for name, known in wanted.items() if not known), "")


def is_answer(game: Campaign) -> bool:
    return game.called.name == "answer"


def is_personal(game: Campaign) -> bool:
    return not is_answer(game)


def ready_to_roll(game: Campaign) -> bool:
    return not missing_detail(game)


def night_move_is_ready(game: Campaign) -> bool:
    return game.called.name == "night" and ready_to_roll(game)


def roll(play: Turn) -> None:
    game, move = play.state, replace(play.state.called)
    if move.player is None:
        _check_answer(game, move)
        bonus = (move.clues or 0) - mysteries.question_of(game, move.mystery, move.question).complexity
    else:
        player = game.player(move.player)
        bonus = player.abilities[move.ability]
        move.advantage, player.advantage_held = move.advantage or player.advantage_held, False
    dice = play.roll(move.dice_count, 6)
    if choice_is_open(game) and (chooser := last_roll(play).move.player) not in (None, move.player):
        play.tell("choice_left", player=game.player(chooser or 0).name)
    game.move, game.last_roll = None, Roll(move, dice, move.kept_of(dice), bonus)
    game.nostalgic = []
    play.tell("rolled", **roll_facts(game, game.last_roll))
    apply_band(play, game.last_roll, before=None)


def roll_facts(game: Campaign, roll: Roll) -> Facts:
    move = roll.move
    return {
        "move": move.name,
        "player": None if move.player is None else game.player(move.player).name,
        "ability": move.ability,
        "dice": list(roll.dice),
        "kept": list(roll.kept),
        "advantage": move.advantage,
        "bonus": roll.bonus + move.modifier,
        "total": roll.total,
        "band": roll.band,
        "lifts": roll.lifts,
    }


def apply_band(play: Turn, roll: Roll, before: str | None) -> None:
    """Bring the game in line with the roll's band, which a Key or a correction may have moved."""
    if roll.band == before:
        return
    game, hit, facts = play.state, roll.band != "miss", roll_facts(play.state, roll)
    play.tell(f"{roll.move.name}_result", had_hit=before not in (None, "miss"), **facts)
    roll.chosen = False
    if roll.move.name == "meddling":
        if hit and before in (None, "miss"):
            roll.clue = clues.find(play, text=roll.clue_text)
        elif not hit and roll.clue:
            roll.clue_text = clues.remove(game, roll.clue)
            play.tell("clue_taken_back")
    elif roll.move.name == "answer":
        question = mysteries.question_of(game, roll.move.mystery, roll.move.question)
        question.answered, question.big_man = hit, roll.band == "12+"
        if hit and question.opportunity and before in (None, "miss"):
            play.tell("opportunity_opens", text=question.opportunity)


def last_roll(play: Turn) -> Roll:
    if play.state.last_roll is None:
        raise Refusal("no_roll_yet")
    return play.state.last_roll


def roll_in_play(game: Campaign) -> Roll | None:
    """The last roll, until a new scene, phase, move or evening leaves it behind."""
    roll = game.last_roll
    return None if roll is None or roll.chosen or roll.settled or game.move else roll


def choice_is_open(game: Campaign) -> bool:
    roll = game.last_roll
    return roll is not None and roll.move.name == "day" and roll.band == "7-9" and not roll.chosen


def choice_is_closed(game: Campaign) -> bool:
    return not choice_is_open(game)


def go_through(play: Turn) -> None:
    _choose(play, last_roll(play).move, "went_through")


def back_down_after_roll(play: Turn) -> None:
    _choose(play, last_roll(play).move, "backed_down")


def back_down_unrolled(play: Turn) -> None:
    _choose(play, play.state.called, "backed_down")


def roll_night_move(play: Turn) -> None:
    _check_chooser(play, play.state.called)
    roll(play)


def _check_chooser(play: Turn, move: Move) -> str:
    name = play.state.player(move.player or 0).name
    require(
        play.slots.get("player", name) == name,
        "not_your_turn",
        player=play.slots.get("player"),
        expected=name,
    )
    return name


def _choose(play: Turn, move: Move, event: str) -> None:
    play.tell(event, player=_check_chooser(play, move))
    drop(play)


def drop(play: Turn) -> None:
    """Forget a move that is under way, and any choice that it left open."""
    game = play.state
    game.move, game.move_step, game.nostalgic = None, "no_move", []
    if game.last_roll:
        game.last_roll.chosen = True


def waits_for_dice(game: Campaign) -> bool:
    return game.pending_roll is not None


def cancel(play: Turn) -> None:
    drop(play)
    play.state.pending_roll = None
    play.tell("move_dropped")


def nostalgia(play: Turn) -> None:
    game, names = play.state, play.slots["players"]
    require(len(set(names)) == len(names) == 2, "two_players_needed")
    dreamer, friend = (game.named_present(name) for name in names)
    drop(play)
    game.nostalgic = [dreamer.id, friend.id]
    play.tell(
        "nostalgia",
        player=dreamer.name,
        other=friend.name,
        things=list(dreamer.takes_you_back),
        may_clear=[one.name for one in (dreamer, friend) if one.conditions],
    )
    clues.find(play)


def find_tape(play: Turn) -> None:
    game = play.state
    game.tapes_found += 1
    play.tell("tapes", found=game.tapes_found, watched=game.tapes_watched)


def tell_history(play: Turn) -> None:
    play.tell("acknowledged")
