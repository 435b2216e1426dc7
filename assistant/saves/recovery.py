"""Opening a save only if all of it is good, and finding the newest good state of one that is not."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from assistant.errors import Problem
from assistant.files import fault_log
from assistant.games import GAMES, game_named
from assistant.saves.backups import Backups
from assistant.saves.contents import JOURNAL, STATE, Contents
from assistant.saves.events import SaveCaughtUp
from assistant.saves.ledger import Ledger
from assistant.saves.reading import DamagedSave, NewerSave, read
from assistant.saves.save_file import POSITION, SaveFile


@dataclass(frozen=True)
class Spare:
    """The newest good state of a damaged save."""

    ledger: Ledger
    # None if it comes from the good parts of the damaged file itself.
    backup: Path | None
    # A later backup is damaged too.
    lacks_play: bool = False


class Recoverable(Problem):
    def __init__(self, path: Path, damage: Problem, spare: Spare) -> None:
        source = f"its newest good backup, {spare.backup}" if spare.backup else "the parts that are good"
        super().__init__(
            f"{damage}, and I have left it untouched; give it to play --save, and say yes to going on from {source}."
        )
        self.path, self.spare = path, spare


def opened(path: Path, read_only: bool) -> Ledger:
    backups = Backups(path)
    try:
        ledger = checked(path, read_only)
    except NewerSave as newer:
        backup = next(_good(backups), None)
        remedy = f", or if it is damaged, play from its backup, {backup.save.path}" if backup else ""
        raise Problem(f"{newer}; upgrade to open it{remedy}.") from newer
    except DamagedSave as damage:
        fault_log.note(f"{damage} ({type(damage.__cause__).__name__})." if damage.__cause__ else f"{damage}.")
        if spare := _newest_good(backups, damage):
            raise Recoverable(path, damage, spare) from damage
        raise Problem(f"{damage}, and it has no good backup, so I have left it untouched; name another file.") from None
    seal = ledger.save.seal_as_read
    if backups.is_ahead_of(seal) and (ahead := next(_good(backups, most=1), None)):
        ledger = Ledger(ahead.game, SaveFile(path, ahead.save.contents, seal, read_only))
        ledger.save.news.append(SaveCaughtUp())
    return ledger


def checked(path: Path, read_only: bool = True) -> Ledger:
    contents, is_sealed = read(path)
    if is_sealed:
        return _ledger(SaveFile(path, contents, contents.seal, read_only))
    # Format 1 has no checksums, so its damage shows only where a part won't decode.
    try:
        save = SaveFile(path, contents, contents.seal, read_only)
        for number in range(1, save.length + 1):
            save.entry(number)
        return _ledger(save)
    except (msgspec.MsgspecError, ValueError, TypeError, LookupError) as error:
        raise DamagedSave(f"The save {path} is damaged") from error


def _ledger(save: SaveFile) -> Ledger:
    if save.game not in GAMES:
        raise Problem(f"The save {save.path} is of a game that I don't know, {save.game}; upgrade to open it.")
    return Ledger(game_named(save.game), save)


def _without_history_if_lost(contents: Contents) -> Contents:
    if not contents.parts[JOURNAL]:
        contents.put(STATE, POSITION, b"0")
    return contents


def _good(backups: Backups, most: int | None = None) -> Iterator[Ledger]:
    for path in backups.generations()[:most]:
        try:
            yield checked(path)
        except (Problem, OSError) as error:
            fault_log.note(f"A backup was passed over: {error}")


def _newest_good(backups: Backups, damage: DamagedSave) -> Spare | None:
    """The damaged file's own present state is the newest of all, if that is good. A backup may have its history."""
    remains = damage.remains
    for ledger in _good(backups):
        if remains is None or ledger.save.contents.sums[STATE] == remains.sums[STATE]:
            is_latest = ledger.save.path == backups.generations()[0] or remains is not None
            return Spare(ledger, ledger.save.path, lacks_play=not is_latest)
    return Spare(_ledger(SaveFile(None, _without_history_if_lost(remains))), None) if remains else None
