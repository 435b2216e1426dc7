"""Whose a line is. The voice is a guess, so a name in the line overrides it, and so may a question that it answers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.conversation import situation
from assistant.conversation.audience import Spoken
from assistant.conversation.commands import Back, Cancel, More, Stop
from assistant.conversation.conversation import Conversation
from assistant.conversation.meanings import YES_AND_NO, meaning_of, requests_in
from assistant.conversation.pending import (
    Called,
    Guess,
    Introduced,
    Missing,
    Pending,
    WordsMayFollow,
    commands_in,
    takes_any_words,
)
from assistant.conversation.questions import Speaker, Standing
from assistant.conversation.speakers import NAME_KEEPER, is_only_oneself, names_of_seats, seat_of
from assistant.language.grammar.slots import DICTATED
from assistant.language.intent.meaning import Aside, Lacking, Meaning, Situation, Story, Understood, Unfollowed
from assistant.language.intent.signature import Signature, signature_in
from assistant.language.intent.understanding import understand
from assistant.language.text import english
from assistant.language.text.dictation import could_be_a_name, is_chatter
from assistant.language.text.line import Line
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import plain_words
from state_machine.commands import AddPlayers
from state_machine.messages import KEEPER, Draft, may_be_keeper

_SEATING = frozenset({AddPlayers.intent, NAME_KEEPER})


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
        """ "Three, I think" is not."""
        line = Line(self.heard.text, called=True)
        return line.has((at for at in line.whole if at not in line.courtesies), english.FIRST_PERSON)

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
    room, heard = conversation.narration.room, _without_a_newcomers_name(conversation, heard)
    if room.page is not None:
        return _as(conversation, heard, Spoken(), heard.speaker)
    state, wake_word = conversation.ledger.state, conversation.narration.preferences.wake_word
    voice = seat_of(heard.speaker, state)
    is_alone = room.is_preparing and voice and voice == room.keepers_voice
    turn = _from(conversation, replace(heard, speaker=KEEPER if is_alone else voice), voice)
    if signature := signature_in(heard.text, names_of_seats(state), wake_word):
        signed = _from(conversation, replace(heard, text=signature.rest, speaker=signature.name), voice)
        if isinstance(signed.meaning, Aside):
            signed = replace(signed, meaning=replace(signed.meaning, is_introduced=True))
        return signed if _is_signed(conversation, signature, signed, turn) else turn
    return turn


def _without_a_newcomers_name(conversation: Conversation, heard: Utterance) -> Utterance:
    """While seats are being given, "Ben: Ben" is typed by one who has none yet. "Note: …" is still a note."""
    label, _, rest = (part.strip() for part in heard.text.partition(":"))
    is_typed = heard.started is None and (heard.called or not heard.speaker)
    if not (is_typed and rest and could_be_a_name(label)) or _SEATING.isdisjoint(conversation.prompt().answers):
        return heard
    now = situation.situation(conversation)
    if takes_any_words(conversation.pending) or now.arming.wake_word.lower() in label.lower():
        return heard
    call = f"{now.arming.wake_word}, "
    request = replace(heard, text=call + heard.text)
    worded = (one for one in requests_in(understand(request, now)) if "text" in one.command.slots)
    if any(one.roles.get(len(call)) == one.command.intent not in _SEATING for one in worded):
        return request  # The label is a command's own word.
    return replace(heard, text=label if is_only_oneself(rest) else rest)


def _as(conversation: Conversation, heard: Utterance, spoken: Spoken, author: str, as_talk: bool = False) -> Turn:
    with conversation.narration.room.hearing(spoken):
        now = situation.situation(conversation, author, as_talk)
        return Turn(heard, spoken, conversation.pending, now, meaning_of(conversation, heard, now))


def _is_signed(conversation: Conversation, signature: Signature, signed: Turn, whole: Turn) -> bool:
    """Whether the name says who speaks. It may be story, a part of a dictation, or itself an answer."""
    rule, is_whole_a_request = whole.meaning.why.rule, isinstance(whole.meaning, Understood)
    if rule == "x_card" or isinstance(signed.meaning, Story) or any("names" in one.slots for one in signed.commands):
        return False
    phrases = (one for one in requests_in(whole.meaning) if one.is_verbatim and "text" not in one.command.slots)
    if any(plain_words(one.text) == plain_words(whole.heard.text) for one in phrases):
        return False  # The name is a part of the phrase.
    is_dictated = any(slot in one.slots for one in signed.commands for slot in DICTATED)
    if is_dictated and signature.closes_the_line:
        return False
    if rule == "dictation":
        return signature.form == "plain" and signature.name == whole.spoken.seat != whole.spoken.voice
    if signature.form == "report" and is_whole_a_request and whole.intent != signed.intent:
        return False  # "Alice says yes to question one".
    if signature.form == "report" and not signed.is_called:
        state = conversation.ledger.state
        asked = (one for one in conversation.ledger.game.rules.prompts_for(state, signature.name) if one.asked)
        is_answer = any(signature.name in one.asked and signed.intent in one.answers for one in asked)
        return (is_answer or signed.answers_back) and not is_dictated
    if signature.form != "ambiguous" and isinstance(signed.meaning, Understood):
        return True
    asks_for_words = isinstance(whole.meaning, Lacking) and whole.meaning.slot in DICTATED
    is_only_a_name = signature.form == "plain" and signed.meaning.why.rule == "name_alone" and not asks_for_words
    if is_only_a_name and not (whole.answers_back or whole.intent in conversation.prompt().answers):
        return True
    is_possible = bool(signed.commands) or is_only_a_name or not (whole.commands or signature.form == "report")
    return is_possible and not is_whole_a_request


def _from(conversation: Conversation, heard: Utterance, voice: str) -> Turn:
    seat = heard.speaker
    own = _as(conversation, heard, Spoken(seat, voice), seat)
    if own.meaning.why.rule == "x_card" or (seat and own.answers_back):
        return own
    if Speaker(seat) in conversation.floor.standing and (cancelling := _as_cancelling(own)):
        return cancelling
    for place, one in conversation.floor.standing.items():
        if place is None and own.answers_back:
            return own
        asked = place.seat if isinstance(place, Speaker) else seat
        if asked != seat and (answer := _for_another(conversation, own, asked, one)):
            return answer
    return next(_steering_an_ear(conversation, own), None) or _for_the_game(conversation, own)


def _as_cancelling(turn: Turn) -> Turn | None:
    """The "cancel" of one who has been asked something is for that, though it would also drop a move."""
    now = replace(turn.now, arming=replace(turn.now.arming, only=(Cancel.intent,)))
    meaning = understand(turn.heard, now) if turn.commands else None
    is_exact = isinstance(meaning, Understood) and meaning.requests[0].is_verbatim
    return replace(turn, meaning=meaning) if meaning and is_exact else None


def _for_another(conversation: Conversation, own: Turn, asked: str, one: Standing) -> Turn | None:
    """The line as the answer to what somebody else was asked, if it may be theirs."""
    seat, voice, question = own.spoken.seat, own.spoken.voice, one.question
    is_open_ended = takes_any_words(question) or isinstance(question, Called)
    # They gave their name because their voice was mistaken, and it has been mistaken in the same way again.
    is_kept = isinstance(question, Introduced) and own.is_called
    is_same_voice = seat == voice == one.voice and (is_kept or not (one.is_passed and is_open_ended))
    if not (is_same_voice or _may_answer(own, one, is_open_ended) or _is_about_them(conversation, own, one)):
        return None
    if not is_open_ended and own.is_taken and _is_own_business(conversation, own, one):
        return None
    # Nobody gains the Keeper's rights by answering for the Keeper, and "me" is whoever said it.
    is_own_word = (seat and asked == KEEPER) or (own.is_first_person and not takes_any_words(question))
    is_theirs = is_same_voice or not (is_own_word or isinstance(question, Called))
    heard = replace(own.heard, speaker=asked) if is_same_voice else own.heard
    turn = _as(conversation, heard, Spoken(asked, voice), asked if is_theirs else seat)
    if not (turn.answers_back or (turn.intent == Cancel.intent and (is_same_voice or not seat))):
        return None
    is_barred = isinstance(question, Guess) and question.is_private and not may_be_keeper(turn.now.author)
    return replace(turn, spoken=own.spoken, pending=own.pending) if is_barred else turn


def _may_answer(own: Turn, one: Standing, is_open_ended: bool) -> bool:
    """A known voice needs the wake word. One that is unknown may be theirs, until the table has gone on."""
    if own.is_called and takes_any_words(one.question) and isinstance(own.meaning, Unfollowed):
        return True
    if own.spoken.seat:
        return own.is_called and not is_open_ended
    if is_open_ended:
        # The others never heard a question in the ear, and talk on.
        return not (one.is_passed or (one.is_in_ear and takes_any_words(one.question)))
    return isinstance(one.question, Missing) or own.is_called or not one.is_passed


def _is_about_them(conversation: Conversation, own: Turn, one: Standing) -> bool:
    """Alice may name the Condition that the Keeper gives her, and whoever invents a Clue may word it."""
    seat, game = own.spoken.seat, conversation.ledger.game
    if not seat or one.is_passed or one.is_in_ear or not isinstance(one.question, Missing | WordsMayFollow):
        return False
    commands = commands_in(one.question)
    if any(map(conversation.discretion.is_private, commands)) or own.commands:
        return False
    if takes_any_words(one.question) and is_chatter(own.heard.text, plain_words(own.heard.text)):
        return False
    inventor = game.inventor(conversation.ledger.state)
    return any(
        seat == (inventor if each.intent == own.now.awaits_words else each.slots.get("player")) for each in commands
    )


def _is_own_business(conversation: Conversation, own: Turn, one: Standing) -> bool:
    """ "Narrator, an XP for Clara" would also say which player, and a yes may be for the game's question."""
    if own.spoken.seat and isinstance(one.question, Missing):
        return True
    return (one.is_in_ear or bool(own.spoken.seat)) and _is_asked(conversation, own)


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
