"""Compares the trays at one table, to tell whose impacts are whose.

A tray alone cannot tell a faint roll from its neighbour's, or a drumming fist from a die. Each
reports its impacts as they come, so when one reports a roll the others' word is already here, and
nothing has to wait.
"""

from collections import deque
from dataclasses import dataclass

from handsup.timing.stamp import Stamp
from handsup_pad.protocol import Hits

_COPY_US = 5_000
_COPY_RATIO = 4
"""An impact is a copy if another tray took one this much harder, that close in time."""
_SHARED_US = 13_000
_SHARED_RATIO = 3
"""It came through the table if most other trays took one not this much weaker, that close."""
_FIRST_RATIO = 3
"""A throw's first impact is not this much weaker than its strongest."""
_FEWEST_IMPACTS = 3
_SHORTEST_US = 100_000
_GONE_US = 2_000_000
"""A tray that has been quiet for this long is no longer waited for."""
_SPANS = 128


@dataclass(frozen=True, slots=True)
class _Impact:
    at_us: int
    level: int
    masked: bool


@dataclass(frozen=True, slots=True)
class _Span:
    from_us: int
    to_us: int
    impacts: list[_Impact]


class Trays:
    """Times are on the hub's clock. The links that share one must be driven from one thread."""

    def __init__(self) -> None:
        self._spans: dict[str, deque[_Span]] = {}

    def hear(self, pad_id: str, from_us: int, hits: Hits) -> None:
        spans = self._spans.setdefault(pad_id, deque(maxlen=_SPANS))
        if spans and from_us < (spans[-1].from_us + spans[-1].to_us) // 2:
            return  # A repeated line.
        impacts = [_Impact(from_us + ms * 1000, level, masked) for ms, level, masked in hits.hits]
        spans.append(_Span(from_us, from_us + hits.span_ms * 1000, impacts))

    def leave(self, pad_id: str) -> None:
        self._spans.pop(pad_id, None)

    def vet(self, pad_id: str, stamp: Stamp, span_ms: int) -> Stamp | None:
        """When the roll began. None unless enough of its impacts are provably this tray's own."""
        from_us, to_us = stamp.earliest_us, stamp.latest_us + span_ms * 1000
        others = [
            _between(spans, from_us - _SHARED_US, to_us + _SHARED_US)
            for other_id, spans in self._spans.items()
            if other_id != pad_id and spans[-1].to_us > from_us - _GONE_US
        ]
        own = [
            impact
            for span in _between(self._spans.get(pad_id, deque()), from_us, to_us)
            for impact in span.impacts
            if from_us <= impact.at_us <= to_us and not impact.masked and _is_own(impact, others)
        ]
        strongest = max((impact.level for impact in own), default=0)
        while own and own[0].level * _FIRST_RATIO < strongest:
            del own[0]
        if len(own) < _FEWEST_IMPACTS or own[-1].at_us - own[0].at_us < _SHORTEST_US:
            return None
        # Impacts before the first sure one may have been the die's, or a thump just before it.
        return Stamp.between(from_us, max(stamp.latest_us, own[0].at_us + stamp.error_us))


def _between(spans: deque[_Span], from_us: int, to_us: int) -> list[_Span]:
    return [span for span in spans if span.to_us >= from_us and span.from_us <= to_us]


def _is_own(impact: _Impact, others: list[list[_Span]]) -> bool:
    sharing = 0
    for spans in others:
        if not (
            _covers(spans, impact.at_us - _COPY_US) and _covers(spans, impact.at_us + _COPY_US)
        ):
            return False
        shared = False
        for theirs in (theirs for span in spans for theirs in span.impacts):
            apart_us = abs(theirs.at_us - impact.at_us)
            if apart_us <= _COPY_US and theirs.level >= impact.level * _COPY_RATIO:
                return False
            shared |= apart_us <= _SHARED_US and theirs.level * _SHARED_RATIO >= impact.level
        sharing += shared
    return sharing * 2 <= len(others)


def _covers(spans: list[_Span], at_us: int) -> bool:
    # Each span is mapped afresh, so two that touch on the pad's clock may not quite touch here.
    return any(span.from_us - 1000 <= at_us <= span.to_us + 1000 for span in spans)
