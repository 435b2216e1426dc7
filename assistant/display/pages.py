"""HTML from templates. Everything is escaped, so players' text is never markup."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from assistant.games.board import Circle, Drawing

STATIC = Path(__file__).with_name("static")
_RADIUS, _LABEL_LETTERS, _MOST_CIRCLES = 34, 18, 24


@dataclass(frozen=True)
class Placed:
    circle: Circle
    x: int
    y: int
    # Where its label goes: outside the ring, clear of the lines.
    label_y: int
    label: str


def lay_out(drawing: Drawing) -> dict[str, Any]:
    """The circles on a ring, so that no line runs through one. A long log shows its newest."""
    circles = drawing.circles[-_MOST_CIRCLES:]
    across, down = (0, 0) if len(circles) == 1 else (max(170, 52 * len(circles)), max(70, 26 * len(circles)))
    placed = {}
    for index, circle in enumerate(circles):
        angle = 2 * math.pi * index / len(circles) - math.pi
        x, y = round(across * math.cos(angle)), round(down * math.sin(angle))
        label = circle.label if len(circle.label) <= _LABEL_LETTERS else circle.label[: _LABEL_LETTERS - 1] + "…"
        placed[circle.key] = Placed(circle, x, y, y - _RADIUS - 12 if y < 0 else y + _RADIUS + 28, label)
    lines = [
        (placed[line.ends[0]], placed[line.ends[1]], line.crossed_out)
        for line in drawing.lines
        if all(end in placed for end in line.ends)
    ]
    width, height = across + 135, max(abs(one.y) for one in placed.values()) + 80
    box = f"{-width} {-height} {2 * width} {2 * height}"
    return {"box": box, "circles": list(placed.values()), "lines": lines, "radius": _RADIUS}


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals["lay_out"] = lay_out


def render(template: str, /, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)


def part(name: str, *values: Any) -> str:
    """One macro of parts.html."""
    return str(getattr(_TEMPLATES.get_template("parts.html").module, name)(*values))
