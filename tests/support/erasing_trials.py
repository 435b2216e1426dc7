"""Kill a game at each write of an erasure in turn. It forks, so that each trial needn't pay for the imports."""

import json
import os
import signal
import sys
from itertools import count
from pathlib import Path

from assistant.saves import recovery
from assistant.saves.backups import Backups
from tests.support.table import Table

ERASE = ("Narrator, erase the note about the gibbon", "yes")


def files_with_words(folder):
    return sum(b"gibbon" in path.read_bytes() for path in folder.rglob("*") if path.is_file())


def die_at(number):
    """Before a file is opened by SQLite, renamed or removed."""
    steps = count(1)

    def hook(event, arguments):
        if event in ("sqlite3.connect", "os.rename", "os.remove") and next(steps) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(hook)


def trial(folder, number):
    """None once the erasure is over before the kill."""
    os.environ["TABLE_NARRATOR_HOME"] = str(folder)
    table = Table("custom", path=folder / "game.save")
    table.type("Narrator, note that the gibbon owes us", "Narrator, note that the tide is wrong")
    for _ in range(3):
        table.restart()
        table.type("Narrator, one XP for Ben")
    if (child := os.fork()) == 0:
        table.type(ERASE[0])
        die_at(number)
        table.type(ERASE[1])
        os._exit(0)
    if not os.waitpid(child, 0)[1]:
        return None
    games = [recovery.checked(path) for path in (table.path, *Backups(table.path).generations())]
    found = {
        "files_with_words": files_with_words(folder),
        "notes": games[0].state.notes,
        "xp_in_save_and_backups": [game.state.named("Ben").xp for game in games],
    }
    table.reopen()
    table.type(*ERASE)
    return found | {"files_with_words_at_last": files_with_words(folder)}


if __name__ == "__main__":
    trials = []
    while found := trial(Path(sys.argv[1], str(len(trials))), len(trials) + 1):
        trials.append(found)
    print(json.dumps(trials))
