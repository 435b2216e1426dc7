"""The pages at their fullest, in a real Chromium."""

import pytest
from playwright.sync_api import expect

from assistant.language.text.words import plain_words
from tests.support import full_tables
from tests.support.browser import (
    NARROW,
    PHONE,
    SMALL_TELEVISION,
    TELEVISION,
    THEMES,
    ZOOMED,
    beside,
    displayed,
    keeper_address,
    open_page,
    serving,
    settle,
    unfold,
    usually_only,
    violations,
)
from tests.support.table import IN_HAZARD, of_type

SCENES = {
    "committee": (
        *IN_HAZARD,
        "Narrator, new story element for Ben, the brass key",
        "Narrator, Ben connects element one and the nemesis",
        *("@rolls 5", "I use my Genius descriptor", "I put forward a four", "@wait 20"),
    ),
    "public-access": (
        *("Ben turns the Key of the Child", "Narrator, move to Dusk", "We watch a tape", "Narrator, move to Night"),
        *("Narrator, prompt one reads a door in a field", "Narrator, Ben takes the Condition Shaken"),
        *("Narrator, six XP for Alice", "Narrator, Alice chooses questions one and two", "@rolls 1 5 6"),
        *("Alice rolls the Meddling Move with Reason with advantage", "Narrator, the Clue is a whistle"),
    ),
}
# Each word that is split over two lines or lies outside the window, or outside a box that it belongs in.
MISPLACED_WORDS = """(isTelevision) => {
    const found = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
    while (texts.nextNode()) {
        const text = texts.currentNode, owner = text.parentElement;
        if (!owner.checkVisibility() || owner.closest(".unseen, option, .phones")) continue;
        const boxes = [owner.closest("button, a, .chip, .card, .figure, #captions"), owner.closest(".column")];
        const limits = boxes.filter(Boolean).map((one) => one.getBoundingClientRect());
        limits.push(new DOMRect(0, 0, innerWidth, innerHeight));
        for (const word of text.data.matchAll(/[\\p{L}\\d]+/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const [part, ...more] = range.getClientRects(), middle = part.top + part.height / 2;
            const isOutside = (box) => part.left < box.left - 1 || part.right > box.right + 1
                || (isTelevision && (middle < box.top || part.bottom > box.bottom + 1));
            if (more.length || limits.some(isOutside)) found.push(word[0]);
        }
    }
    const root = document.documentElement;
    if (root.scrollWidth > innerWidth || (isTelevision && root.scrollHeight > innerHeight)) found.push("It scrolls");
    return found;
}"""


def set_scale(page, scale):
    page.evaluate("scale => { applyLooks({ scale }); layOut() }", scale)


def text_size(page, selector):
    return page.locator(selector).first.evaluate("one => parseFloat(getComputedStyle(one).fontSize)")


@pytest.fixture(params=usually_only("committee", full_tables.TABLES))
def full(request, tmp_path):
    game = request.param
    with serving("--table", full_tables.table_file(game, tmp_path), "--display", 0, "--lan") as (program, address):
        program.type(*full_tables.LINES[game])
        program.expect('; say "more"')
        yield game, program, address


def test_the_television_never_scrolls_or_clips(device, full):
    game, _, address = full
    page = open_page(device(TELEVISION), address)
    wanted = {
        "committee": ["27", "2:40", "Hugo: 3", "Element 30", "more: Narrator, read the log"],
        "public-access": ["12 or more", "Channel Nineteen", "20. an unrecognisable", "20 Clues", "Prompt 1"],
        "custom": ["7 to 9", "Hugo: 2 Harm", "The second moon", "Keeping the story", "Pizza: 20 min"],
    }[game]
    # What has no room is still named.
    always = {
        "committee": ["Hugo: 3", "the second moon", "The newest 8 of 32", "9 + 10 + 8 = 27", "Gwendolyn"],
        "public-access": [
            "Silent Pool",
            "Juniper",
            "Nineteen",
            "Alexandria: 0 XP, 1 Key",
            "Prompts owed",
            "(Reason) = 12",
        ],
        "custom": ["Alexandria: 2 Harm", "The brass key", "(Wits) = 7"],
    }[game]
    for viewport in (TELEVISION, SMALL_TELEVISION, {"width": 1024, "height": 768}, {"width": 900, "height": 500}):
        page.set_viewport_size(viewport)
        for scale in (3, 2, 1.25, 1):
            set_scale(page, scale)
            assert page.evaluate(MISPLACED_WORDS, True) == [], (viewport, scale)
            expect(page.get_by_alt_text("QR code")).to_be_in_viewport(ratio=1)
            expect(page.locator(".dice li").last).to_be_in_viewport(ratio=1)
        shown = page.inner_text("body")
        assert [text for text in always if text not in shown] == [], viewport
        if viewport["height"] in (720, 1080):
            assert [text for text in wanted if text not in shown] == []


