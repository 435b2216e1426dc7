"""A server that answers 429."""

import pytest

from assistant.speech_models import store
from assistant.speech_models.background_download import BackgroundDownload
from assistant.speech_models.failures import Interrupted
from assistant.speech_models.rate_limit import seconds_asked
from tests.support.model_server import CUT, first_bytes
from tests.support.program import wait_for


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"Retry-After": "120"}, 120),
        ({"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT", "Date": "Wed, 21 Oct 2015 07:26:30 GMT"}, 90),
        ({"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}, 5),
        ({"RateLimit": '"resolvers";r=0;t=55'}, 55),
        ({"RateLimit": '"pages";r=7;t=280, "resolvers"; t=40; r=0'}, 40),
        ({"RateLimit": '"resolvers";r=0;t=55', "Retry-After": "10"}, 55),
        ({"Retry-After": "0"}, 5),
        ({}, 60),
        ({"Retry-After": "-3", "RateLimit": "t"}, 60),
        ({"Retry-After": "9" * 5000}, 60),
        ({"Retry-After": "Wed, 21 Oct 99999999999 07:28:00 GMT"}, 60),
    ],
)
def test_the_time_to_wait(headers, seconds):
    assert seconds_asked(headers) == seconds


def test_it_says_so_waits_and_goes_on(serve, waits):
    server, told = serve("piper", "tried"), []
    server.faults = [{"ratelimit": '"resolvers";r=0;t=55'}, "cut", {"Retry-After": "290"}]
    store.download_usable("tried", told.append)
    assert (waits, first_bytes(server)) == ([55, 290], [0, 0, CUT, CUT])
    assert told[1:4] == [
        "The server is busy, so the download will go on in 55 seconds.",
        "25 percent.",
        "The server is busy, so the download will go on in 5 minutes.",
    ]


@pytest.mark.parametrize(
    ("asked", "waited", "words"), [([3600], [], "60 minutes"), ([300, 300, 30], [300, 300], "30 seconds")]
)
def test_it_waits_ten_minutes_in_all_and_tries_no_stand_in(serve, waits, asked, waited, words):
    server, other = serve("whisper", "tried"), serve("whisper", "other")
    server.faults, server.model.stand_in = [{"Retry-After": str(seconds)} for seconds in asked], "other"
    with pytest.raises(Interrupted, match=f"the server is busy, and asks for a wait of {words}"):
        store.download_usable("tried", [].append)
    assert (waits, other.asked) == (waited, [])


def test_a_game_learns_of_the_wait(serve):
    server = serve("piper")
    server.faults, background = [{"Retry-After": "100"}], BackgroundDownload("tried", server.model)
    background.start()
    try:
        wait = wait_for(lambda: background.progress.wait)
        assert (background.progress.stage, first_bytes(server)) == ("running", [0])
    finally:
        background.stop()
    assert wait == "The server is busy, so the download will go on in 100 seconds."
