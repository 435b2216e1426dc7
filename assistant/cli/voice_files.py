"""`--voice NAME=FILE`: voiceprints from recordings."""

from collections.abc import Iterator, Mapping

from assistant.audio.samples import Samples
from assistant.conversation.voice_book import called
from assistant.errors import Problem
from assistant.hearing.engines import Engines
from assistant.hearing.voice_learning import voiceprint_in
from assistant.hearing.voiceprints import Voiceprint


def voiceprints_in(recordings: Mapping[str, Iterator[Samples]], engines: Engines) -> dict[str, Voiceprint]:
    prints, reader = dict[str, Voiceprint](), engines.reader.voices
    for seat, recording in recordings.items():
        if reader is None:
            raise Problem("The option --voice needs Parakeet, the better ear; table-narrator models download gets it.")
        if (found := voiceprint_in(recording, reader)) is None:
            raise Problem(
                f"The --voice recording for {called(seat)} has too little speech; give some ten seconds of it."
            )
        prints[seat] = found
    return prints
