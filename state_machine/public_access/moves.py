"""The game's own moves, and keeping their results in line with a roll's band."""

from state_machine.messages import Facts, require, require_range
from state_machine.public_access import clues, mysteries
from state_machine.public_access.state import BOOK_MOVES, Campaign, CampaignMove, CampaignRoll, Turn
from state_machine.two_dice import rolls
from state_machine.two_dice.rolls import MOST_MODIFIER
from state_machine.two_dice.state import Move


def fill_in_night_move(play: Turn) -> None:
    rolls.fill_in(play)
    if {"advantage", "disadvantage"} & play.slots.keys():
        play.tell("edge_noted", advantage=play.state.called.advantage, disadvantage=play.state.called.disadvantage)


def call_answer(play: Turn) -> None:
    require(play.state.active_numbers(), "no_mystery")
    play.state.move = CampaignMove("answer")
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


def _check_answer(game: Campaign, move: CampaignMove) -> None:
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
    if move.is_personal:
        return rolls.missing_detail(game)
    wanted: Facts = {"mystery": move.mystery, "question": move.question, "clues": move.clues is not None}
    return next((name for name, known in wanted.items() if not known), "")


def is_answer(game: Campaign) -> bool:
    return not game.called.is_personal


def is_personal(game: Campaign) -> bool:
    return game.called.is_personal


def ready_to_roll(game: Campaign) -> bool:
    return not missing_detail(game)


def night_move_is_ready(game: Campaign) -> bool:
    return game.called.name == "night" and ready_to_roll(game)


def roll(play: Turn) -> None:
    game, move, bonus = play.state, play.state.called, 0
    if not move.is_personal:
        _check_answer(game, move)
        bonus = (move.clues or 0) - mysteries.question_of(game, move.mystery, move.question).complexity
    if game.last_roll and choice_is_open(game) and (chooser := game.last_roll.move.player) not in (None, move.player):
        play.tell("choice_left", player=game.player(chooser or 0).name)
    game.earlier_rolls = [one for one in game.rolls() if one.move.player != move.player and not one.settled]
    game.nostalgic = []
    rolls.roll_called(play, bonus)
    if move.name == "day":
        play.tell("fear_asked", player=game.player(move.player or 0).name)
    apply_band(play, game.rolls()[-1], before=None)


def settle_rolls(game: Campaign) -> None:
    game.earlier_rolls = []
    if game.last_roll:
        game.last_roll.settled = True


def apply_band(play: Turn, roll: CampaignRoll, before: str | None) -> None:
    """Bring the game in line with the roll's band, which a Key or a correction may have moved."""
    if roll.band == before:
        return
    game, hit = play.state, roll.band != "miss"
    if roll.move.name in BOOK_MOVES:
        play.tell(f"{roll.move.name}_result", had_hit=before not in (None, "miss"), **rolls.roll_facts(game, roll))
    else:
        rolls.tell_result(play, roll, before)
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


def roll_in_play(game: Campaign) -> CampaignRoll | None:
    """The last roll, until a new scene, phase, move or evening leaves it behind."""
    roll = game.last_roll
    return None if roll is None or roll.chosen or roll.settled or game.move else roll


def choice_is_open(game: Campaign) -> bool:
    roll = game.last_roll
    return roll is not None and roll.move.name == "day" and roll.band == "7-9" and not roll.chosen


def choice_is_closed(game: Campaign) -> bool:
    return not choice_is_open(game)


def go_through(play: Turn) -> None:
    _choose(play, rolls.last_roll(play).move, "went_through")


def back_down_after_roll(play: Turn) -> None:
    _choose(play, rolls.last_roll(play).move, "backed_down")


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
    rolls.drop(play)
    play.state.nostalgic = []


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
