from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace

import pytest
import wakepy

from assistant.conversation.power import kept_awake
from assistant.files import folders


@pytest.mark.parametrize(
    ("has_display", "offered", "held"),
    [
        (True, ["presenting", "running"], ["presenting"]),
        (True, ["running"], ["running"]),
        (False, ["presenting", "running"], ["running"]),
        (True, [], []),
    ],
)
def test_the_screen_is_kept_on_only_for_the_display(monkeypatch, has_display, offered, held):
    active = []

    @contextmanager
    def mode(name, on_fail):
        active.extend([name] * (name in offered))
        yield SimpleNamespace(active=name in offered)
        active.clear()

    for name in ("presenting", "running"):
        monkeypatch.setattr(wakepy.keep, name, partial(mode, name))
    with kept_awake(has_display) as is_kept:
        assert (active, is_kept) == (held, bool(held))
    assert not active


def test_a_library_that_raises_costs_only_itself(monkeypatch):
    monkeypatch.setattr(wakepy.keep, "running", lambda on_fail: 1 / 0)
    with kept_awake(False) as is_kept:
        assert not is_kept
    assert "Keeping awake failed" in folders.fault_log().read_text(encoding="utf-8")
