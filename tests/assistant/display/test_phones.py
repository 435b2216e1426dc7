"""Taps, receipts, focus and lost connections, in a real Chromium."""

import signal
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support import full_tables
from tests.support.browser import (
    TELEVISION,
    beside,
    button,
    displayed,
    filled_in,
    keeper_address,
    open_page,
    serving,
    settle,
    tap,
    unfold,
)
from tests.support.program import wait_for
from tests.support.table import IN_HAZARD, SAMPLES, TOAST, of_type


def double_tap(page, target):
    """The second half comes after the page has been redrawn, and lands on whatever is there by then."""
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    target.scroll_into_view_if_needed()
    box, before = target.bounding_box(), page.evaluate("page.edition")
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    wait_for(lambda: page.evaluate("page.edition") != before and not page.evaluate("page.sending"))
    page.clock.run_for(300)
    page.mouse.click(*spot)
    assert not page.evaluate("page.sending")


def test_a_double_tap_puts_one_die_forward(device):
    with displayed("committee") as (program, address):
        settle(program, *IN_HAZARD)
        page = open_page(device(), f"{address}players/1")
        double_tap(page, button(page, "Put forward 6"))
        expect(page.locator("#taken")).to_have_text("Done: Put forward 6. Six.")
        expect(page.locator("#captions")).to_contain_text("Six. Need nine more.")
        assert program.stop()["hazard"]["unused"] == [4, 3, 2, 1]


@pytest.mark.thorough
def test_a_double_tap_turns_one_key_and_reveals_one_secret(device):
    with displayed("public-access") as (program, address):
        settle(program, "@rolls 1 1", "Ben rolls the Day Move with Reason")
        opening = len(program.records)
        pages = open_page(device(), f"{address}players/2"), open_page(device(), keeper_address(program, address))
        for page, label in zip(pages, ("Key of the Child", "Reveal secret 1"), strict=True):
            unfold(page)
            double_tap(page, button(page, label))
        expect(open_page(device(), address).locator("#cards")).to_contain_text("What sleeps in the filter?")
        assert program.stop()["players"]["Ben"]["keys_owed"] == 1
        assert of_type(program.records[opening:], "heard", "intent") == ["turn_key", "reveal_secret"]


def test_a_refusal_is_shown_and_announced_once_on_the_page_that_made_it(device):
    with displayed("committee") as (program, address):
        settle(program, *IN_HAZARD[:4])
        alice, ben = (open_page(device(), f"{address}players/{seat}") for seat in (1, 2))
        alert = alice.locator(".answer [role=alert]")
        button(alice, "Roll").click()
        expect(alert).to_have_text("Choose “Attribute” first.")
        expect(alert).to_be_in_viewport()
        ben.get_by_label("Type anything").fill("I use Daring")
        button(ben, "Send").click()
        expect(ben.locator(".answer [role=alert]")).to_have_text("It is Alice's turn, not Ben's.")
        expect(ben.get_by_label("Type anything")).to_have_value("I use Daring")
        expect(alice.locator("#announcer p")).to_have_text(["It is Alice's turn, not Ben's."])
        expect(ben.locator("#announcer p")).to_have_count(0)
        alice.route("**/tap?*", lambda route: route.abort())
        button(alice, "Roll").click()
        expect(alert).to_contain_text("may not have reached")


def press(page, label):
    """By the keyboard alone."""
    target = button(page, label)
    expect(target).to_be_enabled()
    for _ in range(40):
        if target.evaluate("one => one === document.activeElement"):
            page.keyboard.press("Enter")
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {label}")


def test_a_hazard_by_keyboard_announces_each_event_once(device):
    with displayed("committee") as (program, address):
        settle(program, TOAST, "@rolls 2 3 6 4 3 2 1")
        page, opening = open_page(device(), f"{address}players/1"), len(program.records)
        press(page, "Call the hazard")
        expect(page.locator(".prompt")).to_contain_text("David, what difficulty")
        expect(page.locator("#now")).to_be_focused()
        expect(button(page, "Difficulty 2")).to_have_count(0)
        page.get_by_label("Type anything").fill("difficulty two")
        press(page, "Send")
        page.locator("#now").get_by_label("Daring").press("Space")
        press(page, "Roll")
        expect(page.locator(".dice button")).to_have_text(["6", "4", "3", "2", "1"])
        program.type("@wait 7")
        expect(page.get_by_role("timer")).to_contain_text("2:53")
        for label in ("Put forward 6", "And so I prevailed", "End my scene"):
            press(page, label)
        expect(page.locator("h1")).to_have_text("Ben's scene")
        expect(page.locator("#announcer p")).to_have_text(of_type(program.records[opening:], "said", "text"))


