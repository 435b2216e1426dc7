"""What a player, or the Keeper, may do from their page."""

from collections.abc import Iterator

from assistant.games import table_buttons
from assistant.games.buttons import Button, Group, Option, Pick, Words
from assistant.games.custom import meter_buttons, set_up
from assistant.games.custom.views import roll_in_play
from assistant.games.move_games import buttons as move_games
from assistant.games.move_games import keepers_buttons
from assistant.games.mysteries import buttons as mystery_buttons
from assistant.games.mysteries import keepers_buttons as keepers_mysteries
from assistant.games.mysteries.views import ANSWER_TITLE
from state_machine.custom.commands import MarkTrack
from state_machine.custom.state import Hero, Story
from state_machine.messages import KEEPER
from state_machine.move_games.commands import AwardXp, NameCharacter


def for_seat(game: Story, seat: str) -> list[Group]:
    groups = _in_play(game, seat)
    making = set_up.buttons(game, seat)
    return [*making, *groups] if game.is_setting_up else [*groups, *making]


def _in_play(game: Story, seat: str) -> list[Group]:
    if not seat:
        return table_buttons.for_newcomer(game)
    if seat == KEEPER:
        return [*table_buttons.leading(game), *_for_keeper(game), table_buttons.the_table(game)]
    me = game.named(seat)
    if me.attendance == "absent":
        return table_buttons.while_away(seat)
    return [*table_buttons.leading(game), *_for_player(game, me), table_buttons.the_table(game, seat)]


def _for_player(game: Story, me: Hero) -> Iterator[Group]:
    mine, is_free = {"player": me.name}, game.step == "playing" and not (game.move_of(me) or game.asks_who)
    yield from move_games.move_called(game, me)
    yield from mystery_buttons.clues_to_file(game, me)
    yield Group("Make a move", [move_games.table_move(game, me)], leads=is_free)
    plain = move_games.rolling(
        game, me, "Roll the ability", [move_games.ability(me, is_added=game.adds_abilities), move_games.edge()]
    )
    yield Group("An ability alone", [plain], leads=is_free and not move_games.table_moves(game, me))
    yield from _answering(game)
    marking = [
        Button(
            f"{verb} one {name}",
            MarkTrack.intent,
            mine | {"track": name, "step": step},
            note=f"{one.marked} of {one.size}",
        )
        for name, one in me.tracks.items()
        for verb, step in (("Mark", 1), ("Clear", -1))
    ]
    yield Group("My tracks and XP", [*marking, Button("Take one XP", AwardXp.intent, mine)])
    yield from meter_buttons.for_player(game, me)
    yield move_games.own_conditions(me)
    yield keepers_buttons.clocks(game)
    naming = Button("Save the name", NameCharacter.intent, mine, [Words("text", "Character's name", me.character)])
    yield Group("Change my character", [naming])


def _for_keeper(game: Story) -> Iterator[Group]:
    moves = [*move_games.table_moves(game), *[Option("An ability alone", {})] * bool(game.abilities)]
    calling = move_games.calling_for_rolls(game, moves, game.abilities, roll_in_play(game))
    yield Group("Call for a roll", calling, leads=game.step == "playing")
    roll = roll_in_play(game)
    if roll and roll.move.is_personal and not (roll.is_miss or game.moves_find_clues):
        yield keepers_buttons.clues_to_give(game, game.active_numbers())
    yield from keepers_mysteries.for_new_clues(game, is_just_found=bool(roll and roll.clue))
    yield keepers_buttons.clocks(game, leads=game.step == "playing")
    yield from keepers_mysteries.desk(game) if game.has_mysteries else [keepers_buttons.secrets(game, "Secrets", {})]
    yield from _answering(game)
    yield Group("Scenes", [move_games.scene(game)])
    fields = [move_games.player(game), Pick("track", "Track", [Option(name, name) for name in game.tracks])]
    yield Group(
        "Tracks",
        [
            Button(f"{verb} a box", MarkTrack.intent, {"step": step}, fields)
            for verb, step in (("Mark", 1), ("Clear", -1))
        ],
    )
    yield from meter_buttons.for_keeper(game)
    yield Group("Conditions", move_games.conditions(game))
    yield Group("XP", move_games.xp(game))
    yield from keepers_buttons.groups(game)
    yield move_games.editing_moves(game, game.abilities)
    if not game.has_mysteries:
        yield Group("New mysteries", keepers_mysteries.new_mysteries(game))


def _answering(game: Story) -> Iterator[Group]:
    if game.has_mysteries:
        is_called = game.move is not None and not game.move.is_personal
        yield Group(ANSWER_TITLE, [mystery_buttons.answering(game)], leads=is_called)
