import codecs
import io
from contextlib import nullcontext, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.errors import Problem
from assistant.files import folders, preferences
from assistant.files.text import LONGEST_LINE, read_lines, read_text
from tests.support.table import IN_HAZARD, SAMPLES, Table, of_type

LINES = ["Narrator, read Zoë’s sheet", "", "@wait 3"]


class Trickle(io.BytesIO):
    """A pipe that hands over a few bytes at a time."""

    def read1(self, size=-1):
        return super().read1(5)


@pytest.mark.parametrize("stream", [io.BytesIO, Trickle])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_lines_in_any_encoding(stream, encoding, ending):
    assert list(read_lines(stream(ending.join(LINES).encode(encoding)))) == LINES


class Pipe:
    """It hands over one write at a time."""

    def __init__(self, writes):
        self.writes = writes

    def read(self, size):
        return self.writes.pop(0) if self.writes else b""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_each_line_comes_out_before_the_next_is_written(encoding):
    typed = ["no", "Zoë", "6 4 4 1", "I’m “Red”", "Søren"]
    encoder, pipe = codecs.getincrementalencoder(encoding)(), Pipe([])
    lines = read_lines(pipe)
    for line in typed:
        pipe.writes.append(encoder.encode(f"{line}\n"))
        assert next(lines) == line


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line", ["“Red”", "?!", "£5 and £5", "Zoë", "é", "4", ""])
def test_a_short_first_line_is_read_rightly_and_at_once(tmp_path, encoding, line):
    data, unwritten = f"{line}\n".encode(encoding), [b"the next line"]
    pipe = Pipe([data, *unwritten])
    assert (next(read_lines(pipe)), pipe.writes) == (line, unwritten)
    (tmp_path / "short").write_bytes(data)
    assert read_text(tmp_path / "short", "file", 100) == f"{line}\n"


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\r\n\ufeff"), min_size=1), st.sampled_from(["", "\n"])
)
def test_valid_utf_8_is_never_taken_for_anything_else(line, ending):
    assert list(read_lines(io.BytesIO(f"{line}{ending}".encode()))) == [line]


def test_a_stray_zero_does_not_make_a_line_utf_16():
    assert next(read_lines(Pipe([b"Narrator, undo\0\n"]))) == "Narrator, undo\0"


def test_a_line_past_the_limit_is_refused_and_play_goes_on():
    lines = list(read_lines(io.BytesIO(b"x" * 5_000_000 + b"\nNarrator, Acclaim for Ben\n")))
    assert [len(line) for line in lines] == [LONGEST_LINE + 1, 25]
    assert of_type(Table().type(*lines), "said", "text")[1:] == ["Ben has four Acclaim."]


def test_a_dictation_past_the_limit_is_refused():
    assert "more than three hundred letters" in Table().reply("Narrator, the site is " + "very " * 100)


PIECES = [
    "Narrator, ",
    "I put forward ",
    "Alice's ",
    "set ",
    "9" * 30,
    "٣",
    "@wait ",
    "@rolls ",
    "1e9",
    "\0",
    "[unk]",
    "d",
]


@settings(max_examples=150)
@given(st.binary(max_size=60), st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=6))
def test_no_line_breaks_the_game(junk, pieces):
    table = Table()
    table.type(*IN_HAZARD)
    for line in [*read_lines(io.BytesIO(junk)), "".join(pieces)]:
        with suppress(ValueError) if line.strip().lstrip("\ufeff").startswith("@") else nullcontext():
            table.type(line)
    assert "Location one" in table.reply("Narrator, where are we")


def test_preferences_are_remembered_and_unknown_keys_kept():
    folders.preferences().parent.mkdir()
    folders.preferences().write_text('{"from_a_later_version": 1}')
    Table().type(
        "Narrator, speak faster",
        "Narrator, say less",
        "Narrator, use tones only",
        "Narrator, set the volume to 3",
    )
    stored = preferences.load()
    assert (stored.rate, stored.level, stored.cues, stored.volume) == (210, "normal", "tones", 3)
    assert "from_a_later_version" in folders.preferences().read_text()


def test_preferences_of_format_1_open():
    folders.preferences().parent.mkdir()
    folders.preferences().write_bytes((SAMPLES / "preferences-format-1.json").read_bytes())
    stored = preferences.load()
    assert (stored.rate, stored.wake_word, stored.warnings, stored.level) == (300, "butler", [90, 5], "terse")


def test_bad_preferences_are_named():
    folders.preferences().parent.mkdir()
    folders.preferences().write_text('{"rate": 9000}')
    with pytest.raises(Problem, match="rate"):
        preferences.load()
