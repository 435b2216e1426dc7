"""Write the manual's phrase tables and diagrams from the games' own tables: python -m scripts.make_manual"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from assistant.games import GAMES, game_named
from assistant.games.game import SHARED_FOLDER, Game, book_in
from assistant.language.grammar.book import Phrase, PhraseBook
from state_machine.procedure import AUTO, Rule

DOCS = Path(__file__).parents[1] / "docs"
MARK = "<!-- scripts/make_manual.py writes everything below this line. -->"
# The phrase tables spell these as they are said.
_WRITTEN = {"x p": "XP", "x card": "X-card"}


def phrase_tables(phrases: Sequence[Phrase]) -> list[str]:
    blocks = []
    for topic in dict.fromkeys(phrase.topic for phrase in phrases):
        rows = [f"| {phrase.example} | {phrase.about} |" for phrase in phrases if phrase.topic == topic]
        blocks += [f"### {topic}", "\n".join(["| Say | What it does |", "| --- | --- |", *rows])]
    return blocks


def _label(rule: Rule[Any]) -> str:
    guard = f"if {rule.when.__name__}" if rule.when else ""
    return " ".join(filter(None, ["" if rule.trigger == AUTO else rule.trigger, guard])).replace("_", " ")


def diagram(rules: Sequence[Rule[Any]]) -> str:
    """Steps are boxes. Triggers that leave the step as it is share one loop."""
    arrows: dict[tuple[str, str], list[str]] = {}
    for rule in (rule for rule in rules if rule.suggested):
        for step in [rule.steps] if isinstance(rule.steps, str) else rule.steps:
            if rule.to or rule.is_particular:
                arrows.setdefault((step, rule.to or step), []).append(_label(rule))
    lines = [f"  {a} --> {b}: {', '.join(dict.fromkeys(labels))}" for (a, b), labels in arrows.items()]
    return "\n".join(["```mermaid", "stateDiagram-v2", *lines, "```"])


def game_sections(game: Game[Any], shared: PhraseBook) -> list[str]:
    own = [phrase for intent, phrase in game.book.phrases.items() if intent not in shared.phrases]
    explanations = {rule: said for said, rule in reversed(game.book.lists["rule"])}
    sentences = game.sentences.tables["sentences"]
    return [
        "## Phrases",
        "Each has other natural wordings too. [The phrases for any game](playing.md#phrases) also work.",
        *phrase_tables(own),
        "## The rules in brief",
        'This is what "Narrator, explain" says about each.',
        "\n".join(
            f"- **{_WRITTEN.get(said, said.capitalize())}.** {sentences[f'explain_{rule}']}"
            for rule, said in reversed(explanations.items())
        ),
        "## Procedures",
        "These are drawn from the state machine. An arrow with only an *if* is taken by itself.",
        *(block for title, rules in game.diagrams.items() for block in (f"### {title}", diagram(rules))),
    ]


def generated_pages() -> dict[Path, str]:
    shared = book_in(SHARED_FOLDER)
    sections = {DOCS / f"{name}.md": game_sections(game_named(name), shared) for name in GAMES}
    sections[DOCS / "playing.md"] = ["## Phrases", *phrase_tables(list(shared.phrases.values()))]
    return {
        path: "\n\n".join([re.split(MARK, path.read_text(encoding="utf-8"))[0].rstrip(), MARK, *blocks]) + "\n"
        for path, blocks in sections.items()
    }


if __name__ == "__main__":
    for page, text in generated_pages().items():
        page.write_text(text, encoding="utf-8")
