"""Answers to the table's questions. None of them changes the state."""

from dataclasses import asdict
from itertools import product

from state_machine.messages import Facts, require
from state_machine.public_access import keys, moves, mysteries, phases
from state_machine.public_access.state import Campaign, Latchkey, Turn


def where(play: Turn) -> None:
    game = play.state
    if game.step in phases.IN_ORDER:
        play.tell("whereabouts", phase=phases.phase(game), day=game.day, focus=game.names(game.focus))
    if keys.any_owed(game) and game.step not in ("dawn_keys", "dusk_keys", "evening_closing"):
        play.tell("keys_owed", keys=keys.owed(game))


def last_roll(play: Turn) -> None:
    game = play.state
    if game.last_roll is None:
        play.tell("no_roll_yet")
    else:
        play.tell("last_roll", **moves.roll_facts(game, game.last_roll))


def sheet_facts(player: Latchkey) -> Facts:
    return asdict(player) | {"player": player.name}


def _subject(play: Turn) -> Latchkey:
    game = play.state
    if "player" in play.slots:
        return game.named(play.slots["player"])
    move = game.move or (game.last_roll.move if game.last_roll else None)
    require(move and move.player, "whose")
    assert move is not None and move.player is not None
    return game.player(move.player)


def sheet(play: Turn) -> None:
    play.tell("sheet", **sheet_facts(_subject(play)))


def part_of_sheet(play: Turn) -> None:
    player = _subject(play)
    left = {key: len(keys.free_boxes(play.state, player, key)) for key in player.boxes}
    play.tell(f"sheet_{play.slots['part']}", left=left, **sheet_facts(player))


def keeper(play: Turn) -> None:
    play.tell("keeper_is", text=play.state.keeper)


def stat(play: Turn) -> None:
    player, name = _subject(play), play.slots["stat"]
    if name == "xp":
        play.tell("xp_gained", player=player.name, xp=player.xp, earned=0)
    else:
        play.tell("ability_set", player=player.name, ability=name, value=player.abilities[name])


def conditions(play: Turn) -> None:
    play.tell("conditions", **sheet_facts(_subject(play)))


def dawn_questions(play: Turn) -> None:
    play.tell("dawn_questions_read", **sheet_facts(_subject(play)))


def score(play: Turn) -> None:
    play.tell("score", players=[sheet_facts(player) for player in play.state.members()])


def read_mysteries(play: Turn) -> None:
    game = play.state
    numbers = [mysteries.meant(play, active=False)] if "mystery" in play.slots else game.active_numbers()
    play.tell("mysteries", mysteries=[mysteries.facts(game, number) for number in numbers])


def owed(play: Turn) -> None:
    play.tell("keys_owed", keys=keys.owed(play.state))


def tapes(play: Turn) -> None:
    game = play.state
    play.tell("tapes", found=game.tapes_found, watched=game.tapes_watched)
    if tape := game.tape:
        tellers = [phases.teller(game, prompt) for prompt in range(1, tape.prompts + 1)]
        text = tape.words.get(tape.prompt, "")
        play.tell("tape_plan", prompt=tape.prompt, text=text, tellers=tellers, waiting=phases.waiting(game))


def hit_percent(bonus: int, lowest: int) -> int:
    rolls = list(product(range(1, 7), repeat=2))
    return round(100 * sum(a + b + bonus >= lowest for a, b in rolls) / len(rolls))


def odds(play: Turn) -> None:
    game = play.state
    if "question" in play.slots:
        asked = [mysteries.question_meant(play)[:2]]
    else:
        asked = [one for one in mysteries.ready_questions(game) if play.slots.get("mystery") in (None, one[0])]
    require(asked, "no_question_ready")
    for mystery, number in asked:
        facts = mysteries.question_facts(game, mystery, number)
        clues = play.slots.get("clues", facts["found"])
        bonus = clues - facts["complexity"]
        play.tell("odds", clues=clues, hit=hit_percent(bonus, 7), strong=hit_percent(bonus, 10), **facts)


def big_man_coming(game: Campaign) -> bool:
    return any(mysteries.question_of(game, *one).big_man for one in mysteries.open_opportunities(game))


def recap(play: Turn) -> None:
    game = play.state
    play.tell(
        "recap",
        day=game.day,
        phase=phases.phase(game),
        mysteries=[mysteries.facts(game, number) for number in game.active_numbers()],
        resolved=sum(one.status == "resolved" for one in game.mysteries),
        big_man=big_man_coming(game),
        watched=game.tapes_watched,
        troubled=[sheet_facts(player) for player in game.present() if player.conditions],
    )


def house_rules(play: Turn) -> None:
    play.tell("house_rules", **asdict(play.state.settings))
