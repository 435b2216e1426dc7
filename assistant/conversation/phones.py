"""Saying which phones are listening."""

from collections.abc import Callable

from assistant.conversation.conversation import Conversation
from state_machine.messages import Facts, Query


class WhichPhones(Query, frozen=True): ...


def answer_about_phones(conversation: Conversation, standings: Callable[[], Facts] | None = None) -> None:
    """With no `standings`, phones can't be microphones in this run."""

    def answer(command: WhichPhones) -> None:
        narration = conversation.narration
        narration.reply(
            [narration.words("phones_listening", **standings()) if standings else narration.words("no_phones")]
        )
        conversation.open_moment()

    conversation.install(answer)
