"""Each game with as much on the table as it can have: a table file, and the lines that fill it."""

import tomli_w

from tests.support.table import CHALLENGE, TOAST

NAMES = ["Alexandria", "Bartholomew", "Clara", "Dmitri", "Erin", "Farouk", "Gwendolyn", "Hugo"]
_THINGS = ["brass key", "blind ferryman", "incomprehensible map", "consul's debt", "drowned bell", "second moon"]
_CLUES = ["a wet footprint on the ceiling", "an unrecognisable voice on the answering machine", "a torn ticket"]
_QUESTIONS = ["Who drained the pool on the night of the fair?", "What sleeps in the filter?", "Where is the lifeguard?"]

TABLES = {
    "committee": {
        "site": "The Glass Mountain",
        "secret": "It is hollow",
        "nemesis": "Baron Crowe",
        "route": ["The Counting Houses of Constantinople", "The Azores"],
        "players": [{"name": NAMES[0], "daring": 8, "genius": 1, "instinct": 1, "charisma": 1}, *NAMES[1:]],
    },
    "public-access": {
        "keeper": "Isolde",
        "players": [{"name": name, "conditions": ["Shaken", "Claustrophobic", "Watched"]} for name in NAMES],
        "mysteries": [
            {"name": name, "questions": [{"text": text, "complexity": 6} for text in _QUESTIONS]}
            for name in ("The Silent Pool", "The House on Juniper Road", "Channel Nineteen")
        ],
    },
    "custom": {
        "title": "The Longest Winter at the Observatory",
        "abilities": ["Nerve", "Wits"],
        "tracks": {"Harm": 4, "Exhaustion": 6},
        "clocks": {f"The {thing}": 8 for thing in _THINGS},
        "moves": [{"name": "Hold Fast", "7-9": "You hold, but choose one: it costs you dearly, or it costs a friend."}],
        "players": [{"name": name, "harm": 2, "exhaustion": 3, "conditions": ["Shaken", "Watched"]} for name in NAMES],
    },
}
_NOTICES = ("Narrator, keep the story", "Narrator, set a pizza timer for twenty minutes")
LINES = {
    "committee": [
        *(TOAST, *_NOTICES),
        *(f"Narrator, new story element for {NAMES[n % 8]}, the {_THINGS[n % 6]}" for n in range(30)),
        *(f"Narrator, Clara connects element {n} and element {n + 3}" for n in range(1, 28, 2)),
        *(CHALLENGE, "@rolls 9 10 8", "Difficulty three", "I use Daring with my descriptor"),
        *("I use my Gear with its descriptor", "I use my Associations", "I put forward my lowest die", "@wait 20"),
        "Narrator, house rules",
    ],
    "public-access": [
        *(f"Narrator, add a Clue to mystery {1 + n % 3}, {_CLUES[n // 3 % 3]}" for n in range(60)),
        *(f"{name} turns the Key of the Child" for name in NAMES),
        *("Narrator, move to Dusk", "We watch a tape", "Narrator, move to Night", "Narrator, next"),
        *("@rolls 1 5 6", "Bartholomew rolls the Day Move with Reason with advantage"),
        *(*_NOTICES, "Narrator, house rules"),
    ],
    "custom": [
        *_NOTICES,
        "@rolls 1 3 4",
        "Bartholomew rolls Hold Fast with Wits with advantage",
        "Narrator, what can I say",
    ],
}


def table_file(game, folder):
    path = folder / f"{game}.toml"
    path.write_text(tomli_w.dumps({"game": game, **TABLES[game]}), encoding="utf-8")
    return path
