"""The turn-taking between the table and the assistant: what is armed, what is asked, and what a line means."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from assistant.files.text import LONGEST_LINE
from assistant.games import seating
from assistant.hearing.reports import Attention, Transcript
from assistant.phrases import echoes
from assistant.phrases.arming import Arming
from assistant.phrases.dictation import LONGEST_DICTATION, is_chatter, split_names, tidy
from assistant.phrases.loose_ends import loose_end
from assistant.phrases.matcher import Match, Matcher, matcher_for
from assistant.phrases.words import plain_words
from assistant.saves.ledger import Ledger
from assistant.speaking.voice import Priority
from assistant.table.narration import Narration
from state_machine.messages import Command, Event, Facts, Prompt, Refusal, require

SECONDS_TO_AMEND = 10.0
# A phrase begun again this soon after it ended was said twice because no reply had come.
SECONDS_TO_REPEAT = 1.0


@dataclass(frozen=True)
class Acted:
    command: Command
    text: str
    at: float
    ended: float | None


@dataclass(frozen=True)
class _Dictation:
    """A command that lacks its words. If `done`, it has counted already, and the words only amend it."""

    command: Command
    slot: str
    text: str
    done: bool


class Conversation:
    def __init__(self, narration: Narration) -> None:
        self.narration = narration
        # Intents that the assistant answers itself, without the rules.
        self.controls: dict[str, Callable[[Facts], None]] = {}
        # Called with each intent that the rules took; gives a line to say in place of the prompt.
        self.coach: Callable[[str], str] | None = None
        self.asleep = False
        # A resumed hourglass waits for the first words that are acted on.
        self.awaiting_first_words = False
        self.last_heard = ""
        self._fresh = False
        self._acted: Acted | None = None
        self._amendable: Acted | None = None
        self._dictation: _Dictation | None = None
        self._doubt: Transcript | None = None
        self._last_told: Prompt | None = None
        self._trouble_told = False

    @property
    def ledger(self) -> Ledger:
        return self.narration.ledger

    def begin(self, ledger: Ledger, opening: str = "") -> None:
        """Take up a game, new or resumed, and say where it stands."""
        self.switch_to(ledger)
        self.awaiting_first_words = ledger.is_resumed
        ledger.write()
        if not ledger.is_resumed:
            self.narration.say(opening)
            self.narration.tell(seating.names_that_sound_alike(ledger.state), self._ask())
        else:
            self.narration.say(f"{opening} {self.narration.words('resumed', title=ledger.game.title)}".strip())
            waits = [Event("sand_waits")] if ledger.state.clock.running else []
            self.narration.tell([*ledger.ask(Command("where")), *waits], self._ask())
        self.report_saving()

    def switch_to(self, ledger: Ledger) -> None:
        self.narration.ledger = ledger
        self._acted = self._amendable = self._dictation = self._doubt = None

    def prompt(self) -> Prompt:
        return self.ledger.game.rules.prompt(self.ledger.state)

    def arming(self) -> Arming:
        game, state, wake_word = self.ledger.game, self.ledger.state, self.narration.preferences.wake_word
        if self.asleep:
            return Arming(only=("wake_up",), wake_word=wake_word)
        phrases = game.book.phrases
        paging = ("more", "back") if self.narration.is_reading_list else ()
        legal = (*paging, *(intent for intent in game.rules.legal(state) if intent in phrases))
        always = (intent for intent, phrase in phrases.items() if phrase.always)
        return Arming(
            intents=tuple(intent for intent in dict.fromkeys((*legal, *always)) if phrases[intent].say),
            legal=legal,
            answers=("confirm", "decline") if self._doubt else (*paging, *self.prompt().answers, "stop"),
            bare=self._fresh,
            amendable=self.amendable(),
            dictation="" if not self._dictation else "also" if self._dictation.done else "only",
            wake_word=wake_word,
            lists=(("player", seating.player_names(state)), *game.lists(state).items()),
        )

    def amendable(self) -> str:
        """The intent that a late ending may still amend."""
        last = self._amendable
        return last.command.intent if last and self.narration.now - last.at <= SECONDS_TO_AMEND else ""

    def attention(self) -> Attention:
        narration = self.narration
        return Attention(self.ledger.game.book, self.arming(), narration.preferences.sensitivity, narration.own_lines())

    def matcher(self) -> Matcher:
        return matcher_for(self.ledger.game.book, self.arming())

    def as_command(self, line: str) -> str:
        """A line typed into a page's box is meant for the assistant, with or without the wake word."""
        woken, wake_word = self.matcher().find(line), self.narration.preferences.wake_word
        plain = woken or self._dictation or self.matcher().after_wake_word(list(plain_words(line)), 0)
        return line if plain else f"{wake_word}, {line}"

    def hear(self, heard: Transcript) -> None:
        if len(heard.text) > LONGEST_LINE:
            self.refuse(Refusal("line_too_long", longest=LONGEST_LINE))
            return
        words, own_lines = plain_words(heard.text), self.narration.own_lines()
        match = self.matcher().find(heard.text, whole=heard.whole)
        wants_text = self._dictation is not None or bool(match and match.dictated and match.form == "answer")
        if (match is None or wants_text) and len(words) > 3 and echoes.repeats(words, own_lines):
            return
        if self._dictation and not (match and (match.start == 0 or self._dictation.done)):
            self._take_dictation(self._dictation, heard)
            return
        if match is None:
            self._pass_over(words)
        elif loose_end(heard.text, match, self.ledger.game.book, self.arming()):
            self.refuse(Refusal("one_at_a_time"))
            return
        previous = None
        while match:
            command = Command(match.intent, match.slots)
            if command != previous and not echoes.is_inside_own_line(words, match.start, match.end, own_lines):
                self._take(match, heard)
            previous, heard = command, replace(heard, cued=False)
            match = self.matcher().find(heard.text, match.end)

    def _pass_over(self, words: tuple[str, ...]) -> None:
        """Story closes the moment for a bare answer. A misheard call of the wake word gets a reply."""
        self._fresh = False
        if words and not self.asleep and 0 < self.matcher().after_wake_word(list(words), 0) < len(words):
            self.narration.say(self.narration.words("not_understood"), priority=Priority.PASSING, remember=False)
            self.refresh_question()

    def _take(self, match: Match, heard: Transcript) -> None:
        command, text, amends = Command(match.intent, match.slots), match.text, False
        if match.form == "ending" and self._amendable:
            command = Command(match.intent, self._amendable.command.slots | match.slots)
            text, amends = f"{self._amendable.text} {text}", True
            if command == self._amendable.command:
                return
        if self._is_repeat(command, heard):
            return
        if heard.doubtful:
            self._doubt, self._fresh = replace(heard, doubtful=False, started=None, cued=True), True
            self.narration.tone("question")
            self.narration.say(self.narration.words("did_you_say", text=text))
            return
        doubt, self._doubt, self._dictation = self._doubt, None, None
        if doubt and command.intent in ("confirm", "decline"):
            self.narration.tone("heard")
            if command.intent == "confirm":
                self.hear(doubt)
            return
        lacks_words = match.dictated and not command.slots[match.dictated]
        if lacks_words and not self.ledger.game.book.phrases[command.intent].optional_text:
            self._dictation = _Dictation(command, match.dictated, text, done=False)
            self.narration.tone("question")
            self.narration.say(self.narration.words("go_ahead"), remember=False)
        elif self.act(command, text, heard, amends) and lacks_words:
            self._dictation = _Dictation(command, match.dictated, text, done=True)
            self.narration.say("", self.narration.words("words_may_follow"), remember=False)

    def _is_repeat(self, command: Command, heard: Transcript) -> bool:
        last = self._acted
        if last is None or last.command != command or heard.started is None or last.ended is None:
            return False
        return heard.started - last.ended < SECONDS_TO_REPEAT

    def _take_dictation(self, waiting: _Dictation, heard: Transcript) -> None:
        words = plain_words(heard.text)
        if waiting.done and is_chatter(heard.text, list(words)):
            self._dictation = None
        elif words:
            self._dictation = None
            value = split_names(heard.text) if waiting.slot == "names" else tidy(heard.text)
            command = Command(waiting.command.intent, waiting.command.slots | {waiting.slot: value})
            self.act(command, f"{waiting.text} {tidy(heard.text)}", heard, amends=waiting.done)

    def act(self, command: Command, text: str, heard: Transcript, amends: bool = False) -> bool:
        """Carry a command out and reply. False if it was refused."""
        narration = self.narration
        narration.record("heard", intent=command.intent, slots=command.slots, text=text)
        if not heard.cued:
            narration.tone("heard")
        narration.voice.drop_stale()
        self._acted = Acted(command, text, narration.now, heard.ended)
        self._fresh = self.awaiting_first_words = False
        if command.intent not in ("more", "back", "repeat", "stop"):
            narration.close_list()
        try:
            self._keep_dictation(command, heard.clip)
            if control := self.controls.get(command.intent):
                control(command.slots)
            else:
                self.play(command, text, amends)
        except Refusal as refusal:
            self.refuse(refusal, command.intent)
            return False
        finally:
            self._fresh |= narration.is_reading_list
            self.last_heard = text
        return True

    def _keep_dictation(self, command: Command, clip: bytes) -> None:
        texts = [command.slots["text"]] if "text" in command.slots else command.slots.get("names", [])
        require(
            all(len(text) <= LONGEST_DICTATION for text in texts),
            "dictation_too_long",
            longest=LONGEST_DICTATION,
        )
        if clip and len(texts) == 1 and texts[0] and command.intent != "respell":
            self.ledger.save.set_clip(texts[0], clip)

    def play(self, command: Command, text: str, amends: bool = False) -> None:
        """Give a command to the rules. It is saved before anything is said."""
        ledger, before, state = self.ledger, self.prompt(), self.ledger.state
        events = ledger.amend(command, text) if amends else ledger.do(command, text)
        changed = ledger.state is not state
        if changed:
            has_endings = (
                command.intent in ledger.game.book.phrases and ledger.game.book.phrases[command.intent].endings
            )
            self._amendable = Acted(command, text, self.narration.now, None) if has_endings else None
            known = seating.names_that_sound_alike(state) if state.players != ledger.state.players else None
            if known is not None:
                events = events + [one for one in seating.names_that_sound_alike(ledger.state) if one not in known]
        # A question that still stands is asked again. Coming back to a step's own prompt is no news.
        prompt = self.prompt()
        returned = prompt == self._last_told and ledger.state.step == state.step
        moved_on = (prompt != before and not returned) or (changed and bool(prompt.answers))
        if line := self.coach(command.intent) if self.coach else "":
            self.narration.tell(events, line)
        elif command.intent == "where":
            self.narration.tell(events, self._ask("guide"), passing=True)
        else:
            self.narration.tell(events, self._ask() if moved_on else "", passing=not changed)
        # A question that still stands may be answered straight after the reply to something else.
        self._fresh = bool(self.prompt().answers) and (moved_on or not changed or amends or self._fresh)
        self.report_saving()

    def _ask(self, level: str = "") -> str:
        prompt = self.prompt()
        self._fresh = bool(prompt.answers)
        if not prompt.answers:
            self._last_told = prompt
        return " ".join(self.narration.items(Event(prompt.name, prompt.facts), level))

    def remind(self, news: str) -> None:
        """After a jump in the state, as by undo, say where it stands now."""
        self._amendable = self._acted = None
        standing = [event for event in self.ledger.ask(Command("where")) if event.name in self.ledger.game.reminders]
        lines = [news, *(item for event in standing for item in self.narration.items(event))]
        self.narration.say(" ".join(lines), self._ask())
        self.report_saving()

    def refresh_question(self) -> None:
        self._fresh = bool(self.prompt().answers or self._doubt)

    def refuse(self, refusal: Refusal, intent: str = "") -> None:
        narration, then = self.narration, ""
        reason = narration.words(refusal.reason, **refusal.facts)
        if refusal.reason == "not_now":
            sentences = self.ledger.game.sentences
            if source := sentences.tables["not_now"].get(intent):
                reason = " ".join(sentences.fill(source, {}, "normal", narration.preferences.wake_word))
            then = self._ask("guide")
        narration.record("refused", reason=reason)
        narration.tone("refused")
        narration.say(reason, then)
        self.refresh_question()

    def report_saving(self) -> None:
        """Say once when saving stops working, and once when it works again."""
        if bool(self.ledger.trouble) != self._trouble_told:
            self._trouble_told = not self._trouble_told
            name = "cannot_save" if self._trouble_told else "saving_again"
            self.narration.trouble(self.narration.words(name, cause=self.ledger.trouble))
