"""One utterance's turn: understand it in the light of what is pending, then act, ask or let it pass."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.conversation import asking_back, echoes, memory, situation, wordings
from assistant.conversation.carrying_out import carry_out
from assistant.conversation.conversation import Conversation, Order, is_x_card
from assistant.conversation.inbox import Press
from assistant.conversation.pending import Called, Guess, Missing, Moment, Pending, WordsMayFollow
from assistant.conversation.speakers import seat_of
from assistant.files.text import LONGEST_LINE
from assistant.hearing.finding import phrase_finder
from assistant.language.grammar.slots import DICTATED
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
from assistant.language.intent.requests import command_of
from assistant.language.intent.understanding import understand
from assistant.language.text import english
from assistant.language.text.dictation import is_chatter, split_names, tidy
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import plain_words, printable
from state_machine.messages import Draft, Reason, Refusal, may_be_keeper

# A phrase begun again this soon after it ended was said twice because no reply had come.
SECONDS_TO_REPEAT = 1.0
SECONDS_OF_ONE_WORD = 1.0
# Words that were begun longer than this before it asked for words are a neighbour's.
_SECONDS_TO_REPLY = 0.6
# In words. No reply of its own is as long.
_LONGEST_ECHO = 200
_YES_AND_NO = ("confirm", "decline")


class LineTooLong(Reason, frozen=True):
    longest: int


def hear(conversation: Conversation, heard: Utterance) -> None:
    if len(heard.text) > LONGEST_LINE:
        conversation.refuse(Refusal(LineTooLong(LONGEST_LINE)))
        return
    heard = _seated(conversation, heard)
    now, pending = situation.situation(conversation, heard.speaker), conversation.pending
    heard = replace(heard, text=printable(heard.text))
    if not heard.called and _is_own_line(conversation, heard, now):
        return
    meaning = _meaning_of(conversation, heard, now)
    is_private = asking_back.may_be_private(conversation, meaning)
    if rule := _rule_against(conversation, heard, meaning, now):
        conversation.reasons.note(Story(replace(meaning.why, rule=rule)), now, is_private)
        return
    if isinstance(pending, WordsMayFollow) and meaning.why.rule == "dictation" and isinstance(meaning, Understood):
        conversation.reasons.note(meaning, now, is_private)
        conversation.act(Order(meaning.requests[0].command, meaning.requests[0].text, pending.action.entry), heard)
        return
    meaning = memory.as_a_question_about_the_story(conversation, heard, wordings.expanded(meaning, conversation, now))
    if isinstance(meaning, Story) or not is_private:
        memory.keep_narration(conversation, heard, meaning)
    conversation.narration.coaching.disturb(conversation.now)
    if heard.text:
        conversation.reasons.note(meaning, now, is_private)
    _respond(conversation, meaning, heard, now)


def would_act(conversation: Conversation, heard: Utterance) -> bool:
    """Whether these words would be carried out, were no more to follow. Nothing changes."""
    heard = _seated(conversation, heard)
    now = situation.situation(conversation, heard.speaker)
    if len(heard.text) > LONGEST_LINE or _is_own_line(conversation, heard, now):
        return False
    meaning = _meaning_of(conversation, heard, now)
    if not isinstance(meaning, Understood) or _rule_against(conversation, heard, meaning, now):
        return False
    return not _is_repeat(conversation, meaning.requests[0].command, heard)


def _seated(conversation: Conversation, heard: Utterance) -> Utterance:
    is_a_pages = conversation.narration.room.page is not None
    return heard if is_a_pages else replace(heard, speaker=seat_of(heard.speaker, conversation.ledger.state))


def _rule_against(conversation: Conversation, heard: Utterance, meaning: Meaning, now: Situation) -> str:
    """Why a line is let pass, whatever it means. Nothing, if it is heeded."""
    if _is_stale_answer(conversation, heard, meaning):
        return "too_early"
    is_paused = conversation.ledger.state.lull.kind == "card"
    return "paused" if is_paused and not _is_heeded_in_a_pause(conversation, heard, meaning, now) else ""


def _is_stale_answer(conversation: Conversation, heard: Utterance, meaning: Meaning) -> bool:
    """A yes, a no or the like that was begun before what it would answer, and has been waiting to be heard."""
    if heard.started is None or not isinstance(meaning, Understood | Unsure):
        return False
    command, is_bare = meaning.requests[0].command, meaning.why.rule == "answer" and not heard.called
    if meaning.why.rule == "dictation":
        return heard.started < max(conversation.asked_at, conversation.acted_at) - _SECONDS_TO_REPLY
    if is_bare and command.intent in situation.EVERYDAY:
        return heard.started < conversation.acted_at
    return heard.started < conversation.asked_at and (command.intent in _YES_AND_NO or (is_bare and not command.slots))


def _respond(conversation: Conversation, meaning: Meaning, heard: Utterance, now: Situation) -> None:
    pending = conversation.pending
    was_understood = isinstance(meaning, Understood) or meaning.why.rule == "misheard"
    match meaning:
        case Understood(requests) | Unsure(requests) if card := [one for one in requests if is_x_card(one.command)]:
            # It asks nothing: to stop by mistake costs little.
            carry_out(conversation, (replace(card[0], is_guess=False),), heard, now)
        case Unsure([one]) if one.command.intent == "stop" and conversation.narration.voice.is_busy():
            # Over its own voice the word is seldom heard well, and a question would only be more talk.
            carry_out(conversation, (replace(one, is_guess=False),), heard, now)
        case Understood(requests) | Unsure(requests) if isinstance(pending, Guess) and _answers(
            pending, requests[0].command
        ):
            _settle_guess(conversation, pending, requests, heard)
        case Understood(requests) | Unsure(requests) if was_understood and _is_repeat(
            conversation, requests[0].command, heard
        ):
            pass
        case Understood(requests):
            carry_out(conversation, requests, heard, now)
        case Unsure():
            asking_back.offer(conversation, meaning, heard, now)
        case Lacking():
            asking_back.ask_for(conversation, meaning)
        case Unfollowed() | Aside():
            asking_back.reply_to_call(conversation, meaning, heard)
        case Story() if meaning.why.rule == "no_words":
            conversation.open_moment()
        case Story() if not _may_be_a_missed_answer(heard):
            conversation.break_moment()


def press(conversation: Conversation, pressed: Press) -> None:
    """A button's commands need no understanding. Like a line's, they are all carried out or none is."""
    commands, text = pressed.commands, pressed.text
    author, requests = commands[0].author, tuple(Request(command, text) for command in commands)
    heard, guess, now = Utterance(text, speaker=author), conversation.pending, situation.situation(conversation, author)
    conversation.reasons.note(
        Understood(requests, Why("button")), now, any(map(conversation.discretion.is_private, commands))
    )
    if pressed.settles_guess and isinstance(guess, Guess) and _answers(guess, commands[0]):
        _settle_guess(conversation, guess, requests, heard)
    else:
        carry_out(conversation, requests, heard, now, is_tapped=True)


def _meaning_of(conversation: Conversation, heard: Utterance, now: Situation) -> Meaning:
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
    if is_called or meaning.why.rule in ("x_card", "bare_command") or (is_an_action and lacking is None):
        return meaning
    why = Why("dictation", tuple((word, ".text") for word, _ in meaning.why.words))
    if lacking:
        return Understood(tuple(_with_words(one, lacking.slot, heard.text, now) for one in lacking.requests), why)
    assert isinstance(pending, WordsMayFollow)
    action = pending.action
    if is_chatter(heard.text, words) and not now.book.phrases[action.command.intent].text_is_a_question:
        return Story(Why("no_words"))
    return Understood((_with_words(Request(action.command, action.text), pending.slot, heard.text, now),), why)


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


def _is_own_line(conversation: Conversation, heard: Utterance, now: Situation) -> bool:
    """A screen reader or a speaker has brought a reply back. A player who says the phrase that it quoted is obeyed."""
    words, own_lines = plain_words(heard.text), conversation.narration.own_lines()
    name = plain_words(now.arming.wake_word)[:1]
    if is_a_call := words[:1] == name:
        own_lines = tuple(line for line in own_lines if name[0] in plain_words(line))
    if len(words) > _LONGEST_ECHO or not echoes.shares_words(words, own_lines):
        return False
    match = phrase_finder(now.book, now.arming).find(heard.text, whole=heard.whole)
    if match and not (now.arming.dictation or (match.dictated and match.form == "answer")):
        return echoes.is_inside_own_line(words, match.start, match.end, own_lines)
    is_alike = echoes.repeats(words, own_lines, echoes.SAME_CALL) if is_a_call else echoes.repeats(words, own_lines)
    return len(words) > 3 and is_alike and not echoes.is_a_quoted_phrase(words, own_lines)


def _is_heeded_in_a_pause(conversation: Conversation, heard: Utterance, meaning: Meaning, now: Situation) -> bool:
    """After the X-card people talk things over. It answers to its name, and tells whoever plays on why it won't."""
    if heard.called or "name" in dict(meaning.why.words).values() or not isinstance(conversation.pending, Moment):
        return True
    if not isinstance(meaning, Understood) or meaning.requests[0].is_guess:
        return False
    command = meaning.requests[0].command
    return now.book.phrases[command.intent].alone or now.foresee(command).refused is not None


