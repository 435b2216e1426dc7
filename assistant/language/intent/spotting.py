"""Finding an answer, or an action that is legal now, inside running talk."""

from collections.abc import Iterator, Sequence

from assistant.language.grammar.matcher import Match, matcher_for
from assistant.language.intent import story
from assistant.language.intent.meaning import Situation
from assistant.language.intent.mentions import TEXT, Mention
from assistant.language.intent.reader import Reader
from assistant.language.intent.reading import Parse, read
from assistant.language.intent.texts import text_mentions
from assistant.language.text import english
from assistant.language.text.line import Line

_LONGEST_ACTION, _MOST_EDGES, _SHORTEST_SENTENCE = 30, 5, 4


def names_it(line: Line, words: Sequence[int] | frozenset[int]) -> bool:
    """Whether an answer has more to it than a yes or a no, which are common talk."""
    return any(at not in line.glue and line.word(at) not in english.YES_OR_NO | english.MODALS for at in words)


def next_action(reader: Reader, start: int, is_whole: bool) -> Parse | None:
    """The first action from a word on. Of those that overlap, the one that accounts for most."""
    found = [*_exact_actions(reader, start), *_loose_actions(reader, start, is_whole)]
    if not found:
        return None
    first = min(found, key=lambda one: min(one.telling))
    rivals = [one for one in found if one.start < first.end and max(one.telling) >= first.start]
    # "I'll play a two and then take a sudden insight" is two actions, and no insight about a two.
    if first.commands[0] and reader.line.word(first.end) in english.JOINERS:
        rivals = [one for one in rivals if one.intent == first.intent or one.end <= first.end]
    return max(rivals, key=lambda one: _preference(reader, one))


def _preference(reader: Reader, reading: Parse) -> tuple[float, ...]:
    arming, told = reader.situation.arming, len(set(range(reading.start, reading.end)) - reader.line.glue)
    order = (*arming.answers, *arming.legal)
    rank = order.index(reading.intent) if reading.intent in order else len(order)
    return told, reading.exact is not None, round(reading.found, 1), -rank, reading.end - reading.start


def _exact_actions(reader: Reader, start: int) -> Iterator[Parse]:
    line, situation = reader.line, reader.situation
    matcher = matcher_for(situation.book, situation.arming)
    match: Match | None = matcher.find(line.text, start, whole=False)
    while match:
        forms, readings = forms_in_talk(situation, match.intent, True), []
        if match.end == len(line) and match.start == start:
            readings = [read(reader, match.intent, forms, range(match.start, match.end), exact=match)]
        else:
            allowed = reader.allowed(match.intent, forms) | line.corrections | set(range(match.start, match.end))
            run = next(run for run in _runs(allowed, start, len(line), cap=False) if match.start in run)
            starts = [match.start, *(at for at in _starts(line, run) if at < match.start)]
            ends = [match.end, *(at for at in _ends(line, run) if at > match.end)]
            spans = [range(first, end) for first in starts[:_MOST_EDGES] for end in ends[:_MOST_EDGES]]
            readings = [read(reader, match.intent, forms, span, exact=match) for span in spans]
        best = max((one for one in readings if not one.unfollowed), key=lambda one: (one.found, one.start - one.end))
        if not story.is_exact_phrase_story(reader, best):
            yield best
            return
        match = matcher.find(line.text, match.end, whole=False) if match.end < len(line) else None


def forms_in_talk(situation: Situation, intent: str, is_whole: bool) -> list[str]:
    arming = situation.arming
    return [
        *(["say"] if intent in arming.legal else []),
        *(["answer"] if is_whole and intent in arming.answers else []),
    ]


def _loose_actions(reader: Reader, start: int, is_whole: bool) -> Iterator[Parse]:
    line, situation = reader.line, reader.situation
    for intent in dict.fromkeys((*situation.arming.answers, *situation.arming.legal)):
        own = reader.examples.intents[intent]
        forms = [form for form in forms_in_talk(situation, intent, is_whole) if own.cues[form]]
        if not forms or not reader.has_cue(intent, forms):
            continue
        allowed = reader.allowed(intent, forms) | line.corrections
        takes_text = any("{text}" in own.vocabulary[form] for form in forms)
        for text in (None, *(text_mentions(reader, intent, forms, range(start, len(line))) if takes_text else ())):
            for run in _runs(allowed.union(text.words) if text else allowed, start, len(line)):
                starts, ends = _starts(line, run)[:_MOST_EDGES], _ends(line, run)[-_MOST_EDGES:]
                for span in (range(first, end) for first in starts for end in ends if first < end):
                    if text is None or (text.start > span.start and text.end <= span.stop):
                        reading = read(reader, intent, forms, span, text=text)
                        if _is_an_action(reader, reading) and (text is None or _follows_its_cue(reader, reading, text)):
                            yield reading


def _is_an_action(reader: Reader, reading: Parse) -> bool:
    if reading.missed or reading.unfollowed or not reading.telling:
        return False
    situation, slots, line = reader.situation, reading.commands[0], reader.line
    crosses_sentences = any(line.gap(at) == 2 for at in range(min(reading.telling) + 1, max(reading.telling) + 1))
    if crosses_sentences and line.corrections.isdisjoint(range(reading.start, reading.end)) and len(slots) < 2:
        return False
    if not line.opens_clause(reading.end) and reading.telling.isdisjoint(line.clauses(reading.start, reading.end)[-1]):
        return False  # It would take the first words of "…and goes through with it" from the next action.
    if not (situation.just_asked or slots or _is_more_than_yes_or_no(reader, reading)):
        return False
    return not story.is_loose_reading_story(reader, reading) and slots.get(TEXT) != ""


def _is_more_than_yes_or_no(reader: Reader, reading: Parse) -> bool:
    """Until somebody says something else, two words will do. After that it takes a whole sentence, or a term."""
    line, words = reader.line, range(reading.start, reading.end)
    said = [line.word(at) for at in words if line.word(at) not in english.INTERJECTIONS]
    is_a_sentence = len(said) >= _SHORTEST_SENTENCE and "i" in said and len(reading.telling) > 1
    return names_it(line, words) or is_a_sentence or (reader.situation.arming.bare and len(set(said)) > 2)


def _follows_its_cue(reader: Reader, reading: Parse, text: Mention) -> bool:
    """Overheard words count as dictated only after the words that announce them."""
    return all(at < text.end or at in reader.values for at in reading.telling)


def _runs(allowed: set[int], start: int, stop: int, cap: bool = True) -> Iterator[range]:
    first = start
    for at in range(start, stop + 1):
        if at not in allowed:
            if first < at and (at - first <= _LONGEST_ACTION or not cap):
                yield range(first, at)
            first = at + 1


def _starts(line: Line, run: range) -> list[int]:
    return [at for at in run if line.opens_clause(at)]


def _ends(line: Line, run: range) -> list[int]:
    places = range(run.start + 1, run.stop + 1)
    return [at for at in places if line.opens_clause(at) or line.word(at) in english.PREPOSITIONS]
