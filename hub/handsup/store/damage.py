"""Telling a damaged database from a busy or full one, and setting it aside whole."""

import sqlite3
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

CHECKED_BYTES = 16 * 1024 * 1024
"""A larger file would slow the start. Each backup reads all of it, and finds damage then."""


def is_damage(error: sqlite3.Error) -> bool:
    # Without a code the error is Python's own, about stored text that it cannot decode.
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def note_damage(database: Path | None) -> None:
    """Have the next start check the whole file, however large."""
    if database:
        with suppress(OSError):
            _marker(database).touch()


def read_only(database: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{database.absolute().as_uri()}?mode=ro", uri=True)


def find_damage(database: Path, thorough: bool = False) -> str | None:
    """SQLite's first complaint about the file, if it has one."""
    if not (thorough or _marker(database).exists() or database.stat().st_size <= CHECKED_BYTES):
        return None
    try:
        with closing(read_only(database)) as db:
            [(verdict,)] = db.execute("PRAGMA quick_check(1)")
    except sqlite3.Error as error:
        return str(error) if is_damage(error) else None
    _marker(database).unlink(missing_ok=True)
    return None if verdict == "ok" else verdict.splitlines()[-1]


def set_aside(database: Path, why: str) -> Path:
    """Move the database, with its log, to a new folder beside it. Returns that folder."""
    names = (f"{why}-{time.strftime('%Y-%m-%d')}-{n}" for n in count(1))
    folder = next(path for name in names if not (path := database.with_name(name)).exists())
    folder.mkdir()
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            database.with_name(database.name + suffix).rename(folder / (database.name + suffix))
    _marker(database).unlink(missing_ok=True)
    return folder


def _marker(database: Path) -> Path:
    return database.with_name(database.name + ".suspect")
