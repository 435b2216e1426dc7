"""A laptop and a phone, each a network namespace with a Chromium of its own, joined by a veth pair."""

import io
import shlex
import shutil

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import PHONE, TELEVISION, filled_in, open_page
from tests.support.network import two_hosts
from tests.support.program import Running

pytestmark = pytest.mark.linux


@pytest.fixture
def room():
    with two_hosts() as (laptop, phone):
        # The decoy comes first, and looks more like a home network than the room does.
        laptop.ip("link add name vboxnet0 type veth peer name guest", "link set dev guest up")
        laptop.join("vboxnet0", "192.168.56.1/24")
        laptop.ip(f"link add name enp3s0 type veth peer name wlan0 netns {phone.pid}")
        laptop.join("enp3s0", "10.20.30.40/24")
        phone.join("wlan0", "10.20.30.41/24")
        yield laptop, phone


@pytest.fixture
def page_on(room, tmp_path):
    def new_page(host, viewport):
        launcher = tmp_path / f"chromium-{host.pid}"
        launcher.write_text(f'#!/bin/sh\nexec {shlex.join([*host.inside, shutil.which("chromium")])} "$@"\n')
        launcher.chmod(0o700)
        browser = playwright.chromium.launch(executable_path=launcher, args=["--disable-quic", "--no-proxy-server"])
        return browser.new_page(viewport=viewport, reduced_motion="reduce")

    with sync_playwright() as playwright:
        yield new_page


def scan(television):
    picture = Image.open(io.BytesIO(television.get_by_alt_text("QR code").first.screenshot()))
    (code,) = zxingcpp.read_barcodes(picture)
    return code.text


def test_a_phone_scans_the_television_and_takes_a_seat_past_a_virtual_adapter(room, page_on):
    laptop, phone = room
    with Running("committee", "--text", "-", "--silent", "--display", 8642, "--lan", before=laptop.inside) as program:
        address = program.expect("The table display", kind="note")["text"].split()[-1]
        token = address.partition("?token=")[2]
        television = open_page(page_on(laptop, TELEVISION), address)
        scanned = scan(television)
        page = open_page(page_on(phone, PHONE), scanned)
        filled_in(page, "Take a seat", name="Alice").click()
        expect(television.locator("#captions")).to_contain_text("Alice")
        # Only a live update can bring this to the phone.
        page.wait_for_url("**/players/1?*")
        program.type("Narrator, add a player called Ben")
        expect(page.locator("#captions")).to_contain_text("Ben")
        assert list(program.stop()["players"]) == ["Alice", "Ben"]
    assert scanned == f"http://10.20.30.40:8642/players?token={token}"
    assert [one["text"] for one in program.records if one["type"] == "note"][1:3] == [
        f"For phones: http://10.20.30.40:8642/players?token={token}",
        f"If phones can't reach that, try: http://192.168.56.1:8642/players?token={token}",
    ]
