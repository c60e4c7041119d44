"""The events that subscribers may have, and those that wait a moment for the disk."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from handsup.errors import NotStored
from handsup.store.events import KEPT_EVENTS, PublicEvent
from handsup.store.writer import Done

DISK_WAIT_S = 0.005
"""How long evidence waits for the disk. A pad would send it again, so it is true either way."""


@dataclass(eq=False)
class _Batch:
    events: Sequence[PublicEvent]
    went_ahead: Callable[[], object]
    due_s: float
    published: bool = False


class EventLog:
    """The latest events, oldest first. Any thread may read them.

    An event is published once it is on disk, so that no crash takes it back or repeats it. After
    `start`, a hurried one goes ahead of a slow disk.
    """

    def __init__(self) -> None:
        self.listeners: list[Callable[[], object]] = []
        """Told when there are new events, on any thread, so they must be quick."""
        self.last_id = 0
        self.restored_id = 0
        """Events up to this one are from earlier runs of the hub."""
        self.dropped_id = 0
        """Events up to this one are too old to be had."""
        self._events: deque[PublicEvent] = deque()
        self._waiting: deque[_Batch] = deque()
        self._has_stored = self._stopping = False
        self._changed = threading.Condition()

    def after(self, event_id: int) -> list[PublicEvent]:
        with self._changed:
            return list(takewhile(lambda event: event.id > event_id, reversed(self._events)))[::-1]

    def restore(self, events: Sequence[PublicEvent], last_id: int) -> None:
        with self._changed:
            self._events, self.last_id, self.restored_id = deque(events), last_id, last_id
            self.dropped_id = events[0].id - 1 if len(events) == KEPT_EVENTS else 0

    def forget(self, match_ids: Collection[int]) -> None:
        """These matches were edited or deleted, so their events may hold names that are gone."""
        with self._changed:
            self._events = deque(event for event in self._events if event.match not in match_ids)

    def add(
        self, events: Sequence[PublicEvent], hurried: bool, went_ahead: Callable[[], object]
    ) -> Done:
        """Returns what to tell of their commit. If it fails too late, `went_ahead` is called."""
        with self._changed:
            # The disk must know this run's ids before any goes ahead, or the next could reuse them.
            hurried &= self._has_stored
            due_s = time.monotonic() + DISK_WAIT_S if hurried else math.inf
            batch = _Batch(events, went_ahead, due_s)
            self._waiting.append(batch)
            if hurried:
                self._changed.notify()
        return partial(self._settle, batch)

    def start(self) -> None:
        threading.Thread(target=self._hurry, name="events", daemon=True).start()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify()

    def _settle(self, batch: _Batch, failure: NotStored | None) -> None:
        with self._changed:
            if failure and batch.published:
                batch.went_ahead()
            elif failure:
                self._waiting.clear()  # The later ones rest on it.
            else:
                self._has_stored, batch.due_s = True, 0
                self._publish_due()
                if self._waiting:
                    self._changed.notify()

    def _hurry(self) -> None:
        with self._changed:
            while not self._stopping:
                self._publish_due()
                due_s = self._waiting[0].due_s if self._waiting else math.inf
                self._changed.wait(None if due_s == math.inf else due_s - time.monotonic())

    def _publish_due(self) -> None:
        while self._waiting and self._waiting[0].due_s <= time.monotonic():
            batch = self._waiting.popleft()
            batch.published = True
            self._publish(batch.events)

    def _publish(self, events: Iterable[PublicEvent]) -> None:
        for event in events:
            self._events.append(event)
            self.last_id = event.id
        while len(self._events) > KEPT_EVENTS:
            self.dropped_id = self._events.popleft().id
        for listener in tuple(self.listeners):
            listener()
