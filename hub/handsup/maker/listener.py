"""Listens to pads in the table's place, with no game and no journal."""

import json
import queue
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from handsup.pads.base import Attached, Detached, Event, Pad, Report
from handsup.pads.guard import health_of
from handsup.store import writes
from handsup.store.folder import DATABASE
from handsup.store.journal import Journal
from handsup.store.reader import read_only
from handsup.store.shelf import Shelf
from handsup.store.writer import Writer
from handsup.timing.stamp import Clock, monotonic_us

_STEP_US = 20_000
_ARRIVE_US = 3_500_000
"""Long enough for a port that is no pad to be called mute."""
_READY_US = 10_000_000


@contextmanager
def copy_of_shelf(data: Path) -> Iterator[Shelf]:
    """What the hub remembers, such as a keyboard's keys. Changes to it stay in memory."""
    with closing(Journal()) as journal:
        writer = Writer(journal)
        with suppress(sqlite3.Error, ValueError), closing(read_only(data / DATABASE)) as db:
            kept = db.execute("SELECT key, value FROM kept")
            writer.record([writes.keep(k, json.loads(value)) for k, value in kept], lambda _: None)
        yield Shelf(writer)


def _sleep(span_us: int) -> None:
    time.sleep(span_us / 1e6)


class Listener:
    """Give `sink` to the sources. Everything else is for one thread."""

    def __init__(self, clock: Clock = monotonic_us, wait: Callable[[int], None] = _sleep) -> None:
        self.clock, self._wait = clock, wait
        self.pads: dict[str, Pad] = {}
        self._reports: queue.SimpleQueue[Report] = queue.SimpleQueue()
        self._taken: dict[tuple[str, str], int] = {}

    def sink(self, report: Report) -> None:
        self._reports.put(report)

    def listen(self) -> list[Event]:
        """Waits a moment, and returns each new event once."""
        self._wait(_STEP_US)
        events = []
        while not self._reports.empty():
            match self._reports.get():
                case Attached(pad):
                    self.pads[pad.id] = pad
                case Detached(pad) if self.pads.get(pad.id) is pad:
                    del self.pads[pad.id]
                case Event() as event if self._is_new(event):
                    events.append(event)
        return events

    def settle(self) -> None:
        """Gives the pads time to appear, and to have their clocks mapped."""
        began_us = self.clock()
        while (waited_us := self.clock() - began_us) < _READY_US:
            self.listen()
            if waited_us > _ARRIVE_US and all(health_of(pad).ready for pad in self.pads.values()):
                return

    def _is_new(self, event: Event) -> bool:
        if event.boot is None:
            return True
        if pad := self.pads.get(event.pad_id):
            pad.acknowledge(event.boot, event.seq)
        last = self._taken.get((event.pad_id, event.boot), 0)
        self._taken[event.pad_id, event.boot] = max(last, event.seq)
        return event.seq > last
