import re
import shutil
from dataclasses import replace
from datetime import date

import pytest

from assistant.display.chronicle import as_markdown, script
from tests.support.browser import ZOOMED, violations
from tests.support.program import play, run
from tests.support.table import CHALLENGE, IN_HAZARD, SAMPLES, Table

EXPEDITION = (
    "And so, on the appointed day, I, Alice, arrived in the halls of the Committee",
    "And of course all the Committee knows that she never sleeps",
    *IN_HAZARD,
    "Narrator, new story element for Ben, the brass quay",
    "Narrator, new story element for Ben, a ferryman",
    "Narrator, Ben connects element one and the nemesis",
    *("I use my Gear", "I daresay not", "I concur", "I put forward a six", "I put forward a four"),
    *("Finding myself in dire need, I turned to my companions for aid", "@rolls 6 1 1", "I will help with Instinct"),
    *("I put forward a six", "And so I prevailed", CHALLENGE, "@rolls 9 9 9 1", "Difficulty three", "I use Daring"),
    *("@wait 200", "Clara is closest to half full", *["I lose Gear"] * 3, "I lose Associations"),
    *("The expedition goes on", "Narrator, rename element one, the brass key"),
    *("Narrator, skip my scene", "Narrator, skip my scene", CHALLENGE, "Narrator, roll a d twenty", "Narrator, undo"),
)
CAMPAIGN = (
    *("Scene for Alice and Ben", "@rolls 1 2", "Alice rolls the Meddling Move with Reason"),
    *("Alice turns the Key of the Child", "Narrator, the Clue is a whistle", "Narrator, new mystery, Channel Nine"),
    *("Ben and Clara share the Nostalgic Move", "Mystery one", "Narrator, the Clue is a wet towel"),
    *("Narrator, add a Clue to mystery two, a false lead", "Narrator, remove Clue one of mystery two"),
    *("Clara rolls the Night Move with Composure", "I back down", "Narrator, move to Dusk", "We watch a tape"),
    *("@rolls 6 6", "We answer question one of mystery one with two Clues", "Narrator, the tape has one prompt"),
    *("Narrator, prompt one reads a door in a field", "Narrator, move to Night", "Narrator, next"),
    *["Ben turns the Key of Desolation", "Narrator, Ben's prompt is told"] * 5,
    *("Narrator, new character for Ben", "Narrator, Ben's character is Quinn", "Narrator, mystery one is resolved"),
    *("Narrator, roll a d twenty", "Narrator, undo"),
)


def told(game, lines):
    table = Table(game)
    assert [one for one in table.type(*lines) if one["type"] == "refused"] == []
    return as_markdown(table.clerk.ledger)


def story_of(markdown):
    return re.sub("<details>.*?</details>", "", markdown, flags=re.DOTALL)


def assert_in_order(text, *parts):
    at = 0
    for part in parts:
        assert part in text[at:], f"{part!r} is not in {text[at:]}"
        at = text.index(part, at)


def test_an_expedition_is_told_by_location_and_scene_with_the_characters_names():
    text = told("committee", EXPEDITION)
    assert_in_order(
        story_of(text),
        "# The Expedition to the Glass Mountain",
        f"Played on {date.today().day} ",
        "by way of Lisbon and the Azores",
        "**Lady Thérèse Vane** played by Alice",
        "never sleeps",
        "## Lisbon",
        "Lady Thérèse Vane ran into a small hazard",
        "turned to Professor Winter, who helped with instinct",
        "Together they prevailed, and earned three Acclaim each",
        "Professor Winter brought “the brass key” and “a ferryman” into the tale",
        "### Professor Winter",
        "stymied. Ambassador Gray, Lady Thérèse Vane and Professor Winter lost gear, and Scout Morgan lost friends",
        "Scout Morgan found the way out",
        "## The Azores",
        "Connected to Baron Crowe",
        "## The explorers",
        "Acclaim: 6",
    )
    assert "15 to beat, from 8, 7" in text
    assert not re.search("to beat|trusty gear|Narrator|quay", story_of(text))
    assert "table's own" not in text


