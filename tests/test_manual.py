import re
from pathlib import Path

from scripts.make_manual import generated_pages
from tests.support.table import TOAST, Table, of_type

ROOT = Path(__file__).parents[1]


def test_the_generated_pages_are_up_to_date():
    for path, text in generated_pages().items():
        assert path.read_text(encoding="utf-8") == text, "run python -m scripts.make_manual"


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_readmes_dialogue_is_what_it_says():
    dialogue = re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1].splitlines()
    table = Table()
    table.type("Narrator, normal mode", TOAST, "@rolls 8 7 6 5 3 2 1 4")
    played = []
    for line in (line.removeprefix("Heard: ") for line in dialogue if line.startswith("Heard: ")):
        played += [f"Heard: {line}", *(f"Said: {text}" for text in of_type(table.type(line), "said", "text"))]
    assert played == dialogue


def test_the_manuals_table_files_are_sound(tmp_path):
    from assistant.conversation.set_up import set_table
    from assistant.files import table_file
    from assistant.games import game_named

    pages = "".join((ROOT / f"docs/{name}.md").read_text("utf-8") for name in ("table-files", "adding-a-game", "dice"))
    examples = re.findall(r"```toml\n(game = .*?)```", pages, re.DOTALL)
    assert len(examples) == 5
    for text in examples:
        (tmp_path / "table.toml").write_text(text, encoding="utf-8")
        fields = table_file.load(tmp_path / "table.toml")
        assert set_table(game_named(fields.text("game")), fields).players
