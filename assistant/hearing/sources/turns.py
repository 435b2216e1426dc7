"""Spans of time that are one microphone's to read, each as its start and end in seconds."""

Turn = tuple[float, float]


def overlap(one: Turn, other: Turn) -> float:
    return min(one[1], other[1]) - max(one[0], other[0])


def joined(turns: list[Turn]) -> list[Turn]:
    whole: list[Turn] = []
    for start, end in sorted(turns):
        if whole and start <= whole[-1][1]:
            whole[-1] = whole[-1][0], max(end, whole[-1][1])
        else:
            whole.append((start, end))
    return whole


def without(turns: list[Turn], barred: list[Turn]) -> list[Turn]:
    for first, last in barred:
        pieces = (piece for start, end in turns for piece in ((start, min(end, first)), (max(start, last), end)))
        turns = [(start, end) for start, end in pieces if start < end]
    return turns
