"""The turn-taking between the table and the assistant: what is armed, what is asked, and what is told."""

from collections.abc import Callable
from dataclasses import dataclass

from assistant.conversation.narration import Narration
from assistant.games import seating
from assistant.hearing.reports import Attention, Transcript
from assistant.language.arming import Arming
from assistant.language.dictation import LONGEST_DICTATION
from assistant.language.matcher import Matcher, matcher_for
from assistant.language.words import plain_words
from assistant.saves.ledger import Ledger
from state_machine.messages import Command, Event, Facts, Prompt, Refusal, require
from state_machine.rules import FACES, ROLLED
from state_machine.state import PendingRoll

SECONDS_TO_AMEND = 10.0


@dataclass(frozen=True)
class Acted:
    command: Command
    text: str
    at: float
    ended: float | None


@dataclass(frozen=True)
class Dictation:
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
        # The question was the last thing said, so a bare answer counts.
        self.fresh = False
        self.acted: Acted | None = None
        self.open_to_ending: Acted | None = None
        self.dictation: Dictation | None = None
        self.doubt: Transcript | None = None
        self._last_told: Prompt | None = None
        self._trouble_told = False

    @property
    def ledger(self) -> Ledger:
        return self.narration.ledger

    def begin(self, ledger: Ledger, opening: str = "", waits: bool = False) -> None:
        """Take up a game, new or resumed, and say where it stands, unless it `waits` for a tutorial."""
        self.switch_to(ledger)
        self.awaiting_first_words = ledger.is_resumed
        ledger.write()
        if waits:
            self.narration.say(opening)
        elif not ledger.is_resumed:
            self.narration.say(opening)
            self.narration.tell(seating.names_that_sound_alike(ledger.state), self._ask())
        else:
            self.narration.say(f"{opening} {self.narration.words('resumed', title=ledger.game.title)}".strip())
            sand = [Event("sand_waits")] if ledger.state.clock.running else []
            self.narration.tell([*ledger.ask(Command("where")), *sand], self._ask())
        self.report_saving()

    def switch_to(self, ledger: Ledger) -> None:
        self.narration.ledger = ledger
        self.acted = self.open_to_ending = self.dictation = self.doubt = None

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
            answers=("confirm", "decline") if self.doubt else (*paging, *self.prompt().answers, "stop"),
            bare=self.fresh,
            amendable=self.amendable(),
            dictation="" if not self.dictation else "also" if self.dictation.done else "only",
            wake_word=wake_word,
            lists=(("player", seating.player_names(state)), *game.lists(state).items()),
        )

    def amendable(self) -> str:
        """The intent that a late ending may still amend."""
        last = self.open_to_ending
        return last.command.intent if last and self.narration.now - last.at <= SECONDS_TO_AMEND else ""

    def attention(self) -> Attention:
        narration = self.narration
        return Attention(self.ledger.game.book, self.arming(), narration.preferences.sensitivity, narration.own_lines())

    def matcher(self) -> Matcher:
        return matcher_for(self.ledger.game.book, self.arming())

    def as_command(self, line: str) -> str:
        """A line typed into a page's box is meant for the assistant, with or without the wake word."""
        woken, wake_word = self.matcher().find(line), self.narration.preferences.wake_word
        plain = woken or self.dictation or self.matcher().after_wake_word(list(plain_words(line)), 0)
        return line if plain else f"{wake_word}, {line}"

    def act(self, command: Command, text: str, heard: Transcript, amends: bool = False) -> bool:
        """Carry a command out and reply. False if it was refused."""
        narration = self.narration
        narration.record("heard", intent=command.intent, slots=command.slots, text=text)
        if not heard.cued:
            narration.tone("heard")
        narration.voice.drop_stale()
        self.acted = Acted(command, text, narration.now, heard.ended)
        self.fresh = self.awaiting_first_words = False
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
            self.fresh |= narration.is_reading_list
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
            self._open_to_ending(command, text, state.pending_roll)
            known = seating.names_that_sound_alike(state) if state.players != ledger.state.players else None
            if known is not None:
                events = events + [one for one in seating.names_that_sound_alike(ledger.state) if one not in known]
        # A question that still stands is asked again. Coming back to a step's own prompt is no news.
        prompt = self.prompt()
        returned = prompt == self._last_told and ledger.state.step == state.step
        moved_on = (prompt != before and not returned) or ((changed or not events) and bool(prompt.answers))
        if line := self.coach(command.intent) if self.coach else "":
            self.narration.tell(events, line)
        elif command.intent == "where":
            self.narration.tell(events, self._ask("guide"), passing=True)
        else:
            self.narration.tell(events, self._ask() if moved_on else "", passing=not changed)
        # A question that still stands may be answered straight after the reply to something else.
        self.fresh = bool(self.prompt().answers) and (moved_on or not changed or amends or self.fresh)
        self.report_saving()

    def _open_to_ending(self, command: Command, text: str, roll: PendingRoll | None) -> None:
        if command.intent == FACES and roll:
            command = Command(roll.intent, roll.slots | {ROLLED: roll.faces + command.slots["faces"]})
        phrase = self.ledger.game.book.phrases.get(command.intent)
        self.open_to_ending = Acted(command, text, self.narration.now, None) if phrase and phrase.endings else None

    def _ask(self, level: str = "") -> str:
        prompt = self.prompt()
        self.fresh = bool(prompt.answers)
        if not prompt.answers:
            self._last_told = prompt
        return " ".join(self.narration.items(Event(prompt.name, prompt.facts), level))

    def remind(self, news: str) -> None:
        """After a jump in the state, as by undo, say where it stands now."""
        self.open_to_ending = self.acted = None
        standing = [event for event in self.ledger.ask(Command("where")) if event.name in self.ledger.game.reminders]
        lines = [news, *(item for event in standing for item in self.narration.items(event))]
        self.narration.say(" ".join(lines), self._ask())
        self.report_saving()

    def refresh_question(self) -> None:
        self.fresh = bool(self.prompt().answers or self.doubt)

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
