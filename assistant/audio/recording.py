"""A recording of any common format, rate and channel count, read a block at a time."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import soxr

from assistant.audio.samples import RATE, SILENCE, Samples, mono
from assistant.errors import Problem, cause_of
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
    if first is None or first.sample_rate not in _RATES:
        cause = "holds no sound" if first is None else f"has an unusable rate, {first.sample_rate} hertz"
        raise Problem(f"The recording {path} {cause}; record or export it again.")

    def blocks() -> Iterator[Samples]:
        rate = first.sample_rate
        as_floats = av.AudioResampler("flt", frame_size=_BLOCK_SECONDS * rate)
        stream = soxr.ResampleStream(rate, RATE, 1)
        try:
            for block in chain.from_iterable(map(as_floats.resample, chain([first], frames, [None]))):
                yield stream.resample_chunk(mono(np.reshape(block.to_ndarray(), (block.samples, -1))))
        except (av.FFmpegError, ValueError) as error:
            raise Problem(f"The recording {path} is damaged ({cause_of(error)}); export it again.") from error
        yield stream.resample_chunk(SILENCE, last=True)

    return blocks()


def _frames(av: Any, file: BinaryIO) -> Iterator[Any]:
    with file, av.open(file, "r", container_options=_THIS_FILE_ALONE, metadata_errors="replace") as container:
        for packet in container.demux(container.streams.audio[0]):
            # A recording that was cut off ends in part of a packet.
            with suppress(av.InvalidDataError):
                yield from packet.decode()
