"""Lines at the length limit that are made to be costly."""

import time
import tracemalloc

from assistant.conversation.typed import play_lines
from assistant.files.text import LONGEST_LINE
from benchmarks.hearing import scenes

_REPEATED = (
    *(
        "1 ",
        "1d6+",
        "a ",
        "I ",
        "no, ",
        "and ",
        "Alice ",
        "Alice and ",
        "Alice two, Ben one, ",
        "Narrator ",
        "9" * 6 + " ",
    ),
    *("I put forward a four ", "I put forward a four, no, ", "I'll spend my six and ", "two XP for Alice and "),
    *(
        "Alice rolls the Day Move with Reason. ",
        "note that ",
        "add a clue and ",
        "X-card ",
        "twenty minutes ",
        "é",
        "?",
    ),
    "We crossed the river at dawn, and the porters sang. ",
)
_SCENES_OF_A_GAME = 4


def report() -> str:
    """Each is typed with its name and without, in several steps of each game."""
    steps = {game: [*table["scenes"]] for game, table in scenes.SCRIPT.items() if "scenes" in table}
    places = [f"{game}/{step}" for game, own in steps.items() for step in own[:: max(1, len(own) // _SCENES_OF_A_GAME)]]
    lines = [(lead + part * LONGEST_LINE)[:LONGEST_LINE] for part in _REPEATED for lead in ("", "Narrator, ")]
    costs = sorted((_seconds(place, line), place, line) for place in places for line in lines)
    peaks = []
    for _, place, line in costs[-10:]:
        clerk = scenes.clerk_at(place)
        tracemalloc.start()
        play_lines(clerk, [line[:-1]])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    slowest = [f"  {1000 * seconds:.0f} ms in {place}: {line[:40]}…" for seconds, place, line in costs[:-6:-1]]
    return "\n".join([f"{len(costs)} lines; at most {max(peaks) / 1e6:.1f} MB. The slowest:", *slowest])


def _seconds(place: str, line: str) -> float:
    clerk = scenes.clerk_at(place)
    play_lines(clerk, ["Narrator, remind me whose go it is"])  # The tables are read at the first line.
    began = time.process_time()
    play_lines(clerk, [line])
    return time.process_time() - began
