"""What a player might do from a phone, as the lines that they would say. No name means the Keeper."""

from state_machine.public_access import mysteries, phases, secrets
from state_machine.public_access.state import ABILITIES, Campaign


def for_player(game: Campaign, name: str) -> dict[str, str]:
    lines = {"Watch a tape": "We watch a tape", "No tape tonight": "No tape tonight"}
    lines |= {f"Clue to mystery {n}": f"It goes to mystery {n}" for n in game.active_numbers()}
    for mystery, number in mysteries.ready_questions(game):
        lines[f"Answer question {number} of mystery {mystery}"] = f"We answer question {number} of mystery {mystery}"
    seats = {player.name: f"Player {seat}" for seat, player in enumerate(game.members(), 1)}
    if not name:
        lines |= {f"Scene for {one}": f"Scene for {seat}" for one, seat in seats.items()}
        lines |= {f"Move to {phase.title()}": f"Narrator, move to {phase}" for phase in phases.STEPS}
        hidden = [one["number"] for one in secrets.hidden(game)]
        return lines | {f"Reveal secret {number}": f"Narrator, reveal secret {number}" for number in hidden}
    me, player = seats[name], game.named(name)
    if game.move and game.move.player == player.id and not game.move.ability:
        edges = {"With advantage": "With advantage", "With disadvantage": "With disadvantage"}
        return {f"With {ability.title()}": f"With {ability}" for ability in ABILITIES} | edges
    own = {"Go through with it": f"{me} goes through with it", "Back down": f"{me} backs down"}
    own |= {f"{move.title()} Move": f"{me} rolls the {move} move" for move in ("day", "night", "meddling")}
    own |= {f"Nostalgic Move with {one}": f"{me} and {seat} share the Nostalgic Move" for one, seat in seats.items()}
    own |= {f"Key of {key}": f"{me} turns the Key of {key}" for key in ("the Child", "Desolation")}
    own |= {f"Clear {text}": f"Narrator, {me} clears condition {n}" for n, text in enumerate(player.conditions, 1)}
    own |= {f"Mark {item.text or n}": f"Narrator, {me} marks item {n}" for n, item in enumerate(player.corner, 1)}
    return own | {"My prompt is told": f"Narrator, {me}'s prompt is told"} | lines
