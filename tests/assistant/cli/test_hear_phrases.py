"""`hear --phrases`. The voices are synthetic."""

import pytest

from assistant.errors import Problem
from assistant.files import phrase_table
from tests.support.program import assert_one_sentence, records_of, run
from tests.support.speech import record

TABLE = """
[phrases.lamp]
example = "Turn the hall lamp on"
about = "Switches a lamp."
say = ["turn the {room} lamp (on {lit=true}|off {lit=false}) [in {small:minutes} minutes]"]

[lists.room]
hall = "hall"
cellar = "(cellar|basement)"
"""


def test_every_phrase_is_armed_throughout(tmp_path, with_models):
    (tmp_path / "lamps.toml").write_bytes(TABLE.replace("\n", "\r\n").encode("utf-8-sig"))
    lines = [
        "Turn the hall lamp on.",
        "The lamp in the cellar went out.",
        "Turn the basement lamp off in five minutes.",
    ]
    records = records_of(
        run("hear", record(tmp_path / "a.wav", *lines), "--phrases", tmp_path / "lamps.toml", "--json")
    )
    heard = [(one["intent"], one["slots"]) for one in records if one["type"] == "heard"]
    assert heard == [("lamp", {"room": "hall", "lit": True}), ("lamp", {"room": "cellar", "lit": False, "minutes": 5})]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("{room}", "{rooms}", "no list called rooms"),
        ("minutes]", "minutes", "never closed"),
        ("say =", "says =", "says"),
        ('hall = "hall"', "hall = 3", "Expected `str`"),
        ("[lists.room]", "[lists.room", "line 7"),
        ("[lists.room]", "[ranges]\nsmall = [0, 99999999]\n[lists.room]", "range small"),
        (TABLE, "", "no phrases"),
        (TABLE, "phrases = 3", "Expected `object`"),
        (TABLE, "phrases.lamp = 3", "Expected `object`"),
        (TABLE, "#" * 300_000, "limit"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, old, new, cause):
    (tmp_path / "bad.toml").write_text(TABLE.replace(old, new))
    with pytest.raises(Problem, match=cause):
        phrase_table.load(tmp_path / "bad.toml")


def test_a_table_of_an_earlier_release_still_opens(tmp_path):
    earlier = TABLE.replace("say =", "is_final = true\nsay =") + '[examples.lamp]\nwake = ["light {room}"]\n'
    (tmp_path / "earlier.toml").write_text(earlier)
    phrases = phrase_table.load(tmp_path / "earlier.toml").phrases
    assert {intent: (one.example, len(one.say)) for intent, one in phrases.items()} == {
        "lamp": ("Turn the hall lamp on", 1)
    }


def test_it_takes_a_save_or_a_table():
    assert_one_sentence(run("hear", "a.wav"), "--save", "--phrases")
