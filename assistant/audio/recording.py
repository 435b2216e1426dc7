"""A recording of any common format, rate and channel count, read a block at a time."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from assistant.audio.samples import RATE, Samples, mono
from assistant.errors import Problem, cause_of, quiet_errors
from assistant.files.text import open_file

_BLOCK_SECONDS = 1
_RATES = range(4000, 768_001)


class _ReadThrough(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        # Else soundfile seeks after every block, and each seek puts a click into an MP3.
        return False


def open_recording(path: Path) -> Iterator[Samples]:
    """A file that is no recording is refused here, before the first block is asked for."""
    file = open_file(path, "recording")
    try:
        with quiet_errors():
            sound = _ReadThrough(file)
    except soundfile.SoundFileError as error:
        file.close()
        raise Problem(f"{path} is not a recording that I can read; use WAV, FLAC, Ogg or MP3.") from error
    if sound.samplerate not in _RATES or sound.frames == 0:
        file.close()
        cause = "holds no sound" if sound.frames == 0 else f"has an unusable rate, {sound.samplerate} hertz"
        raise Problem(f"The recording {path} {cause}; record or export it again.")

    def blocks() -> Iterator[Samples]:
        stream = soxr.ResampleStream(sound.samplerate, RATE, 1)
        with file, sound:
            try:
                while len(frames := sound.read(_BLOCK_SECONDS * sound.samplerate, dtype="float32")):
                    yield stream.resample_chunk(mono(frames))
            except soundfile.SoundFileError as error:
                raise Problem(f"The recording {path} is damaged ({cause_of(error)}); export it again.") from error
        yield stream.resample_chunk(np.zeros(0, np.float32), last=True)

    return blocks()
