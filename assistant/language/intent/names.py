"""Taking names out of chat: "it's just me, Ann, and Ben, he's playing Dex"."""

from functools import lru_cache
from itertools import product

from assistant.language.grammar.book import PhraseBook, Remark, TextAnswer
from assistant.language.grammar.graph import Node, graph_of
from assistant.language.intent.examples import examples_of
from assistant.language.intent.meaning import Situation
from assistant.language.intent.mentions import TEXT
from assistant.language.intent.requests import command_of
from assistant.language.text import english
from assistant.language.text.dictation import BETWEEN_NAMES, could_be_a_name, split_names, tidy, with_capitals
from assistant.language.text.line import Line
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.words import without_possessive
from state_machine.messages import Draft

_ALSO_NAMES = {"will", "dear", "little", "old"}
_NO_NAMES = english.NO_NAMES | english.YES_OR_NO | (english.GLUE - _ALSO_NAMES)


def players_in(situation: Situation, intent: str, around: TextAnswer, text: str) -> list[Draft]:
    """The command that seats them, and then those for what is said of them. None, if any part may be no name."""
    book, names, more = situation.book, list[str](), list[Draft]()
    for part in filter(str.strip, BETWEEN_NAMES.split(text)):
        line = Line(part)
        if names[-1:] == ["me"] and line.texts[:2] == ["i", "am"]:
            names.pop()  # "It's me, I'm Ann".
        if names and line.word(0) in english.NOES and line.corrections.issuperset(line.whole):
            names.pop()  # "Ben, no, Benny".
            continue
        if line.word(0) == "not" or (len(line) > 1 and line.courtesies.issuperset(line.whole)):
            names = [name for name in names if name != line.quote(1, len(line))]  # "Not Ben, Benny".
            continue
        start, end, remark = _first_remark(book, around.remarks, line, follows=bool(names))
        head = without_lead(book, around, line.before(start))[0]
        name = name_in(book, _up_to_the_verb(Line(head)))
        if remark and remark.takes_the_name and not name:
            # "Our Keeper, David" names him. "I'm the Keeper" names nobody, and "Ben, he's the Keeper" names Ben.
            name = name_in(book, line.quote(end, len(line)))
            is_known = len(names) == 1
            remark = remark if name or is_known or english.FIRST_PERSON.isdisjoint(line.texts) else None
        if not could_be_a_name(name):
            return []
        names += [name] * bool(name)
        if remark and names:
            more.append(_said_of(situation, remark, split_names(names[-1])[-1], line.quote(end, len(line))))
            names = names[:-1] if remark.takes_the_name else names
    seated = list(dict.fromkeys(split_names((", " if "," in text else " and ").join(names))))
    return [command_of(intent, {"names": seated}, situation)] * bool(seated) + more


def _first_remark(book: PhraseBook, remarks: list[Remark], line: Line, follows: bool) -> tuple[int, int, Remark | None]:
    """With where its words begin and end. `follows` says that a name came before the line."""
    found = []
    for at, one in product(line.whole, remarks):
        for end in _reach(_graph(book, one.words), line, at):
            if one.takes_the_name or ((at or follows) and _begins_a_name(book, line, end)):
                found.append((at, end, one))
    return min(found, key=lambda one: (one[0], -one[1]), default=(len(line), len(line), None))


def _begins_a_name(book: PhraseBook, line: Line, at: int) -> bool:
    """ "Playing Dex" and "playing the Doctor" do, and "playing tonight" doesn't."""
    at += line.word(at) == "the"
    is_plain = at >= len(line) or at in line.glue or line.terms[at] in examples_of(book).known
    return line.is_capitalised(at) or not is_plain


def _said_of(situation: Situation, remark: Remark, name: str, rest: str) -> Draft:
    character = tidy(_up_to_the_verb(Line(rest)))
    slots = {"player": name, TEXT: with_capitals(character) if character.islower() else character}
    return command_of(remark.intent, remark.slots | ({TEXT: name} if remark.takes_the_name else slots), situation)


def before_the_chat(text: str) -> str:
    """The title in "Ambrose Quill, he's an astronomer", or in "we're off to find the Ivory Steps"."""
    line = Line(text)
    if line.has_subject_at(0) and (first := next(filter(line.is_capitalised, range(1, len(line))), 0)):
        return before_the_chat(text[line.words[first - (line.word(first - 1) == "the")].start :])
    breaks = filter(line.gap, line.whole[1:])
    tells = (at for at in breaks if line.has_subject_at(at) or line.word(at) in ("who", "which"))
    return line.before(next((at for at in tells if not line.is_capitalised(at + 1)), len(line)))


