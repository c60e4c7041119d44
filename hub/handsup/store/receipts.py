"""What the table has already taken, so that an event or a request sent twice counts once."""

from typing import TypeVar

from handsup.errors import Refused
from handsup.store import writes
from handsup.store.journal import Journal
from handsup.store.writes import Write

Key = TypeVar("Key")
Value = TypeVar("Value")


class Receipts:
    """Each `note_` gives the write that makes the note outlast a restart."""

    def __init__(self, journal: Journal) -> None:
        self._cursors = journal.pad_cursors()
        self._requests = journal.requests()

    def has_event(self, pad_id: str, boot: str, seq: int) -> bool:
        return seq <= self._cursors.get((pad_id, boot), 0)

    def note_event(self, pad_id: str, boot: str, seq: int) -> Write:
        _remember(self._cursors, (pad_id, boot), seq, writes.REMEMBERED_BOOTS)
        return writes.pad_cursor(pad_id, boot, seq)

    def has_request(self, key: str, digest: str) -> bool:
        if self._requests.get(key, digest) != digest:
            raise Refused("That Idempotency-Key was already used for another request.")
        return key in self._requests

    def note_request(self, key: str, digest: str) -> Write:
        _remember(self._requests, key, digest, writes.REMEMBERED_REQUESTS)
        return writes.request(key, digest)


def _remember(oldest_first: dict[Key, Value], key: Key, value: Value, most: int) -> None:
    oldest_first.pop(key, None)
    oldest_first[key] = value
    if len(oldest_first) > most:
        del oldest_first[next(iter(oldest_first))]
