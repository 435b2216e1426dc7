"""The game's own moves, and keeping their results in line with a roll's band."""

from state_machine.messages import require
from state_machine.move_games import rolls, secrets
from state_machine.move_games.commands import CallMove, MoveDetail
from state_machine.move_games.events import AbilityNoted
from state_machine.move_games.reasons import NoEdgeOnAnswers, WhichMove
from state_machine.move_games.state import Move
from state_machine.public_access import clues, mysteries, questions
from state_machine.public_access.commands import AnswerDetail, AnswerQuestion, BackDown, GoThrough, Nostalgia
from state_machine.public_access.events import (
    AnswerResult,
    BackedDown,
    ChoiceLeft,
    ClueTakenBack,
    DayResult,
    FearAsked,
    HistoryTold,
    MeddlingResult,
    MoveResult,
    NightMoveWaits,
    NightResult,
    NostalgiaShared,
    OpportunityOpens,
    Tapes,
    WentThrough,
)
from state_machine.public_access.reasons import AlreadyAnswered, MoreThanFound, NoMystery, TooFewClues
from state_machine.public_access.state import Campaign, CampaignMove, CampaignRoll, Turn
from state_machine.reasons import NotYourTurn, TwoPlayersNeeded

RESULTS: dict[str, type[MoveResult]] = {
    "day": DayResult,
    "night": NightResult,
    "meddling": MeddlingResult,
    "answer": AnswerResult,
}


def call(play: Turn, command: CallMove) -> None:
    require(command.move, WhichMove())
    rolls.call(play, command)


def fill_in_night_move(play: Turn, command: MoveDetail) -> None:
    rolls.add_detail(play, command)
    move = play.state.called
    if command.ability:
        play.tell(AbilityNoted(move.ability))
    rolls.note_edge_and_modifier(play, command)


def call_answer(play: Turn, command: AnswerQuestion) -> None:
    require(play.state.active_numbers(), NoMystery())
    if play.state.move and not play.state.move.is_personal:
        play.state.move = None
    rolls.set_aside(play)
    play.state.move = CampaignMove("answer")
    fill_in_answer(play, command)


def fill_in_answer(play: Turn, command: AnswerDetail) -> None:
    game, move = play.state, play.state.called
    require((command.advantage, command.disadvantage) == (None, None), NoEdgeOnAnswers())
    given = {"mystery": command.mystery, "question": command.question, "clues": command.clues}
    if command.number is not None:
        given[missing_detail(game)] = command.number
    if given["mystery"] is not None or (not move.mystery and len(game.active_numbers()) == 1):
        move.mystery = mysteries.meant(game, given["mystery"])
    move.clues = move.clues if given["clues"] is None else given["clues"]
    move.question = move.question if given["question"] is None else given["question"]
    rolls.set_modifier(move, command.modifier)
    if not move.mystery:
        return
    if given["question"] is None and not move.question:
        if len(game.mysteries[move.mystery - 1].questions) > 1:
            return
        move.question = 1
    _check_answer(game, move)


def _check_answer(game: Campaign, move: CampaignMove) -> None:
    question, found = (
        mysteries.question_of(game, move.mystery, move.question),
        len(game.clues_of(move.mystery)),
    )
    require(not question.answered, AlreadyAnswered(move.question))
    needed = question.clues_needed
    require(found >= needed, TooFewClues(question.complexity, needed, found))
    require((move.clues or 0) <= found, MoreThanFound(found))


def missing_detail(game: Campaign) -> str:
    move = game.called
    if move.is_personal:
        return rolls.missing_detail(game)
    wanted = {"mystery": move.mystery, "question": move.question, "clues": move.clues is not None}
    return next((name for name, known in wanted.items() if not known), "")


def is_answer(game: Campaign) -> bool:
    return not game.called.is_personal


def is_personal(game: Campaign) -> bool:
    return game.called.is_personal


def ready_to_roll(game: Campaign) -> bool:
    return not missing_detail(game)


def night_move_is_ready(game: Campaign) -> bool:
    return game.called.name == "night" and ready_to_roll(game)


def remind_of_night_move(play: Turn) -> None:
    """It is no question any more, so that a stray yes or no after somebody else's roll can't settle it."""
    game, name = play.state, play.state.player(play.state.called.player or 0).name
    if game.called.has_waited and not game.pending_roll_of(name):
        play.tell(NightMoveWaits(name))


def roll(play: Turn) -> None:
    game, move, bonus = play.state, play.state.called, 0
    if not move.is_personal:
        _check_answer(game, move)
        question = mysteries.question_of(game, move.mystery, move.question)
        bonus = (move.clues or 0) - question.complexity
        if question.attempt:
            # Those were the words of an answer that proved wrong.
            question.theory = ""
    if game.last_roll and choice_is_open(game) and (chooser := game.last_roll.move.player) not in (None, move.player):
        play.tell(ChoiceLeft(game.player(chooser or 0).name))
    for one in game.rolls():
        one.is_news = False
    game.earlier_rolls = [one for one in game.rolls() if one.move.player != move.player and not one.settled]
    game.nostalgic = [one for one in game.nostalgic if one != move.player]
    game.clue_is_fresh, game.preparing = False, 0
    rolls.roll_called(play, bonus)
    if move.name == "day":
        play.tell(FearAsked(game.player(move.player or 0).name))
    apply_band(play, game.rolls()[-1], before=None)


