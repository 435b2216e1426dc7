"""All that a save holds, as named parts of a few kinds, with a checksum for each kind."""

import hashlib
from collections.abc import Iterable, Iterator

STATE, JOURNAL, CLIPS, STORY = KINDS = ("state", "journal", "clips", "story")
Name = tuple[str, str]
Row = tuple[str, str, bytes]


def _checksum(key: str, data: bytes) -> int:
    return int.from_bytes(hashlib.sha256(key.encode() + b"\0" + data).digest()[:8])


class Contents:
    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.parts: dict[str, dict[str, bytes]] = {kind: {} for kind in KINDS}
        # Each is all of its kind's checksums in exclusive or, so a change costs the same in a save of any size.
        self.sums = dict.fromkeys(KINDS, 0)
        self._changed: set[Name] = set()
        for row in rows:
            self.put(*row)

    def put(self, kind: str, key: str, data: bytes) -> None:
        if self.parts[kind].get(key) != data:
            self.drop(kind, key)
            self.parts[kind][key] = data
            self._note(kind, key, data)

    def drop(self, kind: str, key: str) -> None:
        if key in self.parts[kind]:
            self._note(kind, key, self.parts[kind].pop(key))

    def _note(self, kind: str, key: str, data: bytes) -> None:
        self.sums[kind] ^= _checksum(key, data)
        self._changed.add((kind, key))

    def take_changes(self) -> set[Name]:
        changed, self._changed = self._changed, set()
        return changed

    def rows(self, kinds: Iterable[str] = KINDS) -> Iterator[Row]:
        return ((kind, key, data) for kind in kinds for key, data in self.parts[kind].items())

    @property
    def seal(self) -> str:
        """Two saves with one seal hold the same game."""
        return " ".join(f"{checksum:016x}" for checksum in self.sums.values())

    def kinds_sealed_by(self, seal: str) -> list[str]:
        sums = zip(KINDS, self.seal.split(" "), seal.split(" "), strict=False)
        return [kind for kind, found, stored in sums if found == stored]
