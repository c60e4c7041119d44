"""Server-Sent Events. A view is drawn once for all who share it, and sent only if it changed."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator

from pydantic_core import to_json

from handsup.errors import HandsUpError
from handsup.games.live import Viewer
from handsup.snapshot import Snapshot
from handsup.table import Table

log = logging.getLogger(__name__)

MAX_STREAMS = {"public": 210, "seat": 32, "referee": 12}
"""Each holds a server thread. Counted by role, so that a crowd cannot shut the referee out."""
CHECK_S = 2.0
BEAT_S = 10.0
SETTLE_S = 0.01


class Full(HandsUpError):
    """No room for another stream."""


class _Channel:
    def __init__(self) -> None:
        self.body = b""
        self.bells: set[threading.Event] = set()


class Broadcaster:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._lock = threading.Lock()
        self._channels: dict[Viewer, _Channel] = {}
        self._open: Counter[str] = Counter()
        self._changed = threading.Event()
        self._settled = threading.Event()
        self._stopping = False
        self._thread: threading.Thread | None = None
        table.watchers.append(self._notice)

    def count(self) -> int:
        return self._open.total()

    def open(self, viewer: Viewer, wanted: Callable[[], bool]) -> "Stream":
        """`wanted` turns false when the client has gone, or may no longer see this view."""
        bell = threading.Event()
        with self._lock:
            if self._stopping or self._open[viewer.role] >= MAX_STREAMS[viewer.role]:
                limit = MAX_STREAMS[viewer.role]
                raise Full(f"The hub already has its {limit} {viewer.role} screens. Close one.")
            channel = self._channels.get(viewer) or _Channel()
            self._refresh(viewer, channel)
            self._channels[viewer] = channel
            self._open[viewer.role] += 1
            channel.bells.add(bell)
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="streams", daemon=True)
                self._thread.start()
        return Stream(self._messages(channel, bell, wanted), lambda: self._close(viewer, bell))

    def stop(self) -> None:
        """Ends every stream now; otherwise the server would wait for them."""
        with self._lock:
            self._stopping = True
            self._changed.set()
            for channel in self._channels.values():
                for bell in channel.bells:
                    bell.set()

    def _close(self, viewer: Viewer, bell: threading.Event) -> None:
        with self._lock:
            channel = self._channels.get(viewer)
            if channel and bell in channel.bells:
                channel.bells.remove(bell)
                self._open[viewer.role] -= 1
                if not channel.bells:
                    del self._channels[viewer]

    def _notice(self, snapshot: Snapshot) -> None:
        (self._settled.clear if snapshot.settling else self._settled.set)()
        self._changed.set()

    def _run(self) -> None:
        while self._changed.wait() and not self._stopping:
            # Waking every viewer's thread would delay the answer that a pad's light waits on.
            self._settled.wait(SETTLE_S)
            self._changed.clear()
            with self._lock:
                for viewer, channel in self._channels.items():
                    try:
                        self._refresh(viewer, channel)
                    except Exception:
                        log.exception("Could not draw the %s view", viewer.role)

    def _refresh(self, viewer: Viewer, channel: _Channel) -> None:
        # Even a message that says nothing new would tell the room that somebody rolled.
        body = to_json(self._table.snapshot.view(viewer))
        if body != channel.body:
            channel.body = body
            for bell in channel.bells:
                bell.set()

    def _messages(
        self, channel: _Channel, bell: threading.Event, wanted: Callable[[], bool]
    ) -> Iterator[bytes]:
        sent, sent_s = b"", 0.0
        while True:
            bell.clear()
            body = channel.body
            if self._stopping or not wanted():
                return
            if body is not sent:
                sent, sent_s = body, time.monotonic()
                clock = self._table.snapshot.clock_fields(self._table.clock())
                tail = b"," + to_json(clock)[1:] if clock else b"}"
                yield b"data: " + body[:-1] + tail + b"\n\n"
            elif time.monotonic() - sent_s >= BEAT_S:
                sent_s = time.monotonic()
                yield b": still here\n\n"
            bell.wait(CHECK_S)


class Stream:
    """A response body that gives its place back when closed, even if it was never read."""

    def __init__(self, messages: Iterator[bytes], close: Callable[[], None]) -> None:
        self._messages = messages
        self.close = close

    def __iter__(self) -> Iterator[bytes]:
        return self._messages
