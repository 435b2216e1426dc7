"""The one step from an utterance to its meaning: commands, a question back, or story."""

from dataclasses import replace

from assistant.language.intent import answers
from assistant.language.intent.called import same_question, understand_request
from assistant.language.intent.choosing import chosen
from assistant.language.intent.doubts import SecondLook
from assistant.language.intent.long_lines import within_reach
from assistant.language.intent.meaning import (
    Aside,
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
from assistant.language.intent.overheard import understand_talk
from assistant.language.intent.ranking import LONGEST_REQUEST
from assistant.language.intent.requests import after, changes_game, drafts_of
from assistant.language.intent.respelling import vocabulary_of
from assistant.language.intent.scan import Overworked, Scan, Trace
from assistant.language.intent.signature import introduced
from assistant.language.text import english, story
from assistant.language.text.line import Line
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import plain_words
from state_machine.messages import Draft, Stakes

_MOST_RIVALS, _LONGEST_FOLLOW_UP = 4, 14


def understand(heard: Utterance, situation: Situation, lacking: Lacking | None = None) -> Meaning:
    """`lacking` is a request that has been asked for one of its values."""
    return chosen(heard, situation, lambda text: _meaning_of(replace(heard, text=text), situation, lacking))


def _meaning_of(heard: Utterance, situation: Situation, lacking: Lacking | None) -> Meaning:
    trace, line = Trace(), within_reach(heard.text, situation)
    calls = _calls(line, situation)
    is_called = heard.called or bool(calls)
    if not situation.arming.speaker and (speaker := introduced(line.as_request(calls), situation.arming)):
        situation = replace(situation, arming=replace(situation.arming, speaker=speaker))
    line = Line(line.text, vocabulary_of(situation.book, situation.arming.lists).respelt(line, is_called))
    try:
        meaning = _understand(line, calls, heard, situation, trace)
        if lacking and not (calls and meaning and meaning.why.rule == "exact"):
            answer = answers.understand_value(Scan(line.as_request(calls), situation, trace), lacking)
            is_no_nearer = isinstance(answer, Lacking) and answer.slot == lacking.slot
            meaning = meaning if is_no_nearer and isinstance(meaning, Understood) else answer or meaning
    except Overworked:
        meaning = (Unfollowed if is_called else Story)(Why("too_long"))
    meaning = _x_card(line, meaning, situation) or meaning or Story(Why(trace.story_rule or "no_phrase"))
    if situation.arming.only and not isinstance(meaning, Understood):
        meaning = Story(Why("not_listening"))
    if isinstance(meaning, Understood):
        read = line.as_request(calls) if is_called else line
        meaning = _if_grave(meaning, situation) or _if_in_doubt(meaning, read, situation) or meaning
    return replace(meaning, why=_explained(meaning, line, calls, trace))


def _calls(line: Line, situation: Situation) -> list[int]:
    """The words that call it by name."""
    names = line.idioms(frozenset([plain_words(situation.arming.wake_word)]))
    return [at for name in names if not story.is_only_mentioned(line, name) for at in name]


def _understand(line: Line, calls: list[int], heard: Utterance, situation: Situation, trace: Trace) -> Meaning | None:
    if calls:
        return _understand_call(line, calls, heard.whole, situation, trace)
    if situation.arming.only or not len(line):
        return None
    talk = Scan(line, situation, trace)
    meaning = understand_talk(talk, heard.whole)
    if heard.whole and answers.text_wanted(situation):
        return answers.command_or_text(talk, meaning, heard.called)
    if follow_up := None if isinstance(meaning, Understood) and meaning.requests[0].command.slots else _follow_up(talk):
        return follow_up
    if situation.arming.dictation and not isinstance(meaning, Understood) and (command := answers.bare_command(talk)):
        return command
    if heard.called and not (isinstance(meaning, Understood) and answers.covers(talk, meaning, is_called=True)):
        request = understand_request(Scan(line.as_request(), situation, trace), line.whole, 0)
        return meaning if isinstance(meaning, Understood) and isinstance(request, Unfollowed | Aside) else request
    return meaning


def _understand_call(talk: Line, calls: list[int], whole: bool, situation: Situation, trace: Trace) -> Meaning | None:
    call = range(calls[0], calls[0] + len(plain_words(situation.arming.wake_word)))
    scan = Scan(line := talk.as_request(calls), situation, trace)
    said = [at for at in line.whole if line.word(at) not in english.INTERJECTIONS and at not in line.courtesies]
    hails = {at for one in line.idioms(english.HAILS) for at in one}
    if hails and hails.issuperset(said):
        return Aside(Why("name_alone"), True)
    if not said:
        meaning = understand_request(scan, line.whole, 0) if len(line) > len(call) else None
        is_alone = call.stop == len(line) <= len(call) + 1
        aside = Aside(Why("name_alone" if is_alone else "aside"), is_alone)
        return meaning if isinstance(meaning, Understood) else aside
    if said[-1] < call.start:
        start = max(0, call.start - LONGEST_REQUEST)
        return _request_or_text(Scan(line.part(0, call.start), situation, trace), range(start, call.start), start)
    if said[0] > call.start:
        return _request_or_text(scan, range(call.stop, len(line)), call.start)
    # What comes before its name is an action of its own, story, or the request's first half.
    earlier = None if situation.arming.only else understand_talk(scan.on(talk.part(0, call.start)), whole)
    first = earlier.requests if isinstance(earlier, Understood) else ()
    meaning = _request_or_text(scan.after(after(situation, first)), range(call.stop, len(line)), call.start)
    if not first and not isinstance(meaning, Understood):
        start = line.sentence_around(call.start - 1).start
        both = _request_or_text(scan, range(start, len(line)), start)
        meaning = both if isinstance(both, Understood) or isinstance(meaning, Unfollowed) else meaning
    if isinstance(meaning, Understood | Unsure | Lacking):
        # "That's two empty glasses, Narrator, so let's have a group hazard" asks once.
        first = tuple(one for one in first if one.command not in drafts_of(meaning.requests))
        meaning = replace(meaning, index=meaning.index + len(first)) if isinstance(meaning, Lacking) else meaning
        return replace(meaning, requests=(*first, *meaning.requests))
    is_a_remark = first and isinstance(meaning, Unfollowed) and not scan.is_an_order(range(call.stop, len(line)))
    is_a_remark = is_a_remark and line.has_subject_at(call.stop) and scan.values.isdisjoint(line.whole[call.stop :])
    return earlier if is_a_remark or isinstance(meaning, Aside) or not line.gap(call.start) else meaning


def _follow_up(talk: Scan) -> Understood | None:
    """Straight after its reply, "and what's my Gear?" needs no name, since it only asks."""
    line, situation = talk.line, talk.situation
    opening = max(line.idioms(english.FOLLOW_UPS, 0, 2), key=len, default=range(0))
    if not (situation.just_replied and 0 in opening and len(opening) < len(line) <= _LONGEST_FOLLOW_UP):
        return None
    scan, rest = talk.on(line.as_request()), range(opening.stop, len(line))
    meaning = same_question(scan, line.whole) or (understand_request(scan, rest, 0) if scan.is_an_order(rest) else None)
    if not isinstance(meaning, Understood):
        return None
    is_sure = not any(one.is_guess or "text" in one.command.slots for one in meaning.requests)
    only_asks = all(situation.foresee(one.command).stakes is Stakes.READS for one in meaning.requests)
    return meaning if is_sure and only_asks else None


def _request_or_text(scan: Scan, words: range, text_from: int) -> Meaning:
    """After its name, words are a request first, and only then the answer to a question that takes any words."""
    meaning = same_question(scan, words) or understand_request(scan, words, text_from)
    is_a_request = isinstance(meaning, Understood) and not any(one.is_guess for one in meaning.requests)
    opening = scan.request_at(words.start, words.stop)
    opens_with_one = opening and opening.form == "wake" and opening.end < words.stop and scan.line.gap(opening.end)
    if is_a_request or opens_with_one or not answers.text_wanted(scan.situation):
        return meaning
    return answers.understand_text(scan, words, is_called=True, is_a_request=meaning) or meaning


def _x_card(line: Line, meaning: Meaning | None, situation: Situation) -> Understood | None:
    """Any mention that may be a call for it comes first, though a dictation may hold its name."""
    requests = meaning.requests if isinstance(meaning, Understood) else ()
    dictates = any(one.is_exact and "text" in one.command.slots for one in requests)
    if dictates or situation.arming.only or any(one.command.intent == "explain" for one in requests):
        return None
    for intent, phrase in situation.book.phrases.items():
        for words in line.idioms(situation.book.idioms(phrase.anywhere)) if phrase.anywhere else ():
            if not story.is_no_call_for_help(line, words):
                card, text = Draft(intent, {"card": True}, situation.author), line.quote(words.start, words.stop)
                roles = {line.words[at].start: intent for at in words}
                return Understood((Request(card, text, roles=roles),), Why("x_card"))
    return None


def _if_grave(meaning: Understood, situation: Situation) -> Unsure | None:
    """What removes, reveals, records or erases needs its own phrase, or a yes."""
    is_alone = len({one.command.intent for one in meaning.requests}) == 1 or meaning.why.rule == "correction"
    for index, request in enumerate(meaning.requests):
        if not (request.is_verbatim and is_alone):
            outlook = after(situation, meaning.requests[:index]).foresee(request.command)
            if outlook.stakes is Stakes.GRAVE and not outlook.refused:
                return Unsure(meaning.requests, Why("grave"))
    return None


def _if_in_doubt(meaning: Understood, line: Line, situation: Situation) -> Unsure | None:
    if meaning.why.rule in ("x_card", "correction") or not changes_game(meaning.requests, situation):
        return None
    refusal = None if meaning.requests[0].is_ending else situation.foresee(meaning.requests[0].command).refused
    if refusal and not refusal.asks_for:
        return None
    rule = SecondLook(Scan(line, situation, Trace()), meaning.requests).doubt()
    return Unsure(meaning.requests, Why(rule)) if rule else None


def _explained(meaning: Meaning, line: Line, calls: list[int], trace: Trace) -> Why:
    requests = meaning.requests if isinstance(meaning, Understood | Unsure | Lacking) else ()
    roles = {start: role for one in requests for start, role in one.roles.items()} if requests else trace.roles
    roles = roles | {line.words[at].start: "name" for at in calls if "." not in roles.get(line.words[at].start, "")}
    said = {word.start: line.text[word.start : word.end] + f" (as {word.text})" * word.by_sound for word in line.words}
    words = tuple((text, roles.get(start, "talk")) for start, text in said.items())
    rivals = (one for one in trace.rivals.values() if one.intent not in [each.command.intent for each in requests])
    return Why(meaning.why.rule, words, tuple(sorted(rivals, key=lambda one: -one.score))[:_MOST_RIVALS])
