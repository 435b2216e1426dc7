"""A page holds still, and keeps what is its user's, while others play. In a real Chromium."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support import full_tables
from tests.support.browser import (
    NARROW,
    bring_out,
    button,
    displayed,
    filled_in,
    keeper_address,
    open_page,
    serving,
    settle,
    tap,
    unfold,
    violations,
)
from tests.support.table import IN_HAZARD, SAMPLES, TOAST, of_type


def shown_after(program, page, *lines):
    settle(program, *lines)
    expect(page.locator("#captions .said")).to_contain_text(lines[-1])


def test_words_caret_focus_and_scroll_outlast_a_roll_a_restart_and_a_reload(device, tmp_path):
    save = ("--save", tmp_path / "game.save")
    with serving("--table", SAMPLES / "public-access.toml", *save, "--display", 0) as (program, address):
        settle(program, "Alice and Ben share the Nostalgic Move")
        page = open_page(device(), f"{address}players/2")
        filled_in(page, "Add a move", "Dusk", text="Hum a tune")
        clue = page.get_by_label("Clue 1")
        clue.press_sequentially("a  kite")
        for _ in range(5):
            clue.press("ArrowLeft")
        page.mouse.wheel(0, 90)
        page.wait_for_function("scrollY > 0")
        place = clue.bounding_box()
        shown_after(program, page, "@rolls 6 6", "Clara rolls the Meddling Move with Presence")
        page.keyboard.type("r")
        assert clue.bounding_box() == pytest.approx(place, abs=1)
    expect(page.locator("#lost")).to_contain_text("not answering")
    page.keyboard.type("e")
    with serving(*save, "--display", urlsplit(address).port) as (program, _):
        expect(page.locator("#lost")).to_be_hidden()
        page.reload()
        expect(page.locator("#listening")).to_have_text("Not listening")
        page.keyboard.type("d")
        expect(clue).to_have_value("a red kite")
        assert clue.bounding_box() == pytest.approx(place, abs=1)
        expect(page.get_by_label("A move of your own")).to_be_visible()
        tap(page, "Note Clue 1")
        tap(page, "Add a move")
        expect(page.locator("#cards")).to_contain_text("At Dusk: Hum a tune")
        expect(page.locator("#cards")).to_contain_text("1. a red kite")


def test_words_whose_form_has_gone_are_shown_and_come_back_with_it(device):
    with displayed("committee") as (program, address):
        page = open_page(device(), f"{address}players/2")
        filled_in(page, "Add a hazard", text="A rope bridge")
        settle(program, TOAST)
        expect(page.locator("#unsent")).to_contain_text("A rope bridge")
        settle(program, "Narrator, undo")
        expect(page.get_by_label("A hazard that you might meet")).to_have_value("A rope bridge")
        expect(page.locator("#unsent")).to_be_empty()


def test_buttons_keep_their_place_as_others_are_added_above(device):
    with displayed("public-access") as (program, address):
        settle(program, "Narrator, next", "Narrator, add a Clue", "Narrator, add a Clue")
        page = open_page(device(), f"{address}players/1")
        changes = {
            "Roll": ["Narrator, set a pizza timer for ten minutes", "We answer question one with two Clues"],
            "Take a Condition": ["Narrator, Alice takes the Condition Shaken"],
            "Add an item": ["Narrator, new item for Alice, a kite", "Narrator, read Alice's sheet"],
        }
        program.type("@rolls 2 2")
        for label, lines in changes.items():
            target = bring_out(button(page, label))
            target.scroll_into_view_if_needed()
            before = target.bounding_box()
            shown_after(program, page, *lines)
            assert target.bounding_box() == pytest.approx(before, abs=1), label
        expect(button(page, "Clear Shaken")).to_be_visible()


def test_a_finger_that_was_aimed_at_a_button_that_has_gone_presses_no_other(device):
    with displayed("public-access") as (program, address):
        settle(program, "Narrator, Alice takes the Condition Shaken", "Narrator, Alice takes the Condition Watched")
        page = device()
        page.clock.install()
        target = bring_out(button(open_page(page, f"{address}players/1"), "Clear Shaken"))
        target.scroll_into_view_if_needed()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
        box = target.bounding_box()
        shown_after(program, page, "Narrator, Alice clears Shaken")
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator("#taken")).to_contain_text("had just changed")
        assert program.stop()["players"]["Alice"]["conditions"] == ["Watched"]


def test_an_answer_stands_beside_its_question_until_its_words_are_erased(device):
    with displayed("committee") as (program, address):
        settle(program, "Narrator, note that the ferryman owes us")
        page = open_page(device(), f"{address}players/1")
        tap(page, "What do we know?", text="ferryman")
        answer = page.locator("form", has=button(page, "What do we know?")).locator(".answer")
        shown_after(program, page, TOAST, "Narrator, Acclaim for Ben")
        page.reload()
        expect(answer).to_contain_text("owes us")
        expect(answer).to_be_in_viewport(ratio=1)
        page.get_by_label("Type anything").fill("erase note one")
        button(page, "Send").click()
        expect(page.locator("#typing .answer")).to_be_in_viewport(ratio=1)
        expect(answer).to_contain_text("owes us")
        tap(page.locator("#asked"), "Yes")
        expect(page.locator("main")).not_to_contain_text("owes us")


def test_enter_ticks_a_choice_and_plays_no_die(device):
    with displayed("committee") as (program, address):
        settle(program, *IN_HAZARD, "@rolls 5", "I use my Genius descriptor")
        page = open_page(device(), f"{address}players/1")
        page.get_by_label("With descriptor die 5").press("Enter")
        expect(page.get_by_label("With descriptor die 5")).to_be_checked()
        tap(page, "Put forward 2")
        assert program.stop()["hazard"]["total"] == 7


def test_a_caution_waits_for_a_yes_and_the_x_card_waits_for_nothing(device):
    with displayed("public-access") as (program, address):
        page = device()
        page.add_init_script(
            "WakeLock.prototype.request = async () => { window.awake = window.event?.type; throw new Error() }"
        )
        key = filled_in(open_page(page, f"{address}players/1"), "Key of Desolation")
        key.click()
        expect(page.get_by_role("alert").filter(has_text="no roll to lift")).to_be_in_viewport(ratio=1)
        assert page.evaluate("window.awake") == "click"
        for keystroke in ("Enter", "Tab", "Tab", "Enter"):
            page.keyboard.press(keystroke)
        expect(key).to_be_focused()
        expect(page.locator(".answer")).to_have_count(0)
        key.click()
        expect(button(page, "Yes, do it")).to_be_visible()
        settle(program, "@rolls 1 1", "Alice rolls the Meddling Move with Reason")
        expect(page.locator(".answer")).to_have_count(0)
        opening = len(program.records)
        page.route("**/say?*", lambda route: None)
        page.get_by_label("Type anything").fill("recap")
        button(page, "Send").click()
        button(page, "X-card").click(timeout=5000)
        expect(page.locator("#notices")).to_have_text("Paused")
        assert of_type(program.records[opening:], "heard", "intent") == ["pause"]


# For the control that has the focus: whether it can be seen, and whether the X-card can.
IN_SIGHT = """() => {
    const isOnTop = (one) => {
        const box = one.getBoundingClientRect(), foot = one.closest("#dock") ? innerHeight : byId("dock").offsetTop;
        const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, foot)];
        const isWhole = bottom - top >= Math.min(box.height, foot / 2) - 1 && box.left >= 0 && box.right <= innerWidth;
        return isWhole && one.contains(document.elementFromPoint(box.left + box.width / 2, (top + bottom) / 2));
    };
    const focused = document.activeElement;
    return [focused.id || focused.textContent, isOnTop(focused), isOnTop(document.querySelector("#care button"))];
}"""


@pytest.mark.parametrize(
    ("game", "seat"),
    [
        ("committee", "1"),
        *(pytest.param(*one, marks=pytest.mark.thorough) for one in (("public-access", "2"), ("custom", "2"))),
        *(pytest.param(game, "keeper", marks=pytest.mark.thorough) for game in ("public-access", "custom")),
    ],
)
def test_by_keyboard_at_the_largest_text_the_focus_and_the_x_card_are_always_in_sight(device, tmp_path, game, seat):
    with serving("--table", full_tables.table_file(game, tmp_path), "--display", 0) as (program, address):
        program.type(*full_tables.LINES[game])
        program.expect('; say "more"')
        page = device(NARROW)
        page.add_init_script("localStorage.setItem('scale', 3)")
        open_page(page, keeper_address(program, address) if seat == "keeper" else f"{address}players/{seat}")
        page.get_by_label("Type anything").fill("remove note nine")
        page.keyboard.press("Enter")
        expect(page.locator("#typing [role=alert]")).to_be_visible()
        expect(page.get_by_label("Type anything")).to_be_in_viewport()
        unfold(page)
        page.locator("#looks summary").focus()
        seen = []
        while not page.evaluate("document.activeElement.closest('#care') !== null"):
            page.keyboard.press("Tab")
            seen.append(page.evaluate(IN_SIGHT))
        assert len(seen) > 60 and [name for name, *in_sight in seen if not all(in_sight)] == []
        assert page.locator("select").count() == 0 and violations(page) == []
