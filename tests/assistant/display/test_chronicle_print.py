import re
import zlib
from dataclasses import replace

import pytest

from assistant.display.chronicle import as_html
from assistant.games import GAMES
from state_machine.memory_commands import AddNote
from tests.support.browser import NARROW, beside, displayed, violations
from tests.support.table import IN_HAZARD, Table

A_SCENE = {
    "committee": IN_HAZARD,
    "public-access": ["Scene for Alice", "Alice rolls the Meddling Move with Reason"],
    "custom": ["Scene for Alice", "Alice rolls Read the Water", "Narrator, Alice marks two Harm"],
}
COUNT_PRINTS = "window.prints = 0; window.print = () => { window.prints += 1; }"


def letters_on_each_page(pdf):
    """Chromium writes a page's text in one stream, compressed unless it is tiny, in four hex digits a glyph."""
    counts = []
    for number in re.findall(rb"/Type /Page\b.*?/Contents (\d+) 0 R", pdf, re.DOTALL):
        head, stream = re.search(rb"\n%b 0 obj\n(.*?)stream\n(.*?)\nendstream" % number, pdf, re.DOTALL).groups()
        drawn = zlib.decompress(stream) if b"FlateDecode" in head else stream
        counts.append(sum(map(len, re.findall(rb"<([0-9A-F]+)> Tj", drawn))) // 4)
    return counts


def with_notes(game, count):
    """So many in a scene, and as many again that stand at the end."""
    table = Table(game)
    texts = [f"the ferryman's tale number {number} goes on, and on, and on" for number in range(count)]
    table.clerk.ledger.state = replace(table.state, notes=list(texts))
    table.type(*A_SCENE[game])
    for text in texts:
        table.clerk.ledger.do(AddNote(text).as_draft(), "")
    return as_html(table.clerk.ledger)


def test_a_blank_page_would_be_noticed(device):
    page = device()
    page.set_content('<p style="break-after: page">one</p><p style="break-after: page; height: 1em"></p><p>three</p>')
    assert letters_on_each_page(page.pdf()) == [3, 0, 5]


@pytest.mark.parametrize("game", GAMES)
def test_no_printed_page_is_blank_or_nearly(device, tmp_path, game):
    page, path = device(), tmp_path / "tale.html"
    for count, paper in ((0, "A4"), (20, "Letter"), (33, "A4"), (38, "Letter"), (70, "A4")):
        path.write_text(with_notes(game, count), encoding="utf-8")
        page.goto(path.as_uri())
        *full, last = letters_on_each_page(page.pdf(format=paper))
        assert last and [one for one in full if one < 300] == [], (count, full)


@pytest.mark.parametrize("game", GAMES)
def test_the_button_prints_the_file_and_is_not_on_the_paper(device, tmp_path, game):
    (path := tmp_path / "tale.html").write_text(with_notes(game, 2), encoding="utf-8")
    page = device(NARROW)
    page.add_init_script(COUNT_PRINTS)
    page.goto(path.as_uri())
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Print").click()
    assert page.evaluate("prints") == 1
    page.emulate_media(media="print")
    assert not page.locator("#print").is_visible()


def test_the_served_page_may_run_its_button_and_no_other_script(device):
    with displayed("custom") as (_, address):
        page = device()
        page.add_init_script(COUNT_PRINTS)
        policy = page.goto(beside(address, "/chronicle")).headers["content-security-policy"]
        page.get_by_role("button", name="Print").click()
        assert page.evaluate("prints") == 1
        assert re.search(r"script-src 'sha256-[^' ]+'$", policy)
