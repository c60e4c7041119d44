"""The journal's record of events: the latest, to resume a stream, and what each match has told."""

from typing import NamedTuple

from handsup.store.writes import Write, keep

KEPT_EVENTS = 1000
LAST_ID = "last event"
"""Among the kept values, since deleting a match deletes its events."""


class PublicEvent(NamedTuple):
    """One thing that happened, as subscribers get it."""

    id: int
    match: int
    name: str
    data: str
    """JSON, on one line."""


def event(added: PublicEvent) -> list[Write]:
    oldest_kept = "SELECT id FROM events ORDER BY id DESC LIMIT 1 OFFSET ?"
    return [
        ("REPLACE INTO events VALUES (?, ?, ?, ?)", added),
        (f"DELETE FROM events WHERE id < ({oldest_kept})", (KEPT_EVENTS - 1,)),
        keep(LAST_ID, added.id),
    ]


def told(match_id: int, round_: int, subject: str, gist: str) -> Write:
    return "REPLACE INTO told VALUES (?, ?, ?, ?)", (match_id, round_, subject, gist)


def untold(match_id: int, round_: int) -> Write:
    return "DELETE FROM told WHERE match_id = ? AND round = ?", (match_id, round_)
