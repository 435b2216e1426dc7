"""Properties of every line: values stay with their names, dictation is sealed, and nothing is removed on a guess."""

from dataclasses import replace

from hypothesis import example, given, settings
from hypothesis import strategies as st

from assistant.games import game_named
from assistant.language.text.numbers import in_words
from tests.support.table import Table, sample_table

NAMES = ("Alice", "Ben", "Clara", "Dmitri", "Erin")
SEATED = sample_table("public-access") | {"players": [{"name": name} for name in NAMES]}
seeded = settings(max_examples=100, derandomize=True, deadline=None)


def listed(names):
    return f"{', '.join(names[:-1])} and {names[-1]}" if names[1:] else names[0]


@st.composite
def shares(draw):
    """Some players in groups, each with a number, and a line that says so in a mixture of orders."""
    names, parts, wanted = draw(st.permutations(NAMES))[: draw(st.integers(2, 5))], [], {}
    while names:
        size, number = draw(st.integers(1, 2)), draw(st.integers(1, 5))
        group, names = names[:size], names[size:]
        amount = in_words(number) + (" XP" if not parts or draw(st.booleans()) else "")
        verb = "get" if group[1:] else "gets"
        parts.append(draw(st.sampled_from([f"{listed(group)} {verb} {amount}", f"{amount} for {listed(group)}"])))
        wanted |= dict.fromkeys(group, number)
    return wanted, f"Narrator, {draw(st.sampled_from([', ', ', and '])).join(parts)}"


@seeded
@given(shares())
def test_a_list_of_names_and_values_gives_each_its_own(case):
    wanted, line = case
    table = Table("public-access", SEATED)
    table.type(line)
    assert {name: one["xp"] for name, one in table.public["players"].items() if one["xp"]} == wanted


@seeded
@given(st.permutations(["Nerve", "Wits", "Charm"]), st.lists(st.integers(-2, 3), min_size=3, max_size=3), st.booleans())
def test_each_ability_gets_its_own_number_and_its_own_sign(abilities, numbers, number_first):
    table = Table("custom")
    signed = [f"plus {in_words(one)}" if one > 0 else in_words(one) for one in numbers]
    parts = [f"{n} {a}" if number_first else f"{a} {n}" for a, n in zip(abilities, signed, strict=True)]
    table.type(f"Narrator, Ben has {', '.join(parts)}")
    assert table.state.named("Ben").abilities == dict(zip(abilities, numbers, strict=True))


COMMANDS = [one.example.removeprefix("Narrator, ") for one in game_named("public-access").book.phrases.values()]
PIECES = st.sampled_from([*COMMANDS, "no", "wait", "a torn ticket", "it says", "Narrator", "X-card", "Ben", "two"])


@st.composite
def dictations(draw):
    pieces = draw(st.lists(st.tuples(st.sampled_from([" ", ", ", ", and ", " then ", ". "]), PIECES), max_size=3))
    return "a postcard" + "".join(joint + piece for joint, piece in pieces) + draw(st.sampled_from(["", " in red"]))


@seeded
@given(dictations())
def test_any_text_survives_as_a_note_and_changes_nothing_else(text):
    table = Table("public-access")
    before = table.state
    table.type(f"Narrator, note that {text}")
    assert table.state == replace(before, notes=[text])


@seeded
@given(dictations())
@example("a postcard, and where are we, and Six, four, four, one new question for mystery one, complexity four")
def test_any_text_survives_as_a_clue_and_changes_nothing_else(text):
    table, plain = Table("public-access"), Table("public-access")
    before = table.state
    if "If not, I will keep all of it" in table.reply(f"Narrator, the Clue is {text}"):
        assert table.state == before
        table.type("no")
    plain.type("Narrator, the Clue is a postcard")
    assert table.state.mysteries[0].clues == [text]
    table.state.mysteries[0].clues = ["a postcard"]
    assert table.state == plain.state


KEPT = (
    *("Narrator, note that the van is red", "Narrator, note that the mayor lies", "Narrator, new veil, spiders"),
    *("Narrator, the Clue is a wet footprint", "Narrator, the Clue is a torn ticket", "Narrator, keep the story"),
    *("The van stood in the rain all night", "Narrator, when I say rewind, I mean undo"),
)
REMOVALS = (
    *("remove note two", "remove the last note", "remove every note", "remove Clue one", "remove that Clue"),
    *("forget the story", "Ben leaves the game", "remove mystery one", "forget the wording rewind"),
    *("get rid of the clue", "delete the note", "clear the notes", "new character for Alice"),
)
LEFT_OVER = ("for", "fore", "too", "soon", "maybe", "banana", "except", "seven", "Clara", "if", "off", "about", "not")


@settings(seeded, max_examples=100)
@given(st.sampled_from(REMOVALS), st.sampled_from(LEFT_OVER), st.data())
def test_no_line_with_a_word_left_over_removes_anything(removal, extra, data):
    table, words = Table("public-access"), removal.split()
    table.type(*KEPT)
    words.insert(data.draw(st.integers(0, len(words))), extra)
    before, story = table.state, table.clerk.ledger.save.story()
    table.type(f"Narrator, {' '.join(words)}")
    after = table.state
    assert after.notes[:2] == before.notes and after.mysteries[0].clues[:2] == before.mysteries[0].clues
    assert (after.players, after.wordings, after.limits) == (before.players, before.wordings, before.limits)
    assert table.clerk.ledger.save.story()[:1] == story


def test_a_sentence_that_breaks_off_after_the_names_seats_nobody_more():
    table = Table("public-access", {})
    table.type("The players are Clara and David, who")
    assert list(table.public["players"]) == ["Clara", "David"]


def test_no_player_takes_anothers_name_with_an_article():
    table = Table("custom", sample_table("custom") | {"players": [{"name": "Doctor"}, {"name": "Ben"}]})
    assert "Doctor" in table.reply("Narrator, rename Ben to The Doctor")
    assert list(table.public["players"]) == ["Doctor", "Ben"]
