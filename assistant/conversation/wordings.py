"""A table's own words for what the assistant knows: learning them, and taking them as what they stand for."""

import re
from dataclasses import replace

from assistant.conversation import events, situation
from assistant.conversation.commands import TeachWording
from assistant.conversation.conversation import Conversation, Order
from assistant.language.grammar.arming import Arming
from assistant.language.grammar.matcher import Matcher
from assistant.language.intent.meaning import Lacking, Meaning, Situation, Understood, Unfollowed, Unsure, Why
from assistant.language.intent.understanding import understand
from assistant.language.text.dictation import LONGEST_DICTATION, tidy
from assistant.language.text.line import Line
from assistant.language.text.sounds import blurred_likeness
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import plain_words
from state_machine.memory_commands import AddWording
from state_machine.messages import UNSEATED, Draft, Refusal, require

OWN_WORDS = "own_words"
LONGEST_WORDING = 12
_SOUNDS_THE_SAME = 0.85
_BETWEEN_HALVES = re.compile(
    r"(?i)[\s,]+(?:then\s+)?(?:(?:what\s+)?(?:i|we|they)\s+mean(?:\s+is)?|(?:it|that|this)\s+means|means|(?:take|treat)\s+(?:it|that)\s+as)\b[\s,:]*"
)


def expanded(meaning: Meaning, conversation: Conversation, now: Situation) -> Meaning:
    """A wording is understood when it is used, since "next" or "Alice" may mean something else by then."""
    if not isinstance(meaning, Understood) or all(one.command.intent != OWN_WORDS for one in meaning.requests):
        return meaning
    requests = []
    for request in meaning.requests:
        if request.command.intent != OWN_WORDS:
            requests.append(request)
            continue
        means = conversation.ledger.state.wordings[request.command.slots["wording"]]
        meant = understand(Utterance(means, called=True), now)
        if not isinstance(meant, Understood):
            return meant if isinstance(meant, Lacking | Unsure) else Unfollowed(Why("no_match"), means)
        requests += [replace(one, text=request.text, is_guess=False) for one in meant.requests]
    return Understood(tuple(requests), replace(meaning.why, rule="wording"))


def checked(conversation: Conversation, said: str, means: str) -> tuple[str, str]:
    """Both halves without the wake word. Refuses words that are taken, and a meaning that is none."""
    require(not conversation.asleep, events.NotListening())
    # Everybody may read the wordings, so they can use no hidden name.
    now = situation.situation(conversation)
    now = replace(now, arming=situation.situation(conversation, UNSEATED).arming)
    said, means = (_without_call(text, now.arming.wake_word) for text in (said, means))
    require(0 < len(plain_words(said)) <= LONGEST_WORDING, events.WordingLength(LONGEST_WORDING))
    require(len(means) <= LONGEST_DICTATION, events.DictationTooLong(LONGEST_DICTATION))
    lists = tuple(one for one in now.arming.lists if one[0] != "wording")
    names = (plain_words(name) for name, _ in dict(lists)["player"])
    require(plain_words(said) not in names, events.WordingIsAName(said))
    # Whatever may be an answer or a phrase at any time counts, and no other wording does.
    intents = tuple(now.book.phrases)
    answers = tuple(intent for intent, phrase in now.book.phrases.items() if phrase.answer)
    matcher = Matcher(now.book, Arming(intents, intents, answers, lists=lists))
    meant = understand(
        Utterance(means, called=True), replace(now, arming=replace(now.arming, lists=lists), mendable=())
    )
    is_known = isinstance(meant, Understood | Lacking) or meant.why.rule == "grave"
    commands = (
        [one.command for one in meant.requests] if is_known and isinstance(meant, Understood | Lacking | Unsure) else []
    )
    if not commands and (answer := matcher.request_at(Line(means), 0)) and answer.end == len(plain_words(means)):
        commands = [Draft(answer.intent, answer.slots)]
    require(commands and commands[0].intent != AddWording.intent, events.WordingMeansNothing(means))
    taken = matcher.request_at(Line(said), 0)
    is_taken = taken and taken.end == len(plain_words(said)) and [Draft(taken.intent, taken.slots)] != commands
    require(not is_taken, events.WordingClashes(said))
    return said, means


def _without_call(text: str, wake_word: str) -> str:
    return tidy(re.sub(rf"(?i)^\W*(?:narrator|{re.escape(wake_word)})\b", "", text).strip(" '‘’"))


def _respelt(means: str, conversation: Conversation) -> str:
    """Dictation has no grammar to guide it, so a command of one word may be written as another: "and do"."""
    examples = (phrase.example.partition("Narrator, ")[2] for phrase in conversation.ledger.game.book.phrases.values())
    likeness = {one: blurred_likeness((one,), plain_words(means)) for one in examples if one.isalpha()}
    nearest = max(likeness, key=likeness.__getitem__)
    return nearest if likeness[nearest] >= _SOUNDS_THE_SAME else means


def add_wording(conversation: Conversation, command: TeachWording) -> None:
    """A page gives the two halves apart, and so does "from now on, rewind means undo"."""
    rest = command.text or command.means
    halves = [command.said, rest] if command.said else _BETWEEN_HALVES.split(rest, maxsplit=1)
    if len(halves) < 2:
        raise Refusal(events.WordingHasTwoHalves())
    said, means = checked(conversation, halves[0], _respelt(halves[1], conversation))
    conversation.play(Order(AddWording(said=said, means=means).as_draft(), f"when I say {said}, I mean {means}"))


def check_table(conversation: Conversation) -> None:
    """For the wordings of a table file, which are left as `checked` gives them."""
    state = conversation.ledger.state
    written, state.wordings = state.wordings, {}
    for said, means in (checked(conversation, *halves) for halves in written.items()):
        require(plain_words(said) not in map(plain_words, state.wordings), events.WordingClashes(said))
        state.wordings[said] = means
