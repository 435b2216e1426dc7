"""Random games with marked secrets, given by every route. All that the table or a player could get is searched."""

import json
import random
import re
from collections import Counter
from itertools import product

import pytest

from assistant.conversation.set_up import table_text
from assistant.display import chronicle
from assistant.display.feed import Feed
from assistant.display.guard import Access
from assistant.display.tokens import Tokens
from assistant.files import folders
from assistant.games.buttons import Words
from state_machine.messages import KEEPER
from tests.support.seats import Seats, at_random
from tests.support.table import Table, sample_table
from tests.support.voices import NotingEarphones, NotingVoice

MARK = re.compile(r"zq[a-z]{3}x", re.IGNORECASE)
# In each, {x} is a new marked text, {old} an earlier one, and {n} a number that may be a secret's.
PREPARING = [
    *("new secret, {x}", "secret note, {x}", "note for the Keeper only, {x}", "note that {x}, keeper only"),
    *("prepare a Clue, {x}", "prepare a Clue, {x}", "prepare a side character, {x}", "change secret {n} to {x}"),
    *("new secret clock, {x}, with six segments", "new clock, {x}, with four segments, keeper only"),
    *("new secret clock, {x}, with zero segments", "jot this down but keep it secret, {x}"),
    *("could you hide a clue for later, {x}", "prepare a Clue for mystery nine, {x}"),
]
HANDLING = [
    *("whisper the secrets", "whisper secret {n}", "read the prepared Clues", "read the secret clocks"),
    *("reveal secret {n}", "reveal secret {n}", "give them the {old}", "they meet {old}", "unveil secret {n}"),
    *("reveal secret {n} to the Keeper", "reveal secret {n} at Dawn", "remove secret {n}", "tick secret {n}"),
    *("yes", "yes", "undo", "undo", "redo", "again", "that was wrong"),
]
OF_MYSTERIES = [
    *("prepare a mystery, {x}", "the opportunity for question one of mystery {m} is {x}", "prompt {p} reads {x}"),
    *("the rewards for mystery {m} are {x}", "prepare a Clue for mystery {m}, {x}", "prepare a prompt, {x}"),
    *(
        "the Clue is {x}, keep it secret",
        "new question for mystery {m}, complexity two, {x}, keeper only",
        "present the next mystery",
        "read mystery {m}",
        "read the secrets of mystery {m}",
        "remove mystery {m}",
    ),
]
OF_ONE_THAT_WAITS = [
    "new question for mystery {m}, complexity two, {x}",
    "rename mystery {m}, {x}",
    "add a Clue to mystery {m}, {x}",
]
PLAYING = {
    "public-access": [
        *("next", "next", "move to Dusk", "we watch a tape", "we watch a tape", "move to Night", "next prompt"),
        *("Scene for Alice and Ben", "Alice rolls the Meddling Move with Reason", "add a Clue to mystery one"),
        *("we answer question one of mystery one with two Clues", "make that roll a two", "mystery one is resolved"),
        *("end the evening", "begin the next evening"),
    ],
    "custom": ["Alice rolls Nerve", "Scene for Ben", "tick Rising Tide", "end the evening", "begin the next evening"],
    "custom with mysteries": [
        *("Alice rolls Pry", "Alice rolls Pry", "Scene for Ben", "add a Clue to mystery one", "make that roll a two"),
        *("we answer question one of mystery one with two Clues", "mystery one is resolved"),
        *("end the evening", "begin the next evening"),
    ],
}
WITH_MYSTERIES = {
    "moves": [{"name": "Pry", "ability": "Wits", "finds_clue": True}],
    "mysteries": [{"name": "The Drowned Bell", "questions": [{"text": "Who rings it?", "complexity": 2}]}],
}
ASKING = [
    *("repeat that", "what did you say before that", "what did you hear", "what just happened", "recap", "more"),
    *("why did you do that", "what do we know about the relic", "what can I say", "where are we", "read the notes"),
    *("read the mysteries", "read the Clues", "read the tape", "what is the Opportunity of question one"),
    *("read the clocks", "read the side characters", "teach us the game", "explain clocks"),
]
# The words of these are no secrets, unless their mystery is only prepared.
SAID_TO_THE_TABLE = (
    "Add a Clue",
    "Reword the Clue",
    "Add a Question",
    "Reword the Question",
    "Begin a mystery",
    "Rename the mystery",
)


