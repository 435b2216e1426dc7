"""A whole evening of each game by audio: python -m benchmarks.hearing.evening [GAME ...] --data FOLDER

Scripted players tell story between their requests, answer its questions, and repeat themselves when nothing comes.
A line of a script gives the sentences of story before it, a seat, the words, and after "=>" the manual's phrase.
"""

import argparse
import os
import random
from collections import Counter
from collections.abc import Generator, Iterator
from functools import partial
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

from assistant.audio.samples import RATE, Samples
from assistant.conversation.inbox import Inbox
from assistant.conversation.loop import Loop
from assistant.conversation.pending import Guess, Moment
from assistant.conversation.situation import attention
from assistant.conversation.typed import play_lines
from assistant.games import GAMES
from assistant.hearing.sources.microphones import Microphones
from assistant.hearing.sources.sound import recorded
from benchmarks.hearing import runs, scenes
from benchmarks.hearing.live_room import LiveRoom
from benchmarks.hearing.scenes import Meaning
from benchmarks.hearing.voices import Said
from benchmarks.understanding.scoring import read_rows, sit_down

_TABLES = Path(__file__).parents[1] / "understanding" / "report_lines"
_PLAYERS = ("am_fenrir", "bf_emma", "af_heart", "bm_fable")
_STORY_LINES = 100
# In seconds: between two speakers, and how long a player waits for something to come.
_GAPS, _PATIENCE = (0.25, 0.35, 0.5, 0.8, 1.5), 2.5
_SHARE_FOLLOWED, _MOST_TRIES = 0.3, 3
_COUNTS = ("requests", "repeats", "typed in the end", "wrong changes", "false actions", "needless questions")


def story() -> list[tuple[Said, int]]:
    lines = [row.line[0] for row in read_rows(_TABLES / "story.tsv") if row.kind == "story" and len(row.line) == 1]
    chosen = enumerate(random.Random("evening").sample(lines, _STORY_LINES))
    return [(Said(line, _PLAYERS[at % len(_PLAYERS)], 1.1), at % len(_PLAYERS)) for at, line in chosen]


