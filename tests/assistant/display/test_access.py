"""Every request here goes to the test's own server, on loopback."""

import json
import shutil
import socket
from urllib.parse import urlsplit

import psutil
import pytest
import requests
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from assistant.display import tokens
from tests.support.browser import displayed, keeper_address, serving, settle
from tests.support.program import Running, assert_one_sentence, run
from tests.support.table import SAMPLES


def status(address, method="GET", **options):
    with requests.request(method, address, timeout=30, stream=True, **options) as response:
        return response.status_code


def goes_live(address, **options):
    try:
        with connect(address.replace("http", "ws", 1), proxy=None, **options) as live:
            return "regions" in json.loads(live.recv(30))
    except InvalidStatus as refusal:
        assert refusal.response.status_code == 403
        return False


@pytest.mark.linux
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
            assert status(f"{address}tap?view=1&id=1", "POST", data="{}", headers={"Origin": origin}) == 403
            assert not goes_live(f"{address}live", origin=origin)
        assert goes_live(f"{address}live", origin=address.rstrip("/"))
        assert status(f"{address}say", "POST", data="x" * 50_000) == 413
        for body, wanted in (("x" * 50_000, 413), ("{", 400), (b'{"button": "\xff"}', 400), ('{"button": 1}', 400)):
            assert status(f"{address}tap?view=1&id=1", "POST", data=body) == wanted
        assert status(f"{address}tap?view=9&id=1", "POST", data="{}") == 404
        assert status(f"{address}say", "POST", data="Acclaim for Clara") == 204
        assert program.expect("Acclaim")["text"].endswith("Clara has four Acclaim.")
        assert_one_sentence(
            run("play", "committee", "--text", "-", "--silent", "--display", urlsplit(address).port),
            "another port",
        )


def test_with_lan_every_request_needs_the_token(lan):
    base, token, _ = lan
    for path in ("", "players", "players/1", "chronicle", "events", "theme.css", "static/page.js", "say", "tap?id=1"):
        sent = {"method": "POST", "data": '{"button": "", "stamp": ""}'} if path[:3] in ("say", "tap") else {}
        allowed = [status(base + path, params={"token": one}, **sent) < 300 for one in (None, "guess", token)]
        assert allowed == [False, False, True], path
    assert [goes_live(f"{base}live?token={one}") for one in ("", "guess", token)] == [False, False, True]


def test_the_keepers_view_has_a_token_of_its_own(lan):
    base, token, keeper_token = lan
    for path, params in (("keeper", {}), ("events", {"view": "keeper"})):
        assert [status(base + path, params=params | {"token": one}) for one in (token, keeper_token)] == [
            403,
            200,
        ]
    assert [goes_live(f"{base}live?view=keeper&token={one}") for one in (token, keeper_token)] == [False, True]
    for path in ("tap", "say"):
        assert status(f"{base}{path}?view=keeper&id=1&token={token}", "POST", data="{}") == 403
    assert "The janitor is" in requests.get(f"{base}keeper", params={"token": keeper_token}, timeout=30).text
    assert "QR code" in requests.get(base, params={"token": token}, timeout=30).text
    for path in ("", "players", "players/1", "chronicle"):
        text = requests.get(base + path, params={"token": token}, timeout=30).text
        assert [one for one in (keeper_token, "janitor", "filter") if one in text] == [], path


def addresses(*options, lines=()):
    with serving("--display", 0, "--lan", *options) as (program, address):
        settle(program, *lines)
        found = address, keeper_address(program, address)
        program.stop()
        return found


@pytest.mark.linux
def test_tokens_belong_to_one_game_and_are_kept_out_of_its_save_and_chronicle(tmp_path, home):
    save = tmp_path / "game.save"
    first = addresses("--table", SAMPLES / "public-access.toml", "--save", save)
    assert addresses("--save", save) == first == addresses(lines=["yes"])
    (kept,) = (home / "display-tokens").iterdir()
    assert kept.stat().st_mode & 0o077 == 0
    written = save.read_bytes() + run("chronicle", save, "-o", "-").stdout.encode()
    assert [one for one in first if one.split("token=")[1].encode() in written] == []
    # The phones in the room go on into a new game, and the last game's Keeper doesn't.
    table, keeper = addresses(lines=["no", "Public Access"])
    assert (table == first[0], keeper == first[1]) == (True, False)
    renewed = addresses("--save", save, "--renew-tokens")
    assert set(renewed).isdisjoint(first)
    assert addresses("--save", save) == renewed


def test_each_games_keeper_keeps_their_own_address_when_the_game_is_switched(tmp_path):
    saves = {game: tmp_path / f"{game}.save" for game in ("public-access", "custom")}
    first, second = (addresses("--table", SAMPLES / f"{game}.toml", "--save", path) for game, path in saves.items())
    with Running("--save", saves["custom"], "--text", "-", "--silent", "--display", 0) as program:
        old = program.expect("Keeper", kind="note")["text"].split()[-1]
        program.type("Narrator, resume the game called Public Access")
        new = program.expect("Keeper", kind="note")["text"].split()[-1]
        assert (status(old), status(new)) == (403, 200)
    assert [one.split("token=")[1] for one in (new, old)] == [one[1].split("token=")[1] for one in (first, second)]


@pytest.mark.parametrize("text", ["", "{", '{"table": "", "keeper": ""}', '{"port": -1}'])
def test_damaged_tokens_give_way_to_new_ones(tmp_path, home, text):
    tokens.keep(tokens.Tokens(), tmp_path / "game.save")
    next((home / "display-tokens").iterdir()).write_text(text)
    fresh = tokens.load(tmp_path / "game.save")
    assert (len(fresh.table), len(fresh.keeper), fresh.port) == (16, 16, 0)


def test_tokens_of_format_1_are_read(tmp_path, home):
    tokens.keep(tokens.Tokens(), tmp_path / "game.save")
    shutil.copy(SAMPLES / "display-tokens-format-1.json", next((home / "display-tokens").iterdir()))
    assert tokens.load(tmp_path / "game.save") == tokens.Tokens("sample-for-table", "sample-of-keeper", 8642)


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
