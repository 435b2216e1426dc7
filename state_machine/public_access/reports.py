"""Answers to the table's questions. None of them changes the state."""

from dataclasses import asdict
from itertools import product

from state_machine.messages import require
from state_machine.public_access import keys, mysteries, phases
from state_machine.public_access.state import Campaign, Turn
from state_machine.two_dice import sheets


def where(play: Turn) -> None:
    game = play.state
    if game.step in phases.IN_ORDER:
        play.tell("whereabouts", phase=phases.phase(game), day=game.day, focus=game.names(game.focus))
    if keys.any_owed(game) and game.step not in ("dawn_keys", "dusk_keys", "evening_closing"):
        play.tell("keys_owed", keys=keys.owed(game))


def part_of_sheet(play: Turn) -> None:
    player = sheets.subject(play.state, play.slots)
    left = {key: len(keys.free_boxes(play.state, player, key)) for key in player.boxes}
    play.tell(f"sheet_{play.slots['part']}", left=left, **sheets.facts(player))


def stat(play: Turn) -> None:
    player, name = sheets.subject(play.state, play.slots), play.slots["stat"]
    if name == "xp":
        play.tell("xp_gained", player=player.name, xp=player.xp, earned=0)
    else:
        play.tell("ability_set", player=player.name, ability=name, value=player.abilities[name])


def dawn_questions(play: Turn) -> None:
    play.tell("dawn_questions_read", **sheets.facts(sheets.subject(play.state, play.slots)))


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
        keys=keys.owed(game),
        rewards=phases.rewards_due(game),
        notes=list(game.notes),
        troubled=[sheets.facts(player) for player in game.present() if player.conditions],
    )


def house_rules(play: Turn) -> None:
    play.tell("house_rules", **asdict(play.state.settings))
