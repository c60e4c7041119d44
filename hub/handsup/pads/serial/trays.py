"""Compares the trays at one table, to tell whose impacts are whose.

A tray alone cannot tell a faint roll from its neighbour's, nor a drumming fist from a die. So each
reports all its impacts. Those that are provably its own go through the firmware's own grouping, and
the rolls found there stand in for the ones that the pad reports. No press waits for any of this.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from handsup.timing.stamp import Stamp
from handsup_pad.protocol import Hits
from handsup_pad.sensors.impacts import Rolls
from handsup_pad.sensors.tray import DOUBT_US

_COPY_US = 4_500
_COPY_RATIO = 4
"""An impact is a copy if another tray took one this much harder, that close in time."""
_THUMP_US = 12_000
_ALIKE_RATIO = 2.5
"""It came through the table if most other trays took one not this much weaker, that close."""
_ECHO_RATIO = 1.8
_MOST = 0.7
_RINGING_US = 40_000
"""A thump this soon after another is lost in the ringing at most trays, and proves nothing."""
_HIDDEN_US = 400_000
"""How long before a roll's first sure impact the die may have landed, under other noises."""
_GONE_US = 3_000_000
"""A tray that has said nothing while the others talked for this long is not waited for."""
_KEPT_US = 4_000_000
_MOST_KEPT = 512
_RENEW_US = 86_400_000_000


@dataclass(slots=True)
class _Impact:
    at_us: int
    level: int
    masked: bool
    own: bool = False
    shared: bool = False


@dataclass
class _Tray:
    origin_us: int
    heard_us: int
    """It has told of its impacts up to here, but for `gaps`."""
    gaps: deque[tuple[int, int]]
    rolls: Rolls = field(default_factory=lambda: Rolls(0))
    impacts: deque[_Impact] = field(default_factory=lambda: deque(maxlen=_MOST_KEPT))
    waiting: deque[_Impact] = field(default_factory=lambda: deque(maxlen=_MOST_KEPT))
    quiet_since_us: int | None = None
    error_us: int = 0

    def near(self, at_us: int, within_us: int) -> Iterator[_Impact]:
        for impact in reversed(self.impacts):
            if impact.at_us < at_us - within_us:
                return
            if impact.at_us <= at_us + within_us:
                yield impact

    def missed(self, at_us: int) -> bool:
        return any(start - _THUMP_US < at_us < end + _THUMP_US for start, end in self.gaps)


class Trays:
    """Times are on the hub's clock. The links that share one must be driven from one thread."""

    def __init__(self) -> None:
        self._trays: dict[str, _Tray] = {}

    def compares(self, pad_id: str) -> bool:
        """Whether this tray's rolls come from `hear`. A tray alone is taken at its word."""
        return any(other_id != pad_id for other_id in self._trays)

    def leave(self, pad_id: str) -> None:
        self._trays.pop(pad_id, None)

    def hear(self, pad_id: str, start: Stamp, hits: Hits, now_us: int) -> list[tuple[str, Stamp]]:
        """Take a span that began at `start`. Returns the rolls, on any tray, that it settles."""
        self._note(pad_id, start, hits)
        for other_id, other in list(self._trays.items()):
            if other_id == pad_id:
                other.quiet_since_us = None
            elif other.quiet_since_us is None:
                # From now, not from its last line: after a stall every tray looks long gone.
                other.quiet_since_us = now_us
            elif now_us - other.quiet_since_us > _GONE_US:
                self.leave(other_id)
        known_us = min(tray.heard_us for tray in self._trays.values()) - _THUMP_US - _COPY_US
        found = []
        for tray_id, tray in self._trays.items():
            while tray.waiting and tray.waiting[0].at_us <= known_us:
                if (stamp := self._judge(tray, tray.waiting.popleft())) and self.compares(tray_id):
                    found.append((tray_id, stamp))
        return found

    def _note(self, pad_id: str, start: Stamp, hits: Hits) -> None:
        from_us, to_us = start.at_us, start.at_us + hits.span_ms * 1000
        tray = self._trays.get(pad_id)
        if tray is None or abs(to_us - tray.origin_us) > _RENEW_US:
            tray = self._trays[pad_id] = _Tray(from_us, from_us - _KEPT_US, deque(maxlen=16))
        if (from_us + to_us) // 2 < tray.heard_us:
            return  # A repeated line.
        if from_us - tray.heard_us > _COPY_US:
            tray.gaps.append((tray.heard_us, from_us))
        tray.heard_us, tray.error_us = to_us, start.error_us
        tray.rolls.least_peak = hits.least_peak
        for ms, level, masked in hits.hits:
            if ms <= hits.span_ms and abs(from_us + ms * 1000 - tray.origin_us) <= _RENEW_US:
                tray.impacts.append(impact := _Impact(from_us + ms * 1000, level & 0xFFFF, masked))
                tray.waiting.append(impact)

    def _judge(self, tray: _Tray, impact: _Impact) -> Stamp | None:
        at_ms = (impact.at_us - tray.origin_us) // 1000
        impact.own = not impact.masked and self._is_own(tray, impact)
        rolls, level = tray.rolls, impact.level
        if not (rolls.strike(at_ms, level, 0) if impact.own else rolls.obscure(at_ms, level)):
            return None
        # The die may have landed under another noise, as when two land together. Or the first
        # impact may be a stray, so the bound reaches on to the strongest.
        first_us, latest_us = (tray.origin_us + ms * 1000 for ms in (rolls.first_ms, rolls.peak_ms))
        hidden = tray.near(first_us - _HIDDEN_US // 2, _HIDDEN_US // 2)
        earliest_us = min(
            (other.at_us for other in hidden if not other.own and other.level * 2 >= rolls.peak),
            default=first_us,
        )
        doubt_us = DOUBT_US + tray.error_us
        return Stamp.between(earliest_us - doubt_us, latest_us + doubt_us)

    def _is_own(self, tray: _Tray, impact: _Impact) -> bool:
        others = [other for other in self._trays.values() if other is not tray]
        if self._is_copy(tray, impact) or any(other.missed(impact.at_us) for other in others):
            return False
        before = tray.near(impact.at_us - _RINGING_US // 2 - 1, _RINGING_US // 2)
        if any(last.shared and last.level * _ALIKE_RATIO >= impact.level for last in before):
            return False
        thumped = echoed = 0
        for other in others:
            near = other.near(impact.at_us, _THUMP_US)
            alike = [theirs for theirs in near if theirs.level * _ALIKE_RATIO >= impact.level]
            thumped += any(not self._is_copy(other, theirs) for theirs in alike)
            # Copies of one impact come closer together, even if its source has no tray.
            echoed += any(
                abs(theirs.at_us - impact.at_us) <= _COPY_US
                and theirs.level * _ECHO_RATIO >= impact.level
                for theirs in alike
            )
        impact.shared = bool(others) and max(thumped, echoed) >= len(others) * _MOST
        return not impact.shared

    def _is_copy(self, tray: _Tray, impact: _Impact) -> bool:
        return any(
            theirs.level >= impact.level * _COPY_RATIO
            for other in self._trays.values()
            if other is not tray
            for theirs in other.near(impact.at_us, _COPY_US)
        )
