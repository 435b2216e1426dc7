"""The text that Whisper is told came just before a clip. It echoes its hint, so the less the better."""

from collections.abc import Callable

from assistant.hearing.reports import Attention
from assistant.language.words import plain_words

_MOST_EXAMPLES = 5


def hint_for(attention: Attention, lacks: Callable[[str], bool] | None, guess: str = "") -> str:
    """The names and the wake word, where the guess has them or could not have."""
    arming, guessed = attention.arming, set(plain_words(guess))
    names = dict.fromkeys(name for _, name in dict(arming.lists).get("player", ()))
    unusual = [name for name in names if not lacks or lacks(name) or guessed & set(plain_words(name))]
    sentences = [f"With {' and '.join(unusual)}."] if unusual else []
    if guessed.issuperset(plain_words(arming.wake_word)):
        sentences.append(f"Thank you, {arming.wake_word.title()}.")
    return " ".join(sentences)


def prompt_for(attention: Attention) -> str:
    """The step's phrases, which make Whisper lean toward them as a grammar would."""
    arming, wake_word = attention.arming, attention.arming.wake_word.title()
    examples = [attention.book.phrases[intent].example for intent in arming.intents if intent in arming.legal]
    sentences = [f"{wake_word}, listen.", *(f"{one}." for one in examples[:_MOST_EXAMPLES]), f"Thank you, {wake_word}."]
    return " ".join([hint_for(attention, None), *sentences])
