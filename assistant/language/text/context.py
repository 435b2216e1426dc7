"""Telling a command from a question, a denial or a quotation, by the words around it."""

from collections.abc import Sequence

from assistant.language.text.words import Word, set_of

NEGATIONS = set_of("not never no nor neither hardly")
HELPERS = set_of("should shall can could may might must would will do does did have has had is was am are were")
SUPPOSING = set_of(
    "if unless whether suppose supposing assuming imagine pretend when whenever before until after once "
    "maybe perhaps wish hope think thought guess doubt lest case"
)
QUOTING = set_of("say says said saying heard phrase words line called means shout shouts")
REPORTING = set_of("bet know knew sure that promise swear told tell wonder means mean why how what where like time")
SUBJECTS = set_of("i we you he she they it")
# Changing, dropping or adding one of these turns a phrase into something else.
MEANING_CHANGERS = NEGATIONS | set_of("should shall could might would if unless minus negative")
SMALL_WORDS = set_of(
    "a an the my our his her their its to of on upon in with for and so is me us that this but now then"
)
# Words that are never the rest of a name, as "shift" is in "my gear shift".
COMMON = (
    NEGATIONS
    | HELPERS
    | set_of("again instead first next die dice roll descriptor yes yeah you while down off against")
)
# No new clause begins with one of these: "the difficulty for us" has no four in it.
_OBJECTS = set_of("us them him")
_OTHER_TIMES = set_of("last next every each any")
_ARTICLES = set_of("the a an our my your his their unreliable as omniscient its")


def _leading(words: Sequence[Word], start: int, most: int, across: int = 1) -> list[str]:
    """The words just before `start`, nearest first, as far as a break."""
    before: list[str] = []
    while start > 0 and len(before) < most and words[start].gap <= across:
        start -= 1
        before.append(words[start].text)
    return before


def is_story_before(words: Sequence[Word], start: int, blockers: frozenset[str]) -> bool:
    last, second, third = (*_leading(words, start, 3, across=0), "", "", "")[:3]
    if last in blockers or last in SUPPOSING or (last == "time" and second in _OTHER_TIMES):
        return True
    if last == "not":  # "Why don't we watch a tape", but not "I could not. I put forward…"
        return third not in SUBJECTS
    if last in HELPERS:  # "Should we…", but not "I did what I could I put forward…"
        return second not in SUBJECTS
    if last == "and" and third in HELPERS | SUPPOSING and words[start].text not in SUBJECTS:
        return True  # "Do Alice and Ben share…" holds no command that begins with Ben.
    if last in ("that", "the", "a") and second in SUPPOSING | QUOTING:
        return True
    return _is_quoted(words, start)


def _is_quoted(words: Sequence[Word], start: int) -> bool:
    last, second = (*_leading(words, start, 2), "", "")[:2]
    if (second, last) == ("you", "mean"):
        return True
    return last in QUOTING and not (last == "say" and second in ("i", "dare"))  # "I say!" is an exclamation.


def is_story_after(words: Sequence[Word], end: int, blockers: frozenset[str]) -> bool:
    if end >= len(words) or words[end].gap:
        return False
    owns_it = words[end - 1].contracted and words[end - 1].text != "is"  # "…the key of the child's music box"
    return owns_it or words[end].text in blockers or words[end].text in _OBJECTS


def stands_alone(words: Sequence[Word], start: int, end: int, fillers: frozenset[str]) -> bool:
    """It is a sentence by itself. With several words, a clause that ends a sentence will do."""
    least_gap = 1 if end - start > 1 else 2
    while start and words[start].gap < least_gap and words[start - 1].text in fillers:
        start -= 1
    while end < len(words) and words[end].gap < 2 and words[end].text in fillers:
        end += 1
    begins = not start or words[start].gap >= least_gap
    return begins and (end == len(words) or words[end].gap == 2) and not _is_quoted(words, start)


def is_a_narrator_in_the_story(words: Sequence[Word], start: int, end: int) -> bool:
    """The wake word is only being talked about: "the narrator stops", "you say Narrator, undo"."""
    if _leading(words, start, 1, across=0)[:1] and words[start - 1].text in _ARTICLES:
        return True
    if end < len(words) and not words[end].gap and words[end - 1].contracted:
        return True
    return _is_quoted(words, start)
