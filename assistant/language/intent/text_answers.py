"""Answers in free words: names, places, secrets and the like."""

import re
from functools import lru_cache

from assistant.language.grammar.book import PhraseBook, TextAnswer
from assistant.language.grammar.graph import Node, graph_of
from assistant.language.grammar.notation import Slot, leaves
from assistant.language.grammar.slots import DICTATED
from assistant.language.intent.examples import examples_of
from assistant.language.intent.meaning import Request, Situation, Understood
from assistant.language.intent.requests import command_of
from assistant.language.text import english
from assistant.language.text.dictation import BETWEEN_NAMES, could_be_a_name, is_chatter, split_names, tidy
from assistant.language.text.line import Line
from assistant.language.text.numbers import NUMBER_WORDS

_LONGEST_LATE_ANSWER = 6
_NO_NAMES = (
    english.YES_OR_NO
    | (english.GLUE - {"will", "guy", "dear", "little", "old"})
    | {"add", "put", "next", "meet", "try"}
)


def text_wanted(situation: Situation) -> tuple[str, str] | None:
    """The intent and the slot of the free words that the standing question takes."""
    for intent in situation.arming.answers:
        for leaf in (leaf for tree in situation.book.trees[intent]["answer"] for leaf in leaves(tree)):
            if isinstance(leaf, Slot) and leaf.source in DICTATED:
                return intent, leaf.name
    return None


def understand_text(text: str, situation: Situation, is_called: bool, heard: str) -> Understood | None:
    """`heard` is the whole line, with any wake word."""
    wanted, book = text_wanted(situation), situation.book
    if wanted is None:
        return None
    intent, slot = wanted
    around = book.text_answers.get(situation.question, TextAnswer())
    core, is_introduced = _without(book, around, text)
    words = Line(core).texts
    if not words or (not is_introduced and is_chatter(core, words)) or text.rstrip().endswith("?"):
        return None
    if not (is_called or is_introduced or situation.arming.bare or _is_a_bare_name(Line(core))):
        return None
    values: list[list[str]] | list[str]
    if slot == "names":
        parts = BETWEEN_NAMES.split(core)
        names = [_name_in(book, _without(book, around, part)[0]) for part in parts]
        values = (
            [split_names((", " if "," in core else " and ").join(names))] if all(map(could_be_a_name, names)) else []
        )
    elif around.is_a_name:
        names = [name for part in core.split(",") if (name := _name_in(book, _without(book, around, part)[0]))]
        values = names if len(names) == 1 and could_be_a_name(names[0]) else []
    else:
        parts = re.split(_separator(book, around.between), core, flags=re.IGNORECASE) if around.between else [core]
        values = [tidy(_without(book, around, part)[0]) for part in parts]
    requests = tuple(Request(command_of(intent, {slot: one}, situation), heard.strip()) for one in values if one)
    return Understood(requests) if requests else None


def _name_in(book: PhraseBook, text: str) -> str:
    """Without the everyday words at either end: "start with Tom", "Douglas will be doing that"."""
    line, known = Line(text, called=True), examples_of(book).known
    if len(text.split()) == 1 and " ".join(line.texts) not in _NO_NAMES - {"me"}:
        return tidy(text)
    has_capitals = any(line.quote(at, at + 1).istitle() for at in range(len(line)))

    def is_a_name(at: int) -> bool:
        is_plain = at in line.glue or line.terms[at] in known or line.word(at) in NUMBER_WORDS or line.is_hedge(at)
        is_capital = line.is_capitalised(at) if at else text[line.words[0].start].isupper()
        # A first word has its capital anyway, so a name must follow: "Will Turner", "Mark and Rose".
        stands_out = (
            at > 0
            or len(line) == 1
            or (len(line) == 2 and line.quote(1, 2).istitle() and line.word(0) not in _NO_NAMES)
        )
        return (is_capital and stands_out) or not (is_plain or (has_capitals and not is_capital))

    kept = [at for at in range(len(line)) if is_a_name(at) and line.word(at) not in _NO_NAMES]
    if not kept:
        return ""
    return re.sub(r"['’]s$", "", line.quote(kept[0] - (line.word(kept[0] - 1) == "the"), kept[-1] + 1))


def _is_a_bare_name(line: Line) -> bool:
    """After other talk, only words that are no sentence can be the answer: "The Sunken Library"."""
    sentence_words = english.SUBJECTS | english.BEING | english.IMPERSONAL | english.HEDGES | {"me", "us"}
    says_something = any(at not in line.glue for at in range(len(line)))
    return says_something and len(line) <= _LONGEST_LATE_ANSWER and sentence_words.isdisjoint(line.texts)


def _without(book: PhraseBook, around: TextAnswer, text: str) -> tuple[str, bool]:
    """The answer itself, and whether words that announce one came before or after it."""
    line = Line(text)
    start, end = 0, len(line)
    while start < end - 1 and _is_filler(line, start):
        start += 1
    while end > start + 1 and line.word(end - 1) in ("please", "thanks", "obviously") and line.gap(end - 1):
        end -= 1
    lead = next((at for at in range(end) if line.word(at) not in english.INTERJECTIONS), 0)
    openings = [
        stop for at in range(lead + 1) for stop in _reach(_graph(book, around.before), line, at) if at < stop < end
    ]
    start = max(openings, default=start)
    closings = [at for at in range(start + 1, end) if end in _reach(_graph(book, around.after), line, at)]
    owner = [at + 1 for at in range(start, end - 1) if line.words[at].contracted]
    closings += [at for at in owner if end in _reach(_graph(book, around.after).words.get("is"), line, at)]
    core = line.quote(start, min(closings)) if closings else line.before(end)[line.words[start].start :] if end else ""
    return re.sub(r"['’]s$", "", core) if closings else core, bool(openings or closings)


def _is_filler(line: Line, at: int) -> bool:
    """ "Um" always is. "Well" is in "Well, Cairo", and not in "Well connected"."""
    word = line.word(at)
    return word in ("um", "uh", "er", "erm", "hmm") or (word in english.INTERJECTIONS and line.gap(at + 1) > 0)


def _reach(node: Node | None, line: Line, at: int) -> list[int]:
    """Where the wordings that begin at a word end."""
    if node is None:
        return []
    ends = [at] if node.finishes else []
    if at < len(line):
        child = node.words.get(line.word(at))
        ends += _reach(child, line, at + 1)
        if child and line.words[at].contracted:
            ends += _reach(child.words.get("is"), line, at + 1)
    return ends


@lru_cache(maxsize=100)
def _graph(book: PhraseBook, template: str) -> Node:
    return graph_of([("", book.notation.parse(template))] if template else [])


def _separator(book: PhraseBook, template: str) -> str:
    words = "|".join(map(re.escape, sorted(book.sayings(template), key=len, reverse=True)))
    return rf"[,;]?\s+(?:{words})\s+|[;,]"
