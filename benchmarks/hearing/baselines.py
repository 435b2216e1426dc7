"""Simpler designs, for comparison. Each reads a whole clip and takes the armed phrase that sounds most like it."""

import time
from pathlib import Path

from assistant.audio.samples import RATE
from assistant.hearing import candidates
from assistant.hearing.grammar import GrammarMaker
from assistant.hearing.vosk_engine import line_of
from assistant.language.matcher import matcher_for
from assistant.language.words import plain_words
from benchmarks.hearing import scenes
from benchmarks.hearing.cases import Case
from benchmarks.hearing.trials import Setup, Trial, engines_for

NAMES = ("free Vosk", "Vosk grammar alone", "free Whisper")
_LEAST_ALIKE = 80


def run(case: Case, condition: str, name: str, data: Path) -> Trial:
    engines, attention = engines_for(Setup()), scenes.attention_at(case.scene)
    assert engines.vosk and engines.whisper
    sound, _ = case.sound(condition, data)
    grammar = GrammarMaker(engines.vosk.knows).for_talk(attention) if name == "Vosk grammar alone" else None
    began = time.process_time()
    if name == "free Whisper":
        line = engines.whisper.read(sound, "").text
    else:
        line = line_of(engines.vosk.decode(sound, grammar.json if grammar else None))
    match = matcher_for(attention.book, attention.arming).find(line)
    match = match or next(candidates.alike(attention, plain_words(line), _LEAST_ALIKE, 1), None)
    return Trial(case, len(sound) / RATE, time.process_time() - began, [candidates.meaning(match)] if match else [])
