"""Erasing for good: finding what is meant, asking first, and then taking it from every file and every screen."""

from collections.abc import Callable, Collection
from contextlib import nullcontext

from msgspec.structs import replace

from assistant.conversation import asking_back
from assistant.conversation.commands import EraseLimit, EraseNote, EraseSecret, ForgetStory
from assistant.conversation.controls import answer
from assistant.conversation.conversation import Conversation
from assistant.conversation.events import (
    CannotErase,
    Erased,
    ErasingAsked,
    NothingToErase,
    StoryForgotten,
    WhichToErase,
)
from assistant.conversation.pending import Guess, Moment
from assistant.errors import cause_of
from assistant.language.intent.meaning import Request
from assistant.saves import erasing, rewriting
from assistant.saves.ledger import STOP_KEEPING_STORY, Ledger
from assistant.saves.save_file import WRITE_ERRORS
from state_machine import naming
from state_machine.messages import Refusal, require
from state_machine.state import Erasable

_KINDS: dict[str, Erasable] = {EraseNote.intent: "note", EraseLimit.intent: "limit", EraseSecret.intent: "secret"}


def _meant(ledger: Ledger, kind: Erasable, command: EraseNote | EraseLimit | EraseSecret) -> list[str]:
    """By its words, one that was removed is found too."""
    held = rewriting.ever_held(ledger, kind)
    standing, ever = held[0], list(dict.fromkeys(text for texts in held for text in texts if text))
    require(ever, NothingToErase(kind))
    if command.all:
        return ever
    if command.number is not None:
        # A secret keeps its number when it is removed.
        at_number = (texts[command.number - 1 : command.number] for texts in (held if kind == "secret" else held[:1]))
        fitting = [text for texts in at_number for text in texts if text][:1] if command.number else []
    elif command.last:
        fitting = [text for text in standing if text][-1:]
    elif command.text in ever:
        fitting = [command.text]
    else:
        require(command.text, WhichToErase(kind))
        among = (
            [texts[at] for at in naming.holding_all(command.text, dict(enumerate(texts)))] for texts in (standing, ever)
        )
        fitting = next(filter(None, among), [])
        require(len({one.casefold() for one in fitting}) < 2 or not set(fitting) & set(standing), WhichToErase(kind))
    require(fitting, NothingToErase(kind))
    return [*fitting, *(one for one in ever if one.casefold() in map(str.casefold, fitting))]


class Erasing:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        # Given the erased words, brings the files that were made from the save up to date.
        self.on_erased: Callable[[Ledger, Collection[str]], None] = lambda ledger, texts: None

    def erase(self, command: EraseNote | EraseLimit | EraseSecret) -> None:
        conversation, kind = self._conversation, _KINDS[command.intent]
        ledger, narration = conversation.ledger, conversation.narration
        texts = _meant(ledger, kind, command)
        if command.is_sure:
            texts = list(rewriting.with_other_wordings(ledger, kind, texts))
            self._everywhere(erasing.of_texts(kind, texts), texts)
            erased = narration.sentence(Erased(ledger.save.is_a_copy))
            narration.say_to_author(erased, erased) if kind == "secret" else narration.say(erased)
            return
        standing = ledger.state.texts_of(kind)
        number = standing.index(texts[0]) + 1 if texts[0] in standing else 0
        named = kind if command.all or kind != "limit" else ledger.state.limits.get(texts[0], kind)
        asked = ErasingAsked(named, number, command.all, texts[0])
        # The answer to an anonymous question must not have to come from the same seat.
        sure = replace(command, is_sure=True, author="" if command.is_anonymous else command.author).as_draft()
        if kind == "note" and not command.all:
            # Its number may be another's by the time of the yes.
            sure = EraseNote(text=texts[0], is_sure=True, author=command.author).as_draft()
        guess = Guess(conversation.now, (Request(sure, "yes"),), is_private=kind == "secret")
        text, cover = narration.sentence(asked), narration.sentence(replace(asked, text=""))
        with narration.room.from_page("") if command.is_anonymous and narration.room.page else nullcontext():
            asking_back.ask(conversation, guess, text, cover if guess.is_private else text)

    def forget_story(self, command: ForgetStory) -> None:
        ledger = self._conversation.ledger
        ledger.do(STOP_KEEPING_STORY, "")
        self._everywhere(erasing.of_story, [passage.text for passage in ledger.save.story()])
        answer(self._conversation, StoryForgotten(ledger.save.is_a_copy))

    def _everywhere(self, eraser: erasing.Eraser, texts: Collection[str]) -> None:
        conversation, ledger = self._conversation, self._conversation.ledger
        try:
            erasing.erase_from_backups(ledger, eraser, texts)
            eraser(ledger)
            conversation.narration.voice.stop()
            conversation.forget()
            conversation.wait_for(Moment(conversation.now))
            self.on_erased(ledger, texts)
        except WRITE_ERRORS as error:
            raise Refusal(CannotErase(cause_of(error))) from error
        finally:
            ledger.write(whole=True)
        if trouble := ledger.trouble or ledger.save.backup_trouble:
            raise Refusal(CannotErase(trouble))
