"""Both games' pages in a real Chromium, during play."""

import re

import pytest
from playwright.sync_api import expect

from assistant.display.chronicle import chapters
from assistant.language.words import plain_words
from tests.support.browser import PHONE, TELEVISION, THEMES, ZOOMED, chromium, displayed, violations
from tests.support.program import play, run
from tests.support.table import CHALLENGE, IN_HAZARD, SAMPLES, TOAST, Table, of_type

LOG = (
    "Narrator, new story element for Ben, the brass key",
    "Narrator, Ben connects element one and the nemesis",
)
SCENES = {
    "committee": (
        *IN_HAZARD,
        *LOG,
        "@rolls 5",
        "I use my Genius descriptor",
        "I put forward a four",
        "@wait 20",
    ),
    "public-access": (
        *(
            "@rolls 1 5 6",
            "Alice rolls the Meddling Move with Reason with advantage",
            "Narrator, the Clue is a whistle",
        ),
        *(
            "Ben turns the Key of the Child",
            "Narrator, move to Dusk",
            "We watch a tape",
            "Narrator, move to Night",
        ),
    ),
}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport=TELEVISION, reduced_motion="reduce")
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith("http://127.0.0.1") or faults.append(request.url))
    yield page
    context.close()
    assert faults == []


def settle(program, *lines):
    program.type(*lines, "Narrator, what did you hear")
    program.expect("what did you hear", kind="heard")
    program.expect("")


def keeper_address(program):
    return next(text for text in of_type(program.records, "note", "text") if "Keeper" in text).split()[-1]


def open_page(page, address):
    page.goto(address)
    expect(page.locator("#listening")).to_have_text("Not listening")


@pytest.mark.parametrize("game", SCENES)
def test_every_page_meets_the_highest_level_in_every_theme(page, game):
    with displayed(game) as (program, address):
        settle(program, *SCENES[game])
        page.goto(f"{address}players")
        assert violations(page) == []
        keeper = [keeper_address(program)] if game == "public-access" else []
        for one in (address, f"{address}players/1", *keeper):
            page.set_viewport_size(TELEVISION if one == address else PHONE)
            open_page(page, one)
            for theme in THEMES:
                page.select_option("#theme", theme)
                assert violations(page) == [], (one, theme)
            page.set_viewport_size(ZOOMED)
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), one
            sizes = page.eval_on_selector_all(
                "button, a, input, select", "all => all.map(one => one.getBoundingClientRect())"
            )
            assert min(min(size["width"], size["height"]) for size in sizes) >= 44
            assert page.evaluate("document.getAnimations().length") == 0


def press(page, label):
    """By the keyboard alone."""
    expect(page.get_by_role("button", name=label, exact=True)).to_be_visible()
    for _ in range(80):
        if page.evaluate("document.activeElement.textContent") == label:
            page.keyboard.press("Enter")
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {label}")


def test_a_hazard_by_keyboard_announces_each_event_once(page):
    with displayed("committee") as (program, address):
        settle(program, TOAST, "@rolls 2 3 6 4 3 2 1")
        open_page(page, f"{address}players/1")
        opening = len(program.records)
        press(page, "Call the hazard")
        expect(page.locator(".prompt")).to_contain_text("David, what difficulty")
        expect(page.get_by_role("button", name="Difficulty 2")).to_have_count(0)
        page.get_by_label("Type a command").fill("difficulty two")
        page.keyboard.press("Enter")
        press(page, "Use Daring")
        expect(page.locator(".dice strong")).to_have_text(["6", "4", "3", "2", "1"])
        program.type("@wait 7")
        expect(page.get_by_role("timer")).to_contain_text("2:53")
        for label in ("Put forward 6", "I prevailed", "End my scene"):
            press(page, label)
        expect(page.locator("h1")).to_have_text("Ben's scene")
        expect(page.locator("#announcer p")).to_have_text(of_type(program.records[opening:], "said", "text"))


def test_a_move_by_keyboard_and_the_keepers_text_on_the_keepers_page_alone(page):
    with displayed("public-access") as (program, address):
        settle(program, "@rolls 6 6")
        open_page(page, f"{address}players/2")
        for label in ("Night Move", "With Vitality", "Go through with it"):
            press(page, label)
        expect(page.locator("#figures")).to_contain_text("12 or more")
        for public in (address, f"{address}players/2"):
            open_page(page, public)
            assert not re.search("filter|janitor", page.content())
        open_page(page, keeper_address(program))
        expect(page.locator("#panels")).to_contain_text("janitor")
        press(page, "Reveal secret 1")
        open_page(page, address)
        expect(page.locator("#panels")).to_contain_text("What sleeps in the filter?")


