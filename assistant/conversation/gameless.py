"""Hearing with no game: every phrase of a table is armed throughout, and nothing is carried out."""

from collections.abc import Iterator

from assistant.conversation.narration import Record
from assistant.hearing.reports import Attention, Transcript
from assistant.language.arming import Arming
from assistant.language.book import PhraseBook
from assistant.language.matcher import matcher_for


def attention_to_all(book: PhraseBook, wake_word: str, sensitivity: str) -> Attention:
    intents = tuple(intent for intent, phrase in book.phrases.items() if phrase.say)
    answers = tuple(intent for intent, phrase in book.phrases.items() if phrase.answer)
    arming = Arming(intents, tuple(book.phrases), answers, bare=bool(answers), wake_word=wake_word)
    return Attention(book, arming, sensitivity)


def records_of(heard: Transcript, attention: Attention) -> Iterator[Record]:
    """Each phrase in an utterance, or the question that a game would ask about it."""
    matcher = matcher_for(attention.book, attention.arming)
    match = matcher.find(heard.text, whole=heard.whole)
    while match:
        if heard.doubtful or heard.unchecked:
            yield {"type": "said", "text": f'Did you say "{match.text}"?'}
        else:
            yield {"type": "heard", "intent": match.intent, "slots": match.slots, "text": match.text}
        match = matcher.find(heard.text, match.end, whole=False)
