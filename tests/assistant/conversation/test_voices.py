"""Learning and forgetting voices, with made-up prints in place of sound."""

import base64
import math

import numpy as np
import pytest

from assistant.conversation.set_up import table_text
from assistant.conversation.situation import attention
from assistant.conversation.voice_offer import VoiceOffer
from assistant.conversation.voices import Ear
from assistant.display import chronicle
from assistant.files import folders
from assistant.hearing.reports import Cue
from assistant.hearing.voiceprints import Voiceprint
from assistant.language.text.utterance import Utterance
from state_machine.messages import KEEPER
from tests.support.table import IN_HAZARD, Table, of_type
from tests.support.voiceprints import sample_of

STORY = "We walked along the river until the light began to go"


class Room(Table):
    """With a microphone. A voice is a number."""

    def __init__(self, game="public-access", tells_voices=True, **options):
        self._tells_voices, self.is_talking = tells_voices, False
        super().__init__(game, **options)

    def open(self, ledger):
        super().open(ledger)
        self.clerk.voices.ear = Ear(lambda: self._tells_voices, lambda: -math.inf if self.is_talking else math.inf)

    def say(self, text, voice=None, seconds=2.5, speaker=""):
        before, start = len(self.records), self.clerk.narration.now + 0.1
        self.clerk.hourglass.run_until(start + seconds)
        prints = () if voice is None else (sample_of(voice, seconds).data,)
        self.clerk.receive(Utterance(text, start, start + seconds, speaker=speaker, voiceprints=prints))
        return self._said_since(before)

    def wait(self, seconds):
        before = len(self.records)
        for _ in range(seconds):
            self.clerk.hourglass.run_until(self.clerk.narration.now + 1)
            self.clerk.voices.tick()
        return self._said_since(before)

    def _said_since(self, count):
        return " ".join(of_type(self.records[count:], "said", "text"))

    def learn(self, name, voice):
        self.say(f"Narrator, learn my voice, I'm {name}", voice)
        said = [self.say(STORY, voice) for _ in range(3)][-1]
        self.wait(2)
        return said

    def takes(self, voice):
        return attention(self.clerk.conversation).voices.verdict(sample_of(voice)).speaker

    @property
    def known(self):
        return [name for name, _ in attention(self.clerk.conversation).voices.prints]


def files_holding(data, *places):
    """A part of it, in either form, as a file's pages may split it."""
    marks = data[9:39], base64.b64encode(data[9:39])
    paths = (path for place in places for path in place.rglob("*") if path.is_file())
    return [path for path in paths if any(mark in path.read_bytes() for mark in marks)]


def test_a_voice_is_learnt_and_outlasts_a_restart_and_a_new_name(tmp_path):
    room = Room(path=tmp_path / "a.save")
    assert "I know Alice's voice now" in room.learn("Alice", 1)
    room.learn("the Keeper", 2)
    room.type("Narrator, rename Alice to Alicia")
    room.restart()
    assert [room.takes(voice) for voice in (1, 2, 3)] == ["Alicia", KEEPER, ""]
    assert room.reply("Narrator, whose voices do you know") == "I know the voices of Alicia and the Keeper."
    assert room.say("Narrator, who am I", speaker="Alicia") == "I take you for Alicia."
    room.wait(2)
    assert "can't tell" in room.say("Narrator, who am I")


@pytest.mark.parametrize(
    ("lines", "who"),
    [
        (["Narrator, this is Ben, please learn my voice"], "Ben"),
        (["Narrator, can you learn my voice? It's Clara"], "Clara"),
        (["Narrator, learn my voice", "I'm Ben"], "Ben"),
        (["Narrator, learn my voice", "David"], "The Keeper"),
        (["Narrator, learn my voice, I'm David"], "The Keeper"),
        (["Narrator, remember what I sound like, I'm Clara", "yes"], "Clara"),
        (["Ben: Narrator, learn my voice"], "Ben"),
    ],
)
@pytest.mark.parametrize("game", ["public-access", "committee"])
def test_the_ways_to_ask(game, lines, who):
    """David keeps one game, and plays in the other."""
    who = "David" if (game, who) == ("committee", "The Keeper") else who
    assert f"{who}, talk about anything" in Room(game).reply(*lines)


