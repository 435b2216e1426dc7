"""`play`: joining a game, an input, a voice and the display."""

import argparse
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import BinaryIO

from assistant.audio.recording import open_recording
from assistant.audio.samples import Samples
from assistant.audio.watch import DeviceWatch
from assistant.cli import engine_choice, side_files, startup
from assistant.cli.main import DEFAULT_PORT
from assistant.cli.opening import Opening
from assistant.cli.output import Terminal
from assistant.cli.seat_files import recordings_by_seat
from assistant.cli.voice_files import voiceprints_in
from assistant.conversation.beginning import begin
from assistant.conversation.better_ear import BetterEar
from assistant.conversation.clerk import Clerk
from assistant.conversation.commands import StartTutorial
from assistant.conversation.inbox import Inbox, InputEnded, Notice, TalkButton, Typed
from assistant.conversation.live_listening import LiveListening
from assistant.conversation.loop import Loop
from assistant.conversation.power import kept_awake
from assistant.conversation.situation import attention
from assistant.conversation.typed import parse_faces
from assistant.conversation.voice_offer import VoiceOffer
from assistant.conversation.voices import Ear
from assistant.errors import Problem
from assistant.files import fault_log
from assistant.files.preferences import Preferences
from assistant.files.text import open_file, read_lines
from assistant.games.lobby import Lobby
from assistant.hearing import mistakes
from assistant.hearing.listener import Listener
from assistant.hearing.sources.microphones import Microphones
from assistant.hearing.sources.sound import recorded
from assistant.saves import save_folder
from assistant.saves.ledger import Ledger
from assistant.speaking.speaker_voice import SpeakerVoice
from assistant.speaking.voice import Voice
from assistant.speech_models.background_download import BackgroundDownload
from assistant.speech_models.catalogue import PARAKEET, catalogue

_LINES_AHEAD = 50
_MAY_SLEEP = "I can't keep this computer awake."


def run(options: argparse.Namespace) -> None:
    _require_companions(options)
    preferences = startup.preferences_for(options)
    with startup.voice_for(preferences, options.silent) as (voice, voice_trouble), ExitStack() as stack:
        _Evening(options, Terminal(options.json, preferences), stack).play(preferences, voice, voice_trouble)


def _require_companions(options: argparse.Namespace) -> None:
    if options.phone and not options.audio:
        raise Problem("The option --phone needs --audio, the laptop's recording of the same time.")
    if options.microphones and not options.lan:
        raise Problem("The option --microphones needs --lan, so that phones can reach this computer.")
    if options.microphones and (options.audio or options.text is not None):
        raise Problem("The option --microphones is for live play; leave out --audio and --text.")