def test_focus_choices_and_typing_stay_put_while_others_play(device):
    with displayed("public-access") as (program, address):
        page = open_page(device(), f"{address}players/1")
        page.get_by_text("My Corner", exact=True).click()
        meddling, item = page.get_by_label("Meddling"), page.get_by_label("A new item")
        meddling.check()
        item.press_sequentially("a brass")
        settle(program, "Narrator, new item for Alice, a kite", "Narrator, Alice marks item one")
        expect(page.locator("#cards")).to_contain_text("Yellow radio, marked")
        page.keyboard.type(" key")
        expect(item).to_have_value("a brass key")
        # At Dusk the form leaves the top of the page for a folded group.
        meddling.focus()
        settle(program, "Narrator, move to Dusk")
        expect(page.locator("#groups").get_by_label("Meddling")).to_be_focused()
        expect(meddling).to_be_checked()


def test_looks_are_remembered_the_screen_stays_awake_and_players_text_is_never_markup(device):
    with displayed("committee") as (program, address):
        settle(program, TOAST, "Narrator, new story element for Ben, <img src=x>", "Narrator, rename Alice, Al<b>ice")
        page = device()
        page.add_init_script("WakeLock.prototype.request = async (kind) => { window.awake = kind }")
        for one in (address, f"{address}players/2"):
            expect(open_page(page, one).locator("h1")).to_have_text("Al<b>ice's scene")
            assert (page.locator("main img, main b").count(), page.evaluate("window.awake")) == (0, "screen")
        size = "parseFloat(getComputedStyle(document.body).fontSize)"
        before = page.evaluate(size)
        unfold(page)
        page.get_by_label("Yellow on black").check()
        page.get_by_label("Send replies to my screen reader").uncheck()
        button(page, "Larger text").click()
        open_page(page, page.url)
        assert (page.evaluate(size) > before, page.get_attribute("html", "data-theme")) == (True, "yellow")
        settle(program, "Narrator, Acclaim for Ben")
        expect(page.locator("#cards")).to_contain_text("Acclaim: 4")
        assert (page.locator("#announce").is_checked(), page.locator("#announcer p").count()) == (False, 0)


@pytest.mark.thorough
def test_after_a_restart_phones_and_the_keeper_come_back_until_the_tokens_are_renewed(device, tmp_path):
    save = ("--save", tmp_path / "game.save")
    with serving("--table", SAMPLES / "public-access.toml", *save, "--display", 0, "--lan") as (program, address):
        phone, keeper = open_page(device(), beside(address, "/players/2")), device()
        open_page(keeper, keeper_address(program, address))
    port = urlsplit(address).port
    for page in (phone, keeper):
        expect(page.locator("#lost")).to_contain_text("not answering")
        expect(page.locator("form button:enabled")).to_have_count(0)
    with serving("--display", port, "--lan") as (program, _):
        button(phone, "Resume the game").click()
        expect(phone).to_have_title("Ben: Public Access")
        expect(keeper).to_have_title("The Keeper: Public Access")
        tap(keeper, "Give the XP", "Ben")
        expect(phone.locator("#cards")).to_contain_text("XP: 1")
        filled_in(phone, "Key of the Child").click()
        tap(phone, "Yes, do it")
    with serving(*save, "--display", port, "--lan") as (program, _):
        tap(phone, "My Key prompt is told")
        expect(phone.locator("#lost")).to_be_hidden()
    with serving(*save, "--display", port, "--lan", "--renew-tokens"):
        for page in (phone, keeper):
            expect(page.locator("#lost")).to_contain_text("no longer works")


def test_a_page_notices_a_program_that_has_gone_silent(device):
    with displayed("committee") as (program, address):
        page = device()
        page.clock.install()
        open_page(page, f"{address}players/1")
        program.process.send_signal(signal.SIGSTOP)
        wait_for(lambda: page.clock.run_for(2000) or page.locator("#lost").is_visible())
        expect(button(page, "Raise the toast")).to_be_disabled()
        program.process.send_signal(signal.SIGCONT)
        tap(page, "Raise the toast")


@pytest.mark.thorough
def test_eight_players_the_keeper_a_television_and_ten_more_tabs_of_one_browser_stay_live(device, tmp_path):
    table = full_tables.table_file("public-access", tmp_path)
    with serving("--table", table, "--display", 0) as (program, address):
        context = device(TELEVISION).context
        views = [*(f"{address}players/{seat}" for seat in range(1, 9)), keeper_address(program, address), address]
        pages = [open_page(context.new_page(), one) for one in views * 2]
        tap(pages[8], "Give the XP", "Hugo")
        for page in pages:
            expect(page.locator("#captions")).to_contain_text("Hugo has one XP")
