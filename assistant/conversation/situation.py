"""What is armed now, and what would be after a command."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any, Literal

from assistant.conversation.audience import Spoken
from assistant.conversation.commands import KeeperIsAlone
from assistant.conversation.conversation import Conversation
from assistant.conversation.pending import (
    SECONDS_TO_AMEND,
    SECONDS_TO_SAY_YES,
    Action,
    Guess,
    Missing,
    Moment,
    Offer,
    Pending,
    WordsMayFollow,
)
from assistant.conversation.recents import own_earlier_entry
from assistant.games import seating
from assistant.hearing.reports import Attention
from assistant.language.grammar.arming import Arming
from assistant.language.grammar.book import Entries
from assistant.language.grammar.slots import DICTATED, combined
from assistant.language.intent import secrecy
from assistant.language.intent.meaning import Outlook, Request, Situation
from state_machine.evenings import EVENING_OVER
from state_machine.messages import UNSEATED, Draft, Query, Refusal, Stakes, may_be_keeper
from state_machine.state import GameState

# These count alone only straight after the assistant has spoken.
EVERYDAY = ("stop", "more", "back", "next_lesson")
Dictation = Literal["", "only", "also"]


def open_action(conversation: Conversation) -> Action | None:
    """The action that a late ending may still amend."""
    pending = conversation.pending
    action = pending.action if isinstance(pending, Moment) else None
    if action is None or conversation.now - action.at > SECONDS_TO_AMEND:
        return None
    return action if conversation.ledger.game.book.phrases[action.command.intent].endings else None


def with_ending(request: Request, action: Action | None, now: Situation) -> Request:
    """A late ending, as the whole of the action that it belongs to."""
    if not request.is_ending or action is None:
        return request
    # An ending's speaker is not thereby the action's player.
    added = {name: value for name, value in request.command.slots.items() if (name, value) != ("player", now.author)}
    command = replace(action.command, slots=combined(action.command.slots, added))
    command = secrecy.if_asked(command, now)
    return Request(command, f"{action.text} {request.text}", amends=action.entry)


def arming(conversation: Conversation) -> Arming:
    """For everybody at once, since the ear listens before it knows who speaks."""
    state = conversation.ledger.state
    room, *others = (_arming(conversation, state, *one) for one in _of_each_speaker(conversation))
    every = (room, *others)
    return replace(
        room,
        legal=tuple(dict.fromkeys(intent for one in every for intent in one.legal)),
        answers=tuple(dict.fromkeys(intent for one in every for intent in one.answers)),
        bare=any(one.bare for one in every),
        amendable=next(filter(None, (one.amendable for one in every)), ""),
        dictation=_for_all([one.dictation for one in every]),
    )


def _of_each_speaker(conversation: Conversation) -> Iterator[tuple[Pending, Action | None]]:
    """The room's first. Each is given with that speaker's line in hand."""
    for seat in ("", *sorted(conversation.floor.speakers)):
        with conversation.narration.room.hearing(Spoken(seat, seat)):
            yield conversation.pending, open_action(conversation)


def _for_all(dictations: list[Dictation]) -> Dictation:
    """One speaker's dictation doesn't disarm another's phrases."""
    return dictations[0] if len(set(dictations)) == 1 else "also"


def arming_for_table(conversation: Conversation) -> Arming:
    """As straight after a reply, and with no hidden names."""
    return _arming(conversation, conversation.ledger.state, Moment(is_unbroken=True), None, UNSEATED)


def is_stale(conversation: Conversation, armed: Arming) -> bool:
    """Whether something that it was armed for has lapsed."""
    if conversation.asleep:
        return False
    pendings, actions = zip(*_of_each_speaker(conversation), strict=True)
    is_guessing = "confirm" in armed.answers and "confirm" not in conversation.prompt().answers
    return (
        armed.amendable != next((one.command.intent for one in actions if one), "")
        or armed.dictation != _for_all([*map(_dictation, pendings)])
        or (is_guessing and not any(isinstance(one, Guess) for one in pendings))
        or set(_own_answers(conversation, armed.answers)) != {intent for one in pendings for intent in _offered(one)}
    )


def _offered(pending: Pending) -> tuple[str, ...]:
    return pending.answers if isinstance(pending, Offer) else ()


