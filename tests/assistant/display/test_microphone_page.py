"""The secure page in a real Chromium, whose microphone is its own made-up one. The server is on loopback."""

import shutil
import time

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect, sync_playwright

from assistant.speaking.voice import Speech
from tests.support.browser import NARROW, TELEVISION, THEMES, button, open_page, tap, unfold, violations
from tests.support.phones import with_microphones
from tests.support.program import wait_for

HERTZ = 440
START = "Use this phone as my microphone"
# Notes what the page asks of the browser, sends and plays.
WATCHING = """
window.seen = { tracks: [], soundSent: 0, statesSent: 0, played: [], stopped: 0, locks: 0 };
const spy = (owner, name, note) => {
  const real = owner[name];
  owner[name] = function (...values) {
    const result = real.apply(this, values);
    note.call(this, result, ...values);
    return result;
  };
};
navigator.audioSession = {};
const noteTracks = (stream) => seen.tracks.push(...stream.getTracks());
spy(navigator.mediaDevices, "getUserMedia", (asked) => asked.then(noteTracks, () => {}));
spy(navigator.wakeLock, "request", () => seen.locks++);
spy(WebSocket.prototype, "send", (_, data) => (data.byteLength > 16 ? seen.soundSent++ : seen.statesSent++));
spy(AudioBufferSourceNode.prototype, "start", function () { seen.played.push(this.buffer.duration); });
spy(AudioScheduledSourceNode.prototype, "stop", () => seen.stopped++);
window.hidePage = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
};
"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    recording = tmp_path_factory.mktemp("microphone") / "note.wav"
    soundfile.write(recording, 0.25 * np.sin(2 * np.pi * HERTZ * np.arange(480_000) / 48_000), 48_000)
    fakes = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={recording}"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic", *fakes])


@pytest.fixture
def phone(device):
    def new_phone(permissions=("microphone",)):
        page = device(ignore_https_errors=True, permissions=permissions)
        page.add_init_script(f"if (isSecureContext) {{ {WATCHING} }}")
        return page

    return new_phone


def listening(page, address):
    open_page(page, address)
    button(page, START).click()
    expect(page.locator("#phone-state")).to_have_text("This phone is listening.")
    return page


def assert_heard(served, seat="Alice", is_held=False):
    count = len(served.sound)
    wait_for(lambda: [one for one in served.sound[count:] if (one[0], one[3]) == (seat, is_held)][4:], "its sound")


def assert_sends_no_sound(page):
    """For as long as it takes to send its state four times."""
    sound, states = page.evaluate("[seen.soundSent, seen.statesSent]")
    wait_for(lambda: page.evaluate("seen.statesSent") >= states + 4)
    assert page.evaluate("seen.soundSent") == sound


def test_the_plain_page_warns_and_one_tap_on_the_secure_one_sends_the_phones_own_sound(phone, device):
    with with_microphones() as served:
        television = open_page(device(TELEVISION), served.address)
        expect(television.locator("#phones")).to_have_text("No phone is listening.")
        page = open_page(phone(), served.page(1, secure=False))
        page.evaluate("applyLooks({ theme: 'yellow', scale: 1.25 })")
        page.get_by_text("Use this phone as a microphone or earphone").click()
        for words in ("This Connection Is Not Private", "Proceed to 127.0.0.1 (unsafe)", "its own certificate"):
            expect(page.get_by_text(words)).to_be_visible()
        assert violations(page) == []
        page.get_by_role("link", name="Go on to the microphone's page").click()
        page.wait_for_url(served.page(1))
        expect(page.locator("#listening")).to_have_text("Not listening")
        assert page.evaluate("[looks.theme, looks.scale, seen.tracks.length]") == ["yellow", 1.25, 0]
        page.evaluate("async () => { await page.wakeLock?.release(); seen.locks = 0 }")

        button(page, START).click()
        served.expect("Alice's phone is listening.")
        for one in (page, television):
            expect(one.locator("#phones")).to_have_text("Phones listening: Alice.")
        settings = page.evaluate("seen.tracks[0].getSettings()")
        assert [settings[one] for one in ("echoCancellation", "noiseSuppression", "autoGainControl")] == [False] * 3
        assert page.evaluate("[navigator.audioSession.type, seen.locks > 0]") == ["play-and-record", True]

        def is_the_note(seat, samples, rate, is_held):
            pitch = np.argmax(np.abs(np.fft.rfft(samples, rate)))
            return abs(pitch - HERTZ) < 5 and abs(samples.max() - 0.25) < 0.02 and len(samples) == 0.04 * rate

        wait_for(lambda: served.sound and is_the_note(*served.sound[-1]), "the recording's note")

        button(page, "Mute").click()
        expect(television.locator("#phones")).to_have_text("No phone is listening. Muted: Alice.")
        assert_sends_no_sound(page)
        page.reload()
        expect(page.locator("#phone-state")).to_have_text("Muted. No sound leaves this phone.")
        assert page.evaluate("seen.soundSent") == 0
        button(page, "Unmute").click()
        assert_heard(served)

        unfold(page)
        button(page, "Stop the microphone").click()
        expect(television.locator("#phones")).to_have_text("No phone is listening.")
        assert page.evaluate("seen.tracks.map(one => one.readyState)") == ["ended"]


def test_hold_to_talk_works_by_finger_by_key_and_by_a_screen_readers_click(phone):
    with with_microphones() as served:
        page = listening(phone(), served.page(1))
        unfold(page)
        page.get_by_label("Listen only while I hold").check()
        expect(page.locator("#phones")).to_have_text("Listening when held: Alice.")
        large = page.locator("#speak")
        assert_sends_no_sound(page)
        large.hover()
        large.focus()

        def click():
            large.dispatch_event("click")

        def after_a_while(let_go):
            # Longer than a tap.
            return lambda: time.sleep(0.4) or let_go()

        for press, let_go in (
            (page.mouse.down, after_a_while(page.mouse.up)),
            (lambda: page.keyboard.down("Space"), after_a_while(lambda: page.keyboard.up("Space"))),
            (lambda: page.keyboard.down("Enter"), after_a_while(lambda: page.keyboard.up("Enter"))),
            (click, click),
            (lambda: large.evaluate(DOUBLE_TAP), lambda: large.evaluate(DOUBLE_TAP)),
        ):
            press()
            assert_heard(served, is_held=True)
            let_go()
            expect(large).to_have_text("Hold to talk")
            assert_sends_no_sound(page)


# What VoiceOver and TalkBack send.
DOUBLE_TAP = """one => {
    const events = ["pointerdown", "pointerup", "click"].map((type) => new PointerEvent(type, { pointerId: 1 }));
    for (const event of events) one.dispatchEvent(event);
}"""


def test_with_every_socket_refused_the_page_the_microphone_and_the_earphone_work_by_requests(phone):
    with with_microphones() as served:
        page = phone()
        page.add_init_script(
            "window.WebSocket = class extends WebSocket { constructor(to) { super(to.replace('token=', 'no=')) } }"
        )
        listening(page, served.page(1))
        assert_heard(served)
        unfold(page)
        page.get_by_label("I am wearing an earphone").check()
        wait_for(lambda: page.evaluate("seen.played.length"))
        tap(page, "X-card")
        expect(page.locator("#notices")).not_to_be_empty()
        assert page.evaluate("seen.soundSent") == 0


def test_an_earphone_plays_only_for_its_wearer_and_goes_off_when_it_may_have_come_out(phone):
    with with_microphones("public-access") as served:
        alice, ben, earphones = open_page(phone(), served.page(1)), listening(phone(), served.page(2)), served.earphones
        unfold(alice)
        worn = alice.get_by_label("I am wearing an earphone")
        button(alice, "Play a test sound").click()
        assert alice.evaluate("seen.played.splice(0)") == [0.6]
        assert not earphones.is_worn("Alice")
        worn.check()
        served.expect("Alice's phone is connected.")
        wait_for(lambda: alice.evaluate("seen.played.length") == 2, "its greeting")
        assert alice.evaluate("seen.tracks.length") == 0
        button(alice, "Faster speech").click()
        expect(alice.locator("#pace")).to_have_text("210 words a minute.")
        assert (earphones.rate_of("Alice"), earphones.rate_of("Ben")) == (210, 180)
        wait_for(lambda: alice.evaluate("seen.played.length") == 3, "a sample of that rate")

        def speak_at_length():
            alice.evaluate("seen.played = []")
            wait_for(lambda: earphones.is_worn("Alice"))
            for seat in ("Alice", "Ben"):
                earphones.say(seat, Speech(" and ".join(map(str, range(777_771, 777_791)))))
            wait_for(lambda: max(alice.evaluate("seen.played"), default=0) > 30, "the long sentence")
            alice.evaluate("seen.stopped = 0")

        speak_at_length()
        earphones.stop("Alice")
        wait_for(lambda: alice.evaluate("seen.stopped"))
        speak_at_length()
        assert alice.evaluate("navigator.mediaDevices.dispatchEvent(new Event('devicechange')) && seen.stopped")
        expect(worn).not_to_be_checked()
        expect(alice.locator("#phone-alert")).to_contain_text("sound devices have changed, so the earphone is off")
        wait_for(lambda: not earphones.is_worn("Alice"))

        worn.check()
        wait_for(lambda: earphones.is_worn("Alice"))
        alice.evaluate("hidePage(true)")
        served.expect("Alice's phone has locked, or is off its page.")
        assert not earphones.is_worn("Alice")
        alice.evaluate("hidePage(false)")
        expect(worn).not_to_be_checked()
        worn.check()
        wait_for(lambda: earphones.is_worn("Alice"))
        alice.reload()
        expect(worn).not_to_be_checked()
        wait_for(lambda: not earphones.is_worn("Alice"))
        assert ben.evaluate("seen.played") == []


def test_a_phone_comes_back_by_itself_after_a_lock_and_after_a_restart(phone, tmp_path):
    page = phone()
    with with_microphones(path=tmp_path / "first.save") as served:
        listening(page, served.page(1))
        page.evaluate("hidePage(true); seen.tracks[0].stop()")
        served.expect("Alice's phone has locked, or is off its page.")
        expect(page.locator("#phone-alert")).to_contain_text("The microphone has stopped.")
        page.evaluate("hidePage(false)")
        assert_heard(served)
        expect(page.locator("#phone-alert")).to_be_empty()
    expect(page.locator("#phone-alert")).to_contain_text("This phone has lost the computer")
    with with_microphones(path=tmp_path / "first.save") as again:
        again.expect("Alice's phone is listening.")
        assert_heard(again)
        expect(page.locator("#phone-state")).to_have_text("This phone is listening.")


def test_a_phone_that_cannot_start_says_why_and_every_state_can_be_read(phone):
    with with_microphones("public-access") as served:
        denied = open_page(phone(permissions=()), served.page("keeper"))
        button(denied, START).click()
        expect(denied.locator("#phone-alert")).to_contain_text("This page may not use the microphone. Allow it")
        first, second = listening(phone(), served.page(1)), open_page(denied, served.page(1))
        second.context.grant_permissions(["microphone"])
        button(second, START).click()
        expect(second.locator("#phone-alert")).to_contain_text("Another phone has this seat.")
        assert second.evaluate("seen.tracks.map(one => one.readyState)") == ["ended"]
        assert violations(second) == []
        first.set_viewport_size(NARROW)
        first.locator("#phone-options-summary").click()
        for theme, control in zip(THEMES, ("#worn", "#speak", "#holds"), strict=True):
            first.evaluate("theme => applyLooks({ theme })", theme)
            first.locator(control).click()
            assert violations(first, "#microphone") == [], theme
        first.evaluate("applyLooks({ scale: 3 }); layOut()")
        assert first.evaluate("document.documentElement.scrollWidth <= innerWidth")
