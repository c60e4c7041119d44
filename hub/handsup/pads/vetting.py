"""Checks what a kind of pad from another package reports, on its way to the table."""

import logging
from typing import Any

from handsup.blame import PREFIX, kind_of, misfit
from handsup.pads.base import Attached, Clear, Detached, Event, Lost, Report, Sink
from handsup.text import either
from handsup.timing.signal import Signal
from handsup.timing.stamp import Clock, Stamp

log = logging.getLogger(__name__)

FAR_AHEAD_US = 3600 * 1_000_000
"""A time further ahead than this is on some other clock."""
MOST_PROBLEMS = 8
_PAD_FACTS = ("id", "kind", "caps", "patience_us")
_PAD_METHODS = {
    "health": (),
    "show": ("cue",),
    "probe": ("until_us",),
    "acknowledge": ("boot", "seq"),
}


class WatchedSink:
    """A `Sink` that passes reports on, and notes each that is wrong, with the cure.

    It is a `Source` too, with no pads, so that the notes join the other sources' problems.
    """

    def __init__(self, owner: str, sink: Sink, clock: Clock) -> None:
        self._owner, self._sink, self._clock = owner, sink, clock
        self._problems: tuple[str, ...] = ()
        self._attached: set[str] = set()

    def __call__(self, report: Report) -> None:
        if not isinstance(report, Attached):
            self._sink(report)  # First, since a light may be waiting for it.
            wrong = self._fault(report)
        else:
            wrong = _pad_fault(report.pad)
            if all(hasattr(report.pad, fact) for fact in _PAD_FACTS):
                self._attached.add(report.pad.id)
                self._sink(report)
        problem = wrong and f"{PREFIX}{wrong}."
        if problem and problem not in self._problems and len(self._problems) < MOST_PROBLEMS:
            log.error("%s", problem)
            self._problems += (problem,)

    def start(self) -> None:
        """It has no thread."""

    def stop(self) -> None:
        """It has no thread."""

    def problems(self) -> list[str]:
        return list(self._problems)

    def _fault(self, report: Any) -> str | None:
        if isinstance(report, Detached):
            return None
        gave = f"{self._owner} gave its sink {kind_of(report)}"
        if not isinstance(report, Event | Clear | Lost):
            return f"{gave}. Give it an Attached, Event, Clear, Lost or Detached"
        if not isinstance(report.pad_id, str):
            return f"{gave} whose pad_id is {kind_of(report.pad_id)}. Give the pad's id"
        if isinstance(report, Event):
            if not (isinstance(report.signal, Signal) and isinstance(report.signal.stamp, Stamp)):
                return f'{gave} with no stamped signal. Give it Signal("press", Stamp(...), "solo")'
            if report.pad_id not in self._attached:
                return f"{gave} from a pad that is not attached. Report Attached(pad) first"
            at_us = report.signal.stamp.at_us
        else:
            at_us = report.until_us if isinstance(report, Clear) else report.to_us
        if not isinstance(at_us, int | float) or at_us > self._clock() + FAR_AHEAD_US:
            return f"{gave} that is not on the hub's clock. Take its time from the clock given"
        return None


def _pad_fault(pad: Any) -> str | None:
    owner = type(pad).__name__
    lacks = [fact for fact in _PAD_FACTS if not hasattr(pad, fact)]
    if lacks := lacks + [f"{name}()" for name in _PAD_METHODS if not hasattr(pad, name)]:
        return f"{owner} was attached as a pad. It must define {either(lacks, 'and')}"
    if isinstance(pad.caps, str):
        return f'{owner}.caps is a str. Give a set, such as frozenset({{"solo"}})'
    misfits = (
        misfit(owner, name, getattr(pad, name), takes) for name, takes in _PAD_METHODS.items()
    )
    return next(filter(None, misfits), None)
