"""Where an utterance ends: how long a pause its words call for, and where talk that doesn't pause may be cut."""

from functools import lru_cache

from assistant.hearing.common_words import set_of
from assistant.hearing.decision import Decision
from assistant.hearing.readings import Reading
from assistant.hearing.reports import Attention
from assistant.hearing.terms import ending_words
from assistant.hearing.vosk.proposer import Proposal
from assistant.hearing.word_graph import armed_graph, unfinished_run
from assistant.language.grammar.book import PhraseBook
from assistant.language.grammar.matcher import Match
from assistant.language.grammar.notation import Slot, leaves
from assistant.language.grammar.slots import DICTATED
from assistant.language.text import english
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.words import Word, plain_words, split_words

# In seconds. Reading starts at the first of these, before the end is sure.
_EARLY_PAUSE, PHRASE_PAUSE, STORY_PAUSE, _HESITATION, REQUEST_PAUSE, MID_PHRASE_PAUSE = 0.2, 0.28, 0.56, 0.6, 0.8, 1.3
_LONGEST_WORD, LONGEST_ANSWER, LONGEST_DICTATION = 1.0, 4.0, 20.0
# Talk past the first of these is read at any short pause, and past the second without one.
_LONG_TALK, LONGEST_TALK = 6.0, 12.0
# Story that goes on after a short pause is read again from its start only if it was this short.
LONGEST_REREAD = 5.0
_NO_LAST_WORDS = (
    english.QUOTING | english.NAMING | set_of("if unless whether should and or but a an the my to with of um uh er")
)
OPENS_MORE = set_of("and but with plus minus for to at on or no not oh sorry wait actually um uh er please make")
_SECOND_THOUGHTS = set_of("no sorry wait mean actually oops rather scratch")
# The last words of a clip that ends in mid-talk may be cut off, and so misread.
_UNSURE_WORDS = 2
# How many words after a phrase show whether it was story, and how many before it.
_CONTEXT_WORDS = 2
# An ending in people's own words has shown itself within so many: "and she has got advantage".
_LONGEST_ENDING = 5
# So many words of a phrase's beginning are seldom chance.
_TELLING_RUN = 4


def pause_to_read(proposal: Proposal, seconds: float) -> float:
    """Before it has been read, only Vosk's words tell whether an utterance may be over."""
    if proposal.ends_with_call and not proposal.match and seconds < _LONGEST_WORD:
        return MID_PHRASE_PAUSE  # People pause after the wake word, and by itself it is often misread.
    if proposal.is_unfinished and proposal.called_at is None:
        return _HESITATION
    if proposal.is_promising or proposal.has_term or seconds > _LONG_TALK:
        return _EARLY_PAUSE
    return PHRASE_PAUSE


def _is_unfinished(decision: Decision, free: Reading, attention: Attention) -> bool:
    match, words = decision.match, plain_words(decision.reading.text)
    graph, wake_word = armed_graph(attention.book, attention.arming), plain_words(attention.arming.wake_word)
    # A phrase that a hesitation has cut short is easily heard as another that is whole.
    if max(unfinished_run(graph, words), unfinished_run(graph, plain_words(free.text))) > 1:
        return True
    if match and match.end == len(words) and not match.dictated:
        return False
    is_wordless = match is not None and _awaits_its_words(match, decision.reading, attention)
    is_only_a_call = words[-len(wake_word) :] == wake_word and not decision.reading.text.endswith("?")
    return is_wordless or is_only_a_call or (decision.reading.ends_surely and not _NO_LAST_WORDS.isdisjoint(words[-1:]))


def pause_after(decision: Decision, free: Reading, attention: Attention) -> float:
    match, words = decision.match, plain_words(decision.reading.text)
    if _is_unfinished(decision, free, attention):
        return MID_PHRASE_PAUSE
    if match and match.end == len(words) and not match.dictated:
        return _pause_after_phrase(match)
    is_request = call_in(words, attention) is not None or bool(match and match.dictated)
    return REQUEST_PAUSE if is_request or wants_text(attention) else STORY_PAUSE


def _awaits_its_words(match: Match, reading: Reading, attention: Attention) -> bool:
    """In the breath before a dictation the engine often guesses a word. Only a name is likely to be one unsure word."""
    may_be_a_guess = not (reading.ends_surely or attention.book.phrases[match.intent].text_is_a_name)
    return bool(match.dictated) and len(plain_words(reading.text)) - match.dictated_from <= may_be_a_guess


