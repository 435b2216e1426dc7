"""Offering Parakeet in a live game, following its download, and taking it up. The table calls it the better ear."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Any

from assistant.conversation.commands import BetterEarProgress, GetBetterEar, StopBetterEar
from assistant.conversation.conversation import Conversation
from assistant.conversation.events import BetterEarComing
from assistant.conversation.live_listening import LiveListening
from assistant.conversation.lulls import Lulls
from assistant.conversation.pending import Offer
from assistant.errors import Problem
from assistant.files import fault_log, preferences
from assistant.hearing.engines import Engines
from assistant.libraries import absence
from assistant.speech_models import catalogue
from assistant.speech_models.background_download import BackgroundDownload

_PRINTED_STEP, _HALFWAY = 10, 50


def install_pointer(conversation: Conversation) -> None:
    """A game that is typed or recorded fetches nothing, and says what does."""

    def point(command: GetBetterEar | StopBetterEar | BetterEarProgress) -> None:
        name = "better_ear_installed" if catalogue.installed(catalogue.PARAKEET) else "better_ear_by_command"
        conversation.narration.say(conversation.narration.words(name))
        conversation.open_moment()

    conversation.install(point)


class BetterEar:
    def __init__(
        self,
        conversation: Conversation,
        listening: LiveListening,
        download: BackgroundDownload,
        upgraded: Callable[[Engines], Engines],
        show: Callable[[str], None],
    ) -> None:
        """`upgraded` adds Parakeet to engines, slowly, or raises a Problem. `show` prints without speaking."""
        self._conversation, self._narration, self._listening = conversation, conversation.narration, listening
        self._download, self._upgraded, self._show = download, upgraded, show
        self._lulls = Lulls(conversation)
        self._loading: Future[Engines] | None = None
        self._will_offer = self._was_asked_today = self._halfway_is_due = False
        self._printed, self._printed_wait = 0, ""
        # Why it is installed and not in use.
        self._trouble = ""
        conversation.install(self._get, self._stop, self._tell_progress)

    def begin(self, may_offer: bool, trouble: str = "") -> None:
        wishes, self._trouble = self._narration.preferences, trouble
        if catalogue.installed(catalogue.PARAKEET):
            if wishes.wants_better_ear:
                self._remember(wants_better_ear=False)
        elif may_offer and wishes.wants_better_ear:
            self._download.start()
        else:
            self._will_offer = may_offer and wishes.better_ear_offers_left > 0

    def tick(self) -> None:
        listening, progress = self._listening, self._download.progress
        is_lull = self._lulls.watch(listening.undecided_since(), not (listening.is_deaf() or listening.is_late()))
        if progress.stage == "running":
            self._print_progress(progress.percent)
            self._print_wait(progress.wait)
        if not is_lull:
            return
        if self._will_offer:
            self._offer()
        elif progress.stage == "done":
            self._take_up()
        elif progress.problem:
            self._report_failure()
        elif progress.stage == "running" and self._halfway_is_due and _HALFWAY <= progress.percent < 100:
            self._halfway_is_due = False
            self._say("better_ear_coming", percent=progress.percent)

    def _offer(self) -> None:
        self._will_offer = False
        self._remember(better_ear_offers_left=self._narration.preferences.better_ear_offers_left - 1)
        if absent := absence("parakeet"):
            self._narration.say(absent)
            return
        self._narration.tone("question")
        self._say("better_ear_offer", gigabytes=self._gigabytes())
        answers, asked = (GetBetterEar.intent, StopBetterEar.intent), self._narration.history.public()[-1:]
        self._conversation.wait_for(Offer(self._conversation.now, answers, "".join(asked)))

    def _print_progress(self, percent: int) -> None:
        # A screen reader would speak each line, also over the hourglass.
        if percent // _PRINTED_STEP > self._printed // _PRINTED_STEP and not self._narration.preferences.screen_reader:
            self._printed = percent
            self._show(self._narration.sentence(BetterEarComing(percent)))

    def _print_wait(self, wait: str) -> None:
        if wait and wait != self._printed_wait and not self._narration.preferences.screen_reader:
            self._show(wait)
        self._printed_wait = wait

    def _take_up(self) -> None:
        if self._loading is None:
            self._remember(wants_better_ear=False)
            self._loading = Future()
            Thread(target=self._load, args=(self._loading,), name="loading", daemon=True).start()
        elif self._loading.done():
            loading, self._loading = self._loading, None
            self._download.stop()
            try:
                self._listening.use(loading.result())
                self._say("better_ear_in_use")
            except Problem as problem:
                self._trouble = str(problem)
                self._narration.say(self._trouble)

    def _load(self, loading: Future[Engines]) -> None:
        try:
            loading.set_result(self._upgraded(self._listening.engines))
        except Problem as problem:
            loading.set_exception(problem)
        except Exception:  # Whatever an engine raises, the game goes on with the ear that it has.
            fault_log.note_exception("Opening Parakeet")
            loading.set_exception(Problem("The better ear would not start, so I will listen as before."))

    def _report_failure(self) -> None:
        progress = self._download.progress
        self._download.stop()
        if progress.stage == "failed":
            self._remember(wants_better_ear=False)
        # A table that always plays offline is not told so every evening.
        if progress.stage == "failed" or self._was_asked_today:
            self._narration.say(f"{progress.problem} {self._narration.words('better_ear_again')}")
        elif not self._narration.preferences.screen_reader:
            self._show(progress.problem)

    def _get(self, command: GetBetterEar) -> None:
        self._was_asked_today, self._will_offer = True, False
        if self._download.progress.stage in ("running", "done") or catalogue.installed(catalogue.PARAKEET):
            self._tell_progress(BetterEarProgress())
            return
        if absent := absence("parakeet"):
            self._narration.say(absent)
            return
        self._download.start()
        self._halfway_is_due = True
        self._answer("better_ear_started", gigabytes=self._gigabytes())
        self._remember(wants_better_ear=True, better_ear_offers_left=0)

    def _stop(self, command: StopBetterEar) -> None:
        self._will_offer, stage = False, self._download.progress.stage
        if stage == "done" or catalogue.installed(catalogue.PARAKEET):
            self._tell_progress(BetterEarProgress())
            return
        self._download.stop()
        self._answer("better_ear_stopped" if stage == "running" else "better_ear_declined")
        self._remember(wants_better_ear=False, better_ear_offers_left=0)

    def _tell_progress(self, command: BetterEarProgress) -> None:
        progress = self._download.progress
        if progress.stage == "running":
            self._answer("better_ear_waiting" if progress.wait else "better_ear_coming", percent=progress.percent)
        elif progress.stage == "done":
            self._answer("better_ear_ready")
        elif progress.problem:
            self._was_asked_today = True
            self._report_failure()
        elif self._listening.engines.parakeet:
            self._answer("better_ear_in_use")
        elif trouble := self._trouble or absence("parakeet"):
            self._narration.say(trouble)
        elif catalogue.installed(catalogue.PARAKEET):
            self._answer("better_ear_installed")
        else:
            self._answer("better_ear_absent", gigabytes=self._gigabytes())

    def _gigabytes(self) -> str:
        return f"{self._download.model.megabytes / 1000:.1f}"

    def _say(self, name: str, **facts: Any) -> None:
        self._narration.say(self._narration.words(name, **facts))

    def _answer(self, name: str, **facts: Any) -> None:
        self._say(name, **facts)
        self._conversation.open_moment()

    def _remember(self, **changes: Any) -> None:
        try:
            preferences.change(self._narration.preferences, **changes)
        except Problem as problem:
            self._narration.say(str(problem))
