"""One run of the program at a table. Whatever the input, it comes through here, on one thread."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from assistant.conversation import adjustments, better_ear, controls, memory, turns, why, wordings
from assistant.conversation.campaigns import Campaigns
from assistant.conversation.commands import Quit, ThatWasWrong, Undo
from assistant.conversation.conversation import Conversation
from assistant.conversation.erasing import Erasing
from assistant.conversation.events import Goodbye, NotFromThisPage
from assistant.conversation.hourglass import Hourglass
from assistant.conversation.inbox import Tap
from assistant.conversation.latest import what_just_happened
from assistant.conversation.narration import Narration
from assistant.conversation.phones import answer_about_phones
from assistant.conversation.taps import Taps
from assistant.conversation.tutorial import Tutorial
from assistant.conversation.voices import Voices
from assistant.errors import Problem
from assistant.files.preferences import Preferences
from assistant.hearing.reports import Cue
from assistant.language.text.utterance import Utterance
from assistant.saves.ledger import Ledger
from assistant.speaking.voice import Voice
from state_machine.messages import KEEPER, UNSEATED, may_be_keeper, require

_SHORTEST_WORD = 0.2


class Clerk:
    def __init__(self, ledger: Ledger, preferences: Preferences, voice: Voice) -> None:
        self.narration = Narration(ledger, preferences, voice)
        self.conversation = Conversation(self.narration)
        self.hourglass = Hourglass(self.conversation)
        self.taps = Taps(self.conversation)
        self._tutorial = Tutorial(self.conversation)
        self.erasing, self.campaigns = Erasing(self.conversation), Campaigns(self.conversation)
        self.voices = Voices(self.conversation, lambda: self.ledger)
        # Called after every line: the lobby uses it to hand over to the game that was chosen.
        self.after_line: Callable[[], None] = lambda: None
        # Given the words that were wrongly acted on, keeps their audio; False if it has none.
        self.keep_mistake: Callable[[str], bool] = lambda text: False
        self.has_quit = False
        # The end of the words that last got their tone early.
        self._cued_until = -math.inf
        controls.install(
            self.conversation,
            (
                *controls.CONTROLS,
                *adjustments.ADJUSTMENTS,
                *memory.MEMORY,
                wordings.add_wording,
                what_just_happened,
                why.tell_why,
            ),
        )
        better_ear.install_pointer(self.conversation)
        answer_about_phones(self.conversation)
        self.conversation.install(
            self._tutorial.start, self._tutorial.end, self._own_up, self._quit, self.hourglass.mark_seen
        )
        self.conversation.install(self.erasing.erase, self.erasing.forget_story)
        self.conversation.install(self.campaigns.list_games, self.campaigns.open_game, self.campaigns.another_game)

    @property
    def ledger(self) -> Ledger:
        """The real game, also while a tutorial runs."""
        return self._tutorial.real_game or self.narration.ledger

    def receive(self, report: Utterance | Cue) -> None:
        if isinstance(report, Cue):
            if self.voices.lesson.holds(report.so_far):
                return
            if not self._is_cued(report.so_far) and turns.would_act(self.conversation, report.so_far):
                self._cued_until = report.so_far.ended or 0.0
                self.narration.tone("heard")
            return
        report = replace(report, cued=self._is_cued(report))
        self.hourglass.end_what_ran_out(math.inf if report.started is None else report.started)
        if not self.voices.takes(report):
            turns.hear(self.conversation, report)
        self._end_line()

    def warm_up(self) -> None:
        """Builds the game's grammar, as its first line otherwise would."""
        turns.would_act(self.conversation, Utterance("tell us how things stand", called=True))

    def _is_cued(self, heard: Utterance) -> bool:
        return heard.started is not None and heard.started < self._cued_until - _SHORTEST_WORD

    def receive_tap(self, tap: Tap) -> None:
        self.hourglass.end_what_ran_out()
        self.taps.take(tap)
        self._end_line()

    def receive_from_page(self, line: str, seat: str) -> None:
        """One that wants no receipt."""
        with self.narration.room.from_page(seat):
            self.receive(Utterance(line, called=True, speaker=seat or UNSEATED))

    def leave_game(self) -> None:
        """Nothing of one game is said or shown in the next."""
        self._tutorial.abandon()
        self.ledger.write()
        self.conversation.forget()

    def _end_line(self) -> None:
        self._tutorial.end_if_done()
        self.after_line()
        self.voices.after_line()

    def queue_faces(self, faces: list[int]) -> None:
        self.narration.ledger.state.dice.queued += faces

    def public_state(self) -> dict[str, Any]:
        game, state = self.ledger.game, self.ledger.state
        counts = {"notes": len(state.notes), "secrets": sum(bool(one.number) for one in state.hidden())}
        return {"game": game.name, **game.public_state(state.for_table()), **counts, "paused": state.is_paused}

    def close(self) -> None:
        self.ledger.write()
        self.narration.record("state", **self.public_state())

    def _quit(self, command: Quit) -> None:
        # A page's yes to somebody else's "quit" is that page's line too.
        require(self.narration.room.page in (None, KEEPER) and may_be_keeper(command.author), NotFromThisPage())
        ledger, self.has_quit = self.ledger, True
        ledger.write()
        goodbye = Goodbye(
            ledger.save.path is not None and not ledger.is_empty, ledger.trouble, not ledger.save.backup_trouble
        )
        self.narration.pager.close()
        self.narration.tell([goodbye])

    def _own_up(self, command: ThatWasWrong) -> None:
        conversation, last = self.conversation, self.conversation.ledger.last()
        misheard, done = conversation.recent.text, conversation.recent.command
        may_hold_a_secret = self.narration.room.is_preparing or (
            done is not None and conversation.discretion.is_private(done)
        )
        # A question that was misheard changed nothing, and the action before it must stand.
        if last is None or not misheard or misheard in last.text or not last.text:
            conversation.control(Undo(author=command.author))
        else:
            self.narration.voice.stop()
            self.narration.say(self.narration.words("nothing_changed"))
        try:
            if self.narration.preferences.keep_mistakes and not may_hold_a_secret and self.keep_mistake(misheard):
                self.narration.say(self.narration.words("mistake_kept"), remember=False)
        except Problem as problem:
            self.narration.trouble(str(problem))
