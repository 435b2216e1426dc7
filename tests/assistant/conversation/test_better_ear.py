"""The offer of Parakeet and what follows it, by typed lines, with stand-ins for the download and the microphone."""

import math
import sys
from types import SimpleNamespace

import pytest

from assistant.conversation.better_ear import BetterEar
from assistant.conversation.situation import arming, is_stale
from assistant.errors import Problem
from assistant.files import preferences
from assistant.hearing.engines import Engines
from assistant.speech_models.background_download import Progress
from assistant.speech_models.catalogue import PARAKEET, catalogue
from tests.support.program import wait_for
from tests.support.table import IN_HAZARD, Table, of_type

OFFER = "2.5 gigabytes. Shall I fetch it"


class Download:
    def __init__(self):
        self.model, self.progress, self.starts = catalogue()[PARAKEET], Progress(), 0

    def start(self):
        self.progress, self.starts = Progress("running"), self.starts + 1

    def stop(self):
        self.progress = Progress()


class LiveTable(Table):
    def __init__(self, upgraded=lambda engines: Engines(parakeet="better"), may_offer=True, **how):
        super().__init__(**how)
        self.clerk.narration.preferences = preferences.load()
        self.download, self.printed, self.talking_since = Download(), [], math.inf
        self.listening = SimpleNamespace(
            engines=Engines(),
            use=lambda engines: setattr(self.listening, "engines", engines),
            undecided_since=lambda: self.talking_since,
            is_deaf=lambda: False,
            is_late=lambda: False,
        )
        self.ear = BetterEar(self.clerk.conversation, self.listening, self.download, upgraded, self.printed.append)
        self.ear.begin(may_offer)

    def wait(self, seconds):
        """Gives what it said meanwhile."""
        before = len(self.records)
        for _ in range(seconds):
            self.type("@wait 1")
            self.ear.tick()
        return " ".join(of_type(self.records[before:], "said", "text"))


@pytest.fixture
def offered():
    table = LiveTable()
    assert OFFER in table.wait(4)
    assert table.download.starts == 0
    return table


@pytest.mark.parametrize(
    "line", ["yes", "Yeah, go ahead", "Sure, why not", "Okay, download it", "Narrator, yes please", "Go for it"]
)
def test_a_yes_starts_it_and_a_later_game_goes_on(offered, line):
    assert "Fetching 2.5 gigabytes" in offered.reply(line)
    later = LiveTable()
    assert (offered.download.starts, later.download.starts, later.wait(10)) == (1, 1, "")


@pytest.mark.parametrize("line", ["no", "No thanks", "Not tonight", "Maybe later", "Nah, we're fine", "Narrator, no"])
def test_a_no_is_remembered(offered, line):
    assert "won't ask again" in offered.reply(line)
    later = LiveTable()
    assert (offered.wait(40), later.wait(10), offered.download.starts + later.download.starts) == ("", "", 0)


def test_an_offer_that_nobody_answers_is_made_in_one_more_game(offered):
    armed = arming(offered.clerk.conversation)
    assert not is_stale(offered.clerk.conversation, armed)
    assert offered.wait(40) == "" and is_stale(offered.clerk.conversation, armed)
    offered.type("yes", "Narrator, yes")
    assert offered.download.starts == 0
    assert [OFFER in LiveTable().wait(5) for _ in range(2)] == [True, False]


def test_after_other_talk_only_a_yes_with_its_name_counts(offered):
    offered.type("Did you bring the crisps tonight", "yes")
    assert offered.download.starts == 0
    offered.type("Narrator, yes")
    assert offered.download.starts == 1


def test_the_offer_can_be_repeated_and_blocks_no_play(offered):
    assert OFFER in offered.reply("Narrator, repeat that")
    assert "Fetching" in offered.reply("yes")
    assert "Fifteen to beat" in offered.reply(*IN_HAZARD)


def test_it_waits_for_questions_sand_and_talk():
    assert LiveTable(table={}).wait(20) == ""
    table = LiveTable()
    table.type(*IN_HAZARD)
    assert table.wait(20) == ""
    table = LiveTable()
    table.talking_since = 0
    assert table.wait(20) == ""
    table.talking_since = math.inf
    assert OFFER in table.wait(4)


def test_other_engines_that_were_asked_for_bring_no_offer_and_no_download():
    preferences.change(preferences.load(), wants_better_ear=True)
    table = LiveTable(may_offer=False)
    assert (table.wait(10), table.download.starts) == ("", 0)


