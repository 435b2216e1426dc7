import re
import shutil
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import TimeoutError, expect, sync_playwright

from tests.support.program import Running, wait_for
from tests.support.table import SAMPLES, of_type

THEMES = ("dark", "light", "yellow")
TELEVISION, SMALL_TELEVISION = {"width": 1920, "height": 1080}, {"width": 1280, "height": 720}
PHONE, NARROW = {"width": 360, "height": 640}, {"width": 320, "height": 568}
# A 1280 by 1024 window at 400% zoom.
ZOOMED = {"width": 320, "height": 256}
_RULES = ["wcag2a", "wcag2aa", "wcag2aaa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])


def usually_only(kept, games):
    """Parameters, all but one of which are left to the thorough run."""
    return [pytest.param(one, marks=() if one == kept else pytest.mark.thorough) for one in games]


def violations(page, within=None):
    found = Axe().run(page, within, options={"runOnly": _RULES, "resultTypes": ["violations"]}).response["violations"]
    return [(one["id"], one["nodes"][0]["html"][:120]) for one in found]


@contextmanager
def serving(*options):
    """A typed game with its display. Gives the program and the table page's address."""
    with Running("--text", "-", "--silent", *options) as program:
        yield program, program.expect("The table display", kind="note")["text"].split()[-1]


def displayed(game, *options):
    return serving("--table", SAMPLES / f"{game}.toml", "--display", *(options or [0]))


def beside(address, path):
    """Another page's address, with the same token."""
    return urlsplit(address)._replace(path=path).geturl()


def keeper_address(program, address):
    """On loopback, whatever address it was printed with."""
    notes = wait_for(lambda: [text for text in of_type(program.records, "note", "text") if "Keeper" in text])
    return urlsplit(notes[-1].split()[-1])._replace(netloc=urlsplit(address).netloc).geturl()


def settle(program, *lines):
    program.type(*lines, "Narrator, what did you hear")
    program.expect("what did you hear", kind="heard")
    program.expect("")


def open_page(page, address):
    page.goto(address)
    expect(page.locator("#listening")).to_have_text("Not listening")
    return page


def unfold(page):
    page.eval_on_selector_all("details", "all => all.forEach(one => one.open = true)")
    page.evaluate("new Promise(requestAnimationFrame)")


def button(page, label):
    """By its label, whatever note follows that. Looking it up by role takes several times as long."""
    labelled = page.locator("button", has_text=re.compile(f"^{re.escape(label)}(?!\\w)"))
    return labelled.or_(page.locator(f'button[aria-label="{label}"]')).first


def bring_out(control):
    """Opens the groups that it is folded into, as a finger would."""
    expect(control).to_be_attached()
    fold = control.locator("xpath=(ancestor::details[not(@open)])[1]/summary")

    def is_out():
        # The page may be drawn again meanwhile, with the control out of its group.
        if not control.is_visible():
            with suppress(TimeoutError):
                fold.click(timeout=3000)
        return control.is_visible()

    wait_for(is_out, "the control to show")
    return control


def filled_in(page, label, *choices, **typed):
    """A button, with its group opened and its form filled in. `page` may be a part of one."""
    target = bring_out(button(page, label))
    form = target.locator("xpath=ancestor::form")
    for choice in choices:
        chip = bring_out(form.get_by_label(re.compile(f"^\\s*{re.escape(choice)}(?!\\w)")))
        if not chip.is_checked():
            chip.click()
    for name, text in typed.items():
        form.locator(f'[name="{name}"]').fill(str(text))
    return target


def tap(page, label, *choices, **typed):
    target = filled_in(page, label, *choices, **typed)
    with target.page.expect_response("**/tap?*") as answer:
        target.click()
    assert answer.value.json()["is_taken"], answer.value.json()
