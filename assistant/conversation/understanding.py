"""What a heard or typed line means now: a command, a late ending, a dictation, a doubt, or only story."""

from dataclasses import replace

from assistant.conversation.conversation import Conversation, Dictation
from assistant.files.text import LONGEST_LINE
from assistant.hearing.reports import Transcript
from assistant.language import echoes
from assistant.language.dictation import is_chatter, split_names, tidy
from assistant.language.loose_ends import loose_end
from assistant.language.matcher import Match
from assistant.language.words import plain_words
from assistant.speaking.voice import Priority
from state_machine.messages import Command, Refusal

# A phrase begun again this soon after it ended was said twice because no reply had come.
SECONDS_TO_REPEAT = 1.0
SECONDS_OF_ONE_WORD = 1.0
_NO_WORDS = (("skip",), ("skip", "it"), ("none",))


def hear(conversation: Conversation, heard: Transcript) -> None:
    if len(heard.text) > LONGEST_LINE:
        conversation.refuse(Refusal("line_too_long", longest=LONGEST_LINE))
        return
    words, own_lines = plain_words(heard.text), conversation.narration.own_lines()
    match = conversation.matcher().find(heard.text, whole=heard.whole)
    wants_text = conversation.dictation is not None or bool(match and match.dictated and match.form == "answer")
    if (match is None or wants_text) and len(words) > 3 and echoes.repeats(words, own_lines):
        return
    if conversation.dictation and not (match and (match.start == 0 or conversation.dictation.done)):
        _take_dictation(conversation, conversation.dictation, heard)
        return
    if match is None:
        if not _may_be_a_missed_answer(heard):
            _pass_over(conversation, words)
    elif loose_end(heard.text, match, conversation.ledger.game.book, conversation.arming()):
        conversation.refuse(Refusal("one_at_a_time"))
        return
    previous = None
    while match:
        command = Command(match.intent, match.slots)
        if command != previous and not echoes.is_inside_own_line(words, match.start, match.end, own_lines):
            _take(conversation, match, heard)
        previous, heard = command, replace(heard, cued=False)
        match = conversation.matcher().find(heard.text, match.end)


def _may_be_a_missed_answer(heard: Transcript) -> bool:
    """A word or so that could not be made out. Whoever gets no tone says it again, and that must still count."""
    if heard.text or heard.started is None or heard.ended is None:
        return False
    return heard.ended - heard.started < SECONDS_OF_ONE_WORD


def _pass_over(conversation: Conversation, words: tuple[str, ...]) -> None:
    """Story closes the moment for a bare answer. A misheard call of the wake word gets a reply."""
    conversation.fresh = False
    if words and not conversation.asleep and 0 < conversation.matcher().after_wake_word(list(words), 0) < len(words):
        conversation.narration.say(
            conversation.narration.words("not_understood"), priority=Priority.PASSING, remember=False
        )
        conversation.refresh_question()


def _take(conversation: Conversation, match: Match, heard: Transcript) -> None:
    command, text, amends = Command(match.intent, match.slots), match.text, False
    if match.form == "ending" and conversation.open_to_ending:
        command = Command(match.intent, conversation.open_to_ending.command.slots | match.slots)
        text, amends = f"{conversation.open_to_ending.text} {text}", True
        if command == conversation.open_to_ending.command:
            return
    if _is_repeat(conversation, command, heard):
        return
    if heard.doubtful:
        conversation.doubt, conversation.fresh = replace(heard, doubtful=False, started=None, cued=True), True
        conversation.narration.tone("question")
        conversation.narration.say(conversation.narration.words("did_you_say", text=text))
        return
    doubt, conversation.doubt, conversation.dictation = conversation.doubt, None, None
    if doubt and command.intent in ("confirm", "decline"):
        conversation.narration.tone("heard")
        if command.intent == "confirm":
            hear(conversation, doubt)
        return
    lacks_words = match.dictated and not command.slots[match.dictated]
    if lacks_words and not conversation.ledger.game.book.phrases[command.intent].optional_text:
        conversation.dictation = Dictation(command, match.dictated, text, done=False)
        conversation.narration.tone("question")
        conversation.narration.say(conversation.narration.words("go_ahead"), remember=False)
    elif conversation.act(command, text, heard, amends) and lacks_words:
        conversation.dictation = Dictation(command, match.dictated, text, done=True)
        conversation.narration.say("", conversation.narration.words("words_may_follow"), remember=False)


def _is_repeat(conversation: Conversation, command: Command, heard: Transcript) -> bool:
    last = conversation.acted
    if last is None or last.command != command or heard.started is None or last.ended is None:
        return False
    return heard.started - last.ended < SECONDS_TO_REPEAT


def _take_dictation(conversation: Conversation, waiting: Dictation, heard: Transcript) -> None:
    words = plain_words(heard.text)
    if waiting.done and (is_chatter(heard.text, list(words)) or words in _NO_WORDS):
        conversation.dictation = None
    elif words:
        conversation.dictation = None
        value = split_names(heard.text) if waiting.slot == "names" else tidy(heard.text)
        command = Command(waiting.command.intent, waiting.command.slots | {waiting.slot: value})
        conversation.act(command, f"{waiting.text} {tidy(heard.text)}", heard, amends=waiting.done)
