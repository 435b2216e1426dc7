"""Every request here goes to the test's own server, on loopback."""

import socket
from urllib.parse import urlsplit

import psutil
import pytest
import requests

from tests.support.browser import displayed
from tests.support.program import assert_one_sentence, run


def status(address, method="GET", **options):
    with requests.request(method, address, timeout=30, stream=True, **options) as response:
        return response.status_code


def test_by_default_it_listens_on_loopback_and_refuses_foreign_hosts_and_origins():
    with displayed("committee") as (program, address):
        listening = [
            one.laddr.ip for one in psutil.Process(program.process.pid).net_connections() if one.status == "LISTEN"
        ]
        assert listening == ["127.0.0.1"]
        assert status(address) == 200
        assert status(address, headers={"Host": f"rebound.example:{urlsplit(address).port}"}) == 403
        for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1"):
            assert status(f"{address}say", "POST", data="Acclaim for Ben", headers={"Origin": origin}) == 403
        assert status(f"{address}say", "POST", data="x" * 50_000) == 413
        assert status(f"{address}say", "POST", data="Acclaim for Clara") == 204
        assert program.expect("Acclaim")["text"] == "Clara has four Acclaim."
        assert_one_sentence(
            run("play", "committee", "--text", "-", "--silent", "--display", urlsplit(address).port),
            "another port",
        )


@pytest.mark.parametrize("path", ["", "players", "players/1", "events", "theme.css", "static/page.js", "say"])
def test_with_lan_every_request_needs_the_token(lan, path):
    base, token, _ = lan
    method = "POST" if path == "say" else "GET"
    assert [status(base + path, method, params={"token": one}) < 300 for one in (None, "guess", token)] == [
        False,
        False,
        True,
    ]


def test_the_keepers_view_has_a_token_of_its_own(lan):
    base, token, keeper_token = lan
    for path, params in (("keeper", {}), ("events", {"view": "keeper"})):
        assert [status(base + path, params=params | {"token": one}) for one in (token, keeper_token)] == [
            403,
            200,
        ]
    table_page = requests.get(base, params={"token": token}, timeout=30).text
    assert "QR code" in table_page and keeper_token not in table_page


@pytest.fixture
def lan():
    with displayed("public-access", 0, "--lan") as (program, address):
        base, token = address.split("?token=")
        yield base, token, program.expect("Keeper", kind="note")["text"].split("token=")[1]


def test_a_browser_that_never_reads_does_not_hold_the_game_up():
    with displayed("committee") as (program, address), socket.socket() as dead:
        dead.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        dead.connect(("127.0.0.1", urlsplit(address).port))
        dead.sendall(f"GET /events HTTP/1.1\r\nHost: {urlsplit(address).netloc}\r\n\r\n".encode())
        program.type(*["Narrator, house rules"] * 1000, "Narrator, Acclaim for Ben")
        program.expect("Ben has four")
        assert program.stop()["players"]["Ben"]["acclaim"] == 4