def settle_rolls(game: Campaign) -> None:
    game.earlier_rolls = []
    if game.last_roll:
        game.last_roll.settled, game.last_roll.choice_waits = True, False


def apply_band(play: Turn, roll: CampaignRoll, before: str | None) -> None:
    """Bring the game in line with the roll's band, which a Key or a correction may have moved."""
    if roll.move.name == "answer":
        questions.note_attempt(play.state, roll)
    if roll.band == before:
        return
    game, hit = play.state, roll.band != "miss"
    if result := RESULTS.get(roll.move.name):
        play.tell(rolls.roll_event(result, game, roll, had_hit=before not in (None, "miss")))
    else:
        rolls.tell_result(play, roll, before)
    roll.chosen, roll.choice_waits = False, (roll.move.name, roll.band) == ("day", "7-9")
    if roll.move.name == "meddling":
        if hit and before in (None, "miss"):
            roll.clue = clues.find_by_move(play, roll.move.player or 0, roll.clue_text)
            secrets.offer_clues(play, game.active_numbers())
        elif not hit and roll.clue:
            roll.clue_text = clues.remove(game, roll.clue)
            play.tell(ClueTakenBack())
    elif roll.move.name == "answer":
        question = mysteries.question_of(game, roll.move.mystery, roll.move.question)
        question.answered, question.big_man = hit, roll.band == "12+"
        if hit and question.opportunity and before in (None, "miss"):
            play.tell(OpportunityOpens(question.opportunity))


def roll_in_play(game: Campaign) -> CampaignRoll | None:
    """The last roll, until a new scene, phase, move or evening leaves it behind."""
    roll = game.last_roll
    return None if roll is None or roll.chosen or roll.settled or game.has_new_move else roll


def roll_to_show(game: Campaign) -> CampaignRoll | None:
    """An earlier one that a Key has just lifted comes before the last."""
    lifted = (one for one in game.rolls() if one.is_news and not (one.chosen or one.settled or game.has_new_move))
    return next(lifted, None) or roll_in_play(game)


def choice_is_open(game: Campaign) -> bool:
    roll = game.last_roll
    return roll is not None and roll.move.name == "day" and roll.band == "7-9" and not roll.chosen


def choice_is_closed(game: Campaign) -> bool:
    return not choice_is_open(game)


def any_choice_waits(game: Campaign) -> bool:
    return any(one.choice_waits for one in game.rolls())


def go_through(play: Turn, command: GoThrough) -> None:
    play.tell(WentThrough(_choose(play, command.player)))


def back_down_after_roll(play: Turn, command: BackDown) -> None:
    play.tell(BackedDown(_choose(play, command.player)))


def _choose(play: Turn, named: str) -> str:
    """Closes the named player's choice, or else the latest, and gives whose it was."""
    game = play.state
    waiting = [one for one in game.rolls() if one.choice_waits or (one is game.last_roll and choice_is_open(game))]
    roll = next((one for one in waiting if game.player(one.move.player or 0).name == named), waiting[-1])
    roll.chosen, roll.choice_waits, game.preparing = True, False, 0
    return _chooser(game, roll.move, named)


def back_down_unrolled(play: Turn, command: BackDown) -> None:
    play.tell(BackedDown(_chooser(play.state, play.state.called, command.player)))
    drop(play)


def roll_night_move(play: Turn, command: GoThrough) -> None:
    _chooser(play.state, play.state.called, command.player)
    roll(play)


def _chooser(game: Campaign, move: Move, named: str) -> str:
    name = game.player(move.player or 0).name
    require(named in ("", name), NotYourTurn(player=named, expected=name))
    return name


def drop(play: Turn) -> None:
    rolls.drop(play)
    play.state.preparing = 0


def move_on(play: Turn) -> None:
    rolls.move_on(play)
    for roll in play.state.rolls():
        roll.is_news = False
    play.state.nostalgic, play.state.preparing = [], 0


def drop_all(play: Turn) -> None:
    rolls.drop_all(play)
    move_on(play)


def nostalgia(play: Turn, command: Nostalgia) -> None:
    game, names = play.state, command.players
    require(len(set(names)) == len(names) == 2, TwoPlayersNeeded())
    dreamer, friend = (game.named_present(name) for name in names)
    nostalgic = [one for one in game.nostalgic if one not in (dreamer.id, friend.id)]
    move_on(play)
    game.nostalgic = [*nostalgic, dreamer.id, friend.id]
    may_clear = [one.name for one in (dreamer, friend) if one.conditions]
    play.tell(NostalgiaShared(dreamer.name, friend.name, list(dreamer.takes_you_back), may_clear))
    clues.find_by_move(play, friend.id, is_invented=True)


def find_tape(play: Turn) -> None:
    game = play.state
    game.tapes_found += 1
    play.tell(Tapes(game.tapes_found, game.tapes_watched))


def tell_history(play: Turn) -> None:
    play.tell(HistoryTold())
