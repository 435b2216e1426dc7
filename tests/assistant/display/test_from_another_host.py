"""A laptop and a phone, each a network namespace with a Chromium of its own, joined by a veth pair."""

import base64
import io
import shlex
import shutil
from contextlib import closing

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from assistant.audio.samples import to_pcm
from audio_fixtures.synthesis import speak
from tests.support.browser import PHONE, TELEVISION, button, filled_in, open_page
from tests.support.network import two_hosts
from tests.support.program import Running, wait_for
from tests.support.pulse import Pulse
from tests.support.table import CHALLENGE, SAMPLES, of_type

pytestmark = pytest.mark.linux
# A microphone that hears faint hiss, and a recording whenever the test says. Chromium's own would start at once.
RECORDED_MICROPHONE = """
if (isSecureContext) navigator.mediaDevices.getUserMedia = async () => {
  const context = new AudioContext({ latencyHint: "playback" }), microphone = context.createMediaStreamDestination();
  const play = (samples, loop) => {
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: 16000 });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer, loop });
    source.connect(microphone);
    source.start();
  };
  play(Float32Array.from({ length: 160000 }, () => (Math.random() - 0.5) / 1000), true);
  window.say = (pcm) => {
    const bytes = Uint8Array.from(atob(pcm), (letter) => letter.charCodeAt(0));
    play(Float32Array.from(new Int16Array(bytes.buffer), (sample) => sample / 32768), false);
  };
  return microphone.stream;
};
"""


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


def as_microphone(page, address, name):
    """From the code on the television, past the browser's warning, to the large button."""
    page.add_init_script(RECORDED_MICROPHONE)
    page.goto(address)
    page.get_by_role("link", name=name).click()
    page.get_by_text("Use this phone as a microphone or earphone").click()
    page.get_by_role("link", name="Go on to the microphone's page").click()
    expect(page.get_by_text("Your connection is not private")).to_be_visible()
    page.get_by_role("button", name="Advanced").click()
    page.get_by_text("Proceed to 10.20.30.40 (unsafe)").click()
    page.wait_for_url("https://10.20.30.40:8643/players/*")
    button(page, "Use this phone as my microphone").click()
    expect(page.locator("#phone-state")).to_have_text("This phone is listening.")
    return page


def say(page, voice, line):
    recording = base64.b64encode(to_pcm(speak(line, voice))).decode()
    expect(page.locator("#phones")).to_have_text("Phones listening: Alice and David.")
    page.evaluate("recording => say(recording)", recording)


@pytest.mark.thorough
def test_two_phones_play_a_hazard_as_microphones_while_the_laptop_hears_nothing(room, page_on, with_models):
    laptop, phones = room
    game = "--table", SAMPLES / "committee.toml", "--rolls", "5,4,6,4,3,2,1"
    options = "--silent", "--display", 8642, "--lan", "--microphones"
    with closing(Pulse()) as pulse, Running(*game, *options, env=pulse.env, before=laptop.inside) as program:
        pulse.hiss()
        address = program.expect("For phones", kind="note")["text"].split()[-1]
        alice, david = (as_microphone(page_on(phones, PHONE), address, name) for name in ("Alice", "David"))
        david.get_by_text("Microphone and earphone", exact=True).click()
        david.get_by_label("I am wearing an earphone").check()
        for page, voice, line, reply in (
            (alice, "flite:slt", f"{CHALLENGE}.", "what difficulty"),
            (david, "flite:awb", "Difficulty two.", "Nine to beat"),
            (alice, "flite:slt", "I use Daring.", "Six, four, three"),
            (alice, "flite:slt", "I put forward a six.", "Need three more"),
            (alice, "flite:slt", "I put forward a four.", "Target reached"),
        ):
            say(page, voice, line)
            program.expect(reply)
        david.evaluate("() => { window.played = 0; ear.playing.add = () => played++ }")
        say(david, "flite:awb", "Narrator, read my sheet.")
        program.expect("sheet", kind="heard")
        wait_for(lambda: david.evaluate("played"), "David's sheet in his earphone")
        assert alice.evaluate("ear.context") is None
        state = program.stop()
    heard = [of_type(program.records, "heard", field) for field in ("speaker", "intent")]
    assert list(zip(*heard, strict=True)) == [
        ("Alice", "challenge"),
        ("David", "difficulty"),
        ("Alice", "use_attribute"),
        ("Alice", "put_forward"),
        ("Alice", "put_forward"),
        ("David", "read_sheet"),
    ]
    assert (state["hazard"]["total"], state["hazard"]["unused"]) == (10, [3, 2, 1])
