"""The game's own moves, and keeping their results in line with a roll's band."""

from state_machine.messages import require
from state_machine.move_games import rolls, throwing
from state_machine.move_games.commands import CallMove, MoveDetail
from state_machine.move_games.events import AbilityNoted
from state_machine.move_games.reasons import WhichMove
from state_machine.move_games.state import Move
from state_machine.mysteries import clues
from state_machine.mysteries import moves as mystery_moves
from state_machine.public_access.commands import BackDown, GoThrough, Nostalgia
from state_machine.public_access.events import (
    BackedDown,
    ChoiceLeft,
    DayResult,
    FearAsked,
    HistoryTold,
    MeddlingResult,
    MoveResult,
    NightMoveWaits,
    NightResult,
    NostalgiaShared,
    Tapes,
    WentThrough,
)
from state_machine.public_access.state import Campaign, CampaignRoll, Turn
from state_machine.reasons import NotYourTurn, TwoPlayersNeeded

RESULTS: dict[str, type[MoveResult]] = {
    "day": DayResult,
    "night": NightResult,
    "meddling": MeddlingResult,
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


def night_move_is_ready(game: Campaign) -> bool:
    return game.called.name == "night" and mystery_moves.ready_to_roll(game)


def remind_of_night_move(play: Turn) -> None:
    """It is no question any more, so that a stray yes or no after somebody else's roll can't settle it."""
    game, name = play.state, play.state.player(play.state.called.player or 0).name
    if game.called.has_waited and not game.pending_roll_of(name):
        play.tell(NightMoveWaits(name))


def roll(play: Turn) -> None:
    game, move = play.state, play.state.called
    if game.last_roll and choice_is_open(game) and (chooser := game.last_roll.move.player) not in (None, move.player):
        play.tell(ChoiceLeft(game.player(chooser or 0).name))
    for one in game.rolls():
        one.is_news = False
    game.earlier_rolls = [one for one in game.rolls() if one.move.player != move.player and not one.settled]
    game.nostalgic = [one for one in game.nostalgic if one != move.player]
    mystery_moves.roll_called(play)
    if move.name == "day":
        play.tell(FearAsked(game.player(move.player or 0).name))
    apply_band(play, game.rolls()[-1], before=None)


def settle_rolls(game: Campaign) -> None:
    game.earlier_rolls = []
    if game.last_roll:
        game.last_roll.settled, game.last_roll.choice_waits = True, False


def apply_band(play: Turn, roll: CampaignRoll, before: str | None) -> None:
    """Bring the game in line with the roll's band, which a Key or a correction may have moved."""
    if roll.band != before:
        roll.chosen, roll.choice_waits = False, (roll.move.name, roll.band) == ("day", "7-9")
    if roll.move.name not in RESULTS:
        mystery_moves.apply_band(play, roll, before)
    elif roll.band != before:
        play.tell(throwing.roll_event(RESULTS[roll.move.name], play.state, roll, had_hit=before not in (None, "miss")))
        if roll.move.name == "meddling":
            mystery_moves.find_or_take_back(play, roll, before)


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
