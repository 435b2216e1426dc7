"""A line whose author is known, in which "I", "me" and "my" are that player."""

import re
from collections.abc import Iterator
from dataclasses import replace

from assistant.language.grammar.matcher import matcher_for
from assistant.language.grammar.slots import DICTATED
from assistant.language.intent.meaning import Meaning, Request, Situation, Understood
from assistant.language.intent.understanding import understand
from assistant.language.text.words import plain_words

_SELF = re.compile(r"\b(?:i['’]m|i(?: (also |now )?([a-z]+))?|me|myself|my|mine)\b(?!['’])", re.IGNORECASE)
# "Give me a minute" asks for more time now, and "give Ben a minute" sets his hourglass.
_GIVE_ME = re.compile(r"\bgive me\b", re.IGNORECASE)
_THIRD_PERSON = {"am": "is", "have": "has", "do": "does", "go": "goes", "pass": "passes"}
_MOST_TRIED = 4


def understand_own_line(text: str, situation: Situation) -> Meaning:
    """Phrases take a name wherever they take a player, so the line is also read with the name for the pronoun."""
    meaning, author = understand(text, situation, True, True), situation.author
    if isinstance(meaning, Understood) and _is_about(meaning.requests, author):
        return meaning
    for named in list(_with_name(text, author))[:_MOST_TRIED]:
        other = understand(named, situation, True, True)
        if not (isinstance(other, Understood) and _is_about(other.requests, author)):
            continue
        is_in_its_words = any(author in str(one.command.slots.get(slot)) for one in other.requests for slot in DICTATED)
        is_another_phrase = _is_a_phrase(named, situation) and not _GIVE_ME.search(text)
        is_better = not isinstance(meaning, Understood) or _adds_to(meaning, other) or is_another_phrase
        if is_better and not (is_in_its_words and author not in text):
            return Understood(tuple(replace(one, text=text) for one in other.requests))
    return meaning


def _with_name(text: str, name: str) -> Iterator[str]:
    for found in _SELF.finditer(text):
        word, adverb, verb = found[0].lower(), found[1] or "", found[2]
        if verb:
            agreeing = _THIRD_PERSON.get(verb.lower(), f"{verb}s")
            forms = [f"{name} {adverb}{agreeing}", f"{name} {adverb}{verb}"]
        else:
            forms = [f"{name}'s" if word in ("my", "mine") else f"{name} is" if word in ("i'm", "i’m") else name]
        yield from (text[: found.start()] + form + text[found.end() :] for form in forms)


def _is_about(requests: tuple[Request, ...], name: str) -> bool:
    slots = [one.command.slots for one in requests]
    return any(name in (one.get("player"), one.get("other"), *one.get("players", ())) for one in slots)


def _is_a_phrase(text: str, situation: Situation) -> bool:
    match = matcher_for(situation.book, situation.arming).request_at(text, 0, 0)
    return match is not None and match.end == len(plain_words(text))


def _adds_to(first: Understood, second: Understood) -> bool:
    old, new = first.requests[0].command, second.requests[0].command
    return old.intent == new.intent and new.slots.get("player") == old.slots.get("player", new.slots.get("player"))