class Evening:
    """The same evening is typed into a second game, in the manual's phrases, which says what should have happened."""

    def __init__(self, game: str, number: int, data: Path, room: str) -> None:
        table, *self._script = (
            Path(__file__).with_name("evenings").joinpath(f"{game}.txt").read_text("utf-8").splitlines()
        )
        self._chance, self._number = random.Random(f"{game}{number}"), number
        self.clerk, self._records = sit_down(_TABLES / table.split()[1], ())
        self._typed, self._typed_records = sit_down(_TABLES / table.split()[1], ())
        self._room, self._story = LiveRoom(room, data, self._chance), cycle(self._chance.sample(story(), _STORY_LINES))
        self.counts, self.faults = Counter[str](), list[str]()

    def sound(self) -> Iterator[Samples]:
        rolls: list[str] = []
        for line in self._script:
            if line.startswith("@"):
                rolls.append(line)
                continue
            sentences, seat, words = line.split(" ", 2)
            for _ in range(int(sentences)):
                yield from self._tell(*next(self._story))
            if int(sentences) and self._chance.random() < 0.5:
                yield from self._room.wait(1.5)
            text, _, means = words.partition(" => ")
            yield from self._request((int(seat) + self._number) % len(_PLAYERS), text, means or text, rolls)
            rolls = []

    def _tell(self, said: Said, seat: int) -> Iterator[Samples]:
        mark, position = len(self._records), self.clerk.ledger.save.position
        yield from self._room.say(said.sound(), seat)
        yield from self._room.wait(self._chance.choice(_GAPS))
        if acted := scenes.meanings_in(self._records[mark:]):
            self._count("false actions", f"{self._records[mark:][:2]} {acted}")
            self._take_back(position)
        elif question := self._question(mark):
            self._count("needless questions", question)

    def _request(self, seat: int, text: str, means: str, rolls: list[str]) -> Iterator[Samples]:
        mark = len(self._typed_records)
        play_lines(self._typed, [*rolls, means])
        assert not any(one["type"] == "refused" for one in self._typed_records[mark:]), means
        wanted, position = scenes.meanings_in(self._typed_records[mark:]), self.clerk.ledger.save.position
        self.counts["requests"] += 1
        for attempt in range(_MOST_TRIES):
            dice = self.clerk.ledger.state.dice
            del dice.queued[dice.taken :]  # A try that was missed has left its rolls.
            play_lines(self.clerk, rolls)
            # The last try is in the manual's words, and each is a little slower.
            said = Said(means if attempt == _MOST_TRIES - 1 else text, _PLAYERS[seat], 1.1 - attempt / 10)
            mark = len(self._records)
            acted = yield from self._try(
                said, seat, wanted, is_followed=self._chance.random() < _SHARE_FOLLOWED * (not attempt)
            )
            has_changed = bool(acted) and self.clerk.ledger.save.position != position
            is_refused = any(one["type"] == "refused" for one in self._records[mark:])
            if (scenes.are_alike(acted, wanted) and not is_refused) or (has_changed and self._is_as_typed()):
                return
            if has_changed:
                self._count("wrong changes", f"{said.text} -> {acted}")
                self._take_back(position)
            self._count("repeats", f"{said.text} -> {acted}")
        self._count("typed in the end", means)
        play_lines(self.clerk, [means])

    def _try(
        self, said: Said, seat: int, wanted: list[Meaning], is_followed: bool
    ) -> Generator[Samples, None, list[Meaning]]:
        mark = len(self._records)
        yield from self._room.say(said.sound(), seat)
        if is_followed:
            line, other = next(one for one in self._story if one[1] != seat)
            yield from self._room.wait(0.35)
            yield from self._room.say(line.sound(), other)
        yield from self._room.wait(_PATIENCE)
        guess = self.clerk.conversation.pending
        if isinstance(guess, Guess) and self._question(mark):
            self._count("needless questions", f"{said.text} -> {self._question(mark)}")
            is_meant = scenes.are_alike([(one.command.intent, one.command.slots) for one in guess.requests], wanted)
            yield from self._room.say(Said("Yes." if is_meant else "No.", said.voice).sound(), seat)
            yield from self._room.wait(_PATIENCE)
        return scenes.meanings_in(self._records[mark:])

    def _question(self, mark: int) -> str:
        """What it has said since then without acting, but for the hourglass's warnings."""
        records = self._records[mark:]
        tones = {one["name"] for one in records if one["type"] == "tone"}
        is_timely = bool(scenes.meanings_in(records) or tones - {"question", "refused"})
        return "" if is_timely else " ".join(one["text"] for one in records if one["type"] == "said")

    def _is_as_typed(self) -> bool:
        return self.clerk.public_state() == self._typed.public_state()

    def _take_back(self, position: int) -> None:
        save = self.clerk.ledger.save
        for _ in range(abs(save.position - position)):
            if save.position != position:
                play_lines(self.clerk, ["Narrator, undo" if save.position > position else "Narrator, redo"])
        self.clerk.conversation.wait_for(Moment())

    def _count(self, name: str, what: str) -> None:
        self.counts[name] += 1
        self.faults.append(f"  {name}: {what}")

    @property
    def hours(self) -> float:
        return self._room.samples_played / RATE / 3600


def play(options: argparse.Namespace, index: int) -> str:
    """Each time that a game comes round, its requests go to other seats and voices."""
    number, at = divmod(index, len(options.games))
    game = options.games[at]
    evening = Evening(game, number, options.data, options.room)
    new_listener = runs.listeners(options.engines, is_keeping=False, threads=1)
    microphones = Microphones(new_listener, attention(evening.clerk.conversation))
    Loop(evening.clerk, Inbox()).play_recording(microphones, recorded(evening.sound()))
    cells = [game, f"{60 * evening.hours:.0f}", *(str(evening.counts[name]) for name in _COUNTS)]
    return "\n".join([f"| {' | '.join(cells)} |", *evening.faults * options.show])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--data", type=Path, required=True, help="the folder of recordings")
    parser.add_argument("--evenings", type=int, help="how many, with the games in turn; one of each if not given")
    parser.add_argument("--room", choices=("table", "loud"), default="table")
    parser.add_argument("--engines", choices=runs.ENGINES, default="parakeet")
    parser.add_argument("--show", action="store_true", help="list what went wrong")
    options = parser.parse_args()
    print(f"| Game | Minutes | {' | '.join(map(str.capitalize, _COUNTS))} |\n" + "| --- " * (len(_COUNTS) + 2) + "|")
    with get_context("spawn").Pool() as pool:
        for row in pool.imap(partial(play, options), range(options.evenings or len(options.games))):
            print(row, flush=True)


if __name__ == "__main__":
    main()
