"""From pin interrupts to stamped presses, each with the pad's own doubt about its stamp."""

from array import array

from handsup_pad.debounce import Button, Input, Vibration

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Found = tuple[str, int, str | None, int]
    """An event's kind, stamp, key and doubt."""

TICKS = 1 << 30
"""A Pico's `ticks_us` wraps here, every 18 minutes."""
HALF_TICKS = 1 << 29
RING = 256
BLIND_SPANS = 16


class Uptime:
    """Microseconds since the pad began to listen. Read it at least every 8 minutes."""

    def __init__(self, ticks_us: "Callable[[], int]", start_ticks: int, start_us: int = 0) -> None:
        self._ticks_us = ticks_us
        self._ticks = start_ticks
        self._us = start_us

    def now_us(self) -> int:
        ticks = self._ticks_us()
        self._us = self.unwrap(ticks)
        self._ticks = ticks
        return self._us

    def unwrap(self, ticks: int) -> int:
        """For ticks read shortly before or after the latest `now_us`."""
        step = ticks - self._ticks
        if abs(step) > HALF_TICKS:
            step += TICKS if step < 0 else -TICKS
        return self._us + step


class EdgeRing:
    """Filled by hard interrupts, emptied by the loop. Each moves only its own index."""

    def __init__(self) -> None:
        self.ticks = array("i", [0] * RING)
        self.codes = bytearray(RING)
        self.head = 0
        self.tail = 0
        self.overflow_ticks = -1
        """When the first edge was dropped. All are, until the loop sets this back to -1."""

    def put(self, ticks: int, switch: int, level: int) -> None:
        """Runs in a hard interrupt, so it must allocate nothing."""
        if self.overflow_ticks >= 0:
            return
        head = self.head
        after = (head + 1) % RING
        if after == self.tail:
            self.overflow_ticks = ticks
            return
        self.ticks[head] = ticks
        self.codes[head] = switch << 1 | level
        self.head = after


class Switches:
    """A pad's switches, numbered as in `names`. `level(n)` reads a pin: 0 is closed.

    `latency_us` is the longest that an interrupt may take to read the clock.
    """

    def __init__(
        self,
        clock: Uptime,
        names: "list[str]",
        level: "Callable[[int], int]",
        vibration: bool = False,
        latency_us: int = 0,
    ) -> None:
        self.ring = EdgeRing()
        self._clock = clock
        self._names = names
        self._level = level
        self._latency_us = latency_us
        self._inputs: list[Input] = [
            (Vibration if vibration and name == "roll" else Button)(not level(n))
            for n, name in enumerate(names)
        ]
        self._busy: set[int] = set()
        self._blind: list[tuple[int, int]] = []

    def listening(self) -> None:
        """Interrupts are now on. A key that went down before they were gets a stamp to match."""
        now_us = self._clock.now_us()
        self.blind(0, now_us)
        self._resume(now_us)

    def blind(self, from_us: int, to_us: int) -> None:
        """Edges in this span were stamped late, at some time up to its end."""
        self._blind = self._blind[1 - BLIND_SPANS :] + [(from_us, to_us)]

    def poll(self, now_us: int) -> "list[Found]":
        """`now_us` was read before this call, so every earlier edge is in the ring."""
        ring = self.ring
        # Read first: an overflow after this line loses only edges later than `now_us`.
        overflow_ticks = ring.overflow_ticks
        head = ring.head
        while ring.tail != head:
            code = ring.codes[ring.tail]
            self._edge(code >> 1, code & 1, self._clock.unwrap(ring.ticks[ring.tail]))
            ring.tail = (ring.tail + 1) % RING
        found = [self._recover(overflow_ticks)] if overflow_ticks >= 0 else []
        for n in sorted(self._busy):
            name = self._names[n]
            for kind, at_us in self._inputs[n].poll(now_us):
                if name != "roll":
                    found.append((kind, at_us, name, self._doubt_us(at_us)))
                    if kind == "press":
                        self._inputs[-1].mask(at_us)
                elif kind == "press":
                    found.append(("roll", at_us, None, self._doubt_us(at_us)))
            if self._inputs[n].due_us() is None:
                self._busy.remove(n)
        return found

    def clear_us(self, now_us: int) -> int:
        """No press still to be reported can have been made before this, doubt included."""
        clear_us = now_us
        for n in self._busy:
            clear_us = min(clear_us, self._inputs[n].clear_us(now_us))
        return max(0, clear_us - self._doubt_us(clear_us))

    def due_us(self) -> "list[int | None]":
        return [self._inputs[n].due_us() for n in self._busy]

    def _edge(self, n: int, level: int, at_us: int) -> None:
        self._inputs[n].edge(not level, at_us)
        self._busy.add(n)

    def _recover(self, overflow_ticks: int) -> "Found":
        """Own up to the gap, and take up each switch as it now stands."""
        full_us = self._clock.unwrap(overflow_ticks)
        from_us = self.clear_us(full_us)
        for switch in self._inputs:
            # Nothing shows that an unproved contact lasted through the gap.
            if switch.clear_us(full_us) < full_us:
                switch.edge(False, full_us)
        self.ring.overflow_ticks = -1
        to_us = self._clock.now_us()
        self.blind(from_us, to_us)
        self._resume(to_us)
        err_us = (to_us - from_us + 1) // 2
        return "lost", to_us - err_us, None, err_us

    def _resume(self, now_us: int) -> None:
        for n, switch in enumerate(self._inputs):
            level = self._level(n)
            if switch.down == bool(level):
                self._edge(n, level, now_us)

    def _doubt_us(self, at_us: int) -> int:
        earliest_us = at_us
        for from_us, to_us in self._blind:
            if from_us < earliest_us and at_us <= to_us:
                earliest_us = from_us
        return at_us - earliest_us + self._latency_us
