"""What it says when it does not act: a guess, a question for a value, or that it can't."""

from dataclasses import replace

from assistant.conversation import situation
from assistant.conversation.audience import gives_away, numbers_in
from assistant.conversation.controls import example
from assistant.conversation.conversation import Conversation
from assistant.conversation.pending import Called, Guess, Introduced, Missing
from assistant.conversation.reasons import in_usual_words
from assistant.conversation.saying_back import discreet_words
from assistant.language.grammar.slots import DICTATED
from assistant.language.intent.choosing import GARBLED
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
from assistant.language.text.utterance import Utterance
from assistant.speaking.voice import Priority
from state_machine.messages import Audience, Draft, KeepersAlone, Reason, Refusal, may_be_keeper

# In characters.
_LONGEST_QUOTE = 80


class PartNotUnderstood(Reason, frozen=True):
    part: str


class RequestTooLong(Reason, frozen=True): ...


def offer(conversation: Conversation, meaning: Unsure, heard: Utterance, now: Situation) -> None:
    narration, action = conversation.narration, situation.open_action(conversation)
    requests = tuple(situation.with_ending(one, action, now) for one in meaning.requests)
    is_private = any(conversation.discretion.is_private(one.command) for one in (*requests, *meaning.otherwise))
    if is_private and not may_be_keeper(now.author):
        conversation.refuse(Refusal(KeepersAlone()))
        return
    if own := _own_question(conversation, requests):
        text, cover = own
    else:
        text = _did_you_mean(conversation, meaning, requests, now)
        discreet = ", and ".join(discreet_words(now.book, one.command) for one in requests)
        cover = narration.words("did_you_mean", text=discreet, name="", is_dictated=bool(meaning.otherwise))
    is_private |= may_be_keeper(now.author) and (
        narration.room.is_behind_screen or gives_away(text, conversation.ledger.state)
    )
    guess = Guess(conversation.now, requests, heard.clip, otherwise=meaning.otherwise, is_private=is_private)
    ask(conversation, guess, text, cover if is_private else text)


def ask(conversation: Conversation, pending: Guess | Missing, text: str, cover: str) -> None:
    narration = conversation.narration
    with narration.addressing(Audience.PLAYER):
        conversation.wait_for(replace(pending, text=text) if isinstance(pending, Guess) else pending)
    if not narration.room.is_keepers_page:
        narration.tone("question")
    narration.say_to_author(narration.by_name(text), narration.by_name(cover))


def _own_question(conversation: Conversation, requests: tuple[Request, ...]) -> tuple[str, str] | None:
    """Some commands have one that says what a yes would do, from their first event. It comes with its cover."""
    command, narration = requests[0].command, conversation.narration
    source = conversation.ledger.game.sentences.tables["questions"].get(command.intent)
    if source is None or requests[1:]:
        return None
    try:
        facts = (
            command.slots
            if command.intent in conversation.controls
            else conversation.ledger.ask(command)[0].as_told().facts
        )
    except Refusal:
        return None
    return narration.filled(source, facts), narration.filled(source, numbers_in(facts))


def _did_you_mean(conversation: Conversation, meaning: Unsure, requests: tuple[Request, ...], now: Situation) -> str:
    narration = conversation.narration
    if meaning.why.rule == "misheard":
        # Loose words as they were misheard would not tell a listener what a yes will do.
        said = (one.text if one.is_verbatim else in_usual_words(one, now) for one in meaning.requests)
        return narration.words("did_you_say", text=", and ".join(dict.fromkeys(said)))
    text = ", and ".join(in_usual_words(one, now) for one in meaning.requests)
    names = (one.command for one in requests if now.book.phrases[one.command.intent].text_is_a_name)
    name = next((one.slots.get("text") for one in names), "") if meaning.why.rule == "edges" else ""
    return narration.words("did_you_mean", text=text, name=name, is_dictated=bool(meaning.otherwise))


def ask_for(conversation: Conversation, lacking: Lacking) -> None:
    command, sentence = lacking.requests[lacking.index].command, "go_ahead" if lacking.slot in DICTATED else "missing"
    if conversation.discretion.is_private(command) and not may_be_keeper(command.author):
        conversation.refuse(Refusal(KeepersAlone()))
        return
    if reason := conversation.ledger.game.has_none(conversation.ledger.state, lacking.slot):
        conversation.refuse(Refusal(reason))
        return
    text = conversation.narration.words(sentence, slot=lacking.slot, intent=command.intent)
    ask(conversation, Missing(conversation.now, lacking), text, text)


def may_be_private(conversation: Conversation, meaning: Meaning) -> bool:
    """A line that was not understood is judged by where it came from, and by the command that came nearest."""
    requests = meaning.requests if isinstance(meaning, Understood | Unsure | Lacking) else ()
    drafts = [one.command for one in requests] or [Draft(one.intent) for one in meaning.why.rivals[:1]]
    line = " ".join(word for word, _ in meaning.why.words)
    is_unknown = not isinstance(meaning, Understood)
    is_suspect = conversation.narration.room.is_behind_screen or gives_away(line, conversation.ledger.state)
    return any(map(conversation.discretion.is_private, drafts)) or (is_unknown and is_suspect)


def reply_to_call(conversation: Conversation, meaning: Unfollowed | Aside, heard: Utterance) -> None:
    with conversation.narration.addressing(Audience.PLAYER):
        _reply_to_call(conversation, meaning, heard)


def _reply_to_call(conversation: Conversation, meaning: Unfollowed | Aside, heard: Utterance) -> None:
    narration = conversation.narration
    if isinstance(meaning, Aside) and meaning.name_alone:
        conversation.wait_for((Introduced if meaning.is_introduced else Called)(conversation.now))
        narration.tone("question")
        if meaning.is_introduced:
            line = narration.by_name(narration.words("go_ahead"))
            narration.say_to_author(line, line, Priority.PASSING, remember=False)
        return
    if heard.sureness < GARBLED:
        line = narration.words("garbled")
    elif isinstance(meaning, Aside):
        line = narration.words("aside")
    elif meaning.part or meaning.why.rule == "too_long":
        part = meaning.part if len(meaning.part) <= _LONGEST_QUOTE else meaning.part[:_LONGEST_QUOTE].rpartition(" ")[0]
        if part and may_be_private(conversation, meaning):
            conversation.discretion.refuse(PartNotUnderstood(part), Draft("", {"text": part}))
            conversation.open_moment()
        else:
            conversation.refuse(Refusal(PartNotUnderstood(part) if part else RequestTooLong()))
        return
    elif meaning.why.rule == "other_topic":
        line = narration.words("cannot_do")
    else:
        line = narration.words("not_understood", nearest=meaning.nearest and example(conversation, meaning.nearest))
    narration.say_to_author(line, line, Priority.PASSING, remember=False)
    if narration.coaching.is_holding_back and isinstance(meaning, Unfollowed):
        conversation.coach_again()
    if not isinstance(conversation.pending, Guess):
        conversation.open_moment()