def marks_in(value):
    return {mark.lower() for mark in MARK.findall(str(value))}


def told_to_table(state):
    """The rules of who may know what, written out apart from the program's."""
    told = [state.side_characters, list(state.clocks), [one.text for one in state.secrets if one.revealed]]
    for mystery in (one for one in getattr(state, "mysteries", ()) if one.status in ("active", "resolved")):
        told += [mystery.name, mystery.rewards * (mystery.status == "resolved")]
        told += [(one.text, one.opportunity * one.answered) for one in mystery.questions]
    if getattr(state, "tape", None) and {state.step, state.step_before_break} & {"tape_prompt", "tape_scenes"}:
        told += [text for number, text in state.tape.words.items() if number <= state.tape.prompt]
    return marks_in(told)


class Evening:
    def __init__(self, game, seed, path):
        self.chance, self.game, self.texts = random.Random(seed), game, []
        self._marks = ("zq" + "".join(letters) + "x" for letters in product("bdgkmp", "aeiou", "bdgkmp"))
        name = game.split()[0]
        table = sample_table(name) | (WITH_MYSTERIES if name != game else {})
        table |= {"keeper_notes": [self.new_text()], "keeper_clues": [self.new_text()]}
        self.voice = NotingVoice(has_earphone=seed % 2 == 1)
        self.table = Table(name, table, path, self.voice, seed)
        self.ears = self.table.clerk.narration.earphones = NotingEarphones("Alice", "Ben")
        # Apart from the game's chance, so that the same games are played whoever speaks.
        self.voices, self.has_phone = random.Random(seed), seed % 4 in (0, 3)
        self.seats, self.receipts, self.done = Seats(self.table), [], Counter()
        self.feed = Feed(self.seats.publisher.snapshot(), Access(frozenset(), Tokens(), ""), bool, pytest.fail)
        # What the table had been told, by the journal's position.
        self.known = [set()]

    def new_text(self):
        self.texts.append(f"{next(self._marks).title()} relic")
        return self.texts[-1]

    def line(self, wordings):
        waiting = [n for n, one in enumerate(getattr(self.table.state, "mysteries", ()), 1) if one.status == "waiting"]
        wording, chance = self.chance.choice(wordings), self.chance
        if wording in OF_ONE_THAT_WAITS and not waiting:
            wording = OF_MYSTERIES[0]
        return wording.format(
            x="{x}" in wording and self.new_text(),
            old=chance.choice(self.texts),
            n=chance.randint(1, len(self.table.state.secrets) + 1),
            m=chance.choice(waiting if wording in OF_ONE_THAT_WAITS else [1, *waiting]),
            p=chance.randint(1, 4),
        )

    def send(self, seat, line, voices=("", "", "David: Narrator, ", "Ben: Narrator, this is the Keeper, ")):
        """In the room, the Keeper may be unknown, known, or taken for a player. Their phone comes and goes."""
        self.ears.worn = {"Alice", "Ben", *[KEEPER] * (self.has_phone and self.voices.random() < 0.8)}
        if seat is None:
            self.table.type(f"{self.voices.choice(voices) or 'Narrator, '}{line}")
        elif (receipt := self.seats.type(seat, line)) and seat != KEEPER:
            self.receipts.append(receipt)

    def keeper_taps(self):
        groups = [one for one in self.seats.menu(KEEPER) if one.is_on_the_desk]
        group = self.chance.choice(groups)
        private = [
            one for one in group.every_button if group.standing == "Prepared" or one.label not in SAID_TO_THE_TABLE
        ]
        button = self.chance.choice(private)
        texts = [self.new_text()] if any(isinstance(one, Words) for one in button.fields) else []
        values = {one.slot: at_random(one, self.chance, texts) for one in button.fields}
        self.seats.send(self.seats.tap_on(KEEPER, button, values, heeds=True))

    def act(self):
        chance, before = self.chance, self.table.state
        of_keeper = [*PREPARING, *HANDLING, *[*OF_MYSTERIES, *OF_ONE_THAT_WAITS] * (self.game != "custom")]
        of_keeper = [one for one in of_keeper if "prompt" not in one or self.game == "public-access"]
        kind = chance.choice(["keeper"] * 4 + ["tap", "play", "play", "play", "player"])
        if kind == "tap":
            self.keeper_taps()
        elif kind == "player":
            # A player knows no secret's words, and so goes by numbers.
            self.send(
                chance.choice(["Alice", ""]), self.line([one for one in of_keeper if not re.search("{x}|{old}", one)])
            )
            assert [one.revealed for one in before.secrets] == [one.revealed for one in self.table.state.secrets][
                : len(before.secrets)
            ]
        else:
            self.send(chance.choice([None, KEEPER]), self.line(of_keeper if kind == "keeper" else PLAYING[self.game]))
        position = self.table.clerk.ledger.save.position
        told, self.known = told_to_table(self.table.state), [*self.known, *self.known[-1:] * 9][: position + 1]
        self.done.update(revealed=bool(told - self.known[-1]))
        self.known[-1] = self.known[-1] | told

    def reveal_and_undo(self):
        notes = [
            n for n, one in enumerate(self.table.state.secrets, 1) if one.text and not (one.revealed or one.mystery)
        ]
        if notes:
            number = self.chance.choice(notes)
            self.send(None, f"reveal secret {number}")
            assert marks_in(self.table.state.secrets[number - 1].text) <= marks_in(self.all_shown(with_files=False))
            self.send(None, "undo")
            self.done.update(undone=1)

    def all_shown(self, with_files):
        table, snapshot = self.table, self.seats.publisher.snapshot()
        views = ["table", "seats", *(str(one.id) for one in table.state.members()[:1])]
        shown = {
            "JSON": json.dumps([table.records, table.public]),
            "the voice": self.voice.aloud.copy(),
            "the players' ears": [self.ears.heard.pop(name, []) for name in ("Alice", "Ben")],
            "receipts": self.receipts.copy(),
            **{f"the page {view}": self.feed._draw(snapshot, view) for view in views},
        }
        if with_files:
            self.send(None, "write the table file")
            ledger, beside = table.clerk.ledger, table.path.with_name(f"{table.path.name}.toml")
            shown |= {
                "the chronicle": (chronicle.as_html(ledger), chronicle.as_markdown(ledger)),
                "table": table_text(ledger),
            }
            shown |= {one.name: one.read_text("utf-8") for one in (folders.fault_log(), beside) if one.exists()}
        for seen in (table.records, self.voice.aloud, self.receipts):
            seen.clear()
        return shown


