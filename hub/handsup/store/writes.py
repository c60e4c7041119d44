"""Every change that can be made to the database, as a statement for the writer to commit."""

import json
import uuid
from collections.abc import Mapping
from typing import Any

Write = tuple[str, tuple[Any, ...]]

REMEMBERED_REQUESTS = 4096
REMEMBERED_BOOTS = 4096
EVENT_TABLES = ("events", "told")


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def new_match(
    match_id: int, header: Mapping[str, Any], started_at: float, played_at: float | None = None
) -> Write:
    """`started_at` tells this row from all others, so an import's own date goes in `played_at`."""
    sql = "INSERT INTO matches (id, game, header, started_at, played_at) VALUES (?, ?, ?, ?, ?)"
    return sql, (match_id, header["game"], _json(header), started_at, played_at)


def night(match_id: int, number: int) -> Write:
    return "UPDATE matches SET night = ? WHERE id = ?", (number, match_id)


def bookmark(match_id: int, noted: Mapping[str, Any] | None) -> Write:
    return _column(match_id, "bookmark", noted)


def header(match_id: int, written: Mapping[str, Any]) -> Write:
    return _column(match_id, "header", written)


def reworded(match_id: int, n: int, written: Mapping[str, Any]) -> Write:
    sql = "UPDATE actions SET action = ? WHERE match_id = ? AND n = ?"
    return sql, (_json(written), match_id, n)


def new_edition(match_id: int) -> Write:
    """Makes this copy of a match win over any that a backup holds."""
    return "UPDATE matches SET edition = edition + 1 WHERE id = ?", (match_id,)


def forget_events(match_id: int) -> list[Write]:
    return [(f"DELETE FROM {table} WHERE match_id = ?", (match_id,)) for table in EVENT_TABLES]


def deletion(match_id: int) -> list[Write]:
    """It leaves a tombstone, so that recovery does not take the match for lost play."""
    statements = (
        "INSERT OR IGNORE INTO deleted SELECT started_at, game, id FROM matches WHERE id = ?",
        "DELETE FROM actions WHERE match_id = ?",
        "DELETE FROM matches WHERE id = ?",
    )
    return [(sql, (match_id,)) for sql in statements] + forget_events(match_id)


def past_changed() -> Write:
    """Tells readers that what they have worked out from past matches no longer holds."""
    return keep("past", uuid.uuid4().hex)


def _column(match_id: int, name: str, value: Mapping[str, Any] | None) -> Write:
    text = None if value is None else _json(value)
    return f"UPDATE matches SET {name} = ? WHERE id = ?", (text, match_id)


def action(match_id: int, n: int, taken_us: int, written: Mapping[str, Any]) -> Write:
    return "INSERT INTO actions VALUES (?, ?, ?, ?)", (match_id, n, taken_us, _json(written))


def result(match_id: int, confirmed: Mapping[str, Any] | None) -> Write:
    return _column(match_id, "result", confirmed)


def pad_cursor(pad_id: str, boot: str, seq: int) -> Write:
    return "REPLACE INTO pad_cursors VALUES (?, ?, ?)", (pad_id, boot, seq)


def request(key: str, digest: str) -> Write:
    return "REPLACE INTO requests VALUES (?, ?)", (key, digest)


def keep(key: str, value: object) -> Write:
    return "REPLACE INTO kept VALUES (?, ?)", (key, _json(value))


def trial(hub_us: int) -> Write:
    """Finds out whether the disk takes writes."""
    return keep("trial", hub_us)


def forget_old() -> list[Write]:
    newest = "SELECT rowid FROM {0} ORDER BY rowid DESC LIMIT 1 OFFSET ?"
    sql = f"DELETE FROM {{0}} WHERE rowid <= ({newest})"
    return [
        (sql.format("requests"), (REMEMBERED_REQUESTS,)),
        (sql.format("pad_cursors"), (REMEMBERED_BOOTS,)),
    ]