def test_a_campaign_is_told_by_day_with_its_clues_answers_tapes_and_retired_latchkeys():
    text = told("public-access", CAMPAIGN)
    assert_in_order(
        story_of(text),
        "# The Silent Pool, and Other Mysteries",
        "**Casey** played by Ben, and retired",
        "**Quinn** played by Ben",
        "**The Keeper** was David",
        "## Day 1",
        "### By day: Renée and Casey",
        "Renée went looking for answers, relying on reason, and at some cost turned up a Clue: “a whistle.”",
        "To bring that about, Renée turned the Key of the Child",
        "Casey shared an old memory with Jordan, who saw in it a Clue: “a wet towel.”",
        "Jordan heard how much worse it would be, and backed away",
        "the Question “Who drained it?” They were right",
        "Alice told prompt one: “a door in a field.”",
        "## Day 2",
        "the end of Casey's story",
        "Quinn joined the others",
        "The Threat of the Silent Pool was ended",
        "The Opportunity: Confront them",
        "1. a whistle\n2. a wet towel",
        "### Casey",
        "Key of Desolation: 1, 2, 3, 4, 5",
    )
    assert "Renée, Meddling Move with Reason: 1, 2, +2, making 5" in text
    assert not re.search("janitor|filter|false lead|table's own|Narrator", text)


def test_a_game_of_several_evenings_has_their_dates():
    table = Table("public-access")
    table.type("Alice turns the Key of the Child", "Narrator, move to Dawn", "Narrator, two XP for Ben")
    save = table.clerk.ledger.save
    for number, day in enumerate((3, 10, 10), 1):
        save.set_entry(number, replace(save.entry(number), day=date(2027, 1, day)))
    text = as_markdown(table.clerk.ledger)
    assert_in_order(text, "on 3 January 2027 and 10 January 2027", "Day 1\n\n*3 January", "Day 2\n\n*10 January")


@pytest.mark.parametrize(
    ("game", "parts"),
    [("committee", ["## Lisbon", "Lady Thérèse Vane", "to beat"]), ("public-access", ["## Day 1", "Renée", "making"])],
)
def test_a_save_of_format_1_is_told_too(tmp_path, game, parts):
    path = shutil.copy(SAMPLES / f"{game}-format-1.save", tmp_path)
    assert_in_order(run("chronicle", path, "--format", "markdown", "-o", "-").stdout, "Last played on", *parts)


@pytest.mark.parametrize("game", ["committee", pytest.param("public-access", marks=pytest.mark.thorough)])
def test_the_chronicle_is_one_accessible_file_that_folds_its_rolls_away(device, tmp_path, game):
    save = tmp_path / "game.save"
    lines = {
        "committee": [*EXPEDITION, "Narrator, new story element for Ben, <script>x</script>"],
        "public-access": [*CAMPAIGN, "Narrator, the Clue is <script>"],
    }
    play("--table", SAMPLES / f"{game}.toml", "--save", save, lines=lines[game])
    assert run("chronicle", save).returncode == 0
    page = device(ZOOMED)
    page.goto(save.with_suffix(".html").as_uri())
    assert violations(page) == []
    assert page.locator("[src], link, img").count() == 0
    assert page.locator("script").all_text_contents() == [script()]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    drawn = page.locator("svg circle").count(), page.locator("svg .link").count()
    assert drawn == ((5, 1) if game == "committee" else (0, 0))
    assert ("<script>" in page.inner_text("main"), "making" in page.inner_text("main")) == (True, False)
    page.locator("summary").first.click()
    page.emulate_media(media="print")
    assert ("making" in page.inner_text("main"), page.locator("summary:visible").count()) == (True, 1)
    assert "<script>" not in run("chronicle", save, "--format", "markdown", "-o", "-").stdout
