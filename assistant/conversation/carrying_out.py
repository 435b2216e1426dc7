"""Giving a line's commands to the rules: all of them, or none."""

from contextlib import nullcontext
from dataclasses import replace

from assistant.conversation import asking_back, situation
from assistant.conversation.conversation import Conversation, Order
from assistant.conversation.pending import Action, Missing, WordsMayFollow
from assistant.conversation.reasons import in_usual_words
from assistant.language.grammar.slots import DICTATED
from assistant.language.intent.meaning import Lacking, Request, Situation, Why
from assistant.language.intent.requests import after
from assistant.language.text.utterance import Utterance
from assistant.speaking.voice import Priority
from state_machine.messages import Audience


def carry_out(
    conversation: Conversation, requests: tuple[Request, ...], heard: Utterance, now: Situation, is_tapped: bool = False
) -> None:
    action = situation.open_action(conversation)
    whole = _without_secrets(conversation, [situation.with_ending(one, action, now) for one in requests], now)
    whole = [one for one in whole if not (one.amends and action and one.command == action.command)]
    unworded = [(one, slot) for one in whole for slot in DICTATED if one.command.slots.get(slot, True) in ("", [])]
    if needed := [slot for one, slot in unworded if not now.book.phrases[one.command.intent].optional_text]:
        asking_back.ask_for(conversation, Lacking(tuple(whole), Why("lacking"), needed[0]))
        return
    if not is_tapped and (wanted := _value_wanted(whole, now)):
        # The refusal is itself the question, and names the choices.
        _is_any_refused(conversation, whole, now, heard, more="")
        with conversation.narration.addressing(Audience.PLAYER):
            conversation.wait_for(Missing(conversation.now, wanted))
        return
    if len(whole) > 1 and _is_any_refused(conversation, whole, now, heard, conversation.narration.words("none_done")):
        return
    is_a_correction = any(one.is_a_correction for one in whole)
    with conversation.ledger.correcting(whole[0].amends) if is_a_correction else nullcontext():
        is_done = _act_on_each(conversation, whole, heard, now, is_tapped)
    if is_done and unworded and unworded[-1][0] is whole[-1]:
        last = Action(whole[-1].command, whole[-1].text, conversation.now, conversation.ledger.save.position)
        conversation.wait_for(WordsMayFollow(conversation.now, last, unworded[-1][1]))
        asking = conversation.narration.by_name(conversation.narration.words("words_may_follow"))
        conversation.narration.say_to_author(asking, asking, Priority.PASSING, remember=False)


def _act_on_each(
    conversation: Conversation, whole: list[Request], heard: Utterance, now: Situation, is_tapped: bool
) -> bool:
    """False if one was refused."""
    first_entry = conversation.ledger.save.position
    overtaken = [is_tapped or _is_overtaken(whole, index, now) for index in range(len(whole) - 1)]
    for index, (request, more_follow) in enumerate(zip(whole, [*overtaken, False], strict=False)):
        is_joined = conversation.ledger.save.position > first_entry
        said_back = in_usual_words(request, now) if request.is_guess else ""
        order = Order(
            request.command, request.text, request.amends, is_joined, said_back, more_follow, is_first=not index
        )
        if not conversation.act(order, heard):
            return False
        # After the undo of a correction, what follows is again one step to undo.
        first_entry = min(first_entry, conversation.ledger.save.position)
        heard = replace(heard, cued=True, clip=b"")
    return True


def _without_secrets(conversation: Conversation, requests: list[Request], now: Situation) -> list[Request]:
    """The words of one part of a line may take in those of another, which is private."""
    if not any(conversation.discretion.is_private(one.command) for one in requests):
        return requests
    return [replace(one, text=in_usual_words(replace(one, text=one.command.intent), now)) for one in requests]


def _is_overtaken(whole: list[Request], index: int, now: Situation) -> bool:
    """What a command would ask next is answered, or asked again, by the one after it."""
    request, following = whole[index : index + 2]
    if request.command.intent in (following.command.intent, "undo"):
        return True
    if following.command.slots and not following.is_exact:
        return False  # The question shows a listener what the loose words were taken to answer.
    then = after(now, whole[: index + 1])
    outlook = then.foresee(following.command)
    return (
        outlook.changes
        and not following.amends
        and (outlook.situation().question != then.question or bool(then.arming.answers[1:]))
    )


def _value_wanted(requests: list[Request], now: Situation) -> Lacking | None:
    """If all that the rules have against them is a value that was left out."""
    for index, request in enumerate(requests):
        refusal = None if request.amends else after(now, requests[:index]).foresee(request.command).refused
        if refusal:
            return Lacking(tuple(requests), Why("lacking"), refusal.asks_for, index) if refusal.asks_for else None
    return None


def _is_any_refused(
    conversation: Conversation, requests: list[Request], now: Situation, heard: Utterance, more: str
) -> bool:
    """Try them all first, and if the rules would refuse one, refuse the lot."""
    for request in (one for one in requests if not one.amends):
        outlook = now.foresee(request.command)
        if outlook.refused:
            conversation.note_heard(Order(request.command, request.text), heard)
            conversation.refuse(outlook.refused, request.command, more)
            return True
        now = outlook.situation()
    return False
