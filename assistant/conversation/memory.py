"""What the table has said and found: keeping its story, and searching all of it."""

import re
from collections.abc import Iterable, Iterator

from assistant.conversation.commands import IsStoryKept, Recall
from assistant.conversation.controls import Control, answer
from assistant.conversation.conversation import Conversation
from assistant.conversation.events import Recalled
from assistant.conversation.pending import Moment
from assistant.conversation.search import search
from assistant.conversation.situation import is_keeping_story
from assistant.games.game import Lore
from assistant.language.intent.meaning import (
    Aside,
    Lacking,
    Meaning,
    Request,
    Story,
    Understood,
    Unfollowed,
    Unsure,
    Why,
)
from assistant.language.text import english
from assistant.language.text.numbers import in_words
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import UNKNOWN, plain_words
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import Passage
from state_machine.events import StoryIsKept, StoryIsNotKept
from state_machine.messages import KEEPER, Confided

_FEWEST_WORDS_OF_STORY = 3
_MOST_PASSAGES_READ = 6


def keep_narration(conversation: Conversation, heard: Utterance, meaning: Meaning) -> None:
    """All of a line that is not for the assistant."""
    if heard.called or not is_keeping_story(conversation):
        return
    text, ledger = heard.text.replace(UNKNOWN, "…"), conversation.ledger
    for request in meaning.requests if isinstance(meaning, Understood | Unsure | Lacking) else ():
        text = re.sub(rf"{re.escape(request.text)}\W*", "", text, count=1)
    if not isinstance(meaning, Story):
        text = _around_wake_word(conversation, text)[0]
    text = " ".join(text.split()).strip(" ,;")
    is_an_answer = not isinstance(meaning, Story) and not isinstance(conversation.pending, Moment)
    if len(plain_words(text)) >= _FEWEST_WORDS_OF_STORY and not is_an_answer:
        ledger.save.add_passage(Passage(ledger.save.position, ledger.state.evening, text))
        ledger.write()
        conversation.report_saving()


def _set_down(ledger: Ledger) -> Iterator[Lore]:
    yield from (Lore("A note", text) for text in reversed(ledger.state.notes))
    yield from (one for one in ledger.game.lore(ledger.state.for_table()) if one.text)


def _heard(ledger: Ledger) -> Iterator[Lore]:
    """The newest first."""
    for passage in reversed(ledger.save.story()):
        source = f"As I heard it on evening {in_words(passage.evening)}"
        yield from (Lore(source, sentence) for sentence in re.split(r"(?<=[.?!])\s+", passage.text))


def _found(ledger: Ledger, subject: str, hidden: Iterable[Lore] = ()) -> tuple[list[Lore], bool]:
    set_down = list(dict.fromkeys((*_set_down(ledger), *hidden)))
    lore = [*set_down, *dict.fromkeys(_heard(ledger))]
    # A player and their character are one.
    others = {one.name: one.character for one in ledger.state.members() if one.character}
    texts = [f"{one.text} {one.about}" for one in lore]
    places, is_exact = search(subject, [_with_both_names(text, others) for text in texts])
    found = [lore[at] for at in places if at < len(set_down)]
    found += [lore[at] for at in places if at >= len(set_down)][:_MOST_PASSAGES_READ]
    return found, is_exact


def recall(conversation: Conversation, command: Recall) -> None:
    is_keepers = command.author == KEEPER
    hidden = [Lore("Still hidden", one.text) for one in conversation.ledger.state.hidden() if is_keepers and one.text]
    recalled = Recalled(command.text.rstrip("?"), *_found(conversation.ledger, command.text, hidden))
    answer(conversation, Confided(recalled) if is_keepers else recalled)


def as_a_question_about_the_story(conversation: Conversation, heard: Utterance, meaning: Meaning) -> Meaning:
    """ "Where did we park the van?" is no command, but a note may hold all of its words."""
    if not isinstance(meaning, Unfollowed | Unsure | Aside) or meaning.why.rule in ("too_long", "grave", "misheard"):
        return meaning
    question = _around_wake_word(conversation, heard.text)[-1].strip(" ,.")
    words = plain_words(question)
    if not words or words[0] not in english.ASKING or not _found(conversation.ledger, question)[1]:
        return meaning
    return Understood(
        (Request(Recall(question, author=heard.speaker).as_draft(), heard.text),), Why("search", meaning.why.words)
    )


def _around_wake_word(conversation: Conversation, text: str) -> list[str]:
    return re.split(rf"(?i)\b{re.escape(conversation.narration.preferences.wake_word)}\b", text)


def _with_both_names(text: str, characters: dict[str, str]) -> str:
    pairs = [f"{player} {character}" for player, character in characters.items() if player in text or character in text]
    return " ".join([text, *pairs])


def is_story_kept(conversation: Conversation, command: IsStoryKept) -> None:
    answer(conversation, StoryIsKept() if conversation.ledger.state.keeps_story else StoryIsNotKept())


MEMORY: tuple[Control, ...] = (recall, is_story_kept)
