"""The options that give a player a recording: `--voice NAME=FILE` and `--phone NAME=FILE`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from assistant.audio.recording import open_recording
from assistant.audio.samples import Samples
from assistant.errors import Problem
from assistant.saves.ledger import Ledger
from state_machine.messages import KEEPER
from state_machine.roster import name_key


def recordings_by_seat(
    option: str, given: Sequence[tuple[str, Path]], ledger: Ledger | None
) -> dict[str, Iterator[Samples]]:
    """Where nobody is seated yet, any name will do."""
    players = [one.name for one in ledger.state.members()] if ledger else []
    seats = {"keeper": KEEPER} if ledger and ledger.game.has_keeper else {}
    seats |= {name_key(one): one for one in players}
    recordings: dict[str, Iterator[Samples]] = {}
    for name, path in given:
        seat = seats.get(name_key(name), "" if players else name)
        if not seat:
            raise Problem(f"The option {option} names {name}, but the players are {', '.join(players)}.")
        if name_key(seat) in map(name_key, recordings):
            raise Problem(f"The option {option} names {name} twice; give it once for each player.")
        recordings[seat] = open_recording(path)
    return recordings