def _own_answers(conversation: Conversation, answers: tuple[str, ...]) -> tuple[str, ...]:
    """Those that are armed for an offer."""
    standing = (KeeperIsAlone.intent, *conversation.prompt().answers)
    return tuple(one for one in answers if one in conversation.controls and one not in (*EVERYDAY, *standing))


def is_keeping_story(conversation: Conversation) -> bool:
    """What people say in a pause or between evenings is no story, nor what a Keeper says alone."""
    state = conversation.ledger.state
    is_apart = conversation.asleep or conversation.narration.room.is_preparing
    return state.keeps_story and not (is_apart or state.lull.kind or state.step == EVENING_OVER)


def attention(conversation: Conversation) -> Attention:
    narration = conversation.narration
    book, sensitivity = conversation.ledger.book, narration.preferences.sensitivity
    keeps_story, voices = is_keeping_story(conversation), conversation.known_voices()
    return Attention(book, arming(conversation), sensitivity, narration.own_lines(), keeps_story, voices)


def _arming(
    conversation: Conversation,
    state: GameState[Any],
    pending: Pending,
    action: Action | None,
    author: str = "",
    as_talk: bool = False,
) -> Arming:
    game, wake_word = conversation.ledger.game, conversation.narration.preferences.wake_word
    if conversation.asleep:
        return Arming(only=("wake_up",), wake_word=wake_word)
    narration, seat = conversation.narration, conversation.narration.room.spoken.seat
    prompts = (one for one in game.rules.prompts_for(state, seat) if not as_talk or one.is_for(seat))
    # Nobody is there to answer the game's question, and a Keeper's stray words must not be taken for names.
    standing = [KeeperIsAlone.intent] if narration.room.is_preparing else [i for one in prompts for i in one.answers]
    phrases, asked, ear = conversation.ledger.book.phrases, (*_offered(pending), *standing), narration.authors_ear
    pager = narration.outlets.of(ear if narration.outlets.has_own_list(ear) else "").pager
    paging = ("more", "back", *["next_lesson"] * pager.has_lesson) if pager.current else ()
    legal = (*paging, *(intent for intent in game.rules.legal(state) if intent in phrases))
    guessing = ("confirm", "decline") if isinstance(pending, Guess) else ()
    always = (intent for intent, phrase in phrases.items() if phrase.always)
    is_unbroken = (
        pending.is_unbroken if isinstance(pending, Moment | Guess | Offer) else not isinstance(pending, Missing)
    )
    # A player can't learn a hidden name by trying it.
    lists = game.lists(state if may_be_keeper(author) else state.for_table())
    return Arming(
        intents=tuple(intent for intent in dict.fromkeys((*legal, *always)) if phrases[intent].say),
        legal=legal,
        answers=tuple(dict.fromkeys((*guessing, *paging, *asked, "stop"))),
        bare=is_unbroken and bool(asked or paging or isinstance(pending, Guess)),
        amendable=action.command.intent if action else "",
        dictation=_dictation(pending),
        wake_word=wake_word,
        lists=(("player", seating.player_names(state)), ("wording", _wordings(state)), *lists.items()),
    )


def _wordings(state: GameState[Any]) -> Entries:
    return tuple((said, said) for said in state.wordings)


def _dictation(pending: Pending) -> Dictation:
    if isinstance(pending, Missing):
        return "only" if pending.lacking.slot in DICTATED else "also"
    return "also" if isinstance(pending, WordsMayFollow) else ""


def situation(conversation: Conversation, author: str = "", as_talk: bool = False) -> Situation:
    """`as_talk` leaves out a question that the game has put to somebody else."""
    pending, action = conversation.pending, open_action(conversation)
    armed = _arming(conversation, conversation.ledger.state, pending, action, author, as_talk)
    just_asked = armed.bare and conversation.now - pending.since <= SECONDS_TO_SAY_YES
    latest = (
        pending.action if isinstance(pending, Moment) and (pending.is_unbroken or pending.is_still_theirs) else None
    )
    just_done = latest.command.intent if latest and conversation.now - latest.at <= SECONDS_TO_SAY_YES else ""
    now = _situation(conversation, conversation.ledger.state, armed, just_done, author)
    query = _last_query(conversation, author)
    is_fresh = (
        isinstance(pending, Moment | Guess)
        and pending.is_unbroken
        and conversation.now - pending.since <= SECONDS_TO_AMEND
    )
    now = replace(now, last_query=query, just_replied=is_fresh and (query is not None or isinstance(pending, Guess)))
    now = replace(now, just_asked=just_asked, mendable=_mendable(conversation, author), just_acted=bool(just_done))
    if not now.mendable and (number := own_earlier_entry(conversation.ledger, author)):
        entry = conversation.ledger.save.entry(number)
        return replace(now, mendable=(Draft(entry.intent, entry.slots),), mendable_entry=number) if entry.text else now
    return now


