"""A second look at a change that is about to be made. A question costs a tenth of a wrong change."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from assistant.language.intent.meaning import Request
from assistant.language.intent.mentions import TERM, TEXT, places_of
from assistant.language.intent.scan import Scan
from assistant.language.text import english
from assistant.language.text.line import Line
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.words import plain_words, without_possessive
from state_machine.messages import Stakes

_NO_TERMS = frozenset(("player", "players", "name", TEXT))
_LINKS = english.JOINERS | {"but", "nor"}


class SecondLook:
    def __init__(self, scan: Scan, requests: Sequence[Request]) -> None:
        self.scan, self.line, self.requests = scan, scan.line, requests
        known = {start: role for one in requests for start, role in one.roles.items()}
        self.roles = [known.get(word.start, "") for word in self.line.words]
        self.unused = {at for at, role in enumerate(self.roles) if role in ("", "remark", "stray")}
        self.taken = set(plain_words(str([one.command.slots for one in requests])))

    def doubt(self) -> str:
        """The name of the first rule that makes it ask. Nothing, if it may go ahead."""
        worded = [one for one in self.requests if one.command.slots.get(TEXT)]
        doubts = {
            "guess": any(one.is_guess for one in worded) or self._may_be_no_request(),
            "passed_over": self._has_a_telling_stray() or any(map(self._may_ask_for_more, self._unused_runs())),
            "edges": any(map(self._may_hold_more, worded)),
            "names": any(self._may_be_other_names(one) for one in self.requests if "names" in one.command.slots),
        }
        return next((rule for rule, holds in doubts.items() if holds), "")

    def _words_of(self, request: Request, role: str = "") -> list[int]:
        words = enumerate(self.line.words)
        return [at for at, word in words if word.start in request.roles and request.roles[word.start].endswith(role)]

    def _may_be_no_request(self) -> bool:
        """A command may be the reason for another, or one of several questions, or take "his" and "her" for one."""
        line, requests, first = self.line, self.requests, self.requests[0].command
        is_several = any(one.command.intent != first.intent for one in requests)
        tells = is_several and any(self._only_tells(one) for one in requests if not one.is_exact)
        asks = (at for at in self.unused if line.word(at) in english.ASKING and line.opens_clause(at))
        told = max(self._words_of(requests[0], first.intent), default=0)
        wonders = any(map(line.has_question_mark, asks)) and line.has_question_mark(told)
        own = [at for at in line.whole if at not in self.unused and not self.roles[at].endswith(TEXT)]
        is_one_player = bool(requests[1:]) and len({one.command.slots.get("player") for one in requests}) == 1
        return tells or wonders or (is_one_player and line.has(own, english.HE) and line.has(own, english.SHE))

    def _only_tells(self, request: Request) -> bool:
        """ "…, she's had a night off", "they had a night's rest, so…"."""
        line, own = self.line, self._words_of(request) or [0]
        is_spliced = line.gap(own[0]) == 1 and own[0] - 1 not in line.ignored
        is_a_reason = (is_spliced and request.command.slots.keys() <= {"player"}) or line.word(own[-1] + 1) == "so"
        return line.word(own[0]) in english.SUBJECTS and is_a_reason

    def _has_a_telling_stray(self) -> bool:
        """Among its own words is another command's, or a name: "…one XP, and Ben is joining us"."""
        strays = [at for at, role in enumerate(self.roles) if role == "stray"]
        is_telling = self.line.has_a_capital(strays) or any(map(self.scan.is_rare, strays))
        return is_telling and (bool(self.requests[1:]) or self.requests[0].is_guess)

    def _unused_runs(self) -> Iterator[range]:
        """Everything after its name counts. In talk, only the sentences of the action do."""
        line = self.line
        used = [at for at in line.whole if at not in self.unused and at not in line.ignored] or [0]
        near, call = range(line.sentence_around(used[0]).start, line.sentence_around(used[-1]).stop), line.ignored
        near = line.whole[min(call, default=0) :] if line.called and used[0] > min(call, default=0) else near
        for is_unused, run in groupby(near, lambda at: at in self.unused or at in line.glue):
            words = [*run]
            yield from [range(words[0], words[-1] + 1)] * is_unused

    def _may_ask_for_more(self, words: range) -> bool:
        """Words that it has no use for may be a second request, or a part of this one."""
        scan, line = self.scan, self.line
        new = {at for at in self.unused.intersection(words) - line.glue if line.word(at) not in self.taken}
        numbers, players = {at for at in new if line.word(at) in NUMBER_WORDS}, places_of(scan.names.values())
        details = (one for each in scan.details.values() for one in each if one.slots.keys() - _NO_TERMS)
        listed = {at for one in details for at in one.values if line.terms[at] not in scan.examples.known}
        own_terms = new & places_of(scan.details.get(TERM, ()))
        terms, is_joined = (new & listed | own_terms) - numbers - players, line.has(words, _LINKS)
        verbs = {line.terms[at] for at in set(line.whole) - self.unused - line.glue - scan.values}
        if terms and any(line.terms[at] in verbs for at in new):
            return True  # "Ann, roll Grit, and Ben, you roll Lore".
        if not line.called:
            return is_joined and bool(terms) and bool(own_terms or players.intersection(words))
        others = (one for one in scan.names.values() if self.taken.isdisjoint(plain_words(one.slots["player"])))
        # "One evening, two scenes each" has no verb, where "six is too few, make it eight" has.
        has_a_verb = line.has_a_subject(words) or line.has(words, english.BEING)
        is_listed = numbers and not (has_a_verb or any(line.words[at].contracted for at in words))
        adds = is_joined and (terms or numbers or new & places_of(others))
        return bool(adds or is_listed or line.has_a_capital(new - terms - players))

    def _may_hold_more(self, request: Request) -> bool:
        """Whether dictated words may have taken in some of the request, or a remark."""
        phrase, text = self.scan.phrase(request.command.intent), Line(request.command.slots[TEXT])
        situation = self.scan.situation
        capitals = {
            at for at in text.whole if text.quote(at, at + 1)[:1].isupper() and text.quote(at, at + 1)[1:2].isalpha()
        }
        later = [
            at
            for at in text.whole[1:]
            if not ((at in capitals and text.gap(at) < 2) or text.word(at - 1) in english.TITLES)
        ]
        breaks, may_end = [at for at in later if text.gap(at)], not phrase.text_is_all_the_rest
        if phrase.text_is_a_name:
            return bool(breaks) or any(map(text.names_next, later)) or text.has(later, english.BEING)
        ends_in_a_courtesy = may_end and any(text.courtesies.issuperset(text.whole[at:]) for at in breaks)
        # "Change note three, it's sixty" gives only a part of the new words.
        is_a_part = text.texts[:2] == ["it", "is"] and situation.foresee(request.command).stakes is Stakes.GRAVE
        if ends_in_a_courtesy or is_a_part:
            return True
        if request.command.intent in situation.arming.answers:
            return "?" in text.text.rstrip("?") or (bool(breaks) and text.has(text.whole, ("we", "us")))
        goes_on = may_end and any(text.texts[at : at + 2] == ["and", "then"] for at in later)
        is_set_off = self.line.gap(min(self._words_of(request, TEXT), default=0))
        return not request.is_exact and (goes_on or text.has(breaks, ("i", "you")) or bool(breaks and not is_set_off))

    def _may_be_other_names(self, request: Request) -> bool:
        """A word with a capital is left out, or a name is more like some other words."""
        line, known = self.line, self.scan.examples.known
        said = (at for at in self._words_of(request, "names") if at not in line.padding)
        left = {at for at in said if line.word(at) not in self.taken and line.terms[at] not in known}
        left -= {at for at in left if ("not", line.word(at)) in pairwise(line.texts)}
        # "Usual suspects, …": the first word has its capital anyway.
        runs_on = 1 in left and line.word(0) in self.taken and not (line.gap(1) or line.words[0].contracted)
        firsts = (name.split()[0] for name in request.command.slots["names"])
        is_odd = any(first in english.ARTICLES or without_possessive(first) != first for first in firsts)
        return not request.is_exact and (is_odd or (runs_on and line.gap(2) > 0) or line.has_a_capital(left))
