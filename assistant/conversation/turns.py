"""One utterance's turn: understand it in the light of what is pending, then act, ask or let it pass."""

from dataclasses import replace

from assistant.conversation import asking_back, authorship, controls, echoes, memory, situation, wordings
from assistant.conversation.attribution import Turn, turn_of
from assistant.conversation.audience import Spoken
from assistant.conversation.carrying_out import carry_out
from assistant.conversation.commands import Cancel
from assistant.conversation.conversation import Conversation, Order
from assistant.conversation.events import Cancelled
from assistant.conversation.inbox import Press
from assistant.conversation.meanings import YES_AND_NO
from assistant.conversation.pending import Guess, Moment, WordsMayFollow, commands_in
from assistant.conversation.questions import Speaker
from assistant.conversation.repertoire import is_x_card
from assistant.files.text import LONGEST_LINE
from assistant.hearing.finding import phrase_finder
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
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import plain_words, printable
from state_machine.messages import Audience, Draft, Reason, Refusal, may_be_keeper

# A phrase begun again this soon after it ended was said twice because no reply had come.
SECONDS_TO_REPEAT = 1.0
SECONDS_OF_ONE_WORD = 1.0
# Words that were begun longer than this before it asked for words are a neighbour's.
_SECONDS_TO_REPLY = 0.6
# In words. No reply of its own is as long.
_LONGEST_ECHO = 200


class LineTooLong(Reason, frozen=True):
    longest: int


def hear(conversation: Conversation, heard: Utterance) -> None:
    if len(heard.text) > LONGEST_LINE:
        conversation.refuse(Refusal(LineTooLong(LONGEST_LINE)))
        return
    turn = turn_of(conversation, replace(heard, text=printable(heard.text)))
    if not heard.called and _is_own_line(conversation, heard, turn.now):
        return
    conversation.floor.speakers |= {turn.spoken.seat} - {""}
    with conversation.narration.room.hearing(turn.spoken, authorship.is_anonymous(conversation, turn)):
        _take(conversation, turn)


def _take(conversation: Conversation, turn: Turn) -> None:
    heard, now, pending, meaning = turn.heard, turn.now, turn.pending, turn.meaning
    is_private = asking_back.may_be_private(conversation, meaning)
    if rule := _rule_against(conversation, heard, meaning, now):
        conversation.reasons.note(Story(replace(meaning.why, rule=rule)), now, is_private)
        return
    if isinstance(pending, WordsMayFollow) and meaning.why.rule == "dictation" and isinstance(meaning, Understood):
        conversation.reasons.note(meaning, now, is_private)
        conversation.act(Order(meaning.requests[0].command, meaning.requests[0].text, pending.action.entry), heard)
        return
    meaning = memory.as_a_question_about_the_story(conversation, heard, wordings.expanded(meaning, conversation, now))
    meaning = authorship.as_given_aloud(conversation, turn, meaning)
    if isinstance(meaning, Story) or not is_private:
        memory.keep_narration(conversation, heard, meaning)
    conversation.narration.coaching.disturb(conversation.now)
    conversation.missed_answers.forget()
    if isinstance(meaning, Story | Unfollowed) and conversation.awaits_set_up:
        conversation.missed_answers.note(conversation.prompt(), len(plain_words(heard.text)), conversation.now)
    if heard.text:
        conversation.reasons.note(meaning, now, is_private)
    if isinstance(meaning, Understood) and (reason := authorship.reason_against(conversation, turn)):
        conversation.note_heard(Order(meaning.requests[0].command, meaning.requests[0].text), heard)
        conversation.refuse(Refusal(reason), meaning.requests[0].command)
        return
    if conversation.narration.authors_ear and turn.answers_back and not isinstance(pending, Guess):
        # If it was the room's question, a reply in the ear would leave it standing.
        conversation.floor.close(pending)
    _respond(conversation, meaning, heard, now)


def would_act(conversation: Conversation, heard: Utterance) -> bool:
    """Whether these words would be carried out, were no more to follow. Nothing changes."""
    if len(heard.text) > LONGEST_LINE:
        return False
    turn = turn_of(conversation, heard)
    if not isinstance(turn.meaning, Understood) or _is_own_line(conversation, heard, turn.now):
        return False
    with conversation.narration.room.hearing(turn.spoken):
        is_let_pass = _rule_against(conversation, turn.heard, turn.meaning, turn.now)
        return not (is_let_pass or _is_repeat(conversation, turn.commands[0], heard))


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
    floor = conversation.floor
    asked_at, acted_at = floor.asked_at, conversation.acted_at
    if isinstance(floor.place, Speaker) and (own := floor.standing.get(floor.place)):
        # What was asked of others since, or done for them, doesn't make this speaker early.
        asked_at = acted_at = own.asked_at
    if meaning.why.rule == "dictation":
        return heard.started < max(asked_at, acted_at) - _SECONDS_TO_REPLY
    if is_bare and command.intent in situation.EVERYDAY:
        return heard.started < acted_at
    return heard.started < asked_at and (command.intent in YES_AND_NO or (is_bare and not command.slots))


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
            conversation, pending, requests[0].command
        ):
            _settle_guess(conversation, pending, requests, heard)
        case Understood(requests) | Unsure(requests) if was_understood and _is_repeat(
            conversation, requests[0].command, heard
        ):
            pass
        case Understood([one]) if one.command.intent == Cancel.intent and conversation.floor.has_own_question:
            # Another's dice may be waiting, which "cancel" would otherwise drop.
            conversation.note_heard(Order(one.command, one.text), heard)
            with conversation.narration.addressing(Audience.PLAYER):
                controls.answer(conversation, Cancelled())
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
    settles = pressed.settles_guess and isinstance(guess, Guess) and _answers(conversation, guess, commands[0])
    is_anonymous = any(map(conversation.is_anonymous, (*commands, *commands_in(guess) * settles)))
    with conversation.narration.room.hearing(Spoken(), is_anonymous):
        if settles and isinstance(guess, Guess):
            _settle_guess(conversation, guess, requests, heard)
        else:
            carry_out(conversation, requests, heard, now, is_tapped=True)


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
    last = conversation.own_recent
    if last.command is None or heard.started is None or last.ended is None:
        return False
    # One who is known for one try and not for the other is named in only one of the two.
    named = {"player": command.author or last.command.author}
    is_same = last.command.intent == command.intent and named | last.command.slots == named | command.slots
    return is_same and heard.started - last.ended < SECONDS_TO_REPEAT


def _answers(conversation: Conversation, guess: Guess, command: Draft) -> bool:
    """Not if the guess is about one seat's line, and this is another's page."""
    is_anothers = guess.author and command.author and guess.author != command.author
    is_barred = guess.is_private and not may_be_keeper(command.author)
    is_a_pages = conversation.narration.room.page is not None
    return command.intent in YES_AND_NO and not ((is_anothers and is_a_pages) or is_barred)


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