@pytest.mark.parametrize(
    ("room", "lines", "reason"),
    [
        (Table, [], "this game has no microphone"),
        (lambda: Room(tells_voices=False), [], "I need the better ear"),
        (lambda: Room("committee"), IN_HAZARD, "The sand is running"),
        (lambda: Room("committee"), ["Narrator, start the tutorial"], "after the tutorial"),
    ],
)
def test_it_says_why_it_cannot_learn(room, lines, reason):
    table = room()
    table.type(*lines)
    assert reason in table.reply("Narrator, learn my voice, I'm Alice")
    assert not attention(table.clerk.conversation).voices.is_learning


def test_nobody_can_ask_for_another_or_for_a_stranger():
    room = Room()
    assert "Only Ben can ask" in room.say("Narrator, learn Ben's voice")
    assert "no player called Zoe" in room.say("Narrator, learn my voice, I'm Zoe")
    assert not attention(room.clerk.conversation).voices.is_learning


def test_the_lessons_talk_is_neither_command_nor_story_and_the_question_is_put_again():
    room = Room(table={"game": "public-access"})
    room.type("Alice and Ben", "Narrator, keep the story")
    position = room.clerk.ledger.save.position
    room.say("Narrator, learn my voice, I'm Alice", 1)
    count = len(room.records)
    room.clerk.receive(Cue(Utterance("Nobody else", 9, 10)))
    assert room.say("Nobody else", 1) == room.say("Erin and Frank", 1) == "" and len(room.records) == count
    assert "I have not done that" in room.say("Narrator, new player, Erin", 1)
    assert "Player one, Alice" in room.say("Narrator, who is playing", 1)
    assert "voice now. Who else" in room.say(STORY, 1)
    assert room.say("and Frank came too", 1) == "", "they talked on through the thanks"
    assert (room.clerk.ledger.save.position, room.clerk.ledger.save.story(), room.known) == (position, [], ["Alice"])


@pytest.mark.parametrize("line", ["Stop", "Cancel", "Never mind", "Narrator, stop", "Narrator, cancel that", "X card"])
def test_a_lesson_can_be_ended(line):
    room = Room()
    room.say("Narrator, learn my voice, I'm Alice", 1)
    room.say(STORY, 1)
    assert "stopped learning Alice's voice" in room.say(line, 2, 0.5)
    assert room.state.is_under_card == (line == "X card")
    assert [room.say(STORY, 1) for _ in range(3)] == [""] * 3 and room.known == []


def test_it_asks_for_more_and_then_lapses_but_not_while_they_talk():
    room = Room()
    room.say("Narrator, learn my voice, I'm Alice", 1)
    room.say(STORY, 1)
    room.is_talking = True
    assert room.wait(20) == ""
    room.is_talking = False
    room.say(STORY, 1)
    assert room.wait(5) == "A little more, Alice."
    assert "didn't hear enough of Alice" in room.wait(15) and room.known == []


@pytest.mark.parametrize("asker", [1, None])
def test_another_voice_and_its_own_do_not_get_into_the_print(asker):
    room = Room()
    prompt = room.say("Narrator, learn my voice, I'm Alice", asker)
    said = [room.say(prompt, 9, 8.0), *(room.say(STORY, voice) for voice in (2, 1, 2, 1, 1))]
    assert [bool(one) for one in said] == [False] * 5 + [True]
    assert [room.takes(voice) for voice in (1, 2, 9)] == ["Alice", "", ""]


def test_one_who_did_not_ask_is_not_learnt():
    room = Room()
    room.say("Narrator, learn my voice, I'm Alice", 1)
    assert [room.say(STORY, 2) for _ in range(5)] == [""] * 5 and room.known == []


def test_it_warns_of_two_voices_that_are_alike_and_names_neither():
    room = Room()
    assert "very like" not in room.learn("Alice", 1) + room.learn("Clara", 2)
    assert "very like Alice's" in room.learn("Ben", 1)
    assert room.takes(1) == ""


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["Narrator, forget our voices"], []),
        (["Narrator, forget Alice's voice"], ["Ben"]),
        (["Narrator, forget my voice", "Alice", "yes"], ["Ben"]),
        (["Narrator, Alice leaves the game"], ["Ben"]),
    ],
)
def test_a_forgotten_voice_is_in_no_file_and_no_undo_brings_it_back(tmp_path, home, lines, left):
    room = Room(path=tmp_path / "a.save")
    room.learn("Alice", 1), room.learn("Ben", 2)
    alice, ben = room.clerk.ledger.save.voices.values()
    for _ in range(2):
        room.restart()
        room.type("Narrator, two XP for Ben")
    damaged = sorted(folders.backups().glob("*.save"))[0].with_suffix(".set-aside-1")
    damaged.write_bytes(room.path.read_bytes()[:-100])
    assert len(files_holding(alice, tmp_path)) == 5
    for line in lines:
        room.say(line)
    room.type("Narrator, undo", "Narrator, undo")
    room.restart()
    assert room.known == left and files_holding(alice, tmp_path) == []
    assert bool(files_holding(ben, tmp_path)) == bool(left)


