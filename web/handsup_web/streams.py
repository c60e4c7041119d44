"""Server-Sent Events. A view is drawn once for all who share it, and sent only if it changed.

The server gives up each stream's socket, and one thread writes to them all without ever waiting.
A thread for each would delay the pads' lights, and could be held by a viewer that stops reading.
"""

import logging
import math
import selectors
import socket
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from flask import request
from pydantic_core import to_json

from handsup.errors import HandsUpError
from handsup.games.live import Viewer
from handsup.table import Table
from handsup.table.snapshot import Snapshot
from handsup_web.subscription import Subscription
from handsup_web.view_json import view_json

log = logging.getLogger(__name__)

MAX_STREAMS = {"public": 210, "seat": 32, "referee": 12}
"""Counted by role, so that a crowd cannot shut the referee out."""
CHECK_S = 1.0
"""Each screen is then sent a heartbeat, by which it knows that it is not cut off."""
HEARTBEAT = b": still here\n\n"
STALLED_S = 20.0
"""A viewer that takes longer than this over one message is dropped."""
SETTLE_S = 0.01
"""The longest that screens are held back while a pad's light waits on an answer."""
TAKE_LINE = "handsup.take_line"
"""In the WSGI environment: sends the headers, and returns the response's `Line`."""

UNDRAWN = (
    "A screen is out of date, because the game failed to draw it. "
    "Undo the last move, or play on. The hub's log has the details."
)

_BACKLOG_BYTES = 128 * 1024
_POLL_S = 0.02


class Full(HandsUpError):
    """No room for another stream."""


@dataclass
class Line:
    """A connection that the server has finished with, in mid-response."""

    socket: socket.socket
    unsent: bytes
    chunked: bool

    def add(self, data: bytes) -> None:
        self.unsent += b"%x\r\n%b\r\n" % (len(data), data) if self.chunked else data

    def flush(self) -> bool:
        """Says whether all is sent."""
        if self.unsent:
            with suppress(BlockingIOError):
                self.unsent = self.unsent[self.socket.send(self.unsent) :]
        return not self.unsent


@dataclass(eq=False)
class _Screen:
    viewer: Viewer
    wanted: Callable[[], bool]
    line: Line
    sent_s: float
    subscription: Subscription | None
    """With one, it is sent events in place of views."""
    body: bytes = b""
    stalled: bool = False

    def is_behind(self) -> bool:
        return bool(self.subscription and self.subscription.is_behind())


