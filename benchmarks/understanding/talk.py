"""Typing other tables' talk in the steps where a table spends its time. None of it should do anything."""

from collections import Counter
from functools import cache
from multiprocessing import get_context
from pathlib import Path

from assistant.conversation.situation import situation
from assistant.language.intent.meaning import Situation, Story, Understood
from assistant.language.intent.understanding import understand
from assistant.language.text.utterance import Utterance
from benchmarks.hearing import cases, scenes

_SCENES = (*dict.fromkeys(cases.TALK_SCENES), "custom/mystery")


@cache
def _situation_at(scene: str) -> Situation:
    conversation = scenes.clerk_at(scene).conversation
    conversation.break_moment()
    return situation(conversation)


def _reactions(line: str) -> list[tuple[str, str]]:
    meanings = ((scene, understand(Utterance(line), _situation_at(scene))) for scene in _SCENES)
    return [
        (
            "actions" if isinstance(meaning, Understood) else "replies",
            f"{scene}: {[one.command for one in getattr(meaning, 'requests', ())]}\n    {line}",
        )
        for scene, meaning in meanings
        if not isinstance(meaning, Story)
    ]


def report(data: Path, split: str, show: bool) -> str:
    lines = cases.talk_lines(split, data)
    with get_context("spawn").Pool() as pool:
        reactions = [one for each in pool.map(_reactions, lines, chunksize=50) for one in each]
    counts, steps = Counter(kind for kind, _ in reactions), len(_SCENES)
    total = f"{len(lines)} lines in {steps} steps: {counts['actions']} actions, {counts['replies']} other replies."
    return "\n".join([*(text for _, text in reactions if show), total])
