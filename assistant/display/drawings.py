"""Where a drawing's circles and lines go: on a ring for a television, and down a column for a page that scrolls."""

import math
from dataclasses import dataclass

from assistant.games.board import Circle, Drawing

_MOST_ON_A_RING = 8


@dataclass(frozen=True)
class Placed:
    circle: Circle
    x: int
    y: int
    label: str
    label_x: int
    label_y: int

    @property
    def mark(self) -> str:
        return self.circle.key if self.circle.key.isdigit() else self.circle.key[0].upper()


@dataclass(frozen=True)
class Link:
    path: str
    middle: tuple[int, int]
    crossed_out: bool


@dataclass(frozen=True)
class Plan:
    box: str
    radius: int
    circles: list[Placed]
    links: list[Link]


def _shortened(label: str, letters: int) -> str:
    return label if len(label) <= letters else label[: letters - 1].rstrip() + "…"


def _ends(drawing: Drawing, placed: list[Placed]) -> list[tuple[Placed, Placed, bool]]:
    by_key = {one.circle.key: one for one in placed}
    shown = (line for line in drawing.lines if by_key.keys() >= set(line.ends))
    return [(by_key[line.ends[0]], by_key[line.ends[1]], line.crossed_out) for line in shown]


def ring(drawing: Drawing) -> Plan:
    """The newest circles. On a ring no line runs through one, and the labels go outside it."""
    circles, radius, placed = drawing.circles[-_MOST_ON_A_RING:], 34, []
    across, down = (0, 0) if len(circles) == 1 else (max(170, 48 * len(circles)), max(70, 20 * len(circles)))
    for index, circle in enumerate(circles):
        angle = 2 * math.pi * index / len(circles) - math.pi
        x, y = round(across * math.cos(angle)), round(down * math.sin(angle))
        label_y = y - radius - 12 if y < 0 else y + radius + 28
        placed.append(Placed(circle, x, y, _shortened(circle.label, 17), x, label_y))
    links = [
        Link(f"M{one.x} {one.y}L{other.x} {other.y}", ((one.x + other.x) // 2, (one.y + other.y) // 2), severed)
        for one, other, severed in _ends(drawing, placed)
    ]
    width, height = across + 135, max(abs(one.y) for one in placed) + 80
    return Plan(f"{-width} {-height} {2 * width} {2 * height}", radius, placed, links)


def column(drawing: Drawing) -> Plan:
    """Every circle, with its label to the right and its lines as arcs to the left."""
    radius, pitch, x = 22, 56, 130
    placed = [
        Placed(circle, x, row * pitch, _shortened(circle.label, 26), x + radius + 12, row * pitch + 8)
        for row, circle in enumerate(drawing.circles)
    ]
    links = []
    for one, other, severed in _ends(drawing, placed):
        (top, bottom), reach = sorted((one.y, other.y)), min(x - 16, 34 + abs(one.y - other.y) // 6)
        path = f"M{x} {top}A{reach} {(bottom - top) // 2} 0 0 0 {x} {bottom}"
        links.append(Link(path, (x - reach, (top + bottom) // 2), severed))
    return Plan(f"0 {-pitch // 2} 540 {pitch * len(placed)}", radius, placed, links)
