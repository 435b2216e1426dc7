"""The commands that do not simply go by who spoke."""

from dataclasses import replace

from assistant.conversation.attribution import Turn
from assistant.conversation.commands import Cancel, Recall
from assistant.conversation.conversation import Conversation
from assistant.conversation.meanings import YES_AND_NO, requests_in
from assistant.conversation.pending import Guess, commands_in
from assistant.conversation.speakers import KEEPERS_TITLE, NAME_KEEPER
from assistant.language.intent.examples import examples_of
from assistant.language.intent.meaning import Lacking, Meaning, Request, Understood, Unsure, Why
from assistant.language.intent.mentions import SUBJECT_DETAILS
from assistant.language.text import english
from assistant.language.text.words import plain_words
from state_machine.commands import MyDice
from state_machine.messages import KEEPER, Draft, KeepersAlone, Reason, may_be_keeper
from state_machine.reasons import NotYourTurn


class AskedAnother(Reason, frozen=True):
    asked: str


class RolledSince(Reason, frozen=True): ...


def is_anonymous(conversation: Conversation, turn: Turn) -> bool:
    """So is the answer to a question about such a command, though it be "cancel"."""
    asked = commands_in(turn.pending) if turn.answers_back or turn.intent == Cancel.intent else []
    return any(map(conversation.is_anonymous, (*turn.commands, *asked)))


def as_given_aloud(conversation: Conversation, turn: Turn, meaning: Meaning) -> Meaning:
    if conversation.narration.room.page is not None or not isinstance(meaning, Understood | Unsure | Lacking):
        return meaning
    requests = tuple(replace(one, command=_as_given(conversation, turn, one)) for one in meaning.requests)
    return _unless_the_keeper_says_i(conversation, turn, replace(meaning, requests=requests))


def _as_given(conversation: Conversation, turn: Turn, request: Request) -> Draft:
    command = request.command
    if command.intent == MyDice.intent and not turn.is_first_person and "my_dice.player" not in request.roles.values():
        # "What was the roll?" is about whoever rolled.
        return replace(command, slots={name: value for name, value in command.slots.items() if name != "player"})
    if command.intent == NAME_KEEPER and _names_oneself(turn, command):
        return replace(command, slots=command.slots | {"text": command.author})
    return replace(command, author="") if _is_nobodys(conversation, command) else command


def _names_oneself(turn: Turn, command: Draft) -> bool:
    """ "Me" and "I'm the Keeper" give no name but the speaker's."""
    others = set(plain_words(command.slots.get("text", ""))) - english.FIRST_PERSON - {"the", KEEPERS_TITLE.lower()}
    return turn.is_first_person and not (others or may_be_keeper(command.author))


def _is_nobodys(conversation: Conversation, command: Draft) -> bool:
    # A Keeper's search takes in the secrets, and without an earphone the answer would never come.
    is_unanswerable = command.intent == Recall.intent and not conversation.narration.keeper_has_earphone
    is_the_rooms = conversation.kind_of(command).is_the_rooms or (is_unanswerable and command.author == KEEPER)
    return is_the_rooms or conversation.is_anonymous(command)


def _unless_the_keeper_says_i(conversation: Conversation, turn: Turn, meaning: Meaning) -> Meaning:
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


def reason_against(conversation: Conversation, turn: Turn) -> Reason | None:
    """Why this speaker may not give an answer that the rules would take."""
    seat, floor, prompt = turn.now.author, conversation.floor, conversation.prompt()
    if any(one.amends and _is_rolled_over(conversation, one.amends) for one in requests_in(turn.meaning)):
        return RolledSince()
    if conversation.narration.room.page is not None or may_be_keeper(seat) or not turn.commands:
        return None
    command = turn.commands[0]
    asked = (one.question for place, one in floor.standing.items() if not isinstance(place, str))
    if command.intent in YES_AND_NO and command.intent not in prompt.answers:
        own = floor.pending
        guesses = [own] if isinstance(own, Guess) else [one for one in asked if isinstance(one, Guess)]
        return KeepersAlone() if guesses and guesses[0].is_private else None
    is_unnamed = command.intent in prompt.answers and "player" not in command.slots
    is_own_word = turn.is_first_person or not turn.is_called
    if not (is_unnamed and turn.is_taken and is_own_word and not prompt.is_for(seat)):
        return None
    # "I rolled a four" and "difficulty three" would be done for the one who was asked.
    if turn.now.foresee(replace(command, author=prompt.asked[0])).state != turn.now.foresee(command).state:
        return None
    return NotYourTurn(seat, prompt.asked[0]) if turn.is_first_person else AskedAnother(prompt.asked[0])


def _is_rolled_over(conversation: Conversation, number: int) -> bool:
    """To do this entry over could give other dice to whoever has rolled since."""
    save = conversation.ledger.save
    later = map(save.entry, range(number + 1, save.position + 1))
    return any(path[0] == "dice" for entry in later for path, _, _ in entry.patch)
