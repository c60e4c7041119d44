"""How a game tells the history what to make of its stored results."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from handsup.games.base import View

Figures = Mapping[str, float]
"""One player's numbers by key, from one match or summed over many. An unknown one is left out."""


@dataclass(frozen=True)
class CsvTable:
    """A spreadsheet of a game's own, made from one list in each of its stored results."""

    columns: tuple[str, ...]
    """They follow `match`, `started` and `practice`."""
    each: str
    """The key of the list."""
    rows: Callable[[View], Iterable[Sequence[object]]]
    """The rows for one item of the list."""
    without: tuple[str, ...] = ()
    """Bulky keys of an item that `rows` does not read. They are left in the database."""


@dataclass(frozen=True)
class Honour:
    """A line of a night's recap, which goes to whoever has the best total of one figure."""

    title: str
    key: str
    """One of the game's `sums` or `bests`. A sum of 0 earns nothing."""
    best: Callable[[float, float], float]
    """`min` or `max`."""
    words: Callable[[float], str]


@dataclass(frozen=True)
class Records:
    """What the history, its spreadsheets and its plots show of a game, beyond who won.

    A game's `records` module sets `records` to one of these. A player's figures for a match are
    read from its stored result, at `result["tallies"][player]`.
    """

    sums: tuple[str, ...] = ()
    """The figures that add up from match to match."""
    bests: Mapping[str, Callable[[float, float], float]] = field(default_factory=dict)
    """The figures of which the best is kept, each with `min` or `max`."""
    highlights: Callable[[Figures], Mapping[str, str]] = lambda totals: {}
    """The tiles on a player's page, by label."""
    form: Callable[[Figures, float | None], Mapping[str, float | None]] = lambda tally, score: {}
    """What one match adds to each plot on a player's page, by the plot's title.

    The score is None for an unfinished match.
    """
    progress: Callable[[View], Mapping[str, Sequence[float]]] = lambda result: {}
    """Each player's points at the start and after every round, for the plot on a match's page."""
    tables: Mapping[str, CsvTable] = field(default_factory=dict)
    """By the name that follows `handsup export --csv`."""
    honours: tuple[Honour, ...] = ()
    """What the recap of a night names."""
    uncounted: Mapping[str, str] = field(default_factory=dict)
    """The options that, like `practice`, keep a match out of every record, each with a label."""
