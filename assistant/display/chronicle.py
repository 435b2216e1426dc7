"""The keepsake of a game, from its save, as one HTML file or as Markdown."""

import re
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from assistant.display import pages
from assistant.games.board import Drawing
from assistant.games.chronicle import Chronicle, Listing
from assistant.games.game import Game
from assistant.games.hindsight import with_present_notes
from assistant.saves import save_folder
from assistant.saves.ledger import Ledger
from assistant.speaking.sentences import spoken

# By a file's ending.
FORMATS = {".html": "html", ".htm": "html", ".md": "markdown", ".markdown": "markdown", ".txt": "markdown"}
_DAYS_LISTED = 3
# In bytes: more than the style that comes before a page's first words.
_HEAD = 100_000
# A card's line in characters, and how many lines fill under half a printed page.
_CARD_WIDTH, _CARD_LINES = 36, 22
MACHINE_HEARD = "Machine-heard, and so not word for word:"
NOTED = "Noted at the table:"


def _written(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _told(ledger: Ledger) -> tuple[Chronicle, str, list[str]]:
    """The tale, when it was played, and each chapter's date where that is news."""
    steps = with_present_notes(ledger.history())
    tale = ledger.game.chronicle(ledger.state.for_table(), steps)
    chapters = (
        replace(each, scenes=[one for one in each.scenes if one.story or one.rolls or one.margin])
        for each in tale.chapters
    )
    placed = {note.number for chapter in tale.chapters for scene in chapter.scenes for note in scene.margin.notes}
    unplaced = [text for number, text in enumerate(ledger.state.notes, 1) if number not in placed]
    notes = [Listing("From no scene in particular", [], unplaced)] if unplaced else []
    tale = replace(
        tale,
        chapters=[one for one in chapters if one.scenes],
        appendices={
            title: listings for title, listings in (tale.appendices | {"The notes": notes}).items() if listings
        },
    )
    days = sorted({step.day for step in steps if step.day})
    if not days:
        saved = ledger.save.path and date.fromtimestamp(ledger.save.path.stat().st_mtime)
        played = f"Last played on {_written(saved)}" if saved else ""
    elif len(days) > _DAYS_LISTED:
        played = f"Played from {_written(days[0])} to {_written(days[-1])}"
    else:
        played = f"{'Played' if steps[0].day else 'Begun earlier, and played'} on {spoken([*map(_written, days)])}"
    shown = [one.day if len(days) > 1 else None for one in tale.chapters]
    return tale, played, [_written(day) if day and day not in shown[:at] else "" for at, day in enumerate(shown)]


def _as_prose(passages: list[str]) -> str:
    return " ".join(one[0].upper() + one[1:] + "." * one[-1].isalnum() for one in passages)


def _fit_on_cards(listings: list[Listing]) -> bool:
    """A card is printed whole, so a tall one would leave the page before it all but empty."""
    heights = (sum(1 + len(line) // _CARD_WIDTH for line in (*one.lines, *one.numbered)) for one in listings)
    return max(heights) <= _CARD_LINES


def style_of(game: Game[Any]) -> str:
    sheets = (pages.STATIC / "colours.css", pages.STATIC / "chronicle.css", game.folder / "theme.css")
    return "\n".join(path.read_text(encoding="utf-8") for path in sheets)


def script() -> str:
    return (pages.STATIC / "chronicle.js").read_text(encoding="utf-8")


def as_html(ledger: Ledger) -> str:
    tale, played, dates = _told(ledger)
    game = ledger.game
    parts = {"tale": tale, "played": played, "dates": dates, "as_prose": _as_prose}
    parts |= {"machine_heard": MACHINE_HEARD, "noted": NOTED, "fit_on_cards": _fit_on_cards}
    inlined = {"style": style_of(game), "script": script()}
    return pages.render("chronicle.html", game_id=ledger.save.id, game=game.title, **inlined, **parts)


def of_game_in_play(save: Path) -> str:
    """From the file, because the game in memory belongs to another thread."""
    return as_html(save_folder.open_game(save, read_only=True))


def is_a_chronicle(path: Path) -> bool:
    with path.open("rb") as file:
        return re.search(rb'^\*A chronicle of |<p class="aside">A chronicle of ', file.read(_HEAD), re.M) is not None


def _plain(text: str) -> str:
    escaped = (
        re.sub(r"([\\`*_\[\]#|~$!])", r"\\\1", text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    )
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", re.sub(r"^[-+]", r"\\\g<0>", escaped))


def _bullets(lines: list[str]) -> str:
    return "\n".join(f"- {_plain(line)}" for line in lines)


def as_markdown(ledger: Ledger) -> str:
    tale, played, dates = _told(ledger)
    blocks = [
        f"# {_plain(tale.title)}",
        f"*A chronicle of {_plain(ledger.game.title)}. {played}*",
        _plain(tale.opening),
    ]
    if tale.cast:
        blocks += [
            "## The cast",
            "\n".join(f"- **{_plain(name)}** {_plain(part)}".rstrip() for name, part in tale.cast),
        ]
    for chapter, day in zip(tale.chapters, dates, strict=True):
        blocks += [f"## {_plain(chapter.title)}", day and f"*{day}*"]
        for scene in chapter.scenes:
            blocks += [scene.title and f"### {_plain(scene.title)}", *map(_plain, scene.story)]
            if notes := scene.margin.notes:
                blocks += [f"*{NOTED}*", _bullets([_as_prose([one.text]) for one in notes])]
            if heard := scene.margin.heard:
                blocks += [f"*{MACHINE_HEARD}*", f"> {_plain(_as_prose(heard))}"]
            if scene.rolls:
                blocks += ["<details><summary>The rolls</summary>", _bullets(scene.rolls), "</details>"]
    if drawing := tale.drawing:
        blocks += [f"## {drawing.title}", _mermaid(drawing), _bullets(drawing.facts)]
    for title, listings in tale.appendices.items():
        blocks.append(f"## {title}")
        for one in listings:
            numbered = "\n".join(f"{number}. {_plain(text)}" for number, text in enumerate(one.numbered, 1))
            blocks += [f"### {_plain(one.title)}", _bullets(one.lines), numbered]
    blocks.append(ledger.save.id and f"[//]: # (Table Narrator game {ledger.save.id})")
    return "\n\n".join(filter(None, blocks)) + "\n"


def _mermaid(drawing: Drawing) -> str:
    lines = ["```mermaid", "graph LR"]
    for circle in drawing.circles:
        label = f"{circle.key} {circle.label}".strip() + " (destroyed)" * circle.crossed_out
        coded = re.sub(r"[^\w ]|_", lambda mark: f"#{ord(mark[0])};", label)
        lines.append(f'  e{circle.key}(("{coded}"))')
    lines += [
        f"  e{one.ends[0]} {'-. severed .-' if one.crossed_out else '---'} e{one.ends[1]}" for one in drawing.lines
    ]
    return "\n".join([*lines, "```"])
