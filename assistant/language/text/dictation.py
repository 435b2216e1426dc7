"""Tidying dictated text: names, lists of names, and spelling aloud."""

import re
from collections.abc import Sequence
from itertools import islice
from string import capwords

from assistant.language.text import english
from assistant.language.text.line import Line
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.words import plain_words, printable

LONGEST_DICTATION = 300
_LONGEST_BARE_TEXT, _LONGEST_NAME = 25, 4
_IN_SMALL_TALK = english.REACTIONS | english.INTERJECTIONS | english.YES_OR_NO - english.NOES
_LETTER_WORDS = english.ALPHABET | {word[0] for word in english.ALPHABET} | {"space"}
BETWEEN_NAMES = re.compile(
    "[,;&]|" + "".join(rf"(?<!\b{title})" for title in sorted(english.TITLES)) + r"\.|\band\b|\bas well as\b", re.I
)
_AFTER_A_NAME = re.compile(r",?\s+because\s.*$|,\s+(?:and )?(?:not|rather than|instead of)\s.*$")
_ANNOUNCED = re.compile(r"^(?:[a-z]+ ){0,3}(?:follows|following|this|namely):\s+(?=\w)")
_INTRODUCTION = re.compile(r"^(?:(?:hi|hello|and|we are|we're|i am|i'm|my name is|this is|it's|it is)[\s,]+)+", re.I)


def tidy(text: str) -> str:
    """What was dictated, without the punctuation around it. Letters said one by one make a word."""
    text = " ".join(printable(text).split())
    text = text.lstrip(' ,.:;…!?—–-"“”*').rstrip(' ,.:;…!—–-"“”*').removesuffix(", please")
    return spelt(text) if all(len(word) == 1 or word == "space" for word in plain_words(text)) else text


def spelt(text: str) -> str:
    """The word that letters or alphabet words spell. Only "spell" asks for this: Echo Hotel is a fine name."""
    words = plain_words(re.sub("x-ray", "xray", text, flags=re.IGNORECASE))
    if len(words) > 1 and all(word in _LETTER_WORDS for word in words) and (len(words) > 2 or len("".join(words)) == 2):
        return "".join(" " if word == "space" else word[0] for word in words).title()
    return text


def as_a_name(text: str) -> str:
    """Without the words around a name: "called Jumpy, please"."""
    return _within(_AFTER_A_NAME.sub("", text.rstrip("?")) or text, english.BEFORE_A_NAME, english.AFTER_A_NAME)


def with_name_set_off(text: str) -> str:
    """ "Sheriff Dunn who has a twin" gets the comma that a recogniser may leave out."""
    line = Line(text)
    capitals = [line.quote(at, at + 1)[:1].isupper() for at in line.whole]
    for at in line.whole[1:]:
        goes_on_in_small = capitals[at - 1] and at > 1 and not any(capitals[at : at + 2])
        is_a_break = line.gap(at) and line.quote(at - 1, at).lower() not in english.TITLES
        if is_a_break or goes_on_in_small or line.word(at) in english.AFTER_A_PERSON:
            return f"{line.quote(0, at)}, {line.written(line.whole[at:])}"
    return text


def as_loose_words(text: str, is_a_sentence: bool) -> str:
    """Without the words of the request that were taken in with them: "before I forget, write down that…"."""
    text = _ANNOUNCED.sub("", text)
    return _within(text, english.BEFORE_LOOSE_WORDS, frozenset() if is_a_sentence else english.AFTER_LOOSE_WORDS)


def _within(text: str, before: english.Idioms, after: english.Idioms) -> str:
    """Words with a capital stay, since they may be a name's."""
    line = Line(text, called=True)
    said = (at for at in line.whole if at not in line.courtesies and line.word(at) not in english.HESITATIONS)
    leads = [one.stop for one in line.idioms(before, 0, len(line) - 1) if one.start == 0]
    leads += [at for at in islice(said, 1) if line.gap(at) == 1]
    leads *= not text[:1].isupper() or line.word(0) == "i"
    # "Hoarse. No wait, call it Voiceless".
    anew = line.idioms(before | english.BEFORE_OTHER_WORDS, 2, len(line) - 1) if before == english.BEFORE_A_NAME else ()
    leads += [one.stop for one in anew if line.gap(one.start) and one.start - 1 in line.corrections]
    if leads:
        return _within(tidy(line.written(line.whole[max(leads) :])), before, after)
    tails = [one.start for one in line.idioms(after, 1) if one.stop == len(line) and not line.is_capitalised(one.start)]
    return _within(tidy(line.before(min(tails))), before, after) if tails else text


def with_capitals(name: str) -> str:
    return " ".join(word if word in english.SMALL_IN_A_TITLE else capwords(word, "-") for word in name.split())


def split_names(text: str) -> list[str]:
    parts = BETWEEN_NAMES.split(_INTRODUCTION.sub("", tidy(text)))
    if text.islower() and "," not in text and len(parts) == 2 and len(parts[1].split()) == 1:
        parts = [*parts[0].split(), parts[1]]  # "ann ben and clara", from a recogniser that gives no commas.
    if parts[1:] and english.ASKING.issuperset(plain_words(parts[-1])):
        parts.pop()  # "Clara and David, who…": the rest of that sentence was not heard.
    names = [as_a_name(tidy(part)) for part in parts]
    return [name.title() if name.islower() else name for name in names if name]


def is_chatter(line: str, words: Sequence[str]) -> bool:
    """Talk about the answer ("what shall we call it?") is not the answer."""
    denies = words[1:] and words[0] in ("no", "nope", "oops")
    if denies and (line.split()[0][-1] in ",." or words[1] in english.AFTER_A_DENIAL):
        return True
    if words[1:] and words[0] in NUMBER_WORDS and not english.SUFFICING.isdisjoint(words[1:3]):
        return True
    asked = words[1:] if words and words[0] in english.JOINERS | english.FILLERS else words
    if asked[1:] and asked[0] in ("can", "could", "would", "may") and asked[1] in ("i", "we", "you"):
        return True
    return not words or len(line.split()) > _LONGEST_BARE_TEXT or words[0] in english.OPENS_CHATTER or "?" in line


def is_small_talk(text: str) -> bool:
    """ "Oh, good question". One word, or words with capitals, may be a name: "Buddy", "Old Friend"."""
    line = Line(text)
    covered = {at for one in line.idioms(english.SMALL_TALK) for at in one}
    rest = {line.word(at) for at in line.whole if at not in covered}
    return len(line) > 1 and rest <= _IN_SMALL_TALK and not line.has_a_capital(line.whole[1:])


def could_be_a_name(text: str) -> bool:
    words = plain_words(text)
    return len(text.split()) <= _LONGEST_NAME and not (len(words) > 1 and english.NO_PART_OF_A_NAME.intersection(words))
