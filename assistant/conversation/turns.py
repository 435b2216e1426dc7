"""One utterance's turn: understand it in the light of what is pending, then act, ask or let it pass."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from assistant.conversation import memory, situation, wordings
from assistant.conversation.conversation import Conversation, Order, is_x_card
from assistant.conversation.pending import Action, Called, Guess, Missing, Moment, WordsMayFollow
from assistant.files.text import LONGEST_LINE
from assistant.hearing.reports import Utterance
from assistant.language.grammar.matcher import matcher_for
from assistant.language.grammar.slots import DICTATED, combined
from assistant.language.grammar.walker import FILLERS
from assistant.language.intent.first_person import understand_own_line
from assistant.language.intent.meaning import (
    Aside,
    Lacking,
    Meaning,
    Request,
    Situation,
    Understood,
    Unfollowed,
    Unsure,
)
from assistant.language.intent.requests import changes_game, command_of
from assistant.language.intent.understanding import understand, understand_bare_command, understand_value
from assistant.language.intent.wording import usual_words
from assistant.language.text import echoes
from assistant.language.text.dictation import is_chatter, split_names, tidy
from assistant.language.text.words import plain_words, printable
from assistant.speaking.voice import Priority
from state_machine.messages import Draft, Refusal

# A phrase begun again this soon after it ended was said twice because no reply had come.
SECONDS_TO_REPEAT = 1.0
SECONDS_OF_ONE_WORD = 1.0
_NO_WORDS = (("skip",), ("skip", "it"), ("none",), ("no",), ("no", "thanks"), ("not", "now"), ("later",))


def hear(conversation: Conversation, heard: Utterance) -> None:
    if len(heard.text) > LONGEST_LINE:
        conversation.refuse(Refusal("line_too_long", longest=LONGEST_LINE))
        return
    heard = replace(heard, text=printable(heard.text))
    now, pending = situation.situation(conversation, heard.author), conversation.pending
    if not heard.called and _is_own_line(conversation, heard, now):
        return
    if heard.author in now.present and heard.called:
        meaning = understand_own_line(heard.text, now)
    else:
        meaning = understand(heard.text, now, heard.whole, heard.called or isinstance(pending, Called))
    if isinstance(pending, WordsMayFollow | Missing) and plain_words(heard.text):
        meaning = _as_what_was_asked_for(conversation, pending, heard, meaning, now)
    if conversation.ledger.state.lull.kind == "card" and not _is_heeded_in_a_pause(conversation, heard, meaning, now):
        return
    meaning = wordings.expanded(meaning, conversation, now)
    meaning = memory.as_a_question_about_the_story(conversation, heard, meaning)
    memory.keep_narration(conversation, heard, meaning)
    conversation.narration.coaching.disturb(conversation.now)
    match meaning:
        case Understood(()):
            pass
        case Understood(requests) | Unsure(requests) if card := [one for one in requests if is_x_card(one.command)]:
            # It asks nothing: to stop by mistake costs little.
            _carry_out(conversation, (replace(card[0], is_guess=False),), heard, now)
        case Understood(requests) if isinstance(pending, Guess) and _answers(pending, requests[0].command):
            _settle_guess(conversation, pending, requests, heard)
        case Understood(requests) if _is_repeat(conversation, requests[0].command, heard):
            pass
        case Understood(requests) if _may_be_misheard(requests, heard, now):
            _offer(conversation, "did_you_say", requests, " ".join(dict.fromkeys(one.text for one in requests)), heard)
        case Understood(requests) if not _needs_a_yes(requests, heard, now):
            _carry_out(conversation, requests, heard, now)
        case Understood(requests) | Unsure(requests):
            _offer(conversation, "did_you_mean", requests, ", and ".join(_usual(one, now) for one in requests), heard)
        case Lacking():
            _ask_for(conversation, meaning)
        case Unfollowed(part) if part:
            conversation.refuse(Refusal("part_not_understood", part=part))
        case Unfollowed() | Aside():
            _reply_to_call(conversation, meaning)
        case None if not _may_be_a_missed_answer(heard):
            conversation.break_moment()


def press(conversation: Conversation, commands: Sequence[Draft], text: str) -> None:
    """A button's commands need no understanding. Like a line's, they are all carried out or none is."""
    author, requests = commands[0].author, tuple(Request(command, text) for command in commands)
    heard, guess = Utterance(text, author=author), conversation.pending
    if isinstance(guess, Guess) and _answers(guess, commands[0]):
        _settle_guess(conversation, guess, requests, heard)
    else:
        _carry_out(conversation, requests, heard, situation.situation(conversation, author), is_tapped=True)


def _is_own_line(conversation: Conversation, heard: Utterance, now: Situation) -> bool:
    """A screen reader or a speaker has brought a reply back. A player who says the phrase that it quoted is obeyed."""
    words, own_lines = plain_words(heard.text), conversation.narration.own_lines()
    if not echoes.shares_words(words, own_lines):
        return False
    match = matcher_for(now.book, now.arming).find(heard.text, whole=heard.whole)
    if match and not (now.arming.dictation or (match.dictated and match.form == "answer")):
        return echoes.is_inside_own_line(words, match.start, match.end, own_lines)
    return len(words) > 3 and echoes.repeats(words, own_lines) and not echoes.is_a_quoted_phrase(words, own_lines)


def _is_heeded_in_a_pause(conversation: Conversation, heard: Utterance, meaning: Meaning, now: Situation) -> bool:
    """After the X-card people talk things over. It answers to its name, and tells whoever plays on why it won't."""
    has_its_name = " ".join(plain_words(now.arming.wake_word)) in " ".join(plain_words(heard.text))
    if heard.called or has_its_name or not isinstance(conversation.pending, Moment):
        return True
    if not isinstance(meaning, Understood) or not meaning.requests or meaning.requests[0].is_guess:
        return False
    command = meaning.requests[0].command
    return now.book.phrases[command.intent].alone or now.foresee(command).refused is not None


