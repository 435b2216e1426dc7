"""Reading a save's SQLite file whole, in any format, and checking it."""

import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec

from assistant.errors import Problem, cause_of
from assistant.saves.contents import CLIPS, JOURNAL, KINDS, STATE, STORY, Contents, Row

FORMAT = 3
APPLICATION_ID = 0x544E4152
_MARK = slice(68, 72)
_FORMAT_WITHOUT_SEAL = 1
_WAIT_SECONDS = 2
# These say nothing about what is in the file.
_OUT_OF_REACH = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)


class DamagedSave(Problem):
    def __init__(self, message: str, remains: Contents | None = None) -> None:
        """`remains` has the kinds that passed, if the present state is among them."""
        super().__init__(message)
        self.remains = remains


class NewerSave(Problem):
    pass


def connect(path: Path, wait_seconds: float) -> sqlite3.Connection:
    # By path, since SQLite takes no URI of a network share. Even a reader may have a killed writer to roll back.
    return sqlite3.connect(path.absolute(), isolation_level=None, timeout=wait_seconds)


def is_marked_as_a_save(path: Path) -> bool:
    """By its first bytes alone, so that it holds for most damaged ones."""
    with path.open("rb") as file:
        return file.read(_MARK.stop)[_MARK] == APPLICATION_ID.to_bytes(4)


def read(path: Path) -> tuple[Contents, bool]:
    """The contents, and whether a seal vouches for them."""
    if not (path.exists() and path.stat().st_size):
        raise DamagedSave(f"The save {path} is {'empty' if path.exists() else 'gone'}")
    try:
        with closing(connect(path, _WAIT_SECONDS)) as db:
            db.execute("BEGIN")
            if _format_of(db, path) == _FORMAT_WITHOUT_SEAL:
                _check_pages(db, path)
                return Contents(_rows_of_format_1(db)), False
            contents = _sealed_contents(db, path)
            _check_pages(db, path, contents)
            return contents, True
    except (sqlite3.Error, ValueError, TypeError, MemoryError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _OUT_OF_REACH:
            raise Problem(f"I can't read the save {path} ({cause_of(error)}); try again.") from error
        raise DamagedSave(f"The save {path} is damaged or is no save") from error


def _format_of(db: sqlite3.Connection, path: Path) -> int:
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise DamagedSave(f"{path} is damaged or is not a Table Narrator save")
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise NewerSave(f"The save {path} is from a newer Table Narrator")
    return version


def _check_pages(db: sqlite3.Connection, path: Path, remains: Contents | None = None) -> None:
    # SQLite reads the missing end of a last page as zeros, and says nothing.
    is_cut_short = path.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0]
    if is_cut_short or db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise DamagedSave(f"The save {path} is damaged", remains)


def _rows(db: sqlite3.Connection, kind: str, key: str, data: str, table: str) -> list[Row]:
    query = f"SELECT {kind}, CAST({key} AS TEXT), CAST({data} AS BLOB) FROM {table} ORDER BY rowid"
    return msgspec.convert(db.execute(query).fetchall(), list[Row])


def _sealed_contents(db: sqlite3.Connection, path: Path) -> Contents:
    contents = Contents(row for row in _rows(db, "kind", "key", "data", "parts") if row[0] in KINDS)
    good = contents.kinds_sealed_by(str(db.execute("SELECT checksums FROM seal").fetchone()[0]))
    if len(good) < len(KINDS):
        raise DamagedSave(f"The save {path} is damaged", Contents(contents.rows(good)) if STATE in good else None)
    return contents


def _rows_of_format_1(db: sqlite3.Connection) -> list[Row]:
    has_story = db.execute("PRAGMA table_info(story)").fetchone()
    passages = db.execute("SELECT position, evening, text FROM story ORDER BY rowid") if has_story else ()
    return [
        *_rows(db, f"'{STATE}'", "key", "value", "state"),
        *_rows(db, f"'{JOURNAL}'", "number", "entry", "journal"),
        *_rows(db, f"'{CLIPS}'", "text", "flac", "clips"),
        *((STORY, str(number), msgspec.json.encode(one)) for number, one in enumerate(passages, 1)),
    ]