def _pause_after_phrase(match: Match) -> float:
    if isinstance(match.slots.get("faces"), list):
        return MID_PHRASE_PAUSE  # Real dice are read one by one, perhaps by touch.
    if match.open_ended and match.form == "say" and not match.woken:
        return REQUEST_PAUSE  # The tone has sounded, and an ending may yet come after a breath.
    return STORY_PAUSE if match.open_ended or match.form == "answer" else PHRASE_PAUSE


def is_nearly_heard(decision: Decision, proposal: Proposal, attention: Attention) -> bool:
    if decision.match:
        return decision.is_doubtful and decision.match.form != "answer"
    if proposal.match and decision.reading.holds(proposal.match.said):
        return False  # It was heard well enough, as part of a question or a story.
    graph, words = armed_graph(attention.book, attention.arming), plain_words(decision.reading.text)
    openings = (words[at : at + _TELLING_RUN] for at in range(len(words) - _TELLING_RUN + 1))
    return proposal.match is not None or decision.near_miss is not None or any(map(graph.in_talk.after, openings))


def longest_kept_open(decision: Decision, attention: Attention) -> float:
    """In seconds: past this, talk that goes on must be cut somewhere."""
    if wants_text(attention) or (decision.match and decision.match.dictated):
        return LONGEST_DICTATION - LONGEST_TALK / 3
    is_story = not decision.match and call_in(plain_words(decision.reading.text), attention) is None
    return LONGEST_REREAD if is_story else LONGEST_TALK - 1


def cut_in_talk(decision: Decision, attention: Attention, must: bool) -> Word | None:
    """The word from which talk that goes on is read again. None if nothing can be settled yet."""
    match, words = decision.match, split_words(decision.reading.text)
    texts = tuple(word.text for word in words)
    last = len(words) - _UNSURE_WORDS
    if run := unfinished_run(armed_graph(attention.book, attention.arming), texts[: max(last, 0)]):
        last -= run + (0 if match else _CONTEXT_WORDS)
    first = match.end if match else 1
    # A request or a dictation is taken whole, so only the end of a sentence will do.
    call = call_in(texts, attention)
    is_whole_only = (call is not None and not (match and match.end > call)) or bool(match and match.dictated)
    if match and not must and has_second_thoughts(texts, match):
        return None
    if is_whole_only and not must and call is not None:
        first = max(first, call + _LONGEST_ENDING)
    telling = ending_words(attention.book, match.intent) if match else frozenset()
    if telling and not must and not OPENS_MORE.isdisjoint(texts[first:][:1]):
        # A breath before an ending may be written as a comma or a full stop.
        if last - first < _LONGEST_ENDING:
            return None
        near = range(first, first + _LONGEST_ENDING)
        first = max((at + 1 for at in near if texts[at] in telling | NUMBER_WORDS), default=first)
    breaks = [at for at in range(first, last + 1) if words[at].gap == 2]
    if breaks and not (wants_text(attention) and not match and not must):
        return words[breaks[-1]]
    is_clear = (
        match is not None
        and not (is_whole_only or match.woken or decision.is_doubtful)
        and last - match.end >= (_LONGEST_ENDING if attention.book.phrases[match.intent].endings else _CONTEXT_WORDS)
    )
    # The next clause may be an action too, so it is kept whole if a comma shows where it begins.
    commas = [at for at in range(first, last + 1) if words[at].gap and is_clear]
    return words[max(commas, default=last)] if last >= first and (must or is_clear) else None


def has_second_thoughts(words: tuple[str, ...], match: Match) -> bool:
    return not _SECOND_THOUGHTS.isdisjoint(words[match.end :][:_CONTEXT_WORDS])


def call_in(words: tuple[str, ...], attention: Attention) -> int | None:
    wake_word = plain_words(attention.arming.wake_word)
    return next((at for at in range(len(words)) if words[at : at + len(wake_word)] == wake_word), None)


def may_be_answer(seconds: float, attention: Attention) -> bool:
    return attention.arming.bare and attention.arming.dictation != "only" and seconds < LONGEST_ANSWER


def wants_text(attention: Attention) -> bool:
    """Whether the next utterance may be an answer in any words."""
    arming = attention.arming
    return bool(arming.dictation) or (arming.bare and any(_is_dictated(attention.book, one) for one in arming.answers))


@lru_cache(maxsize=500)
def _is_dictated(book: PhraseBook, intent: str) -> bool:
    parts = (part for tree in book.trees[intent]["answer"] for part in leaves(tree))
    return any(isinstance(part, Slot) and part.source in DICTATED for part in parts)
