"""What it says when it does not act: a guess, a question for a value, or that it can't."""

from assistant.conversation import situation
from assistant.conversation.controls import example
from assistant.conversation.conversation import Conversation
from assistant.conversation.pending import Called, Guess, Missing
from assistant.conversation.reasons import in_usual_words
from assistant.language.grammar.slots import DICTATED
from assistant.language.intent.choosing import GARBLED
from assistant.language.intent.meaning import Aside, Lacking, Situation, Unfollowed, Unsure
from assistant.language.text.utterance import Utterance
from assistant.speaking.voice import Priority
from state_machine.messages import Reason, Refusal

# In characters.
_LONGEST_QUOTE = 80


class PartNotUnderstood(Reason, frozen=True):
    part: str


class RequestTooLong(Reason, frozen=True): ...


def offer(conversation: Conversation, meaning: Unsure, heard: Utterance, now: Situation) -> None:
    narration, action = conversation.narration, situation.open_action(conversation)
    requests = tuple(situation.with_ending(one, action) for one in meaning.requests)
    conversation.wait_for(Guess(conversation.now, requests, heard.clip, otherwise=meaning.otherwise))
    narration.tone("question")
    if meaning.why.rule == "misheard":
        # Loose words as they were misheard would not tell a listener what a yes will do.
        said = (one.text if one.is_verbatim else in_usual_words(one, now) for one in meaning.requests)
        narration.say(narration.words("did_you_say", text=", and ".join(dict.fromkeys(said))))
    else:
        text = ", and ".join(in_usual_words(one, now) for one in meaning.requests)
        names = (one.command for one in meaning.requests if now.book.phrases[one.command.intent].text_is_a_name)
        name = next((one.slots.get("text") for one in names), "") if meaning.why.rule == "edges" else ""
        narration.say(narration.words("did_you_mean", text=text, name=name, is_dictated=bool(meaning.otherwise)))


def ask_for(conversation: Conversation, lacking: Lacking) -> None:
    narration = conversation.narration
    conversation.wait_for(Missing(conversation.now, lacking))
    narration.tone("question")
    intent = lacking.requests[lacking.index].command.intent
    narration.say(
        narration.words("go_ahead" if lacking.slot in DICTATED else "missing", slot=lacking.slot, intent=intent)
    )


def reply_to_call(conversation: Conversation, meaning: Unfollowed | Aside, heard: Utterance) -> None:
    narration = conversation.narration
    if isinstance(meaning, Aside) and meaning.name_alone:
        conversation.wait_for(Called(conversation.now))
        narration.tone("question")
        return
    if heard.sureness < GARBLED:
        line = narration.words("garbled")
    elif isinstance(meaning, Aside):
        line = narration.words("aside")
    elif meaning.part or meaning.why.rule == "too_long":
        part = meaning.part if len(meaning.part) <= _LONGEST_QUOTE else meaning.part[:_LONGEST_QUOTE].rpartition(" ")[0]
        conversation.refuse(Refusal(PartNotUnderstood(part) if part else RequestTooLong()))
        return
    elif meaning.why.rule == "other_topic":
        line = narration.words("cannot_do")
    else:
        line = narration.words("not_understood", nearest=meaning.nearest and example(conversation, meaning.nearest))
    narration.say(line, priority=Priority.PASSING, remember=False)
    if narration.coaching.is_holding_back and isinstance(meaning, Unfollowed):
        conversation.coach_again()
    if not isinstance(conversation.pending, Guess):
        conversation.open_moment()
