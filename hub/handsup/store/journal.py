"""The SQLite journal: commits, and the reads that a hub needs to carry on."""

import json
import sqlite3
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from handsup.errors import NotStored
from handsup.store.damage import note_damage
from handsup.store.events import KEPT_EVENTS, PublicEvent
from handsup.store.faults import cause_and_cure, is_damage, is_read_only
from handsup.store.schema import migrate
from handsup.store.writes import REMEMBERED_BOOTS, REMEMBERED_REQUESTS, Write


def _connect(path: Path | None) -> sqlite3.Connection:
    db = sqlite3.connect(path or ":memory:", check_same_thread=False)
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA secure_delete = ON")
        migrate(db, str(path))
    except BaseException:
        db.close()
        raise
    return db


@dataclass(frozen=True)
class StoredMatch:
    header: dict[str, Any]
    actions: list[tuple[int, dict[str, Any]]]
    """Each with the time at which the table took it."""
    bookmark: dict[str, Any] | None
    """What was noted when it was put away unfinished."""
    date_s: float


class Journal:
    """One connection, shared under a lock. Without a path it lives in memory.

    A file that cannot be opened, as on a full disk, reads as empty and refuses every commit until
    it can be. A damaged one raises `sqlite3.DatabaseError`.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.opened = True
        self.commits = 0
        self._read_only = False
        self._lock = threading.Lock()
        try:
            self._db = _connect(path)
        except sqlite3.Error as error:
            if is_damage(error):
                raise
            self._db, self.opened = _connect(None), False

    def close(self) -> None:
        """Leaves every commit in the file itself, even if a reader still has it open."""
        with self._lock:
            with suppress(sqlite3.Error):
                self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")
            self._db.close()

    def commit(self, writes: Iterable[Write]) -> None:
        """All or nothing, and on disk when it returns."""
        try:
            with self._lock:
                if not self.opened:
                    self._db, self.opened = _connect(self.path), True
                    # These writes were made for an empty journal, not for the one just found.
                    raise NotStored("The hub has just regained its database. Try again.")
                if self._read_only:
                    # A connection that began read-only stays so, whatever is mended.
                    stale, self._db = self._db, _connect(self.path)
                    stale.close()
                with self._db:
                    for sql, values in writes:
                        self._db.execute(sql, values)
                self.commits, self._read_only = self.commits + 1, False
        except sqlite3.Error as error:
            if is_damage(error):
                note_damage(self.path)
            self._read_only = bool(self.path) and is_read_only(error, self.path)
            why = cause_and_cure(error, self.path)
            raise NotStored(f"The hub cannot save, so play is on hold. {why}") from error

    def kept(self) -> dict[str, Any]:
        return {key: json.loads(value) for key, value in self._rows("SELECT * FROM kept")}

    def last_match_id(self) -> int:
        """A deleted match's number is not given out again."""
        sql = "SELECT max(id) FROM matches UNION SELECT max(id) FROM deleted"
        return max(last or 0 for (last,) in self._rows(sql))

    def last_night(self) -> tuple[int, float]:
        """The latest night's number, and the date of its latest match."""
        sql = """SELECT night, started_at FROM matches WHERE night IS NOT NULL
            ORDER BY night DESC, id DESC LIMIT 1"""
        return next(iter(self._rows(sql)), (0, 0))

    def match(self, match_id: int) -> StoredMatch:
        sql = "SELECT header, bookmark, coalesce(played_at, started_at) FROM matches WHERE id = ?"
        [(header, bookmark, date_s)] = self._rows(sql, match_id)
        sql = "SELECT taken_us, action FROM actions WHERE match_id = ? ORDER BY n"
        actions = [(taken_us, json.loads(text)) for taken_us, text in self._rows(sql, match_id)]
        return StoredMatch(json.loads(header), actions, json.loads(bookmark or "null"), date_s)

    def pad_cursors(self) -> dict[tuple[str, str], int]:
        """Oldest first."""
        sql = "SELECT * FROM pad_cursors ORDER BY rowid DESC LIMIT ?"
        rows = reversed(self._rows(sql, REMEMBERED_BOOTS))
        return {(pad_id, boot): seq for pad_id, boot, seq in rows}

    def requests(self) -> dict[str, str]:
        """Oldest first."""
        sql = "SELECT * FROM requests ORDER BY rowid DESC LIMIT ?"
        return dict(reversed(self._rows(sql, REMEMBERED_REQUESTS)))

    def events(self) -> list[PublicEvent]:
        """Oldest first."""
        rows = self._rows("SELECT * FROM events ORDER BY id DESC LIMIT ?", KEPT_EVENTS)
        return [PublicEvent(*row) for row in reversed(rows)]

    def told(self, match_id: int) -> dict[int, dict[str, str]]:
        """The gist of each thing that the match has announced, by round and subject."""
        told: dict[int, dict[str, str]] = {}
        sql = "SELECT round, subject, gist FROM told WHERE match_id = ?"
        for round_, subject, gist in self._rows(sql, match_id):
            told.setdefault(round_, {})[subject] = gist
        return told

    def _rows(self, sql: str, *values: object) -> list[Any]:
        with self._lock:
            return self._db.execute(sql, values).fetchall()
