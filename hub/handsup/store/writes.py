"""Every change that can be made to the database, as a statement for the writer to commit."""

import json
from collections.abc import Mapping
from typing import Any

Write = tuple[str, tuple[Any, ...]]

REMEMBERED_REQUESTS = 4096
REMEMBERED_BOOTS = 4096


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def new_match(match_id: int, header: Mapping[str, Any], started_at: float) -> Write:
    sql = "INSERT INTO matches (id, game, header, started_at) VALUES (?, ?, ?, ?)"
    return sql, (match_id, header["game"], _json(header), started_at)


def action(match_id: int, n: int, taken_us: int, written: Mapping[str, Any]) -> Write:
    return "INSERT INTO actions VALUES (?, ?, ?, ?)", (match_id, n, taken_us, _json(written))


def result(match_id: int, confirmed: Mapping[str, Any] | None) -> Write:
    text = None if confirmed is None else _json(confirmed)
    return "UPDATE matches SET result = ? WHERE id = ?", (text, match_id)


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
