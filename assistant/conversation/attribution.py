"""Whose a line is. The voice is a guess, so a name in the line overrides it, and so may a question that it answers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.conversation import situation
from assistant.conversation.audience import Spoken
from assistant.conversation.commands import Back, Cancel, More, Stop
from assistant.conversation.conversation import Conversation
from assistant.conversation.meanings import YES_AND_NO, meaning_of, requests_in
from assistant.conversation.pending import Called, Guess, Missing, Pending, commands_in, takes_any_words
from assistant.conversation.questions import Speaker, Standing
from assistant.conversation.speakers import names_of_seats, seat_of
from assistant.language.grammar.slots import DICTATED
from assistant.language.intent.meaning import Lacking, Meaning, Situation, Story, Understood
from assistant.language.intent.signature import Signature, signature_in
from assistant.language.text import english
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import plain_words
from state_machine.messages import KEEPER, Draft


@dataclass(frozen=True)
class Turn:
    heard: Utterance
    spoken: Spoken
    pending: Pending
    now: Situation
    meaning: Meaning

    @property
    def commands(self) -> list[Draft]:
        return [one.command for one in requests_in(self.meaning)]

    @property
    def intent(self) -> str:
        return next((one.intent for one in self.commands), "")

    @property
    def is_called(self) -> bool:
        is_named = "name" in (role for _, role in self.meaning.why.words)
        return is_named or self.heard.called or isinstance(self.pending, Called)

    @property
    def is_first_person(self) -> bool:
        return not english.FIRST_PERSON.isdisjoint(plain_words(self.heard.text))

    @property
    def is_taken(self) -> bool:
        """It makes sense as it stands."""
        return isinstance(self.meaning, Understood) and not self.now.foresee(self.commands[0]).refused

    @property
    def answers_back(self) -> bool:
        """It answers what the assistant asked its speaker."""
        pending, rule = self.pending, self.meaning.why.rule
        if isinstance(pending, Guess) or takes_any_words(pending):
            return self.intent in YES_AND_NO if isinstance(pending, Guess) else rule in ("dictation", "no_words")
        if isinstance(pending, Missing):
            is_nearer = isinstance(self.meaning, Lacking) and self.meaning.slot != pending.lacking.slot
            return (rule == "answer" or is_nearer) and self.intent == commands_in(pending)[0].intent
        return isinstance(pending, Called)


def turn_of(conversation: Conversation, heard: Utterance) -> Turn:
    """Nothing changes. A page's line is its seat's, whatever it says."""
    if conversation.narration.room.page is not None:
        return _as(conversation, heard, Spoken(), heard.speaker)
    state, wake_word = conversation.ledger.state, conversation.narration.preferences.wake_word
    voice = seat_of(heard.speaker, state)
    turn = _from(conversation, replace(heard, speaker=voice), voice)
    if signature := signature_in(heard.text, names_of_seats(state), wake_word):
        signed = _from(conversation, replace(heard, text=signature.rest, speaker=signature.name), voice)
        return signed if _is_signed(conversation, signature, signed, turn) else turn
    return turn


def _as(conversation: Conversation, heard: Utterance, spoken: Spoken, author: str, as_talk: bool = False) -> Turn:
    with conversation.narration.room.hearing(spoken):
        now = situation.situation(conversation, author, as_talk)
        return Turn(heard, spoken, conversation.pending, now, meaning_of(conversation, heard, now))


def _is_signed(conversation: Conversation, signature: Signature, signed: Turn, whole: Turn) -> bool:
    """Whether the name says who speaks. It may be story, a part of a dictation, or itself an answer."""
    if whole.meaning.why.rule in ("x_card", "dictation") or isinstance(signed.meaning, Story):
        return False
    is_whole_a_request = isinstance(whole.meaning, Understood)
    if signature.form == "report" and is_whole_a_request and whole.intent != signed.intent:
        return False  # "Alice says yes to question one".
    if signature.form == "report" and not signed.is_called:
        state = conversation.ledger.state
        asked = (one for one in conversation.ledger.game.rules.prompts_for(state, signature.name) if one.asked)
        is_answer = any(signature.name in one.asked and signed.intent in one.answers for one in asked)
        is_dictated = any(slot in one.slots for one in signed.commands for slot in DICTATED)
        return (is_answer or signed.answers_back) and not is_dictated
    if signature.form != "ambiguous" and isinstance(signed.meaning, Understood):
        return True
    is_only_a_name = signature.form == "plain" and signed.meaning.why.rule == "name_alone"
    is_possible = bool(signed.commands) or is_only_a_name or not (whole.commands or signature.form == "report")
    return is_possible and not is_whole_a_request


def _from(conversation: Conversation, heard: Utterance, voice: str) -> Turn:
    seat = heard.speaker
    own = _as(conversation, heard, Spoken(seat, voice), seat)
    if own.meaning.why.rule == "x_card" or (seat and own.answers_back):
        return own
    for place, one in conversation.floor.standing.items():
        if place is None and own.answers_back:
            return own
        is_anothers = isinstance(place, Speaker) and place.seat != seat
        if isinstance(place, Speaker) and is_anothers and (answer := _for_another(conversation, own, place.seat, one)):
            return answer
    return next(_steering_an_ear(conversation, own), None) or _for_the_game(conversation, own)


def _for_another(conversation: Conversation, own: Turn, asked: str, one: Standing) -> Turn | None:
    """The line as the answer to what somebody else was asked, if it may be theirs."""
    seat, voice, question = own.spoken.seat, own.spoken.voice, one.question
    # They gave their name because this voice was taken for somebody else's, or for nobody's.
    is_same_voice = seat == voice == one.voice
    is_open_ended = takes_any_words(question) or isinstance(question, Called)
    if is_same_voice or not seat:
        is_unheard = one.is_in_ear and takes_any_words(question) and not is_same_voice
        is_late = one.is_passed and not (seat or (isinstance(question, Missing) and not is_open_ended))
        if is_unheard or (is_late and (is_open_ended or not own.is_called)):
            return None
    elif is_open_ended or not own.is_called:
        return None
    is_for_the_game = own.is_taken and (one.is_in_ear or bool(seat)) and _is_asked(conversation, own)
    if is_for_the_game and not is_open_ended:
        return None
    # Nobody gains the Keeper's rights by answering for the Keeper, and "me" is whoever said it.
    is_own_word = (seat and asked == KEEPER) or (own.is_first_person and not takes_any_words(question))
    author = asked if is_same_voice or not (is_own_word or isinstance(question, Called)) else seat
    heard = replace(own.heard, speaker=asked) if is_same_voice and isinstance(question, Called) else own.heard
    turn = _as(conversation, heard, Spoken(asked, voice), author)
    if not (turn.answers_back or (turn.intent == Cancel.intent and (is_same_voice or not seat))):
        return None
    # "Narrator, an XP for Clara" is a request of its own, though it would also say which player.
    return None if seat and isinstance(question, Missing) and not is_open_ended and own.is_taken else turn


def _is_asked(conversation: Conversation, turn: Turn) -> bool:
    """The game has a question of its own for this speaker, and the line answers that."""
    prompts = conversation.ledger.game.rules.prompts_for(conversation.ledger.state, turn.spoken.seat)
    return any(one.is_for(turn.spoken.seat) and turn.intent in one.answers for one in prompts)


def _steering_an_ear(conversation: Conversation, own: Turn) -> Iterator[Turn]:
    """A lone "more" or "stop" is too short to tell a voice by. If the table is being told nothing, it is for an ear."""
    narration = conversation.narration
    if own.spoken.seat or narration.is_reading_list or narration.voice.is_busy():
        return
    for seat in (one for one in narration.outlets.ahead()[:1] if narration.outlets.has_own_list(one)):
        turn = _as(conversation, own.heard, Spoken(seat), "")
        if narration.earphones.is_worn(seat) and turn.intent in (More.intent, Back.intent, Stop.intent):
            yield turn


def _for_the_game(conversation: Conversation, turn: Turn) -> Turn:
    """When the game has asked one player, another's answer is only talk, unless it has the wake word or a name."""
    seat, state = turn.spoken.seat, conversation.ledger.state
    prompt = conversation.ledger.game.rules.prompt(state)
    if isinstance(turn.meaning, Story) or not prompt.answers or prompt.is_for(seat) or _is_asked(conversation, turn):
        return turn
    if turn.is_called:
        is_an_answer = turn.intent in prompt.answers and not turn.is_first_person and seat != KEEPER
        return _as(conversation, turn.heard, turn.spoken, prompt.asked[0]) if is_an_answer else turn
    if any(one.slots.get("player", seat) != seat for one in turn.commands):
        return turn
    talk = _as(conversation, turn.heard, turn.spoken, seat, as_talk=True)
    return (
        replace(talk, meaning=Story(replace(talk.meaning.why, rule="not_asked")))
        if isinstance(talk.meaning, Story)
        else talk
    )
