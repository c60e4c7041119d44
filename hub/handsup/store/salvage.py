"""Copies into a sound database whatever play can still be read from another, sound or not."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from handsup.store import writes
from handsup.store.reader import read_only, without_log

Row = dict[str, Any]

_JSON_COLUMNS = ("header", "result", "bookmark", "action", "value")
_SAME_MATCH = "SELECT id, edition FROM matches WHERE started_at = ? AND game = ? ORDER BY id != ?"
_IN_EDITION = "SELECT 1 FROM matches WHERE id = ? AND edition = ?"
_WAS_DELETED = "SELECT 1 FROM deleted WHERE started_at = ? AND game = ?"
_STILL_HELD = "SELECT matches.id FROM deleted JOIN matches USING (started_at, game)"
_LEAVE_TABLE = """UPDATE kept SET value = '{"match":null}'
    WHERE key = 'sitting' AND json_extract(value, '$.match') = ?"""
_OTHER_TABLES = """SELECT name FROM sqlite_master
    WHERE type = 'table' AND name NOT IN ('matches', 'actions', 'deleted', 'events', 'told')
    AND name NOT LIKE 'sqlite%'"""


def salvage(source: Path, target: sqlite3.Connection) -> None:
    """Removes only what the host deleted. The log may be the damaged part, so both are tried."""
    for connect in (without_log, read_only):
        try:
            db = connect(source)
        except sqlite3.Error:
            continue
        with closing(db), target:
            db.row_factory = sqlite3.Row
            db.text_factory = lambda data: data.decode(errors="replace")
            # With this, SQLite reads the rest of a file that was cut short.
            with suppress(sqlite3.Error):
                db.execute("PRAGMA writable_schema = ON")
            _copy_play(db, target)


def _copy_play(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    before, same_ids = target.total_changes, True
    _copy_deletions(source, target)
    # A damaged page ends a scan, so the matches beyond it are reached from the other end.
    scans = (_rows(source, f"SELECT * FROM matches ORDER BY id {way}") for way in ("", "DESC"))
    for source_id, match in sorted({row["id"]: row for row in chain(*scans)}.items()):
        if target.execute(_WAS_DELETED, (match["started_at"], match["game"])).fetchone():
            continue
        with suppress(sqlite3.IntegrityError):
            same_ids &= _copy_match(source, target, match) == source_id
    # The bookmark, the regulars and the like go with the copy that has the later play.
    verb = "REPLACE" if target.total_changes > before else "INSERT OR IGNORE"
    for (table,) in target.execute(_OTHER_TABLES).fetchall():
        for row in _rows(source, f'SELECT * FROM "{table}"'):
            if row.get("key") != "sitting" or (same_ids and _can_resume(target, row)):
                with suppress(sqlite3.IntegrityError):
                    _write(target, verb, table, row)
    if verb == "REPLACE":
        # The record of events is behind the play now, and a hub would tell the rest a second time.
        for table in writes.EVENT_TABLES:
            target.execute(f"DELETE FROM {table}")


def _copy_deletions(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    for tombstone in _rows(source, "SELECT * FROM deleted"):
        _write(target, "INSERT OR IGNORE", "deleted", tombstone)
    for (match_id,) in target.execute(_STILL_HELD).fetchall():
        for sql, values in [*writes.deletion(match_id), (_LEAVE_TABLE, (match_id,))]:
            target.execute(sql, values)


def _copy_edition(
    source: sqlite3.Connection, target: sqlite3.Connection, match: Row, match_id: int
) -> None:
    """A match is taken in its later edition only whole, since half of each would not replay."""
    actions = list(_rows(source, "SELECT * FROM actions WHERE match_id = ?", match["id"]))
    held = target.execute("SELECT n FROM actions WHERE match_id = ?", (match_id,))
    if {n for (n,) in held} <= {action["n"] for action in actions}:
        _write(target, "REPLACE", "matches", match | {"id": match_id})
        for action in actions:
            target.execute(*writes.reworded(match_id, action["n"], json.loads(action["action"])))


def _copy_match(source: sqlite3.Connection, target: sqlite3.Connection, match: Row) -> int:
    """Returns the id that the match has in `target`."""
    source_id = match["id"]
    same = target.execute(_SAME_MATCH, (match["started_at"], match["game"], source_id)).fetchone()
    if same:
        match_id, edition = int(same[0]), match.get("edition", 0)
        if edition > same[1]:
            _copy_edition(source, target, match, match_id)
        if not target.execute(_IN_EDITION, (match_id, edition)).fetchone():
            return match_id
    else:
        taken = target.execute("SELECT 1 FROM matches WHERE id = ?", (source_id,)).fetchone()
        match_id = _write(target, "INSERT", "matches", match | {"id": None if taken else source_id})
    last = "SELECT coalesce(max(n), 0) FROM actions WHERE match_id = ?"
    [(held,)] = target.execute(last, (match_id,))
    later = "SELECT * FROM actions WHERE match_id = ? AND n > ? ORDER BY n"
    added = 0
    for action in _rows(source, later, source_id, held):
        # An action means nothing without all those before it.
        if action["n"] != held + added + 1:
            break
        _write(target, "INSERT", "actions", action | {"match_id": match_id})
        added += 1
    if added or _was_put_away_since(source, match, held):
        changed = """UPDATE matches SET result = ?1, bookmark = ?2, night = coalesce(?3, night)
            WHERE id = ?4 AND (result IS NOT ?1 OR bookmark IS NOT ?2)"""
        later_fields = match["result"], match.get("bookmark"), match.get("night")
        target.execute(changed, (*later_fields, match_id))
    return match_id


def _was_put_away_since(source: sqlite3.Connection, match: Row, held: int) -> bool:
    """Putting a match away gives it a result without adding an action."""
    latest = "SELECT 1 FROM actions WHERE match_id = ? AND n = ?"
    return match["result"] is not None and any(_rows(source, latest, match["id"], held))


def _can_resume(target: sqlite3.Connection, bookmark: Row) -> bool:
    found = """SELECT json_extract(?1, '$.match') IS NULL
        OR json_extract(?1, '$.match') IN (SELECT id FROM matches)"""
    return bool(target.execute(found, (bookmark["value"],)).fetchone()[0])


def _rows(db: sqlite3.Connection, sql: str, *values: object) -> Iterator[Row]:
    """The rows whose text is whole, up to the first page that is not."""
    with suppress(sqlite3.Error):
        yield from filter(_is_whole, map(dict, db.execute(sql, values)))


def _is_whole(row: Row) -> bool:
    try:
        for name in _JSON_COLUMNS:
            if row.get(name) is not None:
                json.loads(row[name].encode("ascii"))
    except (ValueError, AttributeError):
        return False
    return True


def _write(target: sqlite3.Connection, verb: str, table: str, row: Row) -> int:
    """Returns the row's id. The target names the columns, since the source may be spoilt."""
    columns = target.execute("SELECT name FROM pragma_table_info(?)", (table,))
    known = [name for (name,) in columns if name in row]
    sql = f'{verb} INTO "{table}" ({", ".join(known)}) VALUES ({", ".join("?" * len(known))})'
    return target.execute(sql, [row[name] for name in known]).lastrowid or 0
