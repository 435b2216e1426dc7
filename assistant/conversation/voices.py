"""What the table can ask about its voices, and what the ear is told of them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from assistant.conversation import asking_back
from assistant.conversation import voice_messages as messages
from assistant.conversation.conversation import Conversation
from assistant.conversation.events import CannotErase
from assistant.conversation.pending import Guess, Missing
from assistant.conversation.voice_book import VoiceBook, called
from assistant.conversation.voice_lesson import VoiceLesson
from assistant.errors import cause_of
from assistant.hearing.reports import UNDECIDED_IN_SILENCE
from assistant.hearing.voiceprints import KnownVoices, Voiceprint
from assistant.language.intent.meaning import Lacking, Request, Why
from assistant.language.text.utterance import Utterance
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import WRITE_ERRORS
from state_machine.messages import KEEPER, Refusal, require
from state_machine.reasons import GameIsPaused


@dataclass(frozen=True)
class Ear:
    """A microphone or a recording."""

    tells_voices: Callable[[], bool]
    # The earliest time at which talk that has not been reported may have begun.
    undecided_since: Callable[[], float]


class Voices:
    def __init__(self, conversation: Conversation, real_game: Callable[[], Ledger]) -> None:
        self._conversation, self._narration, self._real_game = conversation, conversation.narration, real_game
        self.ear: Ear | None = None
        self.lesson = VoiceLesson(conversation)
        self._lent: Mapping[str, Voiceprint] = {}
        self._book = VoiceBook(conversation.ledger, {})
        # The line in hand, and the last that brought voiceprints and was no part of a lesson.
        self._in_hand = self._request = Utterance("")
        conversation.known_voices = self._known
        conversation.install(self._learn, self._tell_how, self._forget_all, self._forget_one, self._list, self._who)

    @property
    def book(self) -> VoiceBook:
        if self._book.ledger is not self._real_game():
            self._book = VoiceBook(self._real_game(), self._lent)
        return self._book

    @property
    def can_tell(self) -> bool:
        return self.ear is not None and self.ear.tells_voices()

    def lend(self, prints: Mapping[str, Voiceprint]) -> None:
        """They hold for this run, and are never saved."""
        self._lent, self._book = prints, VoiceBook(self._real_game(), prints)

    def _known(self) -> KnownVoices:
        """The tutorial has players of its own."""
        is_real = self._conversation.ledger is self._real_game()
        return KnownVoices(tuple(self.book.prints().items()) if is_real else (), self.lesson.is_on)

    def takes(self, heard: Utterance) -> bool:
        """Give it each line first. True if it was part of a lesson, and is to go no further."""
        if self.lesson.takes(heard):
            return True
        self._in_hand = heard
        self._request = heard if heard.voiceprints else self._request
        return False

    def after_line(self) -> None:
        self._in_hand = Utterance("")
        self.lesson.end_if_overtaken()
        self.book.seat_the_waiting()
        if orphans := self.book.orphans():
            try:
                self._erase(orphans)
                self._narration.say(self._narration.words("voice_went"), remember=False)
            except Refusal as refusal:
                self._narration.trouble(self._narration.sentence(refusal.reason))

    def tick(self) -> None:
        if self.ear and self.lesson.is_on:
            self.lesson.tick(self._narration.now - self.ear.undecided_since() > UNDECIDED_IN_SILENCE)

    def _require_an_ear(self) -> None:
        require(self.ear, messages.VoicesNeedAMicrophone())
        require(self.can_tell, messages.VoicesNeedTheBetterEar())

    def _learn(self, command: messages.LearnVoice) -> None:
        ledger = self._conversation.ledger
        self._require_an_ear()
        require(ledger is self._real_game(), messages.VoicesNeedTheRealGame())
        require(not ledger.state.is_under_card, GameIsPaused())
        require(not ledger.state.clock.running, messages.VoicesWaitForTheSand())
        self.lesson.end("voice_lesson_ended")
        if seat := self._seat_in(command):
            request, self._request = self._request, Utterance("")
            is_fresh = self._narration.now - (request.ended or 0) < Missing.seconds
            prints = [Voiceprint(one) for one in request.voiceprints if is_fresh]
            self.lesson.start(seat, self.book, Voiceprint.of_all(prints) if prints else None)

    def _seat_in(self, command: messages.OfOneVoice) -> str:
        """With no name and no author, it asks."""
        seats, named = self.book.seats(), KEEPER if command.keeper else command.player
        named = named or self.book.seat_named_in(command.text)
        require(named in seats or not (named or command.text), messages.VoicesNeedASeat(command.player or command.text))
        if named or command.author in seats:
            return named or command.author
        require(self.book.ledger.state.members(), messages.VoicesNeedASeat(""))
        lacking = Lacking((Request(command.as_draft(), self._in_hand.text),), Why("lacking"), "text")
        question = self._narration.words("whose_voice")
        asking_back.ask(self._conversation, Missing(self._conversation.now, lacking), question, question)
        return ""

    def _tell_how(self, command: messages.HowToLearnVoices) -> None:
        self._require_an_ear()
        self._answer("voices_how", player=command.player)

    def _forget_all(self, command: messages.ForgetVoices) -> None:
        self.lesson.end("voice_lesson_ended")
        self._lent = {}
        self._tell_forgotten(self._erase(None), "")

    def _forget_one(self, command: messages.ForgetVoice) -> None:
        self.lesson.end("voice_lesson_ended")
        if not (seat := self._seat_in(command)):
            return
        if command.player or command.keeper or self._in_hand.started is None:
            self._tell_forgotten(self._erase([self.book.seats()[seat]]), called(seat))
            return
        # It has only guessed whose voice is meant.
        named = messages.ForgetVoice(keeper=True) if seat == KEEPER else messages.ForgetVoice(player=seat)
        question = self._narration.words("forget_voice_asked", who=called(seat))
        guess = Guess(self._conversation.now, (Request(named.as_draft(), self._in_hand.text),))
        asking_back.ask(self._conversation, guess, question, question)

    def _erase(self, keys: Collection[str] | None) -> bool:
        ledger = self.book.ledger
        try:
            knew_any = self.book.erase(keys)
        except WRITE_ERRORS as error:
            raise Refusal(CannotErase(cause_of(error))) from error
        if trouble := ledger.trouble or ledger.save.backup_trouble:
            raise Refusal(CannotErase(trouble))
        return knew_any

    def _tell_forgotten(self, knew_any: bool, who: str) -> None:
        self._answer(
            "voices_forgotten" if knew_any else "no_voice_kept", who=who, is_a_copy=self.book.ledger.save.is_a_copy
        )

    def _list(self, command: messages.ListVoices) -> None:
        self._answer("voices_known", names=[called(seat) for seat in self.book.prints()], can_tell=self.can_tell)
        self.tell_of_old_prints()

    def tell_of_old_prints(self) -> None:
        if seats := self.book.out_of_date():
            self._answer("voices_out_of_date", names=[called(seat) for seat in seats])

    def _who(self, command: messages.WhoAmI) -> None:
        who = called(command.author) if command.author in self.book.seats() else ""
        self._answer("speaker_told", who=who, knows_any=bool(self.book.prints()))

    def _answer(self, name: str, **facts: object) -> None:
        self._narration.say(self._narration.words(name, **facts))
        self._conversation.open_moment()
