"""A JACK server of the test's own. Unlike PulseAudio it converts nothing, so its microphone is 48 kHz stereo alone."""

import os
import subprocess
import sys

import numpy as np

from assistant.audio.samples import RATE, resampled
from audio_fixtures.synthesis import speak
from tests.support.program import wait_for

ALSA = """
pcm.studio {
    type jack
    hint.description "Studio microphone"
    capture_ports { 0 system:monitor_1 1 system:monitor_2 }
    playback_ports { 0 system:playback_1 1 system:playback_2 }
}
"""
OPEN = "import sys, sounddevice; sounddevice.InputStream(device='studio', samplerate=int(sys.argv[1])).close()"
PLAY = """
import sys, numpy, sounddevice
sounddevice.play(numpy.load(sys.argv[1]), 48000, device="studio", latency=0.2, blocking=True)
"""


class Jack:
    def __init__(self, folder):
        # A machine has places for eight servers, and one that ends badly gives its place up only to a namesake.
        self._folder, name = folder, "table-narrator-tests"
        (folder / ".asoundrc").write_text(ALSA)
        self.env = {"HOME": str(folder), "JACK_DEFAULT_SERVER": name, "JACK_NO_START_SERVER": "1"}
        self._server = subprocess.Popen(
            ["jackd", "--no-realtime", "--name", name, "-d", "dummy", "--rate", "48000", "--monitor"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def _succeeds(self, program, argument):
        command = [sys.executable, "-c", program, str(argument)]
        return subprocess.run(command, env=os.environ | self.env, capture_output=True).returncode == 0

    def takes(self, rate):
        return self._succeeds(OPEN, rate)

    def wait_until_up(self):
        wait_for(lambda: self.takes(48000), "JACK")

    def say(self, text, voice="flite:awb"):
        """On the right channel alone, as from a microphone in an interface's second socket."""
        sound = resampled(np.pad(speak(text, voice), RATE), RATE, 48000)
        sound += np.random.default_rng(0).normal(0, 1e-4, len(sound)).astype(np.float32)
        np.save(self._folder / "line.npy", np.column_stack([np.zeros_like(sound), sound]))
        assert self._succeeds(PLAY, self._folder / "line.npy")

    def close(self):
        self._server.terminate()
        self._server.wait()
