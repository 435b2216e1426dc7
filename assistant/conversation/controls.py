"""The commands that are about the assistant and not the game: repeat, undo, help and the like."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import partial
from typing import Any

from assistant.conversation import commands, events
from assistant.conversation.conversation import Conversation, Order
from assistant.conversation.hints import legal_hints
from assistant.conversation.recents import own_earlier_entry
from assistant.conversation.set_up import may_take_a_table, table_beside, table_text
from assistant.conversation.situation import arming_for_table
from assistant.errors import Problem, cause_of
from assistant.files.whole import write_at_once
from assistant.saves.ledger import corrected_by
from assistant.saves.save_file import Entry
from assistant.speaking.tones import TONES
from assistant.speaking.voice import Priority
from state_machine.commands import AddPlayers, DropRoll, Explain, Where
from state_machine.events import StoryIsKept
from state_machine.messages import KEEPER, Draft, Event, Refusal, require, require_keeper

# Two spellings that share more than this are of the same words.
_ALIKE = 0.5

Control = Callable[[Conversation, Any], None]
_FIRST_AID = tuple(kind.intent for kind in (Where, commands.Undo, commands.Repeat, commands.Stop, Explain))
# In the examples of a game that is known only from its table file, with the lists that have the real ones.
_SAMPLE_TERMS = {
    "Hold Fast": "table_move",
    "Nerve": "ability",
    "Harm": "track",
    "Rising Tide": "clock",
    "Health": "own_meter",
    "Coin": "own_meter",
    "Weather": "table",
}


def repeat(conversation: Conversation, command: commands.Repeat) -> None:
    conversation.narration.repeat()
    conversation.open_moment()


def earlier(conversation: Conversation, command: commands.Earlier) -> None:
    conversation.narration.repeat(further_back=True)


def what_was_heard(conversation: Conversation, command: commands.WhatWasHeard) -> None:
    recent = conversation.own_recent if conversation.narration.ear else conversation.recent
    answer(conversation, events.LastHeard(recent.text))


def again(conversation: Conversation, command: commands.Again) -> None:
    """Understanding turns "again" into the last action, so this is reached only when there is none."""
    raise Refusal(events.NothingToDoAgain())


def stop(conversation: Conversation, command: commands.Stop) -> None:
    narration = conversation.narration
    narration.stop()
    narration.outlets.current.is_stopped = True
    if not narration.ear and narration.authors_ear:
        narration.earphones.stop(narration.authors_ear)
    conversation.open_moment()


def more(conversation: Conversation, command: commands.More) -> None:
    conversation.narration.turn_page(+1)


def back(conversation: Conversation, command: commands.Back) -> None:
    conversation.narration.turn_page(-1)


def undo(conversation: Conversation, command: commands.Undo) -> None:
    ledger = conversation.ledger
    words = _travelled(conversation, ledger.to_undo(), ledger.undo, command.author)
    conversation.narration.voice.stop()
    conversation.remind(conversation.narration.sentence(events.Undone(*words)))


def redo(conversation: Conversation, command: commands.Redo) -> None:
    narration, ledger, kept_story = conversation.narration, conversation.ledger, conversation.ledger.state.keeps_story
    news = narration.sentence(events.Redone(*_travelled(conversation, ledger.to_redo(), ledger.redo, command.author)))
    keeps_again = ledger.state.keeps_story and not kept_story
    conversation.remind(f"{news} {narration.sentence(StoryIsKept())}" if keeps_again else news)


def _travelled(
    conversation: Conversation, entries: list[Entry], travel: Callable[[], str], author: str
) -> tuple[str, str | None]:
    """The line's words, and those of any that it corrects."""
    if any(one.is_private for one in entries):
        require_keeper(author)
    old, text = conversation.ledger.state, travel()
    if conversation.discretion.has_hidden_again(old):
        conversation.forget()
    return text, corrected_by(entries)


def cancel(conversation: Conversation, command: commands.Cancel) -> None:
    if conversation.ledger.state.pending_roll:
        conversation.play(Order(DropRoll(author=command.author).as_draft(), "cancel"))
    else:
        answer(conversation, events.Cancelled())


