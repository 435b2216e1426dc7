"""Every request here goes to the test's own server, on loopback."""

import json
import socket
import time
from contextlib import ExitStack

import pytest
import requests
from websockets.exceptions import ConnectionClosed, InvalidStatus

from assistant.files import folders
from tests.support.phones import HELD, MUTED, OPEN, UNHELD, WORN, Phone, hiss, packet, with_microphones
from tests.support.program import PATIENCE, wait_for
from tests.support.table import Table


@pytest.fixture
def served():
    with with_microphones("public-access") as served:
        yield served
    log = folders.fault_log()
    assert not log.exists() or "failed" not in log.read_text(encoding="utf-8")


def holder(served, view, token=None):
    phone = Phone(served, view, token)
    assert phone.claim().ok
    return phone


def last_word(live):
    with pytest.raises(ConnectionClosed):
        while True:
            messages = json.loads(live.recv(PATIENCE))
    return messages[-1]


def test_the_guards_hold_on_the_secure_port_and_the_plain_one_takes_no_sound(served):
    def get(address, **headers):
        return requests.get(address, headers=headers, verify=served.certificate, timeout=PATIENCE)

    page, plain = served.page(1), f"http://127.0.0.1:{served.port}"
    assert f"connect-src 'self' wss://127.0.0.1:{served.secure_port}" in get(page).headers["content-security-policy"]
    assert get(page, Origin=served.secure).ok and not get(page.partition("?")[0]).ok
    assert get(page, Host=f"rebound.example:{served.secure_port}").status_code == 403
    phone = holder(served, 1)
    for origin in ("https://elsewhere.example", "null", plain, served.secure.replace("https", "http")):
        assert get(page, Origin=origin).status_code == 403
        with pytest.raises(InvalidStatus, match="403"), phone.socket(origin=origin):
            pass
    assert requests.post(f"{plain}/phone/claim?view=2&token={served.token}", timeout=PATIENCE).status_code == 404
    with phone.socket("live") as live, pytest.raises(ConnectionClosed, match="1009"):
        live.send(bytes(1025))
        while True:
            live.recv(PATIENCE)
    for body in (
        b"",
        b"{",
        b'{"at": "soon"}',
        b'{"at": 1, "token": "\xff"}',
        b'{"at": 1, "token": "%b"}' % bytes(9999),
    ):
        assert phone.post("claim", body).status_code == 400


def test_a_seat_takes_sound_only_from_its_holder_and_its_token_is_shown_nowhere(served):
    assert Phone(served, "keeper").claim().status_code == 403
    assert Phone(served, 1, token="guess").claim().status_code == 403
    assert [Phone(served, view).claim().status_code for view in ("table", "seats", 9)] == [409] * 3
    keeper, ben, alice = holder(served, "keeper", served.keeper_token), holder(served, 2), holder(served, 1)
    for view, owner in ((1, alice), ("keeper", keeper)):
        stranger = Phone(served, view)
        for stranger.link in ("", served.token, ben.link, ben.token, *[keeper.link] * (owner is keeper)):
            assert stranger.post("sound", packet(time.time(), OPEN, hiss())).status_code == 403
            assert stranger.post("earphone", packet(time.time(), flags=WORN), pace="same").status_code == 403
            with pytest.raises(InvalidStatus, match="403"), stranger.socket():
                pass
    assert served.sound == []
    for phone in (keeper, ben, alice):
        phone.claim()
        phone.send(OPEN, hiss())
    assert [one[0] for one in served.sound] == ["@", "Ben", "Alice"]
    served.expect("The Keeper's phone is listening.")
    pages = [served.address, *map(served.page, (1, 2, "keeper"))]
    shown = [requests.get(one, verify=served.certificate, timeout=PATIENCE).text for one in pages]
    with ben.socket("live") as live:
        shown += [live.recv(PATIENCE), json.dumps(served.table.records)]
    assert [one for phone in (keeper, ben, alice) for one in (phone.token, phone.link) if one in str(shown)] == []


def test_stalled_handshakes_delay_nobody_and_one_host_gets_only_so_many(served):
    with ExitStack() as stack:

        def stalled():
            return stack.enter_context(socket.create_connection(("127.0.0.1", served.secure_port), PATIENCE))

        first = [stalled() for _ in range(30)]
        for one in first:
            one.sendall(b"\x16\x03\x01")
        holder(served, 1).send(OPEN, hiss())
        assert len(served.sound) == 1
        # None of them had to time out first.
        first[0].setblocking(False)
        with pytest.raises(BlockingIOError):
            first[0].recv(1)
        assert [stalled() for _ in range(15)][-1].recv(1) == b""
        assert requests.get(served.address, timeout=PATIENCE).ok
    wait_for(lambda: can_connect(served))


def can_connect(served):
    try:
        return Phone(served, 2).claim().ok
    except requests.ConnectionError:
        return False


@pytest.mark.parametrize("offence", ["text", "a second socket", "a huge message", "a huge request"])
def test_a_phone_that_misbehaves_is_dropped_and_told_why_and_the_others_go_on(served, offence):
    alice = holder(served, 1)
    with alice.socket() as live:
        if offence == "text":
            live.send("Narrator, undo")
            assert "not a microphone's sound" in last_word(live)["text"]
        elif offence == "a second socket":
            with pytest.raises(InvalidStatus), alice.socket():
                pass
            assert "more than a microphone would" in last_word(live)["text"]
        elif offence == "a huge request":
            assert "more than a microphone would" in alice.post("sound", bytes(140_000)).json()[0]["text"]
        else:
            with pytest.raises(ConnectionClosed):
                live.send(bytes(140_000))
                while True:
                    live.recv(PATIENCE)
    served.expect(f"Alice's phone sent {'nonsense' if offence == 'text' else 'too much'}, so I have dropped it.")
    assert "so it was dropped" in alice.claim(resumes="Alice").text
    with holder(served, 2).socket() as live:
        live.send(packet(time.time(), HELD, hiss()))
        assert wait_for(lambda: served.sound)[0][::3] == ("Ben", True)


def test_it_says_which_phones_are_listening_and_follows_a_new_name(served):
    assert "start me with the options" in Table().reply("Narrator, which phones are listening")
    phones = {holder(served, 1): (OPEN, 0), holder(served, 2): (MUTED, WORN), holder(served, 3): (UNHELD, 0)}
    served.type("Narrator, rename Alice to Alicia")

    def is_told():
        for phone, (mode, flags) in phones.items():
            phone.claim()
            phone.send(mode, flags=flags)
        reply = served.on_its_thread(lambda: served.table.reply("Narrator, whose phones can you hear"))
        return reply == "Phones listening: Alicia. Listening when held: Clara. Muted: Ben. With an earphone: Ben."

    wait_for(is_told, lambda: served.said[-3:])