@pytest.mark.parametrize(
    ("line", "intent"),
    [
        ("Narrator, get the better ear", "get_better_ear"),
        ("Narrator, could you download the better ear please", "get_better_ear"),
        ("Let's have the better ear after all, Narrator", "get_better_ear"),
        ("Narrator, carry on with the download", "get_better_ear"),
        ("Narrator, what is the better ear", "better_ear_progress"),
        ("Narrator, is the better ear ready yet", "better_ear_progress"),
        ("Narrator, how far along is the download", "better_ear_progress"),
        ("Narrator, stop the download", "stop_better_ear"),
        ("Narrator, stop downloading the better ear", "stop_better_ear"),
        ("Narrator, don't get the better ear", "stop_better_ear"),
        ("Narrator, we don't want the better ear", "stop_better_ear"),
        ("I must get the better ear of the king", None),
    ],
)
def test_requests_in_peoples_own_words(line, intent):
    table = LiveTable()
    assert of_type(table.type(line), "heard", "intent") == ([intent] if intent else [])
    assert table.download.starts == (intent == "get_better_ear")


def test_progress_is_printed_told_when_asked_and_never_spoken_over_the_sand():
    table = LiveTable()
    table.type(*IN_HAZARD, "Narrator, get the better ear")
    for percent in (4, 12, 15, 61):
        table.download.progress = Progress("running", percent)
        assert table.wait(5) == ""
    assert table.printed == ["The better ear is twelve percent here.", "The better ear is sixty-one percent here."]
    assert table.reply("Narrator, get the better ear") == table.printed[-1]
    table.type(*["Narrator, undo"] * 4)
    assert table.wait(60).count("percent") == 1
    assert "stopped" in table.reply("Narrator, stop the download")
    assert (table.download.starts, table.download.progress.stage, LiveTable().download.starts) == (1, "idle", 0)


def test_it_is_taken_up_at_a_quiet_moment():
    table = LiveTable()
    table.type("Narrator, get the better ear", *IN_HAZARD)
    table.download.progress = Progress("done", 100)
    assert (table.wait(10), table.listening.engines.parakeet) == ("", None)
    table.type(*["Narrator, undo"] * 4)
    assert wait_for(lambda: table.wait(1)) == "I am listening with the better ear now."
    assert table.listening.engines.parakeet and not preferences.load().wants_better_ear


@pytest.mark.parametrize(("error", "said"), [(Problem("Too slow."), "Too slow."), (KeyError(), "would not start")])
def test_one_that_cannot_be_used_leaves_the_light_ear(error, said):
    def upgraded(engines):
        raise error

    table = LiveTable(upgraded, may_offer=False)
    table.download.progress = Progress("done", 100)
    assert said in wait_for(lambda: table.wait(1))
    assert (table.listening.engines, table.wait(10)) == (Engines(), "")


@pytest.mark.parametrize(("stage", "goes_on"), [("interrupted", 1), ("failed", 0)])
def test_a_failure_is_told_once(offered, stage, goes_on):
    offered.type("yes")
    offered.download.progress = Progress(stage, problem="It broke.")
    assert offered.wait(20).count("It broke.") == 1
    assert LiveTable().download.starts == goes_on


def test_a_later_game_that_is_offline_does_not_speak_of_it():
    preferences.change(preferences.load(), wants_better_ear=True)
    table = LiveTable()
    table.download.progress = Progress("interrupted", problem="No connection.")
    assert (table.wait(10), table.printed) == ("", ["No connection."])


def test_typed_play_says_which_command_fetches_it():
    assert "models download" in Table().reply("Narrator, get the better ear")


def test_a_wait_for_a_busy_server_is_printed_once_and_told_when_asked(offered):
    offered.type("yes")
    offered.download.progress = Progress("running", 4, wait="The server is busy.")
    assert (offered.wait(10), offered.printed) == ("", ["The server is busy."])
    assert offered.reply("Narrator, how is the download going") == (
        "The better ear is four percent here, and its server has asked me to wait a little."
    )


def test_without_its_library_it_says_what_is_missing_and_fetches_nothing(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    table, missing = LiveTable(), "Parakeet can't run here, because the library onnxruntime"
    assert table.wait(4).startswith(missing)
    table.type("yes")
    assert table.reply("Narrator, get the better ear").startswith(missing)
    assert table.reply("Narrator, how is the download going").startswith(missing)
    assert table.download.starts == 0
