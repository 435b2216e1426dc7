"""Speaking over the assistant: python -m benchmarks.hearing.barge_in [tuning]

Its own voice comes back through a simulated room, and a synthetic player says a phrase over it.
"""

import random
import sys
from itertools import product

import numpy as np
from scipy.signal import fftconvolve

from assistant.audio.echo import EchoCanceller
from assistant.audio.samples import RATE, Samples
from assistant.hearing.own_voice import Played
from assistant.language.text.utterance import Utterance
from assistant.speaking.renderer import Renderer
from benchmarks.hearing import acoustics, scenes
from benchmarks.hearing.runs import listeners
from benchmarks.hearing.voices import VOICES, Said

OWN_LINE = (
    "Alice plays Captain Sterling. Three Acclaim. Daring, five dice. Genius, two dice. Instinct, two dice. "
    "Charisma, two dice. Gear, two dice."
)
PHRASES = {"Narrator, stop.": "stop", "I put forward a six.": "put_forward", "Narrator, undo.": "undo"}
_SCENE = "committee/narrating"
_BLOCK, _DELAY = RATE // 50, RATE // 10


def _in_room(samples: Samples, seat: int, level: float) -> Samples:
    sound = fftconvolve(samples, acoustics.responses("table")[seat])
    return acoustics.at_level(sound, level).astype(np.float32)


def is_heard(own: Samples, text: str, voice: str, echo_level: float, cancel: bool) -> bool:
    listener, canceller = listeners("parakeet", is_keeping=False)(scenes.attention_at(_SCENE)), EchoCanceller()
    listener.played.append(Played(OWN_LINE, 0, len(own) / RATE))
    microphone = np.pad(_in_room(own, 3, echo_level), (_DELAY, 0))[: len(own)]
    player, at = _in_room(Said(text, voice).sound(), 1, -26), int(random.Random(text + voice).uniform(3, 5) * RATE)
    microphone[at : at + len(player)] += player
    microphone += np.random.default_rng(0).normal(0, 3e-4, len(own)).astype(np.float32)
    # By now it has said a sentence or two, from which the canceller has learnt the room.
    earlier = np.pad(_in_room(own[::-1], 3, echo_level), (_DELAY, 0))
    for start in range(0, 5 * RATE, _BLOCK):
        canceller.played(own[::-1][start : start + _BLOCK])
        canceller.cleaned(earlier[start : start + _BLOCK])
    acted = []
    for start in range(0, len(own), _BLOCK):
        canceller.played(own[start : start + _BLOCK])
        block = microphone[start : start + _BLOCK]
        for report in listener.feed(canceller.cleaned(block) if cancel else block):
            if isinstance(report, Utterance) and not report.doubtful:
                acted += [intent for intent, _ in scenes.typed(_SCENE, (report.text,))]
    return acted == [PHRASES[text]]


def main() -> None:
    renderer = Renderer()
    own = renderer.render(OWN_LINE, "", 180, RATE)
    renderer.close()
    voices = VOICES[sys.argv[1] if sys.argv[1:] else "report"][::4]
    for above, cancel in product((-6, 6), (False, True)):
        heard = [is_heard(own, text, voice, above - 26, cancel) for text, voice in product(PHRASES, voices)]
        print(
            f"Echo {above:+d} dB, canceller {'on' if cancel else 'off'}: {sum(heard)} of {len(heard)} heard.",
            flush=True,
        )


if __name__ == "__main__":
    main()
