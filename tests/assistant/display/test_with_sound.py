"""The pages in a real Chromium, with the whole program on virtual sound devices. The players' voices are synthetic."""

import os
from contextlib import closing, contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect

from assistant.audio.samples import RATE
from tests.support.browser import TELEVISION, button, keeper_address, open_page, tap
from tests.support.program import Running, wait_for
from tests.support.pulse import Pulse
from tests.support.replies import share_played, were_played
from tests.support.table import CHALLENGE, SAMPLES, of_type

LOUD, QUIET = 0.02, 0.002
# Numbers make half a minute's speech of one short sentence, so that even a slow tap comes early in it.
LONG_NOTE = "the ferryman counted " + " and ".join(str(number) for number in range(777_771, 777_779))


@pytest.fixture
def pulse():
    with closing(Pulse()) as server:
        yield server


def table_address(program):
    return program.expect("The table display", kind="note")["text"].split()[-1]


@contextmanager
def speaking(pulse, *options):
    """Public Access at a terminal. From a pipe it would finish each reply before it took the next tap."""
    keyboard, terminal = os.openpty()
    at_terminal = ["sh", "-c", 'exec "$@" < "$0"', os.ttyname(terminal)]
    game = "--table", SAMPLES / "public-access.toml", "--text", "-", "--display", 0
    try:
        with Running(*game, *options, env=pulse.env, before=at_terminal) as program:
            yield program, table_address(program)
    finally:
        os.close(keyboard)
        os.close(terminal)


def send(page, line):
    box = page.get_by_label("Type anything")
    box.fill(line)
    button(page, "Send").click()
    expect(box).to_have_value("")


def loudest(sound):
    return np.abs(sound).max(initial=0)


def ends_quietly(sound):
    """For longer than the pause between two sentences."""
    return len(sound) > RATE and loudest(sound[-RATE:]) < QUIET


def wait_until_played(played, *replies):
    wait_for(
        lambda: ends_quietly(played()) and were_played(played(), *replies), lambda: share_played(played(), *replies)
    )


def live_updates_of(page):
    updates = []
    page.on("websocket", lambda live: live.on("framereceived", lambda update: updates.append(update)))
    return updates


@pytest.mark.thorough
def test_speech_and_taps_take_turns_in_one_hazard(pulse, with_models, device):
    pulse.hiss()
    game = "--table", SAMPLES / "committee.toml", "--rolls", "5,4,6,4,3,2,1"
    with Running(*game, "--silent", "--display", 0, env=pulse.env) as program:
        address = table_address(program)
        # A page counts as open when it says "Not listening".
        program.type("Narrator, stop listening")
        alice = open_page(device(), f"{address}players/1")
        program.type("Narrator, start listening")
        # Not by the captions: on a busy machine "I have fallen behind" may take a reply's place there.
        program.expect("Listening.")
        pulse.say(f"{CHALLENGE}.")
        program.expect("what difficulty")
        pulse.say("Difficulty two.")
        program.expect("Nine to beat")
        # Until the page has that news, its first "Roll" is the one for free dice.
        expect(alice.locator("#now")).to_contain_text("Daring")
        tap(alice, "Roll", "Daring")
        program.expect("Six, four, three")
        pulse.say("I put forward a six.")
        program.expect("Need three more")
        expect(button(alice, "Put forward 6")).to_have_count(0)
        tap(alice, "Put forward 4")
        program.expect("Target reached")
        state = program.stop()
    intents = ["challenge", "difficulty", "use_attribute", "put_forward", "put_forward"]
    assert of_type(program.records, "heard", "intent") == ["sleep", "wake_up", *intents]
    assert state["hazard"]["unused"] == [3, 2, 1]


@pytest.mark.parametrize("has_earphone", [True, pytest.param(False, marks=pytest.mark.thorough)])
def test_the_keepers_words_stay_private_and_a_tapped_x_card_cuts_the_tables_short(pulse, device, has_earphone):
    speaker, ear = pulse.listen_to("speaker"), pulse.listen_to("ear")
    with speaking(pulse, *["--earphone", "earphone"] * has_earphone) as (program, address):
        television, ben, keeper = device(TELEVISION), device(), device()
        updates = {page: live_updates_of(page) for page in (television, ben)}
        send(open_page(ben, f"{address}players/2"), "stop")
        stopped = len(speaker())
        open_page(television, address)
        open_page(keeper, keeper_address(program, address))
        wait_for(lambda: ends_quietly(speaker()[stopped:]), "the opening words to end")
        start = len(speaker())

        tap(keeper, "Keep a secret", text="the sheriff did it")
        expect(keeper.locator("#captions")).to_contain_text("the sheriff did it.")
        send(keeper, "new secret, the projector is buried")
        expect(keeper.locator("#captions")).to_contain_text("the projector is buried.")
        replied = len(speaker())
        if has_earphone:
            wait_until_played(ear, "the sheriff did it.", "the projector is buried.")
        wait_for(lambda: len(speaker()) > replied + 3 * RATE, "time for the speaker to give it away")
        assert loudest(speaker()[start:]) < QUIET
        assert (loudest(ear()) > LOUD) == has_earphone

        # Once a page has the table's next words, it has had all that came before them.
        send(ben, f"new note, {LONG_NOTE}")
        for page in (television, ben):
            expect(page.locator("#captions")).to_contain_text("the ferryman")
            for shown in (page.content(), " ".join(updates[page])):
                assert [word for word in ("sheriff", "projector", "ferryman") if word in shown] == ["ferryman"]

        wait_for(lambda: np.sum(np.abs(speaker()[start:]) > LOUD) > RATE // 2, "the table's reply to begin")
        tap(ben, "X-card")
        wait_until_played(speaker, "Take all the time you need.")
        assert not were_played(speaker(), program.expect("the ferryman")["text"])
