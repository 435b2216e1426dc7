"""What a line means, in the light of what its speaker has been asked."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.conversation.conversation import Conversation
from assistant.conversation.pending import Called, Guess, Missing, Pending, WordsMayFollow
from assistant.language.grammar.slots import DICTATED
from assistant.language.intent.meaning import (
    Lacking,
    Meaning,
    Request,
    Situation,
    Story,
    Understood,
    Unfollowed,
    Unsure,
    Why,
)
from assistant.language.intent.requests import command_of
from assistant.language.intent.scan import Scan, Trace
from assistant.language.intent.understanding import understand
from assistant.language.text import english
from assistant.language.text.dictation import is_chatter, split_names, tidy
from assistant.language.text.line import Line
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import plain_words

YES_AND_NO = ("confirm", "decline")


def requests_in(meaning: Meaning) -> tuple[Request, ...]:
    return meaning.requests if isinstance(meaning, Understood | Unsure | Lacking) else ()


def meaning_of(conversation: Conversation, heard: Utterance, now: Situation) -> Meaning:
    """Where words were asked for, the line is those words, unless it is a command."""
    pending, words = conversation.pending, plain_words(heard.text)
    lacking = pending.lacking if isinstance(pending, Missing) and words else None
    wants_words = bool(words) and (
        isinstance(pending, WordsMayFollow) or (lacking is not None and lacking.slot in DICTATED)
    )
    if heard.called and not (wants_words or lacking):
        return _as_if_by_name(heard, now)
    meaning = understand(
        replace(heard, called=heard.called or isinstance(pending, Called)), now, None if wants_words else lacking
    )
    if isinstance(meaning, Story) and _objects_to_a_guess(pending, words):
        return understand(replace(heard, called=True), now)
    if not wants_words:
        return meaning
    if isinstance(pending, WordsMayFollow) and words in english.NO_WORDS:
        return Story(Why("no_words"))
    is_called, is_an_action = "name" in dict(meaning.why.words).values(), isinstance(meaning, Understood)
    if is_called and (text := _words_after_the_name(heard, meaning, now)):
        heard, words = replace(heard, text=text), plain_words(text)
        if isinstance(pending, WordsMayFollow) and words in english.NO_WORDS:
            return Story(Why("no_words"))
    elif is_called or meaning.why.rule in ("x_card", "bare_command") or (is_an_action and lacking is None):
        return meaning
    why = Why("dictation", tuple((word, role if role == "name" else ".text") for word, role in meaning.why.words))
    if lacking:
        return Understood(tuple(_with_words(one, lacking.slot, heard.text, now) for one in lacking.requests), why)
    assert isinstance(pending, WordsMayFollow)
    action = pending.action
    if is_chatter(heard.text, words) and not now.book.phrases[action.command.intent].text_is_a_question:
        return Story(Why("no_words"))
    return Understood((_with_words(Request(action.command, action.text), pending.slot, heard.text, now),), why)


def _words_after_the_name(heard: Utterance, meaning: Meaning, now: Situation) -> str:
    """ "Narrator, spiders" gives the words that were asked for. A request that it can't follow does not."""
    line = Line(heard.text)
    call = next(iter(line.idioms(frozenset([plain_words(now.arming.wake_word)]))), line.whole)
    if not isinstance(meaning, Unfollowed) or meaning.part or meaning.why.rule == "too_long" or call.stop == len(line):
        return ""
    rest = range(call.stop, len(line))
    text, scan = line.written(rest), Scan(line.as_request(call), now, Trace())
    is_for_it = line.has(range(call.start), {*line.texts} - english.INTERJECTIONS) or scan.is_an_order(rest)
    return "" if is_for_it or is_chatter(text, plain_words(text)) else text


def _as_if_by_name(heard: Utterance, now: Situation) -> Meaning:
    """A line from a page's box goes the way of one that was said after the wake word."""
    name = plain_words(now.arming.wake_word)
    if not plain_words(heard.text) or plain_words(heard.text)[: len(name)] == name:
        return understand(heard, now)
    call = f"{now.arming.wake_word.title()}, "
    meaning = understand(replace(heard, text=call + heard.text), now)
    if not isinstance(meaning, Understood | Unsure | Lacking):
        return meaning
    return replace(meaning, requests=tuple(replace(one, text=one.text.removeprefix(call)) for one in meaning.requests))


def _objects_to_a_guess(pending: Pending, words: Sequence[str]) -> bool:
    """Straight after "Did you mean…?", "no, clear his Stress" is said to it."""
    return isinstance(pending, Guess) and pending.is_unbroken and len(words) > 1 and words[0] in english.NOES


def _with_words(request: Request, slot: str, words: str, now: Situation) -> Request:
    command = request.command
    if command.slots.get(slot):
        return request
    slots = command.slots | {slot: split_names(words) if slot == "names" else tidy(words)}
    return Request(command_of(command.intent, slots, now), f"{request.text} {tidy(words)}")
