import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests.support.program import Running
from tests.support.table import SAMPLES

THEMES = ("dark", "light", "yellow")
TELEVISION, PHONE = {"width": 1920, "height": 1080}, {"width": 390, "height": 844}
# A 1280 by 1024 window at 400% zoom.
ZOOMED = {"width": 320, "height": 256}
_RULES = ["wcag2a", "wcag2aa", "wcag2aaa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])


def violations(page):
    found = Axe().run(page, options={"runOnly": _RULES}).response["violations"]
    return [(one["id"], one["nodes"][0]["html"][:120]) for one in found]


@contextmanager
def displayed(game, *options):
    """A typed game with its display. Gives the program and the table page's address."""
    with Running(
        "--table", SAMPLES / f"{game}.toml", "--text", "-", "--silent", "--display", *(options or [0])
    ) as program:
        yield program, program.expect("The table display", kind="note")["text"].split()[-1]
