"""Make the clips in this folder, and each game's demo: python -m audio_fixtures.make

A clip lies at KIND/GAME/SCENE/WORDS.VOICE.ogg. Its scene is one of benchmarks/hearing/script.toml.
What it must do is written out in meanings.toml; add a line there for each new phrase.
All the voices are synthetic. Piper and Kokoro need the `benchmark` extra, and flite comes from the system.
"""

import re
import tomllib
from pathlib import Path

import numpy as np
import soundfile

from assistant.audio.samples import RATE, Samples
from assistant.games import GAMES, game_named
from audio_fixtures.synthesis import speak
from benchmarks.hearing import scenes

FOLDER = Path(__file__).parent
VOICES = {"norman": "piper:en_US-norman-medium", "kristin": "piper:en_US-kristin-medium", "slt": "flite:slt"}
SHORT_KEY_PHRASES = ("veto", "concur")
BEFORE, AFTER = "The lamp went out", "somebody screamed"


def write(path: Path, samples: Samples) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, np.pad(samples, RATE // 3), RATE, subtype="VORBIS", compression_level=0.6)


def clip(kind: str, scene: str, text: str, voice: str) -> None:
    words = " ".join(re.findall("[a-z]+", text.lower().replace("'", "")))
    write(FOLDER / kind / scene / f"{words}.{voice}.ogg", speak(text, VOICES[voice]))


def make_clips() -> None:
    for kind in ("alone", "in_narration", "near_misses"):
        # Recordings that people have added stay.
        for path in [one for voice in VOICES for one in (FOLDER / kind).rglob(f"*.{voice}.ogg")]:
            path.unlink()
    voices = list(VOICES)
    for number, phrase in enumerate(scenes.phrases()):
        intent, _ = scenes.meaning_of(phrase.scene, phrase.text) or ("", {})
        listed = scenes.attention_at(phrase.scene).book.phrases[intent]
        is_key = listed.key or intent in SHORT_KEY_PHRASES
        if phrase.text != listed.example or not (is_key or (listed.say and not phrase.stands_alone)):
            continue
        for voice in voices if is_key else [voices[number % len(voices)]]:
            clip("alone", phrase.scene, f"{phrase.text}.", voice)
            if is_key:
                after = "" if phrase.stands_alone else f" Then {AFTER}."
                clip("in_narration", phrase.scene, f"{BEFORE}, {phrase.text}.{after}", voice)
    for number, (scene, text) in enumerate(scenes.near_misses("tuning")[::3]):
        clip("near_misses", scene, f"{text}.", voices[number % len(voices)])


def make_demos() -> None:
    for game in map(game_named, GAMES):
        lines = tomllib.loads((game.folder / "demo.toml").read_text(encoding="utf-8"))["lines"]
        spoken = [np.pad(speak(text, f"kokoro:{voice}"), (0, 2 * RATE)) for voice, text in lines]
        write(game.folder / "demo.ogg", np.concatenate(spoken))


if __name__ == "__main__":
    make_clips()
    make_demos()
