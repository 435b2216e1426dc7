"""A PulseAudio server of the test's own: a virtual microphone, a virtual speaker, and a room between them."""

import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import soundfile

from audio_fixtures.synthesis import speak
from tests.support.program import wait_for

ALSA = """
pcm.!default { type pulse }
pcm.earphone { type pulse; device ear; hint.description "Earphone" }
pcm.desk { type pulse; device room.monitor; hint.description "Desk microphone" }
"""


class Pulse:
    def __init__(self):
        # A socket's path must be short, so this can't lie in the test's own folder.
        self._folder = tempfile.TemporaryDirectory()
        self.folder = Path(self._folder.name)
        (self.folder / ".asoundrc").write_text(ALSA)
        self.env = {
            "PULSE_SERVER": f"unix:{self.folder}/socket",
            "HOME": str(self.folder),
            "XDG_RUNTIME_DIR": str(self.folder),
        }
        self._helpers = []
        self.start()

    def _spawn(self, *command, **options):
        self._helpers.append(subprocess.Popen(command, env=os.environ | self.env, stderr=subprocess.DEVNULL, **options))
        return self._helpers[-1]

    def control(self, *words):
        return subprocess.run(["pactl", *words], env=os.environ | self.env, capture_output=True, text=True)

    def start(self):
        modules = [f"module-native-protocol-unix socket={self.folder}/socket auth-anonymous=1"]
        modules += [
            f"module-null-sink sink_name={name} rate=48000 channels=2 norewinds=1 "
            f"sink_properties=device.description={name}"
            for name in ("room", "speaker", "ear")
        ]
        self._server = self._spawn(
            "pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", *(f"--load={one}" for one in modules)
        )
        wait_for(lambda: self.control("set-default-source", "room.monitor").returncode == 0, "PulseAudio")
        self.control("set-default-sink", "speaker")

    def unplug(self):
        self._server.kill()
        self._server.wait()
        (self.folder / "socket").unlink()

    def plug_in_speaker(self, description):
        """Gives the number by which to unload it."""
        properties = f"sink_properties=\"device.description='{description}'\""
        return self.control(
            "load-module", "module-null-sink", "sink_name=bluez_sink norewinds=1", properties
        ).stdout.strip()

    def loop_back(self):
        result = self.control(
            "load-module",
            "module-loopback",
            "source=speaker.monitor",
            "sink=room",
            "latency_msec=60",
            "adjust_time=0",
        )
        assert result.returncode == 0, result.stderr

    def hiss(self):
        """The faint noise of any real microphone."""
        (self.folder / "hiss.raw").write_bytes(
            np.random.default_rng(0).normal(0, 4, 16000 * 240).astype("<i2").tobytes()
        )
        self._spawn(
            "pacat",
            "--device=room",
            "--rate=16000",
            "--channels=1",
            "--latency-msec=60",
            str(self.folder / "hiss.raw"),
        )

    def say(self, text, voice="flite:awb"):
        soundfile.write(self.folder / "line.wav", np.pad(speak(text, voice), 3200), 16000)
        self._spawn("paplay", "--device=room", "--latency-msec=60", str(self.folder / "line.wav")).wait()

    def listen_to(self, sink):
        """Gives a function for all that the sink has played since."""
        path = self.folder / f"{sink}.raw"
        with path.open("wb") as file:
            self._spawn(
                "parec",
                f"--device={sink}.monitor",
                "--rate=16000",
                "--channels=1",
                "--latency-msec=40",
                stdout=file,
            )
        return lambda: np.fromfile(path, "<i2").astype(np.float32) / 32768

    def close(self):
        for helper in self._helpers:
            helper.kill()
            helper.wait()
        self._folder.cleanup()
