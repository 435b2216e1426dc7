import re
from pathlib import Path

from scripts.make_manual import generated_pages

ROOT = Path(__file__).parents[1]


def test_the_generated_pages_are_up_to_date():
    for path, text in generated_pages().items():
        assert path.read_text(encoding="utf-8") == text, "run python -m scripts.make_manual"


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_manuals_table_files_are_sound(tmp_path):
    from assistant.files import table_file
    from assistant.games import game_named

    examples = re.findall(r"```toml\n(game = .*?)```", (ROOT / "docs/table-files.md").read_text("utf-8"), re.DOTALL)
    assert len(examples) == 2
    for text in examples:
        (tmp_path / "table.toml").write_text(text, encoding="utf-8")
        fields = table_file.load(tmp_path / "table.toml")
        assert game_named(fields.text("game")).read_table(fields).players
