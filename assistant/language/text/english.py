"""The lists of lexicon.toml, which says what each is for."""

import tomllib
from pathlib import Path

from assistant.language.text.numbers import NUMBER_WORDS

Idioms = frozenset[tuple[str, ...]]
_LEXICON: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text("utf-8"))


def _entries(table: str, name: str, between: str | None) -> frozenset[str]:
    listed = [" ".join(entry.split()) for entry in _LEXICON[table][name].split(between)]
    return frozenset().union(*(_entries(table, one[1:], between) if one[0] == "@" else [one] for one in listed))


def _words(name: str) -> frozenset[str]:
    return _entries("words", name, None)


def _idioms(name: str) -> Idioms:
    return frozenset(tuple(idiom.split()) for idiom in _entries("idioms", name, ","))


ARTICLES = _words("articles")
DETERMINERS = _words("determiners")
PREPOSITIONS = _words("prepositions")
SUBJECTS = _words("subjects")
IMPERSONAL = _words("impersonal")
OBJECTS = _words("objects")
FIRST_PERSON = _words("first_person")
THIRD_PERSON = _words("third_person")
INVERTING = _words("inverting")
HELPERS = _words("helpers")
BEING = _words("being")
MODALS = _words("modals")
AFTER_IS = _words("after_is")
JOINERS = _words("joiners")
REASONS = _words("reasons")
HESITATIONS = _words("hesitations")
FILLERS = _words("fillers")
INTERJECTIONS = _words("interjections")
GLUE = _words("glue")
GLUE_WHEN_CALLED = _words("glue_when_called")
SMALL_WORDS = _words("small_words")
YES_OR_NO = _words("yes_or_no")
NOES = _words("noes")
INTENSIFIERS = _words("intensifiers")
BEFORE_A_VERB = _words("before_a_verb")
NEGATIONS = _words("negations")
CONDITIONS = _words("conditions")
SUPPOSING = _words("supposing")
QUOTING = _words("quoting")
NAMING = _words("naming")
REPORTING = _words("reporting")
OTHER_TIMES = _words("other_times")
ASKING = _words("asking")
HEDGES = _words("hedges")
MEANING_CHANGERS = _words("meaning_changers")
PAST = _words("past")
NO_ACTION = _words("no_action")
BEFORE_AN_INFINITIVE = _words("before_an_infinitive")
WANTING = _words("wanting")
EDITING = _words("editing")
COMMON = _words("common")
AFTERWORDS = _words("afterwords")
NAME_LEADS = _words("name_leads")
TEXT_LEADS = _words("text_leads")
LABELS = _words("labels")
BEFORE_PRONOUN_ONE = _words("before_pronoun_one")
AFTER_PRONOUN_ONE = _words("after_pronoun_one")
NO_LABEL = _words("no_label")
BEFORE_A_THING = _words("before_a_thing")
BEFORE_A_TAKER = _words("before_a_taker")
BEFORE_A_COUNT = _words("before_a_count")
COUNTED = _words("counted")
IN_A_LIST = _words("in_a_list")
PLURAL_SIGNS = _words("plural_signs")
ADDING = _words("adding")
NO_VERB = _words("no_verb")
AFTER_A_DENIAL = _words("after_a_denial")
POLITENESS = _words("politeness")
TITLES = _words("titles")
WORKING = _words("working")
SAYS_NOTHING = _words("says_nothing")
OPENS_CHATTER = _words("opens_chatter")
NO_PART_OF_A_NAME = _words("no_part_of_a_name")
SMALL_IN_A_TITLE = _words("small_in_a_title")
SPELLING = _words("spelling")
ALPHABET = _words("alphabet")

COURTESIES = _idioms("courtesies")
ANOTHER_TIME = _idioms("another_time")
POLITE_ORDERS = _idioms("polite_orders")
RETRACTIONS = _idioms("retractions")
CHANGES_OF_MIND = _idioms("changes_of_mind")
CORRECTIONS = _idioms("corrections")
NO_WORDS = _idioms("no_words")
EXCEPTIONS = _idioms("exceptions")
PURPOSES = _idioms("purposes")
EVERYONE = _idioms("everyone")
INTRODUCTIONS = _idioms("introductions")
CURIOSITY = _idioms("curiosity")
FOLLOW_UPS = _idioms("follow_ups")
REJECTIONS = _idioms("rejections")
BEFORE_OTHER_WORDS = _idioms("before_other_words")

SAME_SOUND = {word: tuple(others.split()) for word, others in _LEXICON["same_sound"].items()}
NUMBER_SOUNDS, AFTER_A_NAME, SPELT_OUT = _LEXICON["number_sounds"], _LEXICON["third_person"], _LEXICON["spelt_out"]
PLURALS = _LEXICON["plurals"]
MULTIPLES = frozenset(f"{word}es" if word == "six" else f"{word}s" for word in NUMBER_WORDS - {"one"})
# "…, wouldn't it", "…, would you".
TAGS = frozenset(tag for verb in HELPERS for one in (*SUBJECTS, "it") for tag in ((verb, "not", one), (verb, "you")))
