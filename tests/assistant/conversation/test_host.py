"""The kept story, the X-card's hold on the voice, and turns of phrase."""

import shutil

import pytest

from assistant.conversation.situation import attention
from assistant.display import chronicle
from assistant.files import folders
from assistant.games import GAMES
from assistant.language.text.utterance import Utterance
from assistant.saves import save_folder
from assistant.saves.backups import Backups
from assistant.speaking.voice import Voice
from tests.support.table import CHALLENGE, IN_HAZARD, TOAST, Table, of_type

STORY = "The lighthouse keeper had a wooden gibbon"
ROLL = {"committee": CHALLENGE, "public-access": "Ben rolls the Day Move with Reason", "custom": "Ben rolls Wits"}


def files_with_the_story(tmp_path):
    return [path.name for path in tmp_path.rglob("*") if path.is_file() and b"gibbon" in path.read_bytes()]


def test_no_story_is_stored_unless_the_table_asks(tmp_path):
    table = Table(path=tmp_path / "game.save")
    table.type(TOAST, STORY, f"{STORY}. {CHALLENGE}")
    assert table.state.step == "difficulty" and not attention(table.clerk.conversation).wants_story
    assert files_with_the_story(tmp_path) == []


def test_forgetting_leaves_the_story_in_no_file(tmp_path):
    table = Table(path=tmp_path / "game.save")
    table.type(
        TOAST, "Narrator, keep the story", *(f"{STORY}, number {n}" for n in range(200)), f"{STORY}. {CHALLENGE}"
    )
    assert attention(table.clerk.conversation).wants_story
    table.restart()
    table.type("Narrator, Acclaim for Ben")
    newer, older = Backups(table.path).generations()
    shutil.copy(older, folders.backups() / "its-earlier-name.save")
    older.with_suffix(".save.part").write_bytes(older.read_bytes()[:-100])
    other = Table(path=tmp_path / "other.save")
    other.type("Narrator, keep the story", "Another table tells another tale")
    assert len(files_with_the_story(tmp_path)) == 5

    assert "erased" in table.reply("Narrator, forget the story", STORY)
    assert files_with_the_story(tmp_path) == []
    assert [save_folder.open_game(path).state.step for path in (newer, older)] == ["difficulty"] * 2
    assert save_folder.open_game(Backups(other.path).generations()[0]).save.story()
    assert "Alice's scene" in table.reply(*["Narrator, undo"] * 3)


def test_the_story_is_not_erased_on_a_doubtful_hearing():
    table = Table()
    table.type("Narrator, keep the story", STORY)
    table.clerk.receive(Utterance("Narrator, forget the story", doubtful=True))
    assert table.clerk.ledger.save.story()


@pytest.mark.parametrize("game", GAMES)
def test_the_chronicle_shows_the_story_in_its_scene_as_machine_heard(game):
    table = Table(game)
    victory = (*IN_HAZARD[1:], *(f"I put forward a {face}" for face in (6, 4, 3, 2)), "That ends my scene")
    scene, next_scene = (TOAST, victory) if game == "committee" else ("Scene for Alice", ["Scene for Ben"])
    table.type(
        "Narrator, keep the story",
        scene,
        "Narrator, note that the <i>tide</i> is wrong",
        "First the <b>fog</b> came in",
    )
    table.type(*next_scene, f"{STORY}. {ROLL[game]}")
    text, page = chronicle.as_markdown(table.clerk.ledger), chronicle.as_html(table.clerk.ledger)
    assert text.index("fog") < text.rindex("### ", 0, text.index("gibbon"))
    assert text.index("tide") < text.index("fog") < text.index("gibbon") and chronicle.MACHINE_HEARD in text
    assert chronicle.MACHINE_HEARD in page and "gibbon" in page and "<b>fog" not in page and "<i>" not in page


class Speaker(Voice):
    def __init__(self):
        self.queue = []

    def say(self, speech):
        self.queue.append(speech.text)

    def stop(self):
        self.queue.clear()


def test_the_x_card_cuts_the_voice_off_and_is_never_asked_about():
    table = Table(voice=Speaker())
    table.type(*IN_HAZARD, "Narrator, house rules")
    table.clerk.receive(Utterance("Narrator, X-card", doubtful=True))
    assert table.voice.queue[0] == "Paused." and table.public["paused"]


def test_a_doubtful_stop_silences_it_and_is_not_asked_about(monkeypatch):
    table = Table(voice=Speaker())
    monkeypatch.setattr(table.voice, "is_busy", lambda: bool(table.voice.queue))
    table.type(*IN_HAZARD, "Narrator, house rules")
    assert table.voice.queue
    table.clerk.receive(Utterance("Narrator, stop", doubtful=True))
    assert not table.voice.queue


def told(seed, level, *lines):
    table = Table(seed=seed, varied=True)
    table.clerk.narration.preferences.level = level
    return tuple(of_type(table.type(*lines), "said", "text"))


def test_the_seed_chooses_the_turn_of_phrase_except_when_terse_or_timed():
    tellings = [
        told(seed, "normal", *IN_HAZARD, "Narrator, Acclaim for Ben", "I put forward a six") for seed in range(9)
    ]
    assert len({one[1] for one in tellings}) == 3 and told(4, "normal", *IN_HAZARD) == tellings[4][:-2]
    assert {one[-2:] for one in tellings} == {("Ben has four Acclaim.", "Six. Need nine more.")}
    assert len({told(seed, "terse", *IN_HAZARD) for seed in range(4)}) == 1
