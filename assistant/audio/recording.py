"""A recording of any common format, rate and channel count, read a block at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import soxr

from assistant.audio.samples import RATE, SILENCE, Samples, mono
from assistant.errors import Problem, cause_of
from assistant.files import fault_log
from assistant.files.text import open_file
from assistant.libraries import load_library

_BLOCK_SECONDS = 1
_RATES = range(4000, 768_001)
# FFmpeg also reads playlists, which name other files and addresses. With no protocol allowed, it can open none.
_THIS_FILE_ALONE = {"protocol_whitelist": "none"}


def open_recording(path: Path) -> Iterator[Samples]:
    """A file that is no recording is refused here, before the first block is asked for."""
    av = load_library("av", "I can't read recordings here")
    frames = _frames(av, open_file(path, "recording"))
    try:
        first = next(frames, None)
    except (av.FFmpegError, OSError, IndexError) as error:
        raise Problem(f"{path} is not a recording that I can read; use WAV, FLAC, Ogg, MP3, M4A or WebM.") from error
    if first is None:
        raise Problem(f"The recording {path} holds no sound; record or export it again.")
    _require_usable_rate(first.sample_rate, path)

    def blocks() -> Iterator[Samples]:
        try:
            # MP3s that were joined end to end keep their own rates and channels, and a resampler takes only one form.
            for (rate, *_), stretch in groupby(chain([first], frames), _form):
                _require_usable_rate(rate, path)
                yield from _resampled(av, stretch, rate)
        except (av.FFmpegError, ValueError) as error:
            raise Problem(f"The recording {path} is damaged ({cause_of(error)}); export it again.") from error

    return blocks()


def _require_usable_rate(rate: int, path: Path) -> None:
    if rate not in _RATES:
        raise Problem(f"The recording {path} has an unusable rate, {rate} hertz; record or export it again.")


def _form(frame: Any) -> tuple[int, str, str]:
    return frame.sample_rate, frame.layout.name, frame.format.name


def _resampled(av: Any, frames: Iterable[Any], rate: int) -> Iterator[Samples]:
    as_floats = av.AudioResampler("flt", frame_size=_BLOCK_SECONDS * rate)
    stream = soxr.ResampleStream(rate, RATE, 1)
    for block in chain.from_iterable(map(as_floats.resample, chain(frames, [None]))):
        yield stream.resample_chunk(mono(np.reshape(block.to_ndarray(), (block.samples, -1))))
    yield stream.resample_chunk(SILENCE, last=True)


def _frames(av: Any, file: BinaryIO) -> Iterator[Any]:
    is_noted = False
    with file, av.open(file, "r", container_options=_THIS_FILE_ALONE, metadata_errors="replace") as container:
        for packet in container.demux(container.streams.audio[0]):
            try:
                yield from packet.decode()
            except av.InvalidDataError:  # A recording that was cut off ends in part of a packet.
                if not is_noted:
                    fault_log.note_exception("Reading part of a recording")
                is_noted = True
