"""The commands that do not simply go by who spoke."""

from dataclasses import replace

from assistant.conversation.attribution import Turn
from assistant.conversation.commands import Recall
from assistant.conversation.conversation import Conversation
from assistant.conversation.pending import commands_in
from assistant.language.intent.examples import examples_of
from assistant.language.intent.meaning import Lacking, Meaning, Request, Understood, Unsure, Why
from assistant.language.intent.mentions import SUBJECT_DETAILS
from assistant.language.text.words import plain_words
from state_machine.messages import KEEPER, Draft


def is_anonymous(conversation: Conversation, turn: Turn) -> bool:
    """So is the answer to a question about such a command, though it be "cancel"."""
    asked = commands_in(turn.pending) if turn.answers_back or turn.intent == "cancel" else []
    return any(map(conversation.is_anonymous, (*turn.commands, *asked)))


def as_given_aloud(conversation: Conversation, meaning: Meaning) -> Meaning:
    if conversation.narration.room.page is not None or not isinstance(meaning, Understood | Unsure | Lacking):
        return meaning

    def unsigned(request: Request) -> Request:
        command = request.command
        return replace(request, command=replace(command, author="")) if _is_nobodys(conversation, command) else request

    return replace(meaning, requests=tuple(map(unsigned, meaning.requests)))


def _is_nobodys(conversation: Conversation, command: Draft) -> bool:
    # A Keeper's search takes in the secrets, and without an earphone the answer would never come.
    is_unanswerable = command.intent == Recall.intent and not conversation.narration.keeper_has_earphone
    is_the_rooms = conversation.kind_of(command).is_the_rooms or (is_unanswerable and command.author == KEEPER)
    return is_the_rooms or conversation.is_anonymous(command)


def unless_the_keeper_says_i(conversation: Conversation, turn: Turn, meaning: Meaning) -> Meaning:
    """The Keeper's "I back down" may be a side character's line, so it asks for whom that is."""
    if turn.spoken.seat != KEEPER or not isinstance(meaning, Understood):
        return meaning
    for index, request in enumerate(meaning.requests):
        command = request.command
        has_a_subject = examples_of(turn.now.book).intents[command.intent].takes.keys() & SUBJECT_DETAILS
        is_asked = any(KEEPER in one.asked and command.intent in one.answers for one in conversation.floor.prompts())
        is_own = plain_words(request.text)[:1] == ("i",) and "player" not in command.slots
        if has_a_subject and is_own and not is_asked and _is_done_for_somebody(turn, command):
            return Lacking(meaning.requests, Why("lacking", meaning.why.words), "player", index)
    return meaning


def _is_done_for_somebody(turn: Turn, command: Draft) -> bool:
    outlook = turn.now.foresee(command)
    return outlook.changes and not outlook.refused and outlook.situation().question != "ask_player"