def _needs_a_yes(requests: tuple[Request, ...], heard: Utterance, now: Situation) -> bool:
    """What no undo brings back is done at once only for its own phrase, with nothing after it."""
    if not any(now.book.phrases[one.command.intent].is_final for one in requests):
        return False
    matcher, words = matcher_for(now.book, now.arming), plain_words(heard.text)
    match = matcher.find(heard.text) or matcher.request_at(heard.text, 0, 0)
    return match is None or bool(requests[1:]) or not FILLERS.issuperset(words[match.end :])


def _may_be_a_missed_answer(heard: Utterance) -> bool:
    """A word or so that could not be made out. Whoever gets no tone says it again, and that must still count."""
    if len(plain_words(heard.text)) > 2 or heard.started is None or heard.ended is None:
        return False
    return heard.ended - heard.started < SECONDS_OF_ONE_WORD


def _may_be_misheard(requests: tuple[Request, ...], heard: Utterance, now: Situation) -> bool:
    if heard.doubtful or not (heard.unchecked or heard.rivals) or not changes_game(requests, now):
        return heard.doubtful
    rivals = (understand(text, now, heard.whole) for text in heard.rivals)
    return heard.unchecked or any(
        isinstance(one, Understood) and _gist(one.requests) != _gist(requests) for one in rivals
    )


def _gist(requests: tuple[Request, ...]) -> list[Draft]:
    """Dictated words may be spelt in any way, since their sound is kept."""
    commands = (one.command for one in requests)
    return [
        replace(one, slots={name: value for name, value in one.slots.items() if name not in DICTATED})
        for one in commands
    ]


def _is_repeat(conversation: Conversation, command: Draft, heard: Utterance) -> bool:
    last = conversation.recent
    if last.command != command or heard.started is None or last.ended is None:
        return False
    return heard.started - last.ended < SECONDS_TO_REPEAT


def _as_what_was_asked_for(
    conversation: Conversation, pending: WordsMayFollow | Missing, heard: Utterance, meaning: Meaning, now: Situation
) -> Meaning:
    """The line as the value or the words that were asked for, unless it is a command."""
    if isinstance(pending, Missing) and pending.lacking.slot not in DICTATED:
        return understand_value(heard.text, pending.lacking, now) or meaning
    is_optional, words = isinstance(pending, WordsMayFollow), plain_words(heard.text)
    if is_optional and words in _NO_WORDS:
        conversation.open_moment()
        return None
    is_called = matcher_for(now.book, now.arming).after_wake_word(list(words), 0) > 0
    if meaning and (is_called or (is_optional and isinstance(meaning, Understood))):
        return meaning
    if command := understand_bare_command(heard.text, now):
        return command
    if isinstance(pending, Missing):
        slot = pending.lacking.slot
        return Understood(tuple(_with_words(one, slot, heard.text, now) for one in pending.lacking.requests))
    action = pending.action
    if is_chatter(heard.text, words) and not now.book.phrases[action.command.intent].text_is_a_question:
        conversation.open_moment()
    else:
        named = _with_words(Request(action.command, action.text), pending.slot, heard.text, now)
        conversation.act(Order(named.command, named.text, amends=action.entry), heard)
        return Understood(())
    return None


def _with_words(request: Request, slot: str, words: str, now: Situation) -> Request:
    command = request.command
    if command.slots.get(slot, True):
        return request
    slots = command.slots | {slot: split_names(words) if slot == "names" else tidy(words)}
    return Request(command_of(command.intent, slots, now), f"{request.text} {tidy(words)}")