class Broadcaster:
    """Sends each open stream its view. A fault in one view or stream touches no other."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._lock = threading.Lock()
        self._open: Counter[str] = Counter()
        self._arrivals: deque[_Screen] = deque()
        self._bell: socket.socket | None = None
        self._due_s = math.inf
        """When the screens must be told of a change."""
        self._stopping = False
        self._undrawn: set[Viewer] = set()
        """Those whose view failed when it was last drawn."""
        self._has_subscribers = False
        table.watchers.append(self._notice)
        table.events.listeners.append(self._notice_events)

    @property
    def problem(self) -> str | None:
        """It names no seat, since which view fails could tell a secret."""
        return UNDRAWN if self._undrawn else None

    def count(self) -> int:
        return self._open.total()

    def open(
        self, viewer: Viewer, wanted: Callable[[], bool], subscription: Subscription | None = None
    ) -> "Stream":
        """Call it in a request. `wanted` turns false when the client may no longer see the view."""
        with self._lock:
            if self._stopping or self._open[viewer.role] >= MAX_STREAMS[viewer.role]:
                limit = MAX_STREAMS[viewer.role]
                raise Full(f"The hub already has its {limit} {viewer.role} screens. Close one.")
            self._open[viewer.role] += 1
        take_line: Callable[[], Line] | None = request.environ.get(TAKE_LINE)
        places = [viewer]

        def messages() -> Iterator[bytes]:
            if take_line:
                line = take_line()
                self._adopt(_Screen(places.pop(), wanted, line, time.monotonic(), subscription))
            else:
                yield from self._polled(viewer, wanted, subscription)

        def close() -> None:
            if places:
                self._leave(places.pop())

        return Stream(messages(), close)

    def stop(self) -> None:
        with self._lock:
            self._stopping = True
            self._ring()

    def _polled(
        self, viewer: Viewer, wanted: Callable[[], bool], subscription: Subscription | None
    ) -> Iterator[bytes]:
        """For a server that keeps its sockets, such as Flask's test client."""
        sent = b""
        while not self._stopping and wanted():
            if subscription:
                yield subscription.take() or HEARTBEAT
            elif (body := self._draw({viewer}).get(viewer, sent)) != sent:
                yield self._message(sent := body)
            time.sleep(_POLL_S)

    def _adopt(self, screen: _Screen) -> None:
        with self._lock:
            self._arrivals.append(screen)
            if self._bell is None:
                self._bell, ear = socket.socketpair()
                self._bell.setblocking(False)
                threading.Thread(target=self._run, args=(ear,), name="streams", daemon=True).start()
            self._due_s = 0
            self._ring()

    def _leave(self, viewer: Viewer) -> None:
        with self._lock:
            self._open[viewer.role] -= 1

    def _notice(self, snapshot: Snapshot) -> None:
        due_s = time.monotonic() + SETTLE_S if snapshot.settling else 0
        with self._lock:
            if due_s < self._due_s:
                self._due_s = due_s
                self._ring()

    def _notice_events(self) -> None:
        if self._has_subscribers:
            with self._lock:
                self._ring()

    def _ring(self) -> None:
        if self._bell:
            with suppress(BlockingIOError):
                self._bell.send(b".")

    def _run(self, ear: socket.socket) -> None:
        screens: set[_Screen] = set()
        subscribers: set[_Screen] = set()
        bodies: dict[Viewer, bytes] = {}
        check_s = 0.0
        with ear, selectors.DefaultSelector() as selector:
            selector.register(ear, selectors.EVENT_READ)
            while not self._stopping:
                wait_s = min(self._due_s, check_s) - time.monotonic()
                ready, gone = set[_Screen](), set[_Screen]()
                for key, events in selector.select(wait_s):
                    if key.data is None:
                        ear.recv(4096)
                    else:
                        # A viewer has nothing more to say, so a read means that it hung up.
                        (gone if events & selectors.EVENT_READ else ready).add(key.data)
                # Changes never shift the heartbeats, or their timing would tell of a secret one.
                if beats := time.monotonic() >= check_s:
                    check_s = time.monotonic() + CHECK_S
                if beats or time.monotonic() >= self._due_s:
                    screens.update(self._admit(selector))
                    subscribers = {screen for screen in screens if screen.subscription}
                    self._has_subscribers = bool(subscribers)
                    viewers = {screen.viewer for screen in screens - subscribers}
                    self._undrawn &= viewers
                    bodies = self._draw(viewers)
                    ready = screens - gone
                ready |= {screen for screen in subscribers - gone if screen.is_behind()}
                for screen in ready:
                    try:
                        if not self._serve(screen, bodies.get(screen.viewer), beats, selector):
                            gone.add(screen)
                    except Exception:
                        log.exception("Dropped a %s screen", screen.viewer.role)
                        gone.add(screen)
                for screen in gone:
                    selector.unregister(screen.line.socket)
                    self._drop(screen)
                screens -= gone
                subscribers -= gone
            with self._lock:
                screens.update(self._arrivals)
                self._arrivals.clear()
                bell, self._bell = self._bell, None
            if bell:
                bell.close()
        for screen in screens:
            self._drop(screen)

    def _admit(self, selector: selectors.BaseSelector) -> list[_Screen]:
        with self._lock:
            self._due_s = math.inf
            arrivals = list(self._arrivals)
            self._arrivals.clear()
        for screen in arrivals.copy():
            # A small backlog, so that a screen that wakes has little of the past to get through.
            with suppress(OSError):
                screen.line.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BACKLOG_BYTES)
            try:
                selector.register(screen.line.socket, selectors.EVENT_READ, screen)
            except (OSError, ValueError):
                log.exception("Could not watch a %s screen", screen.viewer.role)
                arrivals.remove(screen)
                self._drop(screen)
        return arrivals

    def _draw(self, viewers: set[Viewer]) -> dict[Viewer, bytes]:
        snapshot, bodies = self._table.snapshot, {}
        for viewer in viewers:
            try:
                bodies[viewer] = view_json(snapshot.update(viewer))
                self._undrawn.discard(viewer)
            # A game that calls sys.exit() must not end this thread either.
            except (Exception, SystemExit) as error:
                if viewer not in self._undrawn:
                    self._table.report_fault(f"The {viewer.role} view", error)
                self._undrawn.add(viewer)
        return bodies

    def _serve(
        self, screen: _Screen, body: bytes | None, beats: bool, selector: selectors.BaseSelector
    ) -> bool:
        """A slow screen skips to the newest view. Says whether the screen is to be kept."""
        line, now_s = screen.line, time.monotonic()
        if not screen.wanted():
            return False
        try:
            if line.flush():
                # Even a message that says nothing new would tell the room that somebody rolled.
                if message := self._news(screen, body) or (HEARTBEAT if beats else b""):
                    screen.sent_s = now_s
                    line.add(message)
                line.flush()
        except OSError:
            return False
        if screen.stalled != bool(line.unsent):
            screen.stalled = not screen.stalled
            events = selectors.EVENT_READ | (selectors.EVENT_WRITE if screen.stalled else 0)
            selector.modify(line.socket, events, screen)
        return not screen.stalled or now_s - screen.sent_s < STALLED_S

    def _news(self, screen: _Screen, body: bytes | None) -> bytes:
        if screen.subscription:
            return screen.subscription.take()
        if not body or body == screen.body:
            return b""
        screen.body = body
        return self._message(body)

    def _drop(self, screen: _Screen) -> None:
        with screen.line.socket, suppress(OSError):
            screen.line.add(b"")  # The empty chunk that ends a response.
            screen.line.flush()
        self._leave(screen.viewer)

    def _message(self, body: bytes) -> bytes:
        clock = self._table.snapshot.clock_fields(self._table.clock())
        return b"data: %b%b\n\n" % (body[:-1], b"," + to_json(clock)[1:] if clock else b"}")


class Stream:
    """A response body that gives its place back when closed, even if it was never read."""

    def __init__(self, messages: Iterator[bytes], close: Callable[[], None]) -> None:
        self._messages = messages
        self.close = close

    def __iter__(self) -> Iterator[bytes]:
        return self._messages
