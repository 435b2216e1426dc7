"""What is being listened for at this moment."""

from dataclasses import dataclass
from typing import Literal

from assistant.language.grammar.book import Entries


@dataclass(frozen=True)
class Arming:
    # Found in running talk: this step's phrases, its own first, and the long key phrases.
    intents: tuple[str, ...] = ()
    # What the rules would take now. It settles which of two meanings is meant.
    legal: tuple[str, ...] = ()
    # What the open question's answer may mean, and whether it may come without the wake word.
    answers: tuple[str, ...] = ()
    bare: bool = False
    # The last command, while an ending may still amend it.
    amendable: str = ""
    # The next utterance is wanted as text: "only" disarms the phrases meanwhile, "also" doesn't.
    dictation: Literal["", "only", "also"] = ""
    # If not empty, the only intents that the wake word can begin.
    only: tuple[str, ...] = ()
    wake_word: str = "narrator"
    # The player whom "I" and "my" stand for, if that is known.
    speaker: str = ""
    # The lists that come from the game: players' names, descriptors and the like.
    lists: tuple[tuple[str, Entries], ...] = ()