def test_players_text_is_never_markup_and_looks_are_remembered(page):
    with displayed("committee") as (program, address):
        settle(
            program,
            TOAST,
            "Narrator, new story element for Ben, <img src=x>",
            "Narrator, rename Alice, Al<b>ice",
        )
        open_page(page, address)
        expect(page.locator("h1")).to_have_text("Al<b>ice's scene")
        assert page.locator("main img, main b").count() == 0
        size = "parseFloat(getComputedStyle(document.body).fontSize)"
        before = page.evaluate(size)
        page.select_option("#theme", "yellow")
        press(page, "Larger text")
        open_page(page, address)
        assert (page.evaluate(size) > before, page.get_attribute("html", "data-theme")) == (True, "yellow")


def test_a_page_reconnects_by_itself(page):
    with displayed("committee") as (program, address):
        open_page(page, address)
    expect(page.locator("#listening")).to_have_text("Reconnecting")
    with displayed("committee", address.split(":")[2].strip("/")) as (program, _):
        program.type(CHALLENGE)
        expect(page.locator("h1")).to_have_text("Alice's scene")


# Words that only frame a fact on the page.
FRAMING = set(plain_words("scene dice dropped roll result hourglass you can say the expedition log tape of"))
FRAMING |= {"prompts", "owed", "s", "n"}  # S and N stand in the circles of the secret and the nemesis.


@pytest.mark.parametrize("game", SCENES)
@pytest.mark.parametrize("view", ["", "players/1"])
def test_each_fact_on_a_page_can_be_had_by_asking(page, game, view):
    with displayed(game) as (program, address):
        settle(program, *SCENES[game])
        open_page(page, address + view)
        unasked = "all => all.filter(one => !one.closest('[data-ask]')).map(one => one.textContent)"
        assert page.eval_on_selector_all(".stage p, .stage h1, .card li, .card h2", unasked) == []
        shown = page.eval_on_selector_all(
            "[data-ask]:not([hidden])", "all => all.map(one => [one.dataset.ask, one.innerText])"
        )
        assert len(shown) >= 7
        for question, text in shown:
            count = len(program.records)
            settle(program, f"Narrator, {question}")
            answer = plain_words(" ".join(of_type(program.records[count:], "said", "text")[:1]))
            assert set(plain_words(text)) - set(answer) - FRAMING == set(), (question, answer)


def test_the_chronicle_keeps_a_story_phrase_that_brought_only_a_question():
    table = Table("public-access")
    table.type("Alice rolls the Night Move with Composure", "I go through with it", "Narrator, next")
    (chapter,) = chapters(table.sitting.ledger)
    assert [words for words, _ in chapter.lines] == [
        "Alice rolls the Night Move with Composure",
        "I go through with it",
    ]


@pytest.mark.parametrize("game", SCENES)
def test_the_chronicle_is_one_accessible_file(browser, tmp_path, game):
    save = tmp_path / "game.save"
    hostile = (
        "Narrator, new story element for Ben, <script>x</script>"
        if game == "committee"
        else "Narrator, the Clue is <script>"
    )
    play(
        "--table",
        SAMPLES / f"{game}.toml",
        "--save",
        save,
        lines=[*SCENES[game], hostile, "Narrator, roll a d twenty", "Narrator, undo"],
    )
    assert run("chronicle", save).returncode == 0
    page = browser.new_page(viewport=ZOOMED)
    page.goto(save.with_suffix(".html").as_uri())
    assert violations(page) == []
    assert page.locator("script, link, img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    facts = (
        ["Fifteen to beat", "Connected to Baron Crowe", "Alice: 3"]
        if game == "committee"
        else ["Thirteen", "a whistle"]
    )
    for text in (page.inner_text("main"), run("chronicle", save, "--format", "markdown", "-o", "-").stdout):
        assert all(fact in text for fact in facts), text
        assert not re.search("d twenty|janitor|filter", text)
    assert (page.locator("svg circle").count(), page.locator("svg line").count()) == (
        (4, 1) if game == "committee" else (0, 0)
    )
    assert "<script>" not in run("chronicle", save, "--format", "markdown", "-o", "-").stdout
    page.close()