def respell(conversation: Conversation, command: commands.Respell) -> None:
    """Do the last command over with other words, keeping the clip of how they were said."""
    save, text, number = conversation.ledger.save, command.text, _entry_to_respell(conversation, command)
    last = save.entry(number)
    if last.is_private:
        require_keeper(command.author)
    names = last.slots.get("names")
    old = _dictated_in(last)
    if old in save.clip_texts and text not in save.clip_texts:
        save.set_clip(text, save.clip(old))
    changed = {"names": [*names[:-1], text]} if names else {"text": text}
    heard = last.text.replace(old, text) if old else last.text
    conversation.play(Order(Draft(last.intent, last.slots | changed, command.author), heard, amends=number))


def _dictated_in(entry: Entry) -> str:
    return str((entry.slots.get("names") or [entry.slots.get("text", "")])[-1])


def _entry_to_respell(conversation: Conversation, command: commands.Respell) -> int:
    """The author's own, though another has dictated since, unless the new words are plainly that other's."""
    save = conversation.ledger.save
    own, last = own_earlier_entry(conversation.ledger, command.author), save.position

    def likeness(number: int) -> float:
        return SequenceMatcher(None, _dictated_in(save.entry(number)).lower(), command.text.lower()).ratio()

    if own and _dictated_in(save.entry(own)):
        # No player may find out what a secret is like.
        is_anothers = not save.entry(last).is_private and likeness(last) > max(likeness(own), _ALIKE)
        return last if is_anothers else own
    entry = conversation.ledger.last()
    if entry is None or not (entry.slots.keys() & {"text", "names"} or entry.intent in _can_be_named(conversation)):
        raise Refusal(events.NothingDictated())
    return last


def _can_be_named(conversation: Conversation) -> list[str]:
    phrases = conversation.ledger.game.book.phrases
    return [intent for intent, one in phrases.items() if any("{text}" in said for said in one.say + one.wake)]


def step_intents(conversation: Conversation) -> list[str]:
    """The phrases that move this step on, the likeliest first."""
    game, state = conversation.ledger.game, conversation.ledger.state
    legal, phrases = game.rules.legal(state), conversation.ledger.book.phrases
    offered = [intent for intent in game.rules.offered(state) if intent in legal]
    answers = [intent for intent in conversation.prompt().answers if intent in legal]
    return [intent for intent in dict.fromkeys((*answers, *offered)) if intent in phrases]


def _about_what_it_lacks(conversation: Conversation) -> set[str]:
    """The phrases whose examples name a meter, say, in a game that has none."""
    game = conversation.ledger.game
    lists = game.lists(conversation.ledger.state.for_table())
    lacking = [said for said, name in _SAMPLE_TERMS.items() if game.own_title and not lists[name]]
    phrases = game.book.phrases.items()
    # One that dictates the name is how the game would come by it.
    return {
        intent for intent, one in phrases if not one.text_is_a_name and any(said in one.example for said in lacking)
    }


def what_can_i_say(conversation: Conversation, command: commands.WhatCanISay) -> None:
    game, narration = conversation.ledger.game, conversation.narration
    legal = game.rules.legal(conversation.ledger.state)
    unusable, phrases = _about_what_it_lacks(conversation), conversation.ledger.book.phrases
    rest = [one for one in phrases if (one in legal or one in conversation.controls) and one not in unusable]
    private = (one for one in rest if conversation.discretion.is_private(Draft(one)))
    if narration.room.is_preparing:
        first = list(private)
        hints = [example(conversation, one) for one in first]
    else:
        first, state, armed = step_intents(conversation), conversation.ledger.state, arming_for_table(conversation)
        first = [one for one in first if one not in unusable]
        hints = list(legal_hints(game, state.for_table(), armed, (example(conversation, one) for one in first)))
    hints += [example(conversation, one) for one in dict.fromkeys((*_FIRST_AID, *rest)) if one not in first]
    narration.reply([narration.sentence(events.PhraseItem(one)) for one in hints], is_list=True)