class _Evening:
    def __init__(self, options: argparse.Namespace, terminal: Terminal, stack: ExitStack) -> None:
        self._options, self._terminal, self._stack = options, terminal, stack
        self._inbox: Inbox = Inbox()
        self._began = time.monotonic()
        # The save that has been asked for by voice, or None for a new game.
        self._wanted: list[Path | None] = []
        self._remembered: Path | None = None
        self._voice_offer: VoiceOffer | None = None
        self._hear_phone: Callable[[str, Samples, int, bool], None] | None = None
        try:
            self._faces = [] if options.rolls is None else parse_faces(options.rolls)
        except ValueError as error:
            raise Problem(f"The option --rolls {error}.") from error

    def _clock(self) -> float:
        return time.monotonic() - self._began

    def play(self, preferences: Preferences, voice: Voice, voice_trouble: str) -> None:
        options = self._options
        self._opening = Opening(options, self._stack, self._terminal, voice)
        ledger = self._opening.first()
        clerk = self._clerk = Clerk(ledger, preferences, voice)
        loop = self._loop = Loop(clerk, self._inbox)
        clerk.after_line, clerk.campaigns.switch_to = self._after_line, self._wanted.append
        clerk.erasing.on_erased = side_files.write_anew
        clerk.narration.confidants.append(self._terminal.show_to_keeper)
        clerk.narration.listeners += [self._terminal.show, self._stop_if_terminal_is_gone]
        self._voice_files = recordings_by_seat("--voice", options.voice, ledger)
        if options.text is not None:
            opening, run = "", self._prepare_typed()
        else:
            opening, run = self._prepare_recording() if options.audio else self._prepare_microphone()
            opening = f"{opening} {voice_trouble}"
        has_display = options.display is not None or options.lan or options.renew_tokens
        is_live = options.text is None and not options.audio
        if (is_live or has_display) and not self._stack.enter_context(kept_awake(has_display)) and is_live:
            fault_log.note(_MAY_SLEEP)
            opening = f"{opening.strip()} {_MAY_SLEEP}"
        if has_display:
            from assistant.display.serving import Options, serve  # Imported late: most starts need no web server.

            port = DEFAULT_PORT if options.display is None else options.display
            wanted = Options(port, options.lan, options.renew_tokens, self._hear_phone)
            loop.on_tick = self._stack.enter_context(
                serve(clerk, self._inbox, wanted, self._terminal.note, lambda: loop.is_busy)
            )
        loop.on_tick = partial(self._tick, loop.on_tick)
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: setattr(loop, "stopping", True))
        self._begin(ledger, opening.strip())
        try:
            run()
        finally:
            clerk.close()
        if not clerk.has_quit:
            self._opening.refuse_if_damaged()
        if trouble := clerk.ledger.trouble:
            save = clerk.ledger.save
            remedy = "make room before you play on" if save.backup_trouble else "its backup has them for next time"
            raise Problem(f"The save {save.path} lacks the last actions ({trouble}); {remedy}.")

    def _tick(self, show: Callable[[bool], None], is_listening: bool) -> None:
        self._clerk.voices.tick()
        show(is_listening)

    def _stop_if_terminal_is_gone(self, record: object) -> None:
        self._loop.stopping |= self._terminal.is_gone

    def _begin(self, ledger: Ledger, opening: str = "") -> None:
        clerk, dice = self._clerk, ledger.state.dice
        clerk.conversation.switch_to(ledger)
        remarks, self._opening.remarks = [clerk.narration.sentence(one) for one in self._opening.remarks], []
        if self._opening.damage and not ledger.save.path:
            clerk.narration.tone("trouble")
        if self._faces:
            dice.queued[dice.taken :] = self._faces
        practice_first = bool(ledger.save.path and self._options.tutorial)
        remarks += [self._voice_offer.with_opening()] if self._voice_offer and not practice_first else []
        begin(clerk.conversation, ledger, " ".join([opening, *remarks]).strip(), waits=practice_first)
        if ledger.save.path:
            self._faces = []
            self._opening.spend_options()
        self._remember()
        if practice_first:
            clerk.conversation.control(StartTutorial())

    def _remember(self) -> None:
        """An empty game is not the one to offer next time."""
        ledger = self._clerk.ledger
        if ledger.save.path not in (None, self._remembered) and ledger.save.path and not ledger.is_empty:
            self._remembered = ledger.save.path
            save_folder.remember(ledger.save.path)

    def _after_line(self) -> None:
        self._remember()
        lobby = self._clerk.ledger.state
        if self._wanted:
            self._switch(self._wanted.pop())
        elif isinstance(lobby, Lobby) and (ledger := self._opening.chosen_in(lobby)):
            self._begin(ledger)

    def _switch(self, path: Path | None) -> None:
        clerk = self._clerk
        clerk.leave_game()
        try:
            if clerk.ledger.trouble:
                raise Problem(clerk.narration.words("cannot_leave", cause=clerk.ledger.trouble))
            self._begin(self._opening.switch_to(path))
        except Problem as problem:
            clerk.narration.trouble(str(problem))

    def _prepare_typed(self) -> Callable[[], None]:
        name = self._options.text
        stream = _standard_input() if name == "-" else open_file(Path(name), "text file")
        self._watch_devices(None)

        def run() -> None:
            self._read_lines(stream, "standard input" if name == "-" else name, only_input=True)
            self._loop.play_live(None, self._clock) if stream.isatty() else self._loop.play_typed()

        return run

    def _prepare_recording(self) -> tuple[str, Callable[[], None]]:
        clerk, blocks = self._clerk, open_recording(self._options.audio)
        phones = recordings_by_seat("--phone", self._options.phone, clerk.ledger)
        engines = startup.engines_for(self._options, clerk.narration.preferences, self._terminal, clerk.narration.voice)
        clerk.voices.lend(voiceprints_in(self._voice_files, engines))
        self._watch_devices(None)

        def run() -> None:
            microphones = Microphones(engines.listener, attention(clerk.conversation))
            clerk.voices.ear = Ear(lambda: engines.reader.voices is not None, microphones.undecided_since)
            clerk.keep_mistake = lambda text: self._keep_mistake(microphones.laptop, text)
            self._loop.play_recording(microphones, recorded(blocks, phones))

        return engines.description(), run

    def _prepare_microphone(self) -> tuple[str, Callable[[], None]]:
        clerk, voice = self._clerk, self._clerk.narration.voice
        listening = LiveListening(clerk.narration.preferences.microphone, self._inbox, self._clock)
        listening.microphone.open(or_default=True)
        self._stack.callback(listening.stop)
        choice = engine_choice.choose(
            self._options, clerk.narration.preferences, lambda text: self._terminal.announce(voice, text)
        )
        clerk.voices.lend(voiceprints_in(self._voice_files, choice.engines))
        if clerk.voices.book.prints() and (voice_reader := choice.engines.reader.voices):
            voice_reader.prepare()
        if isinstance(voice, SpeakerVoice):
            voice.on_played, voice.playlist.on_playing = listening.played, listening.playing
        clerk.keep_mistake = lambda text: self._keep_mistake(listening.listener, text)
        listening.start(choice.engines, attention(clerk.conversation), cancel_echo=isinstance(voice, SpeakerVoice))
        self._hear_phone = listening.from_phone if self._options.microphones else None
        self._watch_devices(listening)
        clerk.voices.ear = Ear(lambda: listening.engines.reader.voices is not None, listening.undecided_since)
        better_ear = self._better_ear(listening, choice.trouble)
        offer = self._voice_offer = VoiceOffer(clerk.conversation, clerk.voices)

        def on_live_tick() -> None:
            if not clerk.voices.lesson.is_on:
                better_ear.tick()
            offer.tick(listening.undecided_since(), not (listening.is_deaf() or listening.is_late()))

        self._loop.on_live_tick = on_live_tick

        def run() -> None:
            listening.attend(attention(clerk.conversation))
            if sys.stdin is not None:
                self._read_lines(_standard_input(), "the keyboard", only_input=False)
            self._loop.play_live(listening, self._clock)

        return f"{choice.trouble} {choice.engines.description()}", run

    def _better_ear(self, listening: LiveListening, trouble: str) -> BetterEar:
        download = BackgroundDownload(PARAKEET, catalogue()[PARAKEET])
        self._stack.callback(download.stop)
        conversation, show = self._clerk.conversation, self._terminal.note
        better_ear = BetterEar(conversation, listening, download, engine_choice.upgraded, show)
        better_ear.begin(may_offer=engine_choice.wanted_by(self._options) == "auto", trouble=trouble)
        return better_ear

    def _watch_devices(self, listening: LiveListening | None) -> None:
        voice, preferences = self._clerk.narration.voice, self._clerk.narration.preferences
        streams = {"microphone": listening.microphone} if listening else {}
        if isinstance(voice, SpeakerVoice):
            voice.notify = lambda name: self._inbox.put(Notice(name))
            if preferences.earphone:
                try:
                    voice.open_earphone(preferences.earphone)
                except Problem:
                    fault_log.note_exception("Opening the earphone")
                    voice.notify("earphone_lost")
            streams |= voice.streams
        if streams:
            self._stack.callback(DeviceWatch(streams, lambda name: self._inbox.put(Notice(name))).stop)

    def _keep_mistake(self, listener: Listener | None, misheard: str) -> bool:
        if listener:
            mistakes.keep(listener.buffer, misheard, self._clerk.ledger.save.id, {"state": self._clerk.public_state()})
        return listener is not None

    def _read_lines(self, stream: BinaryIO, name: str, only_input: bool) -> None:
        def read() -> None:
            with fault_log.noting("Reading typed lines", OSError):  # A terminal that is closed.
                for number, line in enumerate(read_lines(stream), 1):
                    while self._inbox.qsize() > _LINES_AHEAD:
                        time.sleep(0.002)
                    self._inbox.put(
                        Typed(line, f"{name}, line {number}") if line.strip() or only_input else TalkButton()
                    )
            if only_input:
                self._inbox.put(InputEnded())

        threading.Thread(target=read, name="typing", daemon=True).start()


def _standard_input() -> BinaryIO:
    # Unbuffered, because a thread that waits inside Python's buffer makes the interpreter crash as it exits.
    return open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)
