"""Rate limits, on the hub's monotonic clock."""

import math
import threading
from collections import deque
from collections.abc import Callable
from typing import cast

from flask import current_app

from handsup.errors import HandsUpError
from handsup.timing.stamp import Clock

MAX_SENDERS = 1024
STREAMS_A_SEAT = 3
STREAMS_AN_ADDRESS = 24


class TooMany(HandsUpError):
    def __init__(self, what: str, wait_s: int) -> None:
        super().__init__(f"Too many {what}. Try again in {wait_s} s.")
        self.wait_s = wait_s


class Allowance:
    """Each sender may spend `burst` at once, and earns one back every `every_us`."""

    def __init__(self, what: str, burst: int, every_us: int, clock: Clock) -> None:
        self._what, self._burst, self._every_us, self._clock = what, burst, every_us, clock
        self._full_at_us: dict[str, int] = {}
        self._lock = threading.Lock()

    def spend(self, sender: str, count: int = 1) -> None:
        """Raises `TooMany` if nothing is left. A `count` of 0 only checks."""
        with self._lock:
            now_us = self._clock()
            full_at_us = max(self._full_at_us.get(sender, now_us), now_us)
            wait_us = full_at_us - now_us - (self._burst - 1) * self._every_us
            if wait_us > 0:
                raise TooMany(self._what, math.ceil(wait_us / 1e6))
            self._full_at_us.pop(sender, None)
            self._full_at_us[sender] = full_at_us + count * self._every_us
            if len(self._full_at_us) > MAX_SENDERS:
                del self._full_at_us[next(iter(self._full_at_us))]


class Traffic:
    """What a seat or a stranger may use. None of it applies to the referee."""

    def __init__(self, clock: Clock) -> None:
        self.requests = Allowance("requests", 200, 20_000, clock)
        self.claims = Allowance("changes of seat", 24, 3_000_000, clock)
        self.lobby = Allowance("changes in the lobby", 40, 1_000_000, clock)
        self._streams: dict[str, deque[object]] = {}
        self._lock = threading.Lock()

    def open_stream(self, sender: str, most: int) -> Callable[[], bool]:
        """Says whether the stream may go on. The newest win, since the oldest may well be dead."""
        ticket = object()
        with self._lock:
            tickets = self._streams.pop(sender, None) or deque(maxlen=most)
            tickets.append(ticket)
            self._streams[sender] = tickets
            if len(self._streams) > MAX_SENDERS:
                del self._streams[next(iter(self._streams))]

        def is_recent() -> bool:
            with self._lock:
                return ticket in tickets

        return is_recent


def traffic() -> Traffic:
    return cast(Traffic, current_app.extensions["handsup.traffic"])
