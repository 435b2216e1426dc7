"""A custom game's chronicle is a tale, and no log."""

import re

import pytest

from assistant.display.chronicle import as_markdown
from tests.support.table import Table

FACES = {"miss": "1 1", "cost": "3 4", "hit": "5 5"}


def rolls(who, move, *bands):
    """For a move that adds 0 or 1."""
    return [line for band in bands for line in (f"@rolls {FACES[band]}", f"{who} rolls {move}")]


def asked(*lines):
    return [f"Narrator, {line}" for line in lines]


def tale(*lines):
    """Its blocks from the first evening to the sheets, without the rolls."""
    table = Table("custom")
    assert [one for one in table.type(*lines) if one["type"] == "refused"] == []
    text = re.sub("<details>.*?</details>\n\n", "", as_markdown(table.clerk.ledger), flags=re.DOTALL)
    return text.partition("## The characters")[0].partition("## The first evening")[2].strip().split("\n\n")


def evening(*lines):
    return " ".join(tale(*lines)).partition("## How things stood")[0].strip()


@pytest.mark.parametrize(
    ("bands", "sentence"),
    [
        ("miss miss miss", "Skipper Vane leaned on Nerve three times, and not once did it work."),
        ("miss miss cost", "It took Skipper Vane three tries before Nerve came right, though at a cost."),
        ("miss hit", "Nerve failed Skipper Vane once, but came right at the second attempt."),
        ("hit cost miss", "Nerve served Skipper Vane twice, and then failed."),
        ("cost cost", "Skipper Vane leaned on Nerve twice, and there was always a price."),
        ("hit " * 20, "Skipper Vane leaned on Nerve again and again, and it never failed."),
        ("miss hit miss", "Skipper Vane leaned on Nerve three times, mostly in vain, and it ended badly."),
    ],
)
def test_a_move_that_is_tried_again_is_one_sentence(bands, sentence):
    assert evening(*rolls("Alice", "Nerve", *bands.split())) == sentence


@pytest.mark.parametrize(
    ("lines", "story"),
    [
        (["Ben marks one Harm"] * 3 + ["Ben clears one Harm"], "Sparks marked two Harm."),
        (["Ben marks one Harm", "Ben clears one Harm"], ""),
        (
            ["Ben marks one Luck", "Ben marks one Harm", "Ben marks two Luck"],
            "Sparks marked the last three Luck and one Harm.",
        ),
        (["Ben takes the Condition Soaked", "Ben clears Soaked"], ""),
        (
            ["Ben takes the Condition Soaped", "rename Ben's Condition one to Soaked"],
            "Sparks was left with the Condition “Soaked.”",
        ),
        (
            ["one XP for Ben", "one XP for Alice", "two XP for Ben"],
            "Over the evening, Skipper Vane earned one XP and Sparks three.",
        ),
        (["tick the Rising Tide clock"] * 3, "All the while, the clock for Rising Tide ran on to three of six."),
        (["tick the Rising Tide clock", "untick the Rising Tide clock"], ""),
        (
            ["fill the Rising Tide clock", "untick the Rising Tide clock"],
            "All the while, the clock for Rising Tide came within one tick of its end.",
        ),
        (
            ["fill the Rising Tide clock", "reset the Rising Tide clock"],
            "The clock for Rising Tide ran out, and began again.",
        ),
        (
            ["fill the Rising Tide clock", "reset the Rising Tide clock", "fill the Rising Tide clock"],
            "The clock for Rising Tide ran out twice.",
        ),
        (["new clock, the Storm", "remove the Storm clock"], ""),
        (
            ["new clock, the Store", "tick the Store clock", "rename the Store clock to the Storm"],
            "The clock for the Storm began to run, and soon stood at one of four.",
        ),
        (
            [
                *("new side character, Quill", "new side character, Dunn"),
                *("change side character two to Sheriff Dunne", "remove side character one"),
            ],
            "They met Sheriff Dunne.",
        ),
        (["Ben is away tonight", "Ben is back"], ""),
        (["new secret clock, the Betrayal, with six segments", "tick secret one", "new secret, Quill lies"], ""),
    ],
)
def test_what_is_done_and_undone_in_a_scene_is_told_net(lines, story):
    assert evening(*asked(*lines)) == story


def test_a_condition_that_came_and_went_in_play_is_one_clause():
    lines = [*asked("Ben takes the Condition Soaked"), *rolls("Ben", "Nerve", "hit"), *asked("Ben clears Soaked")]
    assert evening(*lines) == (
        "Sparks relied on Nerve, and it went well. Along the way, Sparks bore the Condition “Soaked” for a while."
    )


def test_a_roll_is_told_as_corrected_by_its_moves_present_name_and_its_words_are_quoted_once():
    lines = [*rolls("Ben", "Hold Fast with Nerve", "miss"), *asked("make that roll a ten"), "Scene for Alice"]
    lines += [*rolls("Alice", "Hold Fast with Nerve", "hit"), *asked("rename that move to Stand Firm")]
    assert evening(*lines) == (
        "Sparks tried Stand Firm, and it went well: “You hold.” "
        "### Skipper Vane Skipper Vane turned to Stand Firm, and brought it off."
    )


def test_a_long_evening_with_no_scenes_is_parted_where_the_story_turns():
    def turns(count, band):
        return [*rolls("Alice", "Nerve", band), *rolls("Ben", "Nerve", band)] * count

    lines = [*turns(4, "miss"), *turns(2, "hit"), *asked("new side character, Quill, a nervous man")]
    lines += [*turns(2, "cost"), *asked("note that the lamp is out", "fill the Rising Tide clock"), *turns(2, "hit")]
    assert [one for one in tale(*lines) if one[0] in "#-"] == [
        "### A run of bad luck",
        "### Enter Quill",
        "### The clock for Rising Tide runs out",
        "- The lamp is out.",
        "### Fair going",
        "## How things stood",
    ]


def test_a_second_evening_opens_with_who_came_and_went_and_the_tale_closes_with_how_things_stood():
    lines = [
        *rolls("Alice", "Nerve", *["hit"] * 4),
        *asked("end the evening", "new player, Dev", "Ben leaves the game"),
    ]
    lines += [*asked("begin the evening"), "Scene for Dev", "Scene for Alice"]
    lines += asked("Alice marks one Harm", "Alice takes the Condition Shaken", "tick the Rising Tide clock")
    assert tale(*lines)[1:] == [
        "## The second evening",
        "Sparks left the story. Dev joined the others.",
        "### An interlude",
        "The story stayed a while with Dev.",
        "### Skipper Vane",
        "Skipper Vane marked one Harm and was left with the Condition “Shaken.” "
        "All the while, the clock for Rising Tide crept on to one of six.",
        "## How things stood",
        "Skipper Vane, who had trusted most to Nerve, came away with one Harm marked and the Condition “Shaken.” "
        "Dev had nothing to carry.",
        "The clock for Rising Tide still had five ticks to run.",
    ]
