"""What the others at the table say around a request, and over it."""

import random
from collections.abc import Callable
from functools import cache
from pathlib import Path

from assistant.audio.samples import RATE, Samples
from benchmarks.hearing.acoustics import SEATS, Track
from benchmarks.hearing.scenes import SCRIPT
from benchmarks.hearing.voices import Said, by_anyone
from benchmarks.understanding.scoring import read_rows

COMPANIES = ("alone", "between", "remark", "over")
# One microphone has no chance against this one, which is as loud as the request.
AT_ONCE = "at-once"
# In seconds: from one neighbour's end to the request, and from its end to the next neighbour.
_GAP_BEFORE, _GAP_AFTER = 0.25, 0.35
_SOFTER = -6.0
_SENTENCES = 60


@cache
def story(split: str) -> list[Said]:
    """Sentences that ask for nothing, though many have the games' words."""
    rows = read_rows(Path(__file__).parents[1] / "understanding" / f"{split}_lines" / "story.tsv")
    lines = [row.line[0] for row in rows if row.kind == "story" and len(row.line) == 1]
    return [by_anyone(line, split) for line in random.Random("n").sample(lines, len(lines))[:_SENTENCES]]


def remarks(split: str) -> list[Said]:
    return [by_anyone(line, split) for line in SCRIPT[split]["remarks"]]


def in_company(
    request: Samples, voice: str, company: str, split: str, is_story: Callable[[str], bool], chance: random.Random
) -> list[Track]:
    """The request's track comes first. `is_story` keeps out a sentence that would be an action in this step."""
    seat, *others = chance.sample(range(SEATS), SEATS)
    pool = remarks(split) if company == "remark" else story(split)
    lines = (one.sound() for one in chance.sample(pool, len(pool)) if one.voice != voice and is_story(one.text))
    length = len(request) / RATE
    if company == "between":
        before, after = next(lines), next(lines)
        start = len(before) / RATE + _GAP_BEFORE
        return [
            Track(request, seat, start),
            Track(before, others[0]),
            Track(after, others[1], start + length + _GAP_AFTER),
        ]
    if company == "remark":
        remark = next(lines)
        return [Track(request, seat), Track(remark, others[0], max(length - len(remark) / RATE, 0) / 2, _SOFTER)]
    is_covered = company in ("over", AT_ONCE)
    tracks, start = [Track(request, seat, 0.3 * is_covered)], 0.0
    while is_covered and start < length + 0.3:
        tracks.append(Track(next(lines), others[0], start, _SOFTER * (company == "over")))
        start += len(tracks[-1].speech) / RATE
    return tracks
