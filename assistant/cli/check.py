"""`check`: the models, voice, speaker and microphone, then a spoken sound check of each seat, and their voices."""

import argparse
import queue
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import repeat
from pathlib import Path

import numpy as np
import soxr

from assistant.audio.recording import open_recording
from assistant.audio.samples import RATE, SILENCE, Samples, mono
from assistant.audio.streams import Stream
from assistant.cli import engine_choice, startup
from assistant.cli.check_voices import VoiceCheck
from assistant.cli.output import Terminal
from assistant.conversation.voice_book import VoiceBook, called
from assistant.errors import Problem
from assistant.hearing import seats
from assistant.hearing.audio_buffer import AudioBuffer
from assistant.hearing.engines import Engines
from assistant.hearing.listener import BLOCK
from assistant.language.text.dictation import split_names
from assistant.language.text.numbers import in_words
from assistant.saves import save_folder
from assistant.speaking.renderer import VOICE_REMEDY, Renderer, RenderFailed
from assistant.speaking.voice import Voice
from state_machine.roster import name_key

_WAIT_SECONDS = 8.0
_MOST_SEATS = 12


def run(options: argparse.Namespace) -> None:
    preferences, problems = startup.preferences_for(options), list[str]()
    terminal = Terminal(False, preferences)
    with startup.voice_for(preferences, options.silent) as (voice, trouble), ExitStack() as stack:
        book = _book_in(options.save, stack) if options.save else None
        names = _seats_in(book, split_names(options.players)) if book else split_names(options.players)
        engines: Engines | None = None

        def tell(text: str) -> None:
            terminal.announce(voice, text)
            voice.finish()

        def attempt(step: Callable[[], str]) -> None:
            try:
                tell(step())
            except Problem as problem:
                problems.append(str(problem))
                tell(str(problem))

        def check_speaker() -> str:
            if trouble:
                raise Problem(trouble)
            return "The speaker was left out." if options.silent else "The speaker works, if you can hear this."

        def check_engines() -> str:
            nonlocal engines
            choice = engine_choice.choose(options, preferences, lambda text: terminal.announce(Voice(), text))
            engines = choice.engines
            remarks = choice.trouble, choice.engines.description(), engine_choice.advice(options, preferences)
            return " ".join(filter(None, remarks))

        def open_sound() -> tuple[Iterator[Samples], Callable[[str], None]]:
            """With the way to ask the table for something."""
            if options.audio:
                return _blocks(open_recording(options.audio)), lambda text: None
            sound: queue.Queue[Samples] = queue.Queue()
            microphone = Stream("input", lambda frames, rate: sound.put(mono(frames.copy())), preferences.microphone)
            microphone.open(or_default=True)
            stack.callback(microphone.close)

            def ask(text: str) -> None:
                tell(text)
                while not sound.empty():  # That was our own voice.
                    sound.get()

            ask(f"The microphone is {microphone.device_name}.")
            return _blocks(_live(sound, microphone.rate)), ask

        def check_seats() -> str:
            blocks, ask = open_sound()
            found = _sound_check(blocks, [called(seat) for seat in names], ask)
            if not (book and engines):
                return found
            tell(found)
            voices = VoiceCheck(engines, blocks, ask)
            for seat in names:
                tell(voices.learn(book, seat))
            return "The sound check is over."

        attempt(_check_voice)
        attempt(check_speaker)
        attempt(check_engines)
        attempt(check_seats)
    if problems:
        raise Problem(problems[-1])


def _book_in(save: Path, stack: ExitStack) -> VoiceBook:
    path = save_folder.find(save)
    if save_folder.can_be_opened(path):
        if path.exists() and (save_folder.is_backup(path) or save_folder.is_read_only(path)):
            raise Problem(f"The save {path} is a backup or is read-only, so I can't keep voices in it.")
        stack.enter_context(save_folder.locked(path))
    return VoiceBook(save_folder.open_game(path), {})


def _seats_in(book: VoiceBook, wanted: list[str]) -> list[str]:
    """Those who are named, or else all."""
    seats = {
        name_key(name): seat for seat in book.seats() for name in (called(seat), called(seat).removeprefix("the "))
    }
    if not book.ledger.state.members():
        raise Problem("That save has no players yet; name them in the game first.")
    if unknown := [name for name in wanted if name_key(name) not in seats]:
        raise Problem(
            f"The option --players names {unknown[0]}, but the save has {', '.join(map(called, book.seats()))}."
        )
    return [seats[name_key(name)] for name in wanted] or list(book.seats())


def _check_voice() -> str:
    renderer = Renderer()
    try:
        if not len(renderer.render("Fifteen to beat.", "", 180, RATE)):
            raise RenderFailed
    except RenderFailed as error:
        raise Problem(f"The voice gives no sound; {VOICE_REMEDY}.") from error
    finally:
        renderer.close()
    return "The voice works."


def _live(sound: "queue.Queue[Samples]", rate: int) -> Iterator[Samples]:
    resampler = soxr.ResampleStream(rate, RATE, 1)
    while True:
        try:
            yield resampler.resample_chunk(sound.get(timeout=4))
        except queue.Empty:
            raise Problem("The microphone sends nothing; plug it in again, or choose another.") from None


def _blocks(sound: Iterator[Samples]) -> Iterator[Samples]:
    held = SILENCE
    for samples in sound:
        held = np.concatenate([held, samples])
        while len(held) >= BLOCK:
            yield held[:BLOCK]
            held = held[BLOCK:]
    # A recording may end right on its last line.
    yield from repeat(np.zeros(BLOCK, np.float32))


def _sound_check(blocks: Iterator[Samples], names: list[str], ask: Callable[[str], None]) -> str:
    buffer, measured, any_sound = AudioBuffer(), list[seats.Seat](), False
    unheard = []
    for name in names or [f"Player {in_words(number)}" for number in range(1, _MOST_SEATS + 1)]:
        last = "" if names or not measured else " Or keep quiet, if that is everyone."
        ask(f"{name}, say a sentence from your seat, as you would in the game.{last}")
        since, seat = buffer.now, None
        while (
            seat is None
            and (buffer.now - since < _WAIT_SECONDS or buffer.quiet_for() < 1.5)
            and buffer.now - since < 2 * _WAIT_SECONDS
        ):
            block = next(blocks)
            any_sound |= bool(block.any())
            buffer.add(block)
            seat = seats.finished_line(buffer, since + 0.3, name)
        if seat:
            measured.append(seat)
        elif names:
            unheard.append(name)
        else:
            break
    if not any_sound:
        raise Problem("The microphone gives only silence; unmute it, or allow this program to use it.")
    if not measured:
        raise Problem("I heard nobody above the room's noise; turn the input level up, or move the microphone nearer.")
    missing = [f"I could not hear {name} at all. Move the microphone toward {name}." for name in unheard]
    found = seats.advice(measured)
    return " ".join(missing + [line for line in found if not (missing and line.startswith("Every seat"))])
