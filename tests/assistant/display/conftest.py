import pytest

from tests.support.browser import PHONE, chromium

OWN = ("http://127.0.0.1", "https://127.0.0.1", "file:")


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def device(browser):
    """Gives a page in a browser of its own. None may raise an error, or ask anything of another host."""
    contexts, faults = [], []

    def new_page(viewport=PHONE, **options):
        context = browser.new_context(viewport=viewport, reduced_motion="reduce", **options)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        context.on("request", lambda one: one.url.startswith(OWN) or faults.append(one.url))
        contexts.append(context)
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert faults == []