@pytest.mark.parametrize(
    "game", ["public-access", "custom", pytest.param("custom with mysteries", marks=pytest.mark.thorough)]
)
@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 14), marks=pytest.mark.thorough)], ids=len)
def test_no_secret_is_shown_before_it_is_revealed_or_after_that_is_undone(tmp_path, game, seeds):
    done = Counter()
    for seed in seeds:
        evening = Evening(game, seed, tmp_path / f"{seed}.save")
        for step in range(110):
            evening.act()
            if step % 20 == 19:
                evening.reveal_and_undo()
            for line in evening.chance.sample(ASKING, evening.chance.randrange(3)):
                evening.send(evening.chance.choice([None, "Ben", ""]), line, ("", "Alice: Narrator, "))
            for place, shown in evening.all_shown(with_files=step % 10 == 9).items():
                assert marks_in(shown) <= evening.known[-1], f"seed {seed}, step {step}, {place}: {shown}"
                done.update(seen=bool(marks_in(shown)), in_ears=place == "the players' ears" and any(shown))
        keepers = evening.feed._draw(evening.seats.publisher.snapshot(), "keeper")
        assert marks_in([one.text for one in evening.table.state.secrets if not one.revealed]) <= marks_in(keepers)
        assert bool(marks_in(evening.voice.in_ear)) == evening.voice.has_earphone
        assert bool(marks_in(evening.ears.heard[KEEPER])) == evening.has_phone
        done += evening.done
    assert min(done["revealed"], done["undone"], done["seen"], done["in_ears"]) >= 3, done
