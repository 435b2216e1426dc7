"""Whose voices a game knows. A print goes by its player's id, so it follows a new name."""

from collections.abc import Collection, Mapping

from assistant.games.seating import player_names
from assistant.hearing.voice_learning import are_too_alike
from assistant.hearing.voiceprints import Voiceprint
from assistant.language.text.sounds import name_likeness
from assistant.language.text.words import plain_words
from assistant.saves import erasing
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import VOICES
from state_machine.messages import KEEPER
from state_machine.roster import name_key

_AROUND_A_NAME, _LIKE_A_NAME = 3, 0.82


def called(seat: str) -> str:
    return "the Keeper" if seat == KEEPER else seat


class VoiceBook:
    def __init__(self, ledger: Ledger, lent: Mapping[str, Voiceprint]) -> None:
        """`lent` are for this run alone, by name. Each waits until somebody of that name is seated."""
        self.ledger, self._waiting = ledger, {_key_of_name(name): one for name, one in lent.items()}
        self._lent: dict[str, Voiceprint] = {}
        self.seat_the_waiting()

    def seats(self) -> dict[str, str]:
        """Each with the key of its print."""
        keeper = {KEEPER: KEEPER} if self.ledger.game.has_keeper else {}
        return {one.name: str(one.id) for one in self.ledger.state.members()} | keeper

    def seat_named_in(self, text: str) -> str:
        """By a name, or one that sounds like it, at either end of a few words: "it's Ben", "David here"."""
        state, words = self.ledger.state, plain_words(text)
        titles = ("keeper", getattr(state, "keeper", "")) if self.ledger.game.has_keeper else ()
        names = [(plain_words(said), seat) for said, seat in (*player_names(state), *((one, KEEPER) for one in titles))]
        fits = [
            (name_likeness(name, heard), seat)
            for name, seat in names
            for heard in (words[: len(name)], words[-len(name) :])
            if name and 0 < len(words) <= len(name) + _AROUND_A_NAME
        ]
        likeness, seat = max(fits, key=lambda one: one[0], default=(0, ""))
        return seat if likeness >= _LIKE_A_NAME else ""

    def seat_the_waiting(self) -> None:
        for seat, key in self.seats().items() if self._waiting else ():
            if waiting := self._waiting.pop(_key_of_name(seat), None):
                self._lent[key] = waiting

    def _held(self) -> dict[str, Voiceprint]:
        held = {key: Voiceprint(data) for key, data in self.ledger.save.voices.items()} | self._lent
        return {seat: held[key] for seat, key in self.seats().items() if key in held}

    def prints(self) -> dict[str, Voiceprint]:
        return {seat: one for seat, one in self._held().items() if one.is_current}

    def out_of_date(self) -> list[str]:
        return [seat for seat, one in self._held().items() if not one.is_current]

    def keep(self, key: str, voiceprint: Voiceprint) -> None:
        self._lent.pop(key, None)
        self.ledger.save.set_voices(self.ledger.save.voices | {key: voiceprint.data})
        self.ledger.write()

    def learn(self, seat: str, learnt: Voiceprint) -> str:
        """Keeps it, and gives another seat whose voice is too like it, if any."""
        like = [other for other, one in self.prints().items() if other != seat and are_too_alike(learnt, one)]
        self.keep(self.seats()[seat], learnt)
        return like[0] if like else ""

    def orphans(self) -> set[str]:
        """The keys of those who have left or were unseated. A newcomer may be given the same."""
        held = {*self.ledger.save.voices, *self._lent}
        return held and held - set(self.seats().values())

    def erase(self, keys: Collection[str] | None = None) -> bool:
        """Those or all, from every file. Whether it knew any. What a fault leaves in a backup goes at the next try."""
        ledger, held = self.ledger, {*self.ledger.save.voices, *self._lent}
        self._lent = {key: one for key, one in self._lent.items() if keys is not None and key not in keys}
        if keys is None:
            self._waiting = {}
        try:
            erasing.erase_from_backups(ledger, erasing.of_voices(keys), [VOICES])
        finally:
            erasing.of_voices(keys)(ledger)
            ledger.write(whole=True)
        return bool(held if keys is None else held.intersection(keys))


def _key_of_name(name: str) -> str:
    return "keeper" if name == KEEPER else name_key(name)
