"""Each promise on the manual's privacy page has a test. Those that are tested nowhere else are here."""

import re
import tomllib
from pathlib import Path
from urllib.parse import urlsplit

from assistant.files import folders
from assistant.language.text.utterance import Utterance
from assistant.saves.contents import CLIPS
from tests.support.program import play
from tests.support.table import SAMPLES, Table

ROOT = Path(__file__).parents[1]
ERASED = "test_the_words_are_in_no_file_and_another_games_files_are_untouched"
# By a promise's first words.
TESTS = {
    "Speech is recognised": ["test_a_game_opens_no_connection"],
    "Only a model's download": ["test_models_come_from_two_hosts"],
    "Parakeet is downloaded": ["test_a_yes_starts_it_and_a_later_game_goes_on", "test_a_no_is_remembered"],
    "No sound is written": [
        "test_only_dictated_words_leave_a_clip",
        "test_a_mishearing_is_kept_only_by_those_who_opted_in",
    ],
    "A [phone]": ["test_the_guards_hold_on_the_secure_port_and_the_plain_one_takes_no_sound"],
    "A save holds each": ["test_a_save_keeps_a_commands_own_words_and_none_of_the_talk"],
    "It holds no story": ["test_no_story_is_stored_unless_the_table_asks", "test_only_dictated_words_leave_a_clip"],
    "It holds neither": ["test_nothing_keeps_whose_line_or_veil_it_was"],
    "It holds a [voiceprint]": [
        "test_nobody_can_ask_for_another_or_for_a_stranger",
        "test_one_who_did_not_ask_is_not_learnt",
        "test_a_voiceprint_is_in_the_save_alone_and_its_talk_nowhere",
    ],
    "No voiceprint is in": [
        "test_a_voiceprint_is_in_the_save_alone_and_its_talk_nowhere",
        "test_a_lent_voice_waits_for_its_seat_follows_a_new_name_and_is_never_saved",
    ],
    "It holds [the Keeper's": ["test_saves_and_backups_are_where_the_page_says_and_hold_the_secrets"],
    "The voice, the captions": ["test_no_secret_is_shown_before_it_is_revealed_or_after_that_is_undone"],
    "`table --secrets`": ["test_table_leaves_the_secrets_out_and_says_so_unless_they_are_asked_for"],
    "After ": ["test_a_mishearing_is_kept_only_by_those_who_opted_in"],
    "None is kept": ["test_a_secret_is_no_part_of_the_kept_story_or_of_a_kept_mistake"],
    "`faults.log`": ["test_an_errors_message_is_logged_only_if_it_is_about_the_machine"],
    "Saves, their backups": ["test_saves_and_backups_are_where_the_page_says_and_hold_the_secrets"],
    "A save that you name": ["test_a_chronicle_outside_the_saves_folder_outlasts_its_game"],
    '"Narrator, remove': ["test_removing_leaves_the_words_for_undo"],
    '"Narrator, erase"': [ERASED, "test_every_point_of_the_history_is_as_it_was_but_for_the_note"],
    '"Narrator, forget': ["test_forgetting_leaves_the_story_in_no_file", ERASED],
    'So does "Narrator, forget our': ["test_a_forgotten_voice_is_in_no_file_and_no_undo_brings_it_back"],
    "Erasing takes": [ERASED],
    "It also deletes": [ERASED],
    "Backups go by": [ERASED, "test_the_story_stays_in_the_backups_of_a_game_that_once_had_this_path"],
    "A copy of a save": ["test_a_copy_is_a_game_of_its_own"],
    "If the program is killed": ["test_a_kill_while_erasing_loses_nothing_else_and_it_can_be_asked_again"],
    "`table-narrator saves delete": ["test_deleting_a_save_asks_and_then_takes_all_that_is_its_own"],
    "Chronicles and table files": ["test_a_chronicle_outside_the_saves_folder_outlasts_its_game"],
    "It works even": ["test_the_backups_of_a_save_that_is_gone_can_be_deleted"],
}


def test_every_sentence_has_a_test_that_exists():
    page = (ROOT / "docs/licences-and-privacy.md").read_text("utf-8").partition("## Privacy")[2]
    promises = [line.removeprefix("- ") for line in page.splitlines() if line and not line.startswith("#")]
    assert [one for one in promises if re.search(r"\. [A-Z]", one)] == [], "one sentence to a line"
    assert [next((start for start in TESTS if one.startswith(start)), one) for one in promises] == list(TESTS)
    code = "".join(path.read_text("utf-8") for path in ROOT.glob("tests/**/test_*.py"))
    assert {name for names in TESTS.values() for name in names if f"def {name}(" not in code} == set()


def test_models_come_from_two_hosts():
    addresses = re.findall(r"https?://[^'\s]+", str(tomllib.loads((ROOT / "models/catalogue.toml").read_text("utf-8"))))
    assert {urlsplit(one).hostname for one in addresses} == {"alphacephei.com", "huggingface.co"}


def test_only_dictated_words_leave_a_clip():
    table = Table("public-access")
    lines = ["Narrator, keep the story", "The van stood in the rain", "Narrator, two XP for Ben"]
    for line in (*lines, "Narrator, note that it rains", "Narrator, what do we know about vans"):
        table.clerk.receive(Utterance(line, clip=line.encode()))
    assert table.clerk.ledger.save.contents.parts[CLIPS] == {"it rains": b"Narrator, note that it rains"}


def test_saves_and_backups_are_where_the_page_says_and_hold_the_secrets(home):
    play("--table", SAMPLES / "public-access.toml")
    holding = [path.parent for path in home.rglob("*") if path.is_file() and b"janitor" in path.read_bytes()]
    assert sorted(holding) == [home / "backups", home / "saves"] and folders.mistakes() == home / "mistakes"
