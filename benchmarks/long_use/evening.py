"""Hours of talk at the table in one process, with a roll or a question about once a minute."""

import statistics
import time
from collections import deque
from collections.abc import Iterator
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path

import psutil
import soundfile

from assistant.audio.recording import open_recording
from assistant.audio.samples import RATE, Samples
from assistant.conversation.inbox import Inbox
from assistant.conversation.loop import Loop
from assistant.conversation.narration import Record
from assistant.conversation.situation import attention
from assistant.hearing.engines import open_engines
from assistant.hearing.sources.microphones import Microphones
from assistant.hearing.sources.sound import recorded
from assistant.speech_models.finding import find_models
from benchmarks.long_use.games import ROLL, new_campaign

_COMMANDS = (ROLL, "Narrator, where are we?", "Narrator, next.")
_SETTLED_AFTER_SECONDS = 600
_COMPARED_REPLIES = 40
# Tenths of a second. A phrase is read while its pause is still awaited, some blocks before its reply.
_BLOCKS_FOR_A_REPLY = 15


def record(path: Path, data: Path, hours: float) -> None:
    """The talk never repeats, because a recogniser grows with each word that is new to it."""
    from benchmarks.hearing.cases import Case, talk_cases  # Late, to stay out of the measured process.

    talk = [case for case in talk_cases("report", data, 2 * hours) if isinstance(case.speech, str)]
    with soundfile.SoundFile(path, "w", RATE, 1) as file:
        for case, text in zip(talk, cycle(_COMMANDS)):
            command = Case(case.split, case.setting, text)
            for clip in (case, command):
                file.write(clip.sound("table", data)[0].clip(-1, 1))
            if file.frames >= 3600 * hours * RATE:
                return


def evening(folder: Path, data: Path, hours: float) -> None:
    # In another process, so that the synthetic voices' memory is not counted.
    with get_context("spawn").Pool(1) as pool:
        pool.apply(record, (folder / "evening.flac", data, hours))
    play(folder / "evening.flac", folder / "game.save")


def play(recording: Path, save: Path) -> None:
    clerk, process = new_campaign(save), psutil.Process()
    megabytes: list[float] = []  # One for each second.
    replies: list[float] = []
    blocks_began: deque[float] = deque(maxlen=_BLOCKS_FOR_A_REPLY)

    def sound() -> Iterator[Samples]:
        for second in open_recording(recording):
            for at in range(0, len(second), RATE // 10):
                blocks_began.append(time.process_time())
                yield second[at : at + RATE // 10]
            megabytes.append(process.memory_info().rss / 1e6)

    def note(record: Record) -> None:
        if record["type"] == "said":
            replies.append(1000 * (time.process_time() - blocks_began[0]))

    clerk.narration.listeners.append(note)
    engines = open_engines(find_models(None, "auto", "base.en", print))
    microphones = Microphones(engines.listener, attention(clerk.conversation))
    Loop(clerk, Inbox()).play_recording(microphones, recorded(sound()))
    hours, settled = microphones.now / 3600, megabytes[_SETTLED_AFTER_SECONDS:]
    first, last = map(statistics.median, (replies[:_COMPARED_REPLIES], replies[-_COMPARED_REPLIES:]))
    print(f"{hours:.1f} h, {len(replies)} replies, {time.process_time() / microphones.now:.3f} of a core.")
    print(f"Memory: {settled[0]:.0f} MB at ten minutes, {max(settled):.0f} at most, {settled[-1]:.0f} at the end.")
    print("By the half hour:", ", ".join(f"{one:.0f}" for one in megabytes[1800::1800]))
    print(f"Computing for a reply: {first:.0f} ms over the first {_COMPARED_REPLIES}, {last:.0f} ms over the last.")
