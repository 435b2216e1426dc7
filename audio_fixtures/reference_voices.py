"""Make the recording that voiceprints are measured against: python -m audio_fixtures.reference_voices

A new recording makes every saved voiceprint out of date. It needs the `benchmark` extra, flite and espeak-ng.
"""

from itertools import cycle

import numpy as np
import soundfile

from assistant.audio.samples import RATE
from assistant.hearing.parakeet.voice_space import SECONDS_EACH
from assistant.hearing.voiceprints import REFERENCE
from audio_fixtures.synthesis import speak
from benchmarks.hearing.voices import VOICES

_PIPERS = (
    "en_US-john-medium",
    "en_US-norman-medium",
    "en_US-kristin-medium",
    "en_US-ljspeech-medium",
    "en_GB-cori-high",
)
_OLDER_KINDS = ("flite:slt", "flite:awb", "flite:rms", "flite:kal16", "espeak:en-us", "espeak:en-gb+f3")
_LINES = (
    "We pushed the boat off the rocks and rowed for the far shore.",
    "Could you tell me how many of those are left in the bag?",
    "She keeps a jar of yellow buttons under the kitchen sink.",
    "I think I'll try the window first and then the cellar door.",
    "Nobody in the village would say who had rung the bell.",
    "Give him two more and read the whole thing back to us.",
    "The engine coughed twice and died just short of the bridge.",
    "What happens if we wait here until the morning comes?",
    "My uncle never trusted a map that he hadn't drawn himself.",
    "There was thick fog all along the edge of the marsh.",
    "Let's go round the table again and see who is ready.",
    "A very old woman sold us cheese and a loaf of bread.",
    "You should have seen his face when the lights came on.",
    "Five or six of them were hiding behind the garage wall.",
    "Please put that down before it wakes the other guests.",
    "It usually takes about an hour to climb to the ridge.",
    "They found the choir singing in an empty swimming pool.",
    "I'm not sure that was a good idea but it's too late now.",
)

if __name__ == "__main__":
    voices = [*(f"kokoro:{one}" for one in VOICES["tuning"]), *(f"piper:{one}" for one in _PIPERS), *_OLDER_KINDS]
    clips = [np.resize(speak(*one), int(SECONDS_EACH * RATE)) for one in zip(cycle(_LINES), voices)]
    soundfile.write(REFERENCE, np.concatenate(clips), RATE, subtype="VORBIS", compression_level=0.6)