def _may_be_a_missed_answer(heard: Utterance) -> bool:
    """A word or so, perhaps misread as more. Whoever gets no tone says it again, and that must still count."""
    if heard.started is None or heard.ended is None:
        return False
    return heard.ended - heard.started < SECONDS_OF_ONE_WORD


def _is_repeat(conversation: Conversation, command: Draft, heard: Utterance) -> bool:
    last = conversation.recent
    if last.command != command or heard.started is None or last.ended is None:
        return False
    return heard.started - last.ended < SECONDS_TO_REPEAT


def _answers(guess: Guess, command: Draft) -> bool:
    """Not if the guess is about one seat's line, and this is another's."""
    is_anothers = guess.author and command.author and guess.author != command.author
    is_barred = guess.is_private and not may_be_keeper(command.author)
    return command.intent in _YES_AND_NO and not (is_anothers or is_barred)


def _settle_guess(conversation: Conversation, guess: Guess, answer: tuple[Request, ...], heard: Utterance) -> None:
    conversation.settle(guess)
    now, meant = (
        situation.situation(conversation),
        guess.requests if answer[0].command.intent == "confirm" else guess.otherwise,
    )
    if meant:
        requests = tuple(replace(one, is_guess=False) for one in meant)
        conversation.reasons.note(Understood(requests, Why("confirmed")), now, guess.is_private)
        carry_out(conversation, (*requests, *answer[1:]), replace(heard, clip=guess.clip, started=None), now)
    elif answer[1:]:
        carry_out(conversation, answer[1:], heard, now)
    else:
        conversation.narration.tone("heard")
        declined = conversation.narration.words(guess.if_declined)
        conversation.narration.say_to_author(declined, declined, remember=False)
