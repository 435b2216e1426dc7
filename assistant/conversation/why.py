"""Answering "why did you do that?"."""

from assistant.conversation.conversation import Conversation
from assistant.conversation.reasons import WHY, Taken
from assistant.speaking.voice import Priority
from state_machine.messages import Query


class AskWhy(Query, frozen=True):
    intent = WHY
    # It is about a line that got no reply.
    ignored: bool = False


def sentence(conversation: Conversation, taken: Taken | None) -> str:
    narration = conversation.narration
    return (
        narration.words(f"because_{taken.meaning.why.rule}", **taken.facts()) if taken else narration.words("no_reason")
    )


def tell_why(conversation: Conversation, command: AskWhy) -> None:
    reasons = conversation.reasons
    taken = reasons.last if command.ignored else reasons.last_answered or reasons.last
    narration, text = conversation.narration, sentence(conversation, taken)
    narration.say_to_author(
        text, narration.words("why_is_private") if taken and taken.is_private else text, Priority.PASSING
    )
    conversation.open_moment()