def _last_query(conversation: Conversation, author: str) -> Draft | None:
    """Anybody may follow up an answer that the table has just heard."""
    narration, own, tables = conversation.narration, conversation.own_recent.command, conversation.recent.command
    is_in_ear = narration.authors_ear and narration.outlets.spoke_last(narration.authors_ear)
    is_shared = tables and not (is_in_ear or conversation.discretion.is_private(tables))
    for one in filter(None, (tables if is_shared else None, own)):
        if one.intent in conversation.ledger.book.phrases and issubclass(conversation.kind_of(one), Query):
            return replace(one, author=author)
    return None


def _mendable(conversation: Conversation, author: str) -> tuple[Draft, ...]:
    """The commands of the last line that changed the game."""
    entries = conversation.ledger.to_undo()
    is_theirs = may_be_keeper(author) or not any(one.is_private for one in entries)
    # One seat's "no, I meant…" doesn't take back what another has just done.
    is_theirs &= not any(author and one.author not in ("", author) for one in entries)
    return tuple(Draft(one.intent, one.slots) for one in entries) if entries and entries[0].text and is_theirs else ()


def _situation(
    conversation: Conversation, state: GameState[Any], armed: Arming, just_done: str, author: str
) -> Situation:
    game, book, recent = conversation.ledger.game, conversation.ledger.book, conversation.recent
    prompt, present = game.rules.prompt(state), tuple(player.name for player in state.present())
    following = tuple(intent for intent, phrase in book.phrases.items() if just_done in phrase.follows)
    answers = tuple(one for one in armed.answers if armed.bare or one not in EVERYDAY)
    members = {player.name for player in state.members()}
    outlooks: dict[str, Outlook] = {}

    def foresee(command: Draft) -> Outlook:
        if repr(command) not in outlooks:
            outlooks[repr(command)] = _outlook(conversation, state, command, now)
        return outlooks[repr(command)]

    now = Situation(
        book,
        replace(armed, answers=(*answers, *following), speaker=author if author in members else ""),
        foresee,
        question=prompt.name,
        always_legal=frozenset(conversation.controls) - {"more", "back"},
        present=present,
        last_player=recent.player if recent.player in members else "",
        last_command=conversation.own_recent.change,
        awaits_words=game.awaits_words(state),
        author=author,
        is_alone=conversation.narration.room.is_preparing,
    )
    return now


def _outlook(conversation: Conversation, state: GameState[Any], command: Draft, now: Situation) -> Outlook:
    ledger, pending, after, refusal = conversation.ledger, conversation.pending, state, None
    is_next, stakes = state is ledger.state, Stakes.CHANGES
    meant = (
        [one.command for one in pending.requests]
        if command.intent == "confirm" and isinstance(pending, Guess) and is_next
        else [command]
    )
    try:
        stakes = conversation.command(command).stakes
        for one in (one for one in meant if one.intent not in conversation.controls):
            after = ledger.game.rules.apply(after, one).state
    except Refusal as refused:
        refusal = refused
    after = ledger.before_last() if command.intent == "undo" and is_next else after
    is_unforeseen = refusal is not None or command.intent in conversation.controls
    changes = stakes is not Stakes.READS if is_unforeseen else after != state

    @cache
    def then() -> Situation:
        armed = _arming(conversation, after, Moment(), None, now.author)
        later = _situation(conversation, after, armed, "", now.author)
        return replace(later, last_player=command.slots.get("player", now.last_player))

    return Outlook(refusal, changes, stakes, after, then)