def test_a_voiceprint_is_in_the_save_alone_and_its_talk_nowhere(tmp_path, home):
    room = Room(path=tmp_path / "a.save")
    room.type("Narrator, keep the story")
    room.learn("Alice", 1)
    room.clerk.close()
    ledger = room.clerk.ledger
    views = {
        "json": str(room.records),
        "html": chronicle.as_html(ledger),
        "toml": table_text(ledger, with_secrets=True),
    }
    for name, text in views.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    holding = files_holding(ledger.save.voices["1"], tmp_path)
    assert sorted(path.parent for path in holding) == [tmp_path, home / "backups"] and room.path in holding
    assert b"along the river" not in room.path.read_bytes() and not ledger.save.clip_texts


def test_nothing_is_erased_on_a_guess():
    room = Room()
    room.learn("Alice", 1)
    assert room.say("Narrator, forget my voice", speaker="Alice").endswith(
        "Alice, shall I erase Alice's voice for good?"
    )
    room.say("No")
    assert "Shall I erase all your voices" in room.say("Narrator, wipe the voiceprints")
    assert room.known == ["Alice"]
    room.say("Yes")
    assert room.known == []


def test_a_newcomer_does_not_inherit_the_voice_of_one_who_was_unseated():
    room = Room(table={"game": "public-access"})
    room.type("Alice and Ben")
    room.learn("Ben", 1)
    assert "forgotten the voice" in room.reply("Narrator, take Ben off")
    room.type("Narrator, new player, Erin")
    assert [one.id for one in room.state.players] == [1, 2] and room.known == []


def test_a_lent_voice_waits_for_its_seat_follows_a_new_name_and_is_never_saved(tmp_path):
    room, lent = Room(table={"game": "public-access"}, path=tmp_path / "a.save"), sample_of(1, 8)
    room.clerk.voices.lend({"alice": lent})
    assert room.known == []
    room.type("Alice and Ben", "Narrator, rename Alice to Alicia")
    room.learn("Ben", 2)
    assert room.takes(1) == "Alicia" and files_holding(lent.data, tmp_path) == []
    room.type("Narrator, forget our voices")
    assert room.known == []


def offers(room, seconds=10):
    offer, before = VoiceOffer(room.clerk.conversation, room.clerk.voices), len(room.records)
    for _ in range(seconds):
        room.wait(1)
        offer.tick(math.inf, True)
    return of_type(room.records[before:], "said", "text")


def test_it_is_offered_once_and_never_over_a_question(tmp_path):
    room = Room(table={"game": "public-access"}, path=tmp_path / "a.save")
    room.type("Alice, Ben and Clara")
    assert offers(room) == [] == offers(Room(tells_voices=False))
    room = Room(path=tmp_path / "b.save")
    (offer,) = offers(room, 60)
    assert "learn my voice" in offer and room.say("Yes") == ""
    assert offers(room) == []
    room.restart()
    assert offers(room, 60) == []


def test_a_table_that_is_seated_already_is_told_at_the_opening_and_not_again():
    room = Room()
    assert "learn my voice" in VoiceOffer(room.clerk.conversation, room.clerk.voices).with_opening()
    assert offers(room, 60) == []


def test_a_print_from_another_model_is_not_used_and_the_table_is_told(tmp_path):
    room = Room(path=tmp_path / "a.save")
    room.clerk.ledger.save.set_voices({"1": np.random.default_rng(0).bytes(8) + sample_of(1, 8).data[8:]})
    room.restart()
    assert room.known == [] and "must learn Alice again" in " ".join(offers(room, 60))
    room.learn("Alice", 1)
    assert Voiceprint(room.clerk.ledger.save.voices["1"]).is_current and room.takes(1) == "Alice"
