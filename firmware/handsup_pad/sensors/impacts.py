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
RATTLE_MS = 100
"""A die that is put down has all but stopped by then. A thrown one still strikes hard."""
SHORTEST_MS = 150
QUICK_MS = 110
"""A settling die strikes faster than this, and a knocking hand does not."""
FAINT = 20
"""An impact this many times weaker than the strongest is an echo."""
DOMINANT = 4
"""An impact this many times all before it is a new cause: a die cannot gain energy."""
RETHROW_MS = 600
"""No hand throws again sooner."""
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
        faded = ringing - ringing // RING_MS
        # Not max(): this runs for every sample, and a call is slow on a Pico.
        self._ringing = faded if faded > self._last else self._last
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


class Rolls:
    """Groups impacts. When `strike` or `obscure` says so, a roll began at `first_ms`.

    A roll is several impacts that go on for a while, come quickly and fade. Its strongest, `peak`,
    must reach `least_peak`.
    """

    def __init__(self, least_peak: int) -> None:
        self.least_peak = least_peak
        self.first_ms = self.peak_ms = self.peak = 0
        self._times = array("i", [-RETHROW_MS] * KEPT)
        self._levels = array("i", [0] * KEPT)
        self._next = 0
        self._last_ms = self._ends_ms = -RETHROW_MS
        self._told = self._quick = self._obscured = False
        self._count = self._second = self._late = self._likely = self._weakest = self._noise = 0

    def obscure(self, at_ms: int, level: int, likely: bool) -> bool:
        """Something struck then that hid one of the die's impacts, or `likely` was one.

        A likely one makes up the numbers, but cannot begin a roll, and it takes two to show
        that one went on.
        """
        if at_ms > self._ends_ms or level * FAINT < self.peak:
            return False
        self._obscured = True
        if likely:
            self._count += 1
            self._weakest = min(self._weakest, level)
            pair = min(level, self._likely)
            self._second = max(self._second, pair)
            if at_ms - self.first_ms > RATTLE_MS:
                self._late = max(self._late, pair)
            self._likely = max(self._likely, level)
        self._ends_ms = self._last_ms + QUIET_MS * 3 // 2
        return self._tell()

    def strike(self, at_ms: int, level: int, noise: int) -> bool:
        if at_ms > self._ends_ms:
            # A die wobbles faintly after its last impact. Forget its strength by degrees.
            if level * 4 < self.peak >> min((at_ms - self._last_ms) // QUIET_MS, 24):
                return False
            self._begin(at_ms, level)
        elif level * FAINT < self.peak:
            return False
        elif self._is_new_throw(at_ms, level):
            self._begin(at_ms, level)
        else:
            self._count += 1
            self._quick = self._quick or at_ms - self._last_ms <= QUICK_MS
            self._second = max(self._second, min(level, self.peak))
            if level > self.peak:
                self.peak = level
                self.peak_ms = at_ms
            if at_ms - self.first_ms > RATTLE_MS:
                self._late = max(self._late, level)
            self._weakest = min(self._weakest, level)
        self._last_ms = at_ms
        self._ends_ms = at_ms + QUIET_MS
        self._noise = max(self._noise, noise)
        self._times[self._next] = at_ms
        self._levels[self._next] = level
        self._next = (self._next + 1) % KEPT
        return self._tell()

    def _tell(self) -> bool:
        if self._told or not self._is_roll():
            return False
        self._told = True
        return True

    def _is_new_throw(self, at_ms: int, level: int) -> bool:
        """Other noises may fill the quiet between two throws, but only faintly."""
        if level >= self.peak * DOMINANT:
            return True
        if level * 6 < self.peak or at_ms - self.first_ms < RETHROW_MS:
            return False
        for n in range(KEPT):
            if at_ms - self._times[n] <= QUIET_MS and self._levels[n] * 2 > level:
                return False
        return True

    def _begin(self, at_ms: int, level: int) -> None:
        self._told = self._quick = self._obscured = False
        self.first_ms = self.peak_ms = at_ms
        self._count = 1
        self.peak = self._weakest = level
        self._second = self._late = self._likely = self._noise = 0

    def _is_roll(self) -> bool:
        peak = self.peak
        # The quick, faint impacts at a roll's end are the first to be lost in other noise.
        few_show = self._obscured or peak < self._noise * 30
        return (
            self._count >= (3 if few_show else 4)
            and (self._obscured or (self._quick and self._last_ms - self.first_ms >= SHORTEST_MS))
            and self._weakest * 5 <= peak * 3
            and min(self._second, self._late) * 8 >= peak
            and peak >= max(self.least_peak, self._noise * 11 // 2)
        )


class TrayDetector:
    """`feed` it one level a millisecond. When it says so, `rolls` has found one.

    Impacts under `least` are not seen.
    """

    def __init__(self, least: int) -> None:
        self.impacts = Impacts(least)
        self.rolls = Rolls(3 * least)
        self.struck = False
        """The latest level ended an impact, which `impacts` describes."""
        self.now_ms = -1
        self._masked_from_ms = self._masked_to_ms = -1

    @property
    def roll_ms(self) -> int:
        """When the roll that `feed` has just announced began."""
        return self.rolls.first_ms

    def mask(self, from_ms: int, to_ms: int) -> None:
        """Impacts in this span are no part of a roll."""
        if from_ms > self._masked_to_ms:
            self._masked_from_ms = from_ms
        self._masked_to_ms = max(self._masked_to_ms, to_ms)

    def is_masked(self, at_ms: int) -> bool:
        return self._masked_from_ms <= at_ms <= self._masked_to_ms

    def feed(self, level: int) -> bool:
        self.now_ms += 1
        impacts = self.impacts
        self.struck = impacts.feed(self.now_ms, level)
        if not self.struck or self.is_masked(impacts.at_ms):
            return False
        return self.rolls.strike(impacts.at_ms, impacts.level, impacts.noise)
