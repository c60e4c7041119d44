"""One subscriber's place in the event log, and the events as Server-Sent Events."""

import re

from handsup.store.events import KEPT_EVENTS
from handsup.table.event_log import EventLog

_UNKNOWN = b": That Last-Event-ID is not one of this hub's, so the stream starts from now.\n\n"
_TOO_OLD = b": The hub keeps %d events, so some since that Last-Event-ID are gone.\n\n"


class Subscription:
    """Gives each event after `last_seen` once. With none, or a strange one, it starts from now."""

    def __init__(self, log: EventLog, last_seen: str) -> None:
        self._log, self._after_id = log, log.last_id
        # A first line, for clients that show nothing until the body has begun.
        self._remark = b": listening\n\n"
        digits = re.fullmatch(r"[0-9]{1,20}", last_seen)
        self._resumes = bool(digits) and int(last_seen) <= self._after_id
        if self._resumes:
            self._after_id = int(last_seen)
        elif last_seen:
            self._remark = _UNKNOWN

    def is_behind(self) -> bool:
        return self._after_id < self._log.last_id

    def take(self) -> bytes:
        """All that it has not been given yet, which may be nothing."""
        last_id = self._log.last_id
        if not self._resumes:  # A hub that starts on a full disk reads its past only later.
            self._after_id = max(self._after_id, self._log.restored_id)
        events, remark, self._remark = self._log.after(self._after_id), self._remark, b""
        if self._after_id < self._log.dropped_id:
            remark = _TOO_OLD % KEPT_EVENTS
        self._after_id = max(last_id, events[-1].id) if events else last_id
        lines = (f"event: {each.name}\nid: {each.id}\ndata: {each.data}\n\n" for each in events)
        return remark + "".join(lines).encode()
