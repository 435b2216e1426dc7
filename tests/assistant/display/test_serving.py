"""The server in this process, on loopback."""

import asyncio
import mimetypes
import socket
import struct
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
import requests
import uvicorn

from assistant.conversation.inbox import Inbox, Notice
from assistant.display.publisher import Publisher
from assistant.display.serving import Options, serve
from assistant.files import folders
from tests.support.table import Table


@contextmanager
def served():
    notes, inbox = [], Inbox()
    with serve(Table().clerk, inbox, Options(0, False, False), notes.append, lambda: False) as tick:
        yield notes[0].split()[-1], inbox, tick


def test_scripts_and_styles_have_their_types_whatever_the_system_says():
    for suffix in (".js", ".css"):
        mimetypes.add_type("text/plain", suffix)
    with served() as (address, _, _):
        replies = [
            requests.get(address + path, timeout=30) for path in ("static/page.js", "static/page.css", "theme.css")
        ]
    assert [one.headers["content-type"].split(";")[0] for one in replies] == ["text/javascript", "text/css", "text/css"]


def test_phones_that_reset_their_connections_stop_nobody_else(monkeypatch):
    """On Windows the usual loop is the Proactor, which has that fault."""
    monkeypatch.setattr("uvicorn.loops.auto.auto_loop_factory", None)
    loops, startup = [], uvicorn.Server.startup
    monkeypatch.setattr(
        uvicorn.Server, "startup", lambda *a, **k: loops.append(asyncio.get_running_loop()) or startup(*a, **k)
    )
    with served() as (address, inbox, _):
        for _ in range(20):
            with socket.create_connection(("127.0.0.1", urlsplit(address).port)) as phone:
                phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        assert requests.get(address, timeout=30).ok
    assert isinstance(loops[0], asyncio.SelectorEventLoop) and inbox.empty()


@pytest.mark.parametrize("part", [(uvicorn.Server, "run"), (Publisher, "publish")])
def test_a_display_that_fails_is_told_once_and_costs_only_itself(monkeypatch, part):
    monkeypatch.setattr(*part, lambda *_: 1 / 0)
    with served() as (_, inbox, tick):
        tick(True)
        assert inbox.get(timeout=30) == Notice("display_stopped")
        tick(True)
    assert inbox.empty() and "ZeroDivisionError" in folders.fault_log().read_text(encoding="utf-8")
