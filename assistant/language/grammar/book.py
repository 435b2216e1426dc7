"""A game's phrase table. It feeds understanding, the Vosk grammar, the help and the manual."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal, get_args

import msgspec

from assistant.language.grammar.graph import Node, graph_of
from assistant.language.grammar.notation import Leaf, Notation, Tree, expand, leaves
from assistant.language.text.english import Idioms
from assistant.language.text.words import plain_words

Form = Literal["say", "wake", "answer", "ending"]
# A list gives the words for each value. A value that is a tuple of pairs sets several slots.
Entries = tuple[tuple[str, Any], ...]
_SECTIONS = ("pieces", "lists", "loose_lists", "details", "ranges", "text_answers", "cues", "phrases")


class Examples(msgspec.Struct, forbid_unknown_fields=True):
    """Loose wordings, in which the order of the words doesn't matter."""

    say: list[str] = []
    wake: list[str] = []
    answer: list[str] = []
    # Words and details that may come along with any of them.
    beside: list[str] = []
    # Words that mean something else is wanted, unless an example has them: "off", for a command that adds.
    against: list[str] = []
    # It takes so many words that any other command that fits them comes first.
    last_resort: bool = False
    # Exact wordings around one {text}, for a request that fits nothing else.
    otherwise: list[str] = []


class Phrase(msgspec.Struct, forbid_unknown_fields=True):
    """All the ways to say one thing. docs/adding-a-game.md describes the fields."""

    example: str
    about: str
    topic: str = "Any time"
    say: list[str] = []
    wake: list[str] = []
    answer: list[str] = []
    endings: list[str] = []
    key: bool = False
    always: bool = False
    alone: bool = False
    anywhere: str = ""
    optional_text: bool = False
    text_is_a_name: bool = False
    text_opens_with_a_name: bool = False
    text_is_a_question: bool = False
    text_is_all_the_rest: bool = False
    text_goes_to: str = ""
    in_secret: str = ""
    with_secrets: str = ""
    repeatable: bool = False
    for_whoever_was_named: bool = False
    follows: list[str] = []
    not_before: str = ""
    not_after: str = ""
    not_as: str = ""
    decoys: list[str] = []
    like: Examples = msgspec.field(default_factory=Examples)
    # Lines that must not be taken for it, in any step.
    never: list[str] = []


class Remark(msgspec.Struct, forbid_unknown_fields=True):
    """What may be said of someone as they are named: "Ben, he's playing Dex"."""

    words: str
    intent: str
    slots: dict[str, Any] = {}
    # The name is the command's text, and no player's: "David is the Keeper".
    takes_the_name: bool = False


class TextAnswer(msgspec.Struct, forbid_unknown_fields=True):
    """What people put around the words that a question asks for, and between several of them."""

    before: str = ""
    after: str = ""
    between: str = ""
    is_a_name: bool = False
    # It ends where a remark about it begins.
    is_a_title: bool = False
    # It is a word for a sheet, such as Strength or Sleight of Hand.
    is_a_term: bool = False
    remarks: list[Remark] = []


class PhraseBook:
    def __init__(self, *parts: dict[str, Any]) -> None:
        """A later part adds wordings to an earlier one's phrases, and replaces their other fields."""
        tables: dict[str, Any] = {section: {} for section in _SECTIONS}
        for part in parts:
            tables = _merged(tables, part)
        self._idioms: dict[str, Idioms] = {}
        self.notation = Notation(tables["pieces"])
        self.phrases = msgspec.convert(tables["phrases"], dict[str, Phrase])
        self.text_answers = msgspec.convert(tables["text_answers"], dict[str, TextAnswer])
        self.examples = {intent: phrase.like for intent, phrase in self.phrases.items()}
        self.examples |= msgspec.convert(tables["cues"], dict[str, Examples])
        self.details: dict[str, str] = tables["details"]
        self.ranges = {name: range(low, high + 1) for name, (low, high) in tables["ranges"].items()}
        self.lists = self._entries(tables["lists"])
        self._loose_lists = tables["loose_lists"]
        self.trees = {intent: self._trees(phrase) for intent, phrase in self.phrases.items()}

    @cached_property
    def graphs(self) -> dict[str, Node]:
        return {
            form: graph_of((intent, tree) for intent, trees in self.trees.items() for tree in trees[form])
            for form in get_args(Form)
        }

    @cached_property
    def loose_lists(self) -> dict[str, Entries]:
        """Other names for the lists' values, which only the examples take."""
        return self._entries(self._loose_lists)

    def parts(self, intent: str, *forms: Form) -> Iterator[Leaf]:
        """The words and slots of an intent's exact wordings, in some forms or in all."""
        return (leaf for form in forms or get_args(Form) for tree in self.trees[intent][form] for leaf in leaves(tree))

    def ending_slots(self, intent: str) -> set[str]:
        return {leaf.name for leaf in self.parts(intent, "ending") if not isinstance(leaf, str)}

    def sayings(self, template: str) -> list[str]:
        """The wordings of a template that has no slots."""
        return [" ".join(map(str, wording)) for wording in expand(self.notation.parse(template)) if wording]

    def idioms(self, template: str) -> Idioms:
        if template not in self._idioms:
            self._idioms[template] = frozenset(map(plain_words, self.sayings(template)))
        return self._idioms[template]

    def _entries(self, lists: dict[str, dict[str, str]]) -> dict[str, Entries]:
        return {
            name: tuple((said, value) for value, template in table.items() for said in self.sayings(template))
            for name, table in lists.items()
        }

    def _trees(self, phrase: Phrase) -> dict[Form, list[Tree]]:
        forms = zip(get_args(Form), (phrase.say, phrase.wake, phrase.answer, phrase.endings), strict=True)
        return {form: [self.notation.parse(template) for template in templates] for form, templates in forms}


def _merged(earlier: Any, later: Any) -> Any:
    if isinstance(earlier, dict):
        return earlier | {key: _merged(earlier.get(key), value) for key, value in later.items()}
    return earlier + later if isinstance(earlier, list) and int not in map(type, later) else later
