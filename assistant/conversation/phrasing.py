"""From events and prompts to sentences, at the level of talk that the user has chosen."""

import random
from collections import Counter
from dataclasses import replace
from typing import Any

from assistant.conversation.coaching import Coaching
from assistant.files.preferences import Preferences
from assistant.saves.ledger import Ledger
from assistant.speaking.sentences import Manner
from state_machine.messages import Event, Facts, Prompt, Told


class Phrasing:
    def __init__(self, ledger: Ledger, preferences: Preferences) -> None:
        self.ledger, self.preferences = ledger, preferences
        self.coaching = Coaching()
        self._times_told = Counter[str]()

    def hint(self, name: str) -> str:
        return self.ledger.game.sentences.tables["hints"].get(name, "")

    def turn_of_phrase(self, name: str) -> int:
        """The seed says where to start, and then they come round in turn, so that none comes twice running."""
        return random.Random(f"{self.ledger.state.dice.seed}:{name}").getrandbits(16) + self._times_told[name]

    def items(self, event: Told, level: str = "", with_hint: bool = False) -> list[str]:
        """With a `level` given in place of the user's, it is in the plain wording."""
        state, preferences = self.ledger.state, self.preferences
        manner = Manner(level or preferences.level, preferences.wake_word, with_hint)
        if not (level or preferences.level == "terse" or state.clock.running):
            unknown = ("", *self.ledger.game.ready_made_names)
            cast = {player.name: player.character for player in state.members() if player.character not in unknown}
            manner = replace(manner, turn=self.turn_of_phrase(event.name), cast=cast)
        return self.ledger.game.sentences.items(event.name, event.facts, manner)

    def ask(self, prompt: Prompt, now: float, in_full: bool, again: bool) -> str:
        """What to do next, with its hint unless that is learnt or was just given. `in_full` gives it at any level."""
        hint, is_guided = self.hint(prompt.name), self.preferences.level == "guide"
        is_learnt = self.coaching.is_learnt(hint, prompt.facts) and not in_full
        self.coaching.watch(now if is_guided and is_learnt and self.filled(hint, prompt.facts) else None)
        asked = Told(prompt.name, prompt.facts)
        items = self.items(
            asked, "guide" if in_full else "", with_hint=in_full or (is_guided and not (is_learnt or again))
        )
        self._times_told[prompt.name] += 1
        return " ".join(items)

    def sentence(self, event: Event) -> str:
        return " ".join(self.items(event.as_told()))

    def words(self, name: str, /, **facts: Any) -> str:
        return " ".join(self.items(Told(name, facts)))

    def filled(self, source: str, facts: Facts | None = None) -> str:
        manner = Manner(wake_word=self.preferences.wake_word)
        return " ".join(self.ledger.game.sentences.fill(source, facts or {}, manner))
