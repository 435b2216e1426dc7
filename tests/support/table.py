"""A game played by typing, in this process."""

import tomllib
from pathlib import Path

from assistant.conversation.beginning import begin
from assistant.conversation.clerk import Clerk
from assistant.conversation.set_up import set_table
from assistant.conversation.typed import play_lines
from assistant.files.preferences import Preferences
from assistant.files.table_file import Fields
from assistant.games import game_named
from assistant.saves import save_folder
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import SaveFile
from assistant.speaking.voice import Voice

SAMPLES = Path(__file__).parents[1] / "samples"
TOAST = "A toast! To learning, travel, and adventure!"
CHALLENGE = "Little did I know what challenge awaited me"
# Alice holds 6, 4, 3, 2 and 1 against 15, with the sand running.
IN_HAZARD = (TOAST, CHALLENGE, "@rolls 8 7", "Difficulty two", "@rolls 6 4 3 2 1", "I use Daring")


def sample_table(game):
    return tomllib.loads((SAMPLES / f"{game}.toml").read_text(encoding="utf-8"))


class Table:
    def __init__(self, game="committee", table=None, path=None, voice=None, seed=0, varied=False):
        """Each sentence comes in its plain wording, unless they are to be `varied` by the seed as in play."""
        game = game_named(game)
        table = sample_table(game.name) if table is None else table
        state = set_table(game, Fields(table, "the test's table"))
        state.dice.seed = seed
        self.path, self.voice, self.records, self._varied = path, voice or Voice(), [], varied
        self.open(Ledger(game, SaveFile(path), state))

    def open(self, ledger):
        self.clerk = Clerk(ledger, Preferences(), self.voice)
        self.clerk.narration.listeners.append(self.records.append)
        if not self._varied:
            self.clerk.narration.turn_of_phrase = lambda name: 0
        begin(self.clerk.conversation, ledger)

    def restart(self):
        self.clerk.close()
        self.reopen()

    def reopen(self):
        """As after a kill."""
        self.open(save_folder.open_game(self.path))

    def type(self, *lines):
        """Gives the records that the lines brought."""
        before = len(self.records)
        play_lines(self.clerk, lines)
        return self.records[before:]

    def reply(self, *lines):
        return " ".join(of_type(self.type(*lines), "said", "text"))

    @property
    def state(self):
        return self.clerk.ledger.state

    @property
    def public(self):
        return self.clerk.public_state()


def of_type(records, kind, field):
    return [record[field] for record in records if record["type"] == kind]


def holds(whole, part):
    if isinstance(part, dict):
        return isinstance(whole, dict) and all(key in whole and holds(whole[key], part[key]) for key in part)
    if isinstance(part, list):
        return isinstance(whole, list) and len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part