def _up_to_the_verb(line: Line) -> str:
    """Nothing from "he's blind by the way" on is a name, nor from the verb of "Ben's running late"."""
    for at, word in enumerate(line.texts):
        tells = word in english.SUBJECTS | {"who"} or (at > 0 and word in english.BEING - {"will"})
        is_named_later = line.has_a_capital(line.whole[at + 1 :])
        verb = next((one for one in line.whole[at : at + 3] if line.is_capitalised(one + 1)), len(line))
        announces = line.word(verb) in ("is", "are", "got", "have") and (
            at > 1 or line.word(0) in _NO_NAMES or word == "are"
        )
        if tells and announces and not line.has_a_capital(range(1, at)):
            return line.quote(verb + 1, len(line))  # "Tonight's victims are Ann", "on my left we have Ben".
        if tells and not (at == 0 and word in ("i", "we") and is_named_later):
            return line.before(at)
        if line.words[at].contracted and at + 1 < len(line) and not is_named_later:
            return line.before(at + 1).strip()
    return line.text


def name_in(book: PhraseBook, text: str) -> str:
    """Without the everyday words at either end: "start with Tom", "Douglas will be doing that"."""
    line, known = Line(text := text.strip(), called=True), examples_of(book).known
    if len(text.split()) == 1 and " ".join(line.texts) not in _NO_NAMES - {"me"}:
        return without_possessive(tidy(text))
    has_capitals = any(line.quote(at, at + 1).istitle() for at in line.whole)

    def is_a_name(at: int) -> bool:
        is_plain = at in line.glue or line.terms[at] in known or line.word(at) in NUMBER_WORDS or line.is_hedge(at)
        is_capital = line.is_capitalised(at) if at else text[line.words[0].start].isupper()
        # A first word has its capital anyway, so a name must follow: "Will Turner", "Mark and Rose".
        is_a_pair = len(line) == 2 and line.quote(1, 2).istitle() and line.word(0) not in _NO_NAMES
        is_marked = is_capital and (at > 0 or len(line) == 1 or is_a_pair)
        return is_marked or not (is_plain or (has_capitals and not is_capital))

    kept = [at for at in line.whole if is_a_name(at) and line.word(at) not in _NO_NAMES]
    return without_possessive(line.quote(kept[0] - (line.word(kept[0] - 1) == "the"), kept[-1] + 1)) if kept else ""


def without_lead(book: PhraseBook, around: TextAnswer, text: str) -> tuple[str, bool]:
    """The answer itself, and whether words that announce one came before or after it."""
    line = Line(text)
    start, end = 0, len(line)
    # "Um" is never part of it. "Well" isn't in "Well, Cairo", and is in "Well connected".
    while start < end - 1 and (
        line.word(start) in english.HESITATIONS or (line.word(start) in english.INTERJECTIONS and line.gap(start + 1))
    ):
        start += 1
    while end > start + 1 and line.word(end - 1) in ("please", "thanks", "obviously") and line.gap(end - 1):
        end -= 1
    lead = next((at for at in range(end) if line.word(at) not in english.INTERJECTIONS), 0)
    before, after = _graph(book, around.before), _graph(book, around.after)
    openings = [stop for at in range(lead + 1) for stop in _reach(before, line, at) if at < stop < end]
    start = max(openings, default=start)
    closings = [at for at in range(start + 1, end) if end in _reach(after, line, at)]
    contracted = (at + 1 for at in range(start, end - 1) if line.words[at].contracted)
    closings += [at for at in contracted if end in _reach(after.words.get("is"), line, at)]
    if closings:
        return without_possessive(line.quote(start, min(closings))), True
    return line.written(range(start, end)) if end else "", bool(openings)


def _reach(node: Node | None, line: Line, at: int) -> list[int]:
    """Where the wordings that begin at a word end. An "is" may have been said as the last word's "'s"."""
    if node is None:
        return []
    ends = [at] * bool(node.finishes) + (_reach(node.words.get(line.word(at)), line, at + 1) if at < len(line) else [])
    return ends + (_reach(node.words.get("is"), line, at) if at and line.words[at - 1].contracted else [])


@lru_cache(maxsize=100)
def _graph(book: PhraseBook, template: str) -> Node:
    return graph_of([("", book.notation.parse(template))] if template else [])
