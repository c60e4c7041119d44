"""Another device's clock, mapped to the hub's with a proven bound.

A ping proves that the remote clock showed its reading between `sent` and `received`. That puts
a floor and a ceiling on the offset between the clocks at one moment. Nothing is assumed about
the link. Two assumptions about the clocks carry those limits to other moments:

- their rates differ by at most `drift_ppm`;
- within any 30 s, that difference changes by at most `wander_ppm`. A crystal moves by under
  1 ppm a degree, so the default allows for a change of ten degrees in half a minute.

Pings far apart prove what the rate was, the second assumption extends that to the time around
them, and so the luckiest pings of the last 20 s all count towards a stamp.
"""

import math
from collections import deque

from handsup.timing.stamp import Stamp

_STEADY_US = 30_000_000
_EVIDENCE_US = 20_000_000
_SLOT_US = 1_000_000
_RECENT_PINGS = 4
_RELAPSE_US = 120_000_000
_MOST_PPM = 50_000

_Limit = tuple[int, int]
"""A remote reading, and a floor or ceiling on (hub - remote) at that reading."""


class RemoteClock:
    """Feed it pings with `observe`, and ask it for stamps. It does no I/O and takes no lock.

    `resolution_us` is the step of the remote clock. Regular steps of up to 1 ms are noticed
    without it. For a clock whose rate may change at any moment, set `wander_ppm` to twice
    `drift_ppm`.
    """

    def __init__(
        self, drift_ppm: float = 200, wander_ppm: float = 10, resolution_us: int = 1
    ) -> None:
        self.drift_ppm = drift_ppm
        """Grows, with the wander, when the clock breaks its limits again and again."""
        self._wander_ppm = wander_ppm
        self._resolution_us = resolution_us
        self._grain_us = 1000
        self._broke_at_us: int | None = None
        self._jump = (0, 0)
        self._start_afresh()

    def _start_afresh(self) -> None:
        slots = _EVIDENCE_US // _SLOT_US
        # The best ping of each second, in each direction, and the last few whatever their luck.
        self._floors: deque[_Limit] = deque(maxlen=slots)
        self._ceilings: deque[_Limit] = deque(maxlen=slots)
        self._recent_floors: deque[_Limit] = deque(maxlen=_RECENT_PINGS)
        self._recent_ceilings: deque[_Limit] = deque(maxlen=_RECENT_PINGS)
        self._slot_began_us = 0
        self._slopes = (-self.drift_ppm / 1e6, self.drift_ppm / 1e6)
        self._steady = (0, -1)

    @property
    def mapped(self) -> bool:
        return bool(self._floors)

    def observe(self, sent_us: int, remote_us: int, received_us: int) -> bool:
        """Take one answered ping. False if it disproved the mapping, which then starts afresh."""
        if received_us < sent_us:
            raise ValueError("A ping cannot be answered before it is sent.")
        self._grain_us = math.gcd(self._grain_us, remote_us)
        # The hub's own readings are rounded down, hence the extra microsecond.
        floor, ceiling = sent_us - remote_us, received_us + 1 - remote_us
        agrees = True
        if self.mapped:
            low, high = self._offsets(remote_us)
            agrees = max(low, floor - self._step_us) <= min(high, ceiling)
            if not agrees or not self._fit_rate(remote_us):
                agrees = False
                self._break(received_us)
                self._jump = (remote_us, max(abs(high - floor), abs(ceiling - low)))
        self._keep(remote_us, floor, ceiling)
        return agrees

    def stamp(self, remote_us: int) -> Stamp:
        """When, on the hub's clock, the remote clock showed this. Needs `mapped`."""
        if not self.mapped:
            raise ValueError("No ping has been answered yet.")
        low, high = sorted(self._offsets(remote_us))
        jumped_at_us, jump_us = self._jump
        # A reading from before a break may lie on either side of it.
        doubt_us = jump_us if remote_us < jumped_at_us else 0
        return Stamp.between(
            remote_us + low - doubt_us, remote_us + high + self._step_us + doubt_us
        )

    def error_us(self) -> int | None:
        """The bound on a stamp made at the latest ping."""
        return self.stamp(self._recent_floors[-1][0]).error_us if self.mapped else None

    @property
    def _step_us(self) -> int:
        return max(self._resolution_us, self._grain_us)

    def _offsets(self, remote_us: int) -> tuple[int, int]:
        """The least and greatest offset at the moment the remote clock turned to this reading."""
        drift = self.drift_ppm / 1e6
        least, most = self._slopes
        start_us, end_us = self._steady
        if not start_us <= remote_us <= end_us:
            least, most = -drift, drift
        low, high = -math.inf, math.inf
        # Relative to one ping, so that floats stay exact however large the clocks' offset.
        base = self._recent_floors[-1][1]
        for at_us, floor in (*self._floors, *self._recent_floors):
            age = remote_us - at_us
            if start_us <= at_us <= end_us:
                carried = floor - base + age * (least if age > 0 else most)
            else:
                carried = floor - base - abs(age) * drift
            if carried > low:
                low = carried
        for at_us, ceiling in (*self._ceilings, *self._recent_ceilings):
            age = remote_us - at_us
            if start_us <= at_us <= end_us:
                carried = ceiling - base + age * (most if age > 0 else least)
            else:
                carried = ceiling - base + abs(age) * drift
            if carried < high:
                high = carried
        return base + math.floor(low) - self._step_us, base + math.ceil(high)

    def _keep(self, remote_us: int, floor: int, ceiling: int) -> None:
        self._recent_floors.append((remote_us, floor))
        self._recent_ceilings.append((remote_us, ceiling))
        if not self.mapped or self._slot_is_over(remote_us):
            self._slot_began_us = remote_us
            self._floors.append((remote_us, floor))
            self._ceilings.append((remote_us, ceiling))
            return
        # This guess only chooses which proofs to keep, so it cannot make a bound false.
        slope = sum(self._slopes) / 2
        at_us, best = self._floors[-1]
        if floor - best >= slope * (remote_us - at_us):
            self._floors[-1] = (remote_us, floor)
        at_us, best = self._ceilings[-1]
        if ceiling - best <= slope * (remote_us - at_us):
            self._ceilings[-1] = (remote_us, ceiling)

    def _slot_is_over(self, remote_us: int) -> bool:
        return remote_us - self._slot_began_us >= _SLOT_US

    def _fit_rate(self, remote_us: int) -> bool:
        """Once a slot, narrow the rate by each floor against each ceiling. False if none fits."""
        if not self._slot_is_over(remote_us):
            return True
        start_us = remote_us - _EVIDENCE_US
        ceilings = [limit for limit in self._ceilings if limit[0] >= start_us]
        drift, wander = self.drift_ppm / 1e6, self._wander_ppm / 1e6
        reached, fell_to, step_us = -drift, drift, self._step_us
        for floor_at_us, floor in self._floors:
            if floor_at_us < start_us:
                continue
            for ceiling_at_us, ceiling in ceilings:
                rise, span_us = floor - step_us - ceiling, floor_at_us - ceiling_at_us
                if rise > (reached if span_us > 0 else fell_to) * span_us:
                    if span_us > 0:
                        reached = rise / span_us
                    elif span_us < 0:
                        fell_to = rise / span_us
        self._slopes = (max(-drift, reached - wander), min(drift, fell_to + wander))
        self._steady = (start_us, start_us + _STEADY_US)
        return reached - fell_to <= wander and self._slopes[0] <= self._slopes[1]

    def _break(self, hub_us: int) -> None:
        # One break is a jump, as when a laptop sleeps. Another soon after is a poor oscillator.
        relapsed = self._broke_at_us is not None and hub_us - self._broke_at_us < _RELAPSE_US
        if relapsed and self.drift_ppm < _MOST_PPM:
            self.drift_ppm *= 4
            self._wander_ppm *= 4
        self._broke_at_us = hub_us
        self._start_afresh()
