"""The tale so far, from a save's journal, as one HTML file or as Markdown."""

import re
from dataclasses import dataclass, field

from assistant.display import pages
from assistant.games.board import Drawing, Panel
from assistant.saves.ledger import Ledger
from state_machine.messages import Event


@dataclass
class Chapter:
    title: str
    # What was said, and what came of it.
    lines: list[tuple[str, str]] = field(default_factory=list)


def _sentence(ledger: Ledger, event: Event) -> str:
    return " ".join(ledger.game.sentences.items(event.name, event.facts, "normal", "narrator"))


def chapters(ledger: Ledger) -> list[Chapter]:
    found = [Chapter("The beginning")]
    for entry in ledger.history():
        words, outcome = entry.text, list[str]()
        phrase = ledger.game.book.phrases.get(entry.intent)
        if phrase and phrase.say and not any(_sentence(ledger, event) for event in entry.events):
            # "That ends my scene", or a move that waits for its choice: part of the tale, though nothing came of it.
            found[-1].lines.append((words, ""))
        for event in (*entry.events, None):
            if event is not None and event.name not in ledger.game.chapters:
                outcome.append(_sentence(ledger, event))
                continue
            if any(outcome):
                found[-1].lines.append((words, " ".join(filter(None, outcome))))
                words, outcome = "", []
            if event is not None:
                found.append(Chapter(_sentence(ledger, event).rstrip(".")))
    return found if found[0].lines else found[1:]


def _company(ledger: Ledger) -> str:
    players = [f"{one.name} as {one.character}" if one.character else one.name for one in ledger.state.members()]
    return f"With {', '.join(players)}." if players else ""


def _closing_panels(ledger: Ledger) -> list[Panel]:
    game, state = ledger.game, ledger.state
    panels = [
        *(game.past_panels(state) if game.past_panels else []),
        *game.board(state).panels,
        *(one for player in state.members() for one in game.sheet(state, player.name)),
    ]
    return [panel for panel in panels if not panel.dice]


def as_html(ledger: Ledger) -> str:
    sheets = (pages.STATIC / "page.css", ledger.game.folder / "theme.css")
    return pages.render(
        "chronicle.html",
        title=ledger.game.title,
        style="\n".join(path.read_text(encoding="utf-8") for path in sheets),
        company=_company(ledger),
        chapters=chapters(ledger),
        panels=_closing_panels(ledger),
        drawing=ledger.game.board(ledger.state).drawing,
    )


def _plain(text: str) -> str:
    escaped = (
        re.sub(r"([\\`*_\[\]#|~$!])", r"\\\1", text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    )
    return re.sub(r"^(\d+)\.", r"\1\\.", re.sub(r"^[-+]", r"\\\g<0>", escaped))


def as_markdown(ledger: Ledger) -> str:
    blocks = [f"# {ledger.game.title}", _plain(_company(ledger))]
    for chapter in chapters(ledger):
        lines = [f"- {f'“{_plain(words)}” ' if words else ''}{_plain(outcome)}" for words, outcome in chapter.lines]
        blocks += [f"## {_plain(chapter.title)}", "\n".join(map(str.rstrip, lines))]
    for panel in _closing_panels(ledger):
        blocks += [f"## {_plain(panel.title)}", "\n".join(f"- {_plain(line)}" for line in panel.lines)]
    if drawing := ledger.game.board(ledger.state).drawing:
        blocks += [
            f"## {drawing.title}",
            _mermaid(drawing),
            "\n".join(f"- {_plain(fact)}" for fact in drawing.facts),
        ]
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