def example(conversation: Conversation, intent: str) -> str:
    """A phrase's example, with this table's names, terms and wake word in it."""
    game, state = conversation.ledger.game, conversation.ledger.state
    text, lists = conversation.ledger.book.phrases[intent].example, game.lists(state.for_table())
    names = [player.name for player in conversation.ledger.state.present()] or ["Alice", "Ben", "Clara"]
    stand_ins = {name: names[seat % len(names)] for seat, name in enumerate(("Alice", "Ben", "Clara"))}
    stand_ins["Narrator"] = conversation.narration.preferences.wake_word.title()
    stand_ins |= {said: lists[name][0][1] for said, name in _SAMPLE_TERMS.items() if game.own_title and lists[name]}
    if intent == AddPlayers.intent:
        return text
    return re.sub("|".join(stand_ins), lambda found: stand_ins[found[0]], text)


def explain(conversation: Conversation, command: Explain) -> None:
    if command.rule:
        case = conversation.ledger.ask(command.as_draft())
        usual = [] if any(one.stands_for_the_rule for one in case) else [events.RuleExplained(command.rule)]
        conversation.narration.tell([*case, *usual], passing=True)
        conversation.open_moment()
        return
    first_names = {rule: said for said, rule in reversed(conversation.ledger.book.lists.get("rule", ()))}
    require(first_names, events.ChooseGameFirst())
    answer(conversation, events.Explainable(sorted(first_names.values())))


def teach(conversation: Conversation, command: commands.Teach) -> None:
    ledger, narration = conversation.ledger, conversation.narration
    require("lesson" in ledger.game.sentences.tables["sentences"], events.ChooseGameFirst())
    narration.teach(narration.items(events.Lesson(ledger.state.for_table()).as_told()))


def next_lesson(conversation: Conversation, command: commands.NextLesson) -> None:
    conversation.narration.go_on_teaching()


def sleep(conversation: Conversation, command: commands.Sleep) -> None:
    conversation.asleep = True
    answer(conversation, events.Asleep())


def wake_up(conversation: Conversation, command: commands.WakeUp) -> None:
    conversation.asleep = False
    answer(conversation, events.Awake())


def tone_tour(conversation: Conversation, command: commands.ToneTour) -> None:
    narration = conversation.narration
    for name in TONES:
        narration.record("tone", name=name)
        narration.voice.tone(name, in_turn=True)
        narration.say(narration.words(f"tone_{name}"), priority=Priority.PASSING)


def write_table(conversation: Conversation, command: commands.WriteTable) -> None:
    ledger = conversation.ledger
    if ledger.save.path is None:
        raise Refusal(events.ChooseGameFirst())
    with_secrets = conversation.narration.keeper_is_alone or conversation.narration.room.is_keepers_page
    try:
        path = table_beside(ledger.save.path)
        require(may_take_a_table(path), events.NoTableFile(path.name))
        write_at_once(path, table_text(ledger, with_secrets).encode())
    except (OSError, Problem) as error:
        raise Refusal(events.CannotWrite(cause_of(error))) from error
    answer(conversation, events.TableWritten(path.name, lacks_secrets=bool(ledger.state.hidden()) and not with_secrets))


def keeper_is_alone(conversation: Conversation, command: commands.KeeperIsAlone) -> None:
    narration = conversation.narration
    if command.value:
        narration.room.leave_to_keeper(narration.time_listened)
        narration.room.keepers_voice = narration.room.spoken.voice
        narration.room.trusts_earphone = narration.earphones.is_worn(KEEPER)
        answer(conversation, events.KeeperAlone(narration.keeper_has_earphone))
    else:
        conversation.discretion.let_players_in()
        narration.reply([], conversation.ask())


def answer(conversation: Conversation, event: Event) -> None:
    conversation.narration.tell([event], passing=True)
    conversation.open_moment()


CONTROLS: tuple[Control, ...] = (
    *(repeat, earlier, what_was_heard, again, stop, more, back, undo, redo, cancel, respell),
    *(what_can_i_say, explain, teach, next_lesson, sleep, wake_up, tone_tour, write_table, keeper_is_alone),
)


def install(conversation: Conversation, controls: tuple[Control, ...]) -> None:
    conversation.install(*(partial(control, conversation) for control in controls))