def _answers(guess: Guess, command: Draft) -> bool:
    """Not if the guess is about one seat's line, and this is another's."""
    is_anothers = guess.author and command.author and guess.author != command.author
    return command.intent in ("confirm", "decline") and not is_anothers


def _settle_guess(conversation: Conversation, guess: Guess, answer: tuple[Request, ...], heard: Utterance) -> None:
    conversation.open_moment()
    now = situation.situation(conversation)
    if answer[0].command.intent == "confirm":
        requests = tuple(replace(one, is_guess=False) for one in guess.requests)
        _carry_out(conversation, (*requests, *answer[1:]), replace(heard, clip=guess.clip, started=None), now)
    elif answer[1:]:
        _carry_out(conversation, answer[1:], heard, now)
    else:
        conversation.narration.tone("heard")
        conversation.narration.say(conversation.narration.words(guess.if_declined), remember=False)


def _offer(
    conversation: Conversation, sentence: str, requests: tuple[Request, ...], text: str, heard: Utterance
) -> None:
    action = situation.open_action(conversation)
    conversation.wait_for(Guess(conversation.now, tuple(_with_ending(one, action) for one in requests), heard.clip))
    conversation.narration.tone("question")
    conversation.narration.say(conversation.narration.words(sentence, text=text))


def _ask_for(conversation: Conversation, lacking: Lacking) -> None:
    narration = conversation.narration
    conversation.wait_for(Missing(conversation.now, lacking))
    narration.tone("question")
    narration.say(
        narration.words("go_ahead") if lacking.slot in DICTATED else narration.words("missing", slot=lacking.slot)
    )


def _reply_to_call(conversation: Conversation, meaning: Unfollowed | Aside) -> None:
    narration, is_alone = conversation.narration, isinstance(meaning, Aside) and meaning.name_alone
    if is_alone:
        conversation.wait_for(Called(conversation.now))
        narration.tone("question")
        return
    sentence = "aside" if isinstance(meaning, Aside) else "not_understood"
    narration.say(narration.words(sentence), priority=Priority.PASSING, remember=False)
    if narration.coaching.is_holding_back and isinstance(meaning, Unfollowed):
        conversation.coach_again()
    if not isinstance(conversation.pending, Guess):
        conversation.open_moment()


def _usual(request: Request, now: Situation) -> str:
    return usual_words(now.book, request.command, dict(now.arming.lists)) or request.text


def _with_ending(request: Request, action: Action | None) -> Request:
    """A late ending, as the whole of the action that it belongs to."""
    if not request.is_ending or action is None:
        return request
    command = replace(action.command, slots=combined(action.command.slots, request.command.slots))
    return Request(command, f"{action.text} {request.text}", amends=action.entry)


def _carry_out(
    conversation: Conversation,
    requests: tuple[Request, ...],
    heard: Utterance,
    now: Situation,
    is_tapped: bool = False,
) -> None:
    action = situation.open_action(conversation)
    whole = [_with_ending(one, action) for one in requests]
    whole = [one for one in whole if not (one.amends and action and one.command == action.command)]
    unworded = [(one, slot) for one in whole for slot in DICTATED if one.command.slots.get(slot, True) in ("", [])]
    if needed := [slot for one, slot in unworded if not now.book.phrases[one.command.intent].optional_text]:
        _ask_for(conversation, Lacking(tuple(whole), needed[0]))
        return
    if len(whole) > 1 and _is_any_refused(conversation, whole, now, heard):
        return
    first_entry = conversation.ledger.save.position
    for request, following in zip_longest(whole, whole[1:]):
        more_follow = following is not None and (is_tapped or following.command.intent == request.command.intent)
        is_joined = conversation.ledger.save.position > first_entry
        said_back = _usual(request, now) if request.is_guess else ""
        order = Order(request.command, request.text, request.amends, is_joined, said_back, more_follow, is_tapped)
        if not conversation.act(order, heard):
            return
        heard = replace(heard, cued=True, clip=b"")
    if unworded and unworded[-1][0] is whole[-1]:
        last = Action(whole[-1].command, whole[-1].text, conversation.now, conversation.ledger.save.position)
        conversation.wait_for(WordsMayFollow(conversation.now, last, unworded[-1][1]))
        conversation.narration.say("", conversation.narration.words("words_may_follow"), remember=False)


def _is_any_refused(conversation: Conversation, requests: list[Request], now: Situation, heard: Utterance) -> bool:
    """Try them all first, and if the rules would refuse one, refuse the lot."""
    for request in (one for one in requests if not one.amends):
        outlook = now.foresee(request.command)
        if outlook.refused:
            conversation.note_heard(Order(request.command, request.text), heard)
            conversation.refuse(outlook.refused, request.command.intent, conversation.narration.words("none_done"))
            return True
        now = outlook.situation()
    return False
