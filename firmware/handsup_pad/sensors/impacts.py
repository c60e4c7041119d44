"""The tray's detector: from a level each millisecond to impacts, and from impacts to rolls.

Every test is a ratio or a time, so a loud tray and a quiet one behave alike. Nothing here
allocates, given levels under 2**20 and times under 2**30.
"""

from array import array

RISE = 2
"""An impact is this many times what is left of earlier ones."""
RING_MS = 24
"""What is left of an impact is taken to fade this slowly, which hides a table's ringing."""
ABOVE_NOISE = 3
PEAK_MS = 6
"""An impact's level is its highest within this long."""

QUIET_MS = 275
"""A longer flight would be a bounce of 9 cm, out of the tray."""
SHORTEST_MS = 150
"""A die that is put down has stopped rattling by then."""
QUICK_MS = 110
"""A settling die strikes faster than this, and a knocking hand does not."""
FAINT = 20
"""An impact this many times weaker than the strongest is an echo."""
DOMINANT = 4
"""An impact this many times all before it is a new cause: a die cannot gain energy."""
RETHROW_MS = 600
"""No hand throws again sooner."""
REPORT_MS = 550
"""A roll is told this long after it began, when most of its impacts are known."""
KEPT = 16


class Impacts:
    """When `feed` says so, an impact of `level` began at `at_ms`."""

    def __init__(self, least: int) -> None:
        self.least = least
        self.at_ms = 0
        self.level = 0
        self.noise = 0
        # These two are 64 times a level, so that they can move by less than 1.
        self._noise = -1
        self._ringing = 0
        self._last = 0
        self._left_ms = 0

    def feed(self, now_ms: int, level: int) -> bool:
        fine = level << 6
        noise = self._noise
        if noise < 0:
            noise = self._ringing = fine
        elif fine > noise:
            noise += (noise >> 6) + 1
        else:
            noise -= noise >> 5
        self._noise = noise
        # One sample behind, so that a rise spread over two still stands out.
        ringing = self._ringing
        self._ringing = max(ringing - ringing // RING_MS, self._last)
        self._last = fine
        if self._left_ms:
            if level <= self.level * DOMINANT:
                self.level = max(self.level, level)
                self._left_ms -= 1
                return not self._left_ms
        elif level < self.least or fine <= ringing * RISE or fine <= noise * ABOVE_NOISE:
            return False
        self.at_ms = now_ms
        self.level = level
        self.noise = noise >> 6
        self._left_ms = PEAK_MS
        return False


class TrayDetector:
    """`feed` it one level a millisecond. When it says so, a roll began at `roll_ms`.

    Impacts under `least` are not seen, and a roll's strongest must reach `least_peak`.
    """

    def __init__(self, least: int, least_peak: int = 0) -> None:
        self.least_peak = least_peak
        self.impacts = Impacts(least)
        self.struck = False
        """The latest level ended an impact, which `impacts` describes."""
        self.now_ms = -1
        self.roll_ms = 0
        self.roll_peak = 0
        self._times = array("i", [-RETHROW_MS] * KEPT)
        self._levels = array("i", [0] * KEPT)
        self._next = 0
        self._masked_from_ms = self._masked_to_ms = -1
        self._open = False
        self._told = self._quick = False
        self._first_ms = self._last_ms = 0
        self._count = self._peak = self._second = self._weakest = self._noise = 0

    def mask(self, from_ms: int, to_ms: int) -> None:
        """Impacts in this span are no part of a roll."""
        if from_ms > self._masked_to_ms:
            self._masked_from_ms = from_ms
        self._masked_to_ms = max(self._masked_to_ms, to_ms)

    def is_masked(self, at_ms: int) -> bool:
        return self._masked_from_ms <= at_ms <= self._masked_to_ms

    def feed(self, level: int) -> bool:
        now_ms = self.now_ms = self.now_ms + 1
        impacts = self.impacts
        self.struck = impacts.feed(now_ms, level)
        if self.struck and not self.is_masked(impacts.at_ms):
            return self._strike(impacts.at_ms, impacts.level)
        if not self._open:
            return False
        if now_ms - self._last_ms > QUIET_MS + PEAK_MS:
            self._open = False
            return self._tell()
        return now_ms - self._first_ms == REPORT_MS and self._tell()

    def _strike(self, at_ms: int, level: int) -> bool:
        found = False
        if not self._open:
            # A die wobbles faintly after its last impact. Forget its strength by degrees.
            if level * 8 < (2 * self._peak) >> min((at_ms - self._last_ms) // QUIET_MS, 24):
                return False
            self._begin(at_ms, level)
        elif level * FAINT < self._peak:
            return False
        elif self._is_new_throw(at_ms, level):
            found = level < self._peak * DOMINANT and self._tell()
            self._begin(at_ms, level)
        else:
            self._count += 1
            self._quick = self._quick or at_ms - self._last_ms <= QUICK_MS
            self._second = max(self._second, min(level, self._peak))
            self._peak = max(self._peak, level)
            self._weakest = min(self._weakest, level)
        self._last_ms = at_ms
        self._noise = max(self._noise, self.impacts.noise)
        self._times[self._next] = at_ms
        self._levels[self._next] = level
        self._next = (self._next + 1) % KEPT
        return found or (self.now_ms - self._first_ms >= REPORT_MS and self._tell())

    def _is_new_throw(self, at_ms: int, level: int) -> bool:
        """Neighbours' rolls may fill the quiet between two throws, but only faintly."""
        if level >= self._peak * DOMINANT:
            return True
        recent = 0
        for n in range(KEPT):
            if at_ms - self._times[n] <= QUIET_MS:
                recent = max(recent, self._levels[n])
        if level * 6 < self._peak:
            return False
        if at_ms - self._first_ms >= RETHROW_MS:
            return level * 2 >= recent * 3
        return level >= recent * DOMINANT and not self._told

    def _begin(self, at_ms: int, level: int) -> None:
        self._open = True
        self._told = self._quick = False
        self._first_ms = at_ms
        self._count = 1
        self._peak = self._weakest = level
        self._second = self._noise = 0

    def _tell(self) -> bool:
        """A roll is several impacts that go on for a while, come quickly and fade."""
        peak = self._peak
        # Noise this loud hides all but the first few.
        needed = 3 if peak < self._noise * 30 else 4
        if (
            self._told
            or not self._quick
            or self._count < needed
            or self._last_ms - self._first_ms < SHORTEST_MS
            or self._weakest * 5 > peak * 3
            or self._second * 8 < peak
            or peak < max(self.least_peak, self._noise * 6, self.impacts.least * 3)
        ):
            return False
        self._told = True
        self.roll_ms = self._first_ms
        self.roll_peak = peak
        return True