def test_the_largest_text_enlarges_numbers_and_dice_and_breaks_no_word(device, full):
    game, program, address = full
    page = device(NARROW)
    keeper = [keeper_address(program, address)] if game == "public-access" else []
    for one in (beside(address, "/players/1"), address, *keeper):
        open_page(page, one)
        unfold(page)
        sizes, numbers = (
            [],
            [".dice :is(strong, button)", *[".figure strong"] * (one == address or game == "committee")],
        )
        for scale in (1, 3):
            set_scale(page, scale)
            assert page.evaluate(MISPLACED_WORDS, False) == [], (one, scale)
            sizes.append([text_size(page, part) for part in numbers])
        assert min(large / usual for usual, large in zip(*sizes, strict=True)) >= 2, (one, sizes)


@pytest.mark.parametrize("game", usually_only("public-access", SCENES))
def test_every_page_meets_the_highest_level_in_every_theme(device, game):
    with displayed(game) as (program, address):
        settle(program, *SCENES[game])
        page, keeper = device(), [keeper_address(program, address)] if game == "public-access" else []
        for one in (address, f"{address}players", f"{address}players/1", *keeper):
            page.set_viewport_size(TELEVISION if one == address else PHONE)
            open_page(page, one)
            if one != address:
                unfold(page)
                page.evaluate("showAnswer('typing', { is_taken: false, asks: true, text: 'A caution.' })")
            for theme in THEMES:
                page.evaluate("theme => applyLooks({ theme })", theme)
                assert violations(page) == [], (one, theme)
            unfold(page)
            page.set_viewport_size(ZOOMED)
            page.evaluate("layOut()")
            assert page.evaluate(MISPLACED_WORDS, False) == [], one
            sizes = page.eval_on_selector_all(
                ":is(button, a, input, select, summary):visible", "all => all.map(one => one.getBoundingClientRect())"
            )
            assert min(min(size["width"], size["height"]) for size in sizes) >= 44
            assert page.evaluate("document.getAnimations().length") == 0


def test_the_main_action_is_on_a_small_phones_first_screen(device):
    for game, lines in (("committee", IN_HAZARD[:4]), ("public-access", ["Narrator, next"])):
        with displayed(game) as (program, address):
            settle(program, *lines)
            page = open_page(device(), f"{address}players/1")
            main, dock = (page.locator(one).bounding_box() for one in (".main", "#dock"))
            assert main["y"] + main["height"] <= dock["y"]


# Words that only frame a fact on the page.
FRAMING = set(plain_words("scene dice dropped roll result hourglass you can say the expedition log tape of Latchkeys"))
FRAMING |= {"prompts", "owed", "s", "n"}  # S and N stand in the circles of the secret and the nemesis.


@pytest.mark.parametrize("game", usually_only("public-access", SCENES))
def test_each_fact_on_a_page_can_be_had_by_asking(device, game):
    with displayed(game) as (program, address):
        settle(program, *SCENES[game])
        shown = []
        for view in ("", "players/1", "players/2"):
            page = open_page(device(TELEVISION), address + view)
            unasked = "all => all.filter(one => !one.closest('[data-ask]')).map(one => one.textContent)"
            assert page.eval_on_selector_all(".stage p, .stage h1, .card li, .card h2", unasked) == []
            asked = "all => all.map(one => [one.dataset.ask, one.innerText])"
            shown += map(tuple, page.eval_on_selector_all("[data-ask]:not([hidden])", asked))
        assert len(set(shown)) >= 10
        for question, text in dict.fromkeys(shown):
            count = len(program.records)
            settle(program, f"Narrator, {question}")
            answer = plain_words(" ".join(of_type(program.records[count:], "said", "text")[:1]))
            assert set(plain_words(text)) - set(answer) - FRAMING == set(), (question, answer)
