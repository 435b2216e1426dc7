"""Kill a game at random moments, many times. It forks, so that each trial needn't pay for the imports."""

import json
import os
import random
import signal
import sys
import time
from pathlib import Path

from assistant.cli import play  # noqa: F401
from assistant.cli.main import main
from assistant.conversation.clerk import Clerk
from assistant.files.preferences import Preferences
from assistant.saves import recovery, save_folder
from assistant.saves.backups import Backups
from assistant.speaking.voice import Voice
from tests.support.table import IN_HAZARD, SAMPLES, Table

LINES = [*IN_HAZARD, *["@wait 1", "Narrator, Acclaim for Ben"] * 40, "I put forward a six", "I use my Gear"]


def expected_states():
    table, states = Table(seed=1), []
    for line in LINES:
        table.type(line)
        if not line.startswith("@"):
            states.append(table.public)
    return [Table(seed=1).public, *states]


def trial(folder, number, chance):
    save, (reader, writer) = folder / f"{number}.save", os.pipe()
    if (child := os.fork()) == 0:
        os.dup2(writer, 1)
        options = [
            "--table",
            SAMPLES / "committee.toml",
            "--text",
            folder / "lines.txt",
            "--save",
            save,
            "--seed",
            1,
        ]
        os._exit(main(["play", "--json", "--silent", *map(str, options)]))
    os.close(writer)
    with os.fdopen(reader) as output:
        lines = [output.readline() for _ in range(chance.randint(1, 110))]
        time.sleep(chance.uniform(0, 0.004))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        lines += output.readlines()
    kinds = [json.loads(line)["type"] for line in lines if line.endswith("\n")]
    announced = sum(kind == "said" for kind in kinds[kinds.index("said") + 1 :]) if "said" in kinds else 0
    ledger = save_folder.open_game(save)
    state = Clerk(ledger, Preferences(), Voice()).public_state()
    backups = [recovery.checked(path).save.position for path in Backups(save).generations()]
    return {"announced": announced, "saved": ledger.save.position, "backed_up": backups, "state": state}


if __name__ == "__main__":
    folder, chance = Path(sys.argv[1]), random.Random(1)
    (folder / "lines.txt").write_text("\n".join(LINES))
    states = expected_states()
    print(
        json.dumps({"states": states, "trials": [trial(folder, number, chance) for number in range(int(sys.argv[2]))]})
    )
