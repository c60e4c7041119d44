"""Each player's record over the past matches that count."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from handsup.history.matches import is_deleted, records_of, uncounted_as
from handsup.history.plots import Plot, plot
from handsup.names import name_key
from handsup.store.history import History, NoSuchMatch, PastMatch
from handsup.text import fold

PLOTTED_MATCHES = 30


@dataclass(slots=True)
class Record:
    """One player's matches, wins and figures."""

    player: str
    key: str
    match_ids: list[int] = field(default_factory=list)
    """Unfinished matches included."""
    played: Counter[str] = field(default_factory=Counter)
    """Finished matches, by game."""
    won: Counter[str] = field(default_factory=Counter)
    figures: dict[str, dict[str, float]] = field(default_factory=dict)
    """By game: the sums and bests that its `Records` name."""

    def add(self, match: PastMatch, player: str) -> None:
        self.player = player
        self.match_ids.append(match.id)
        if match.winners:
            self.played[match.game] += 1
            self.won[match.game] += player in match.winners
        kept, totals = records_of(match.game), self.figures.setdefault(match.game, {})
        for key, value in figures_in(match, player).items():
            if key in kept.sums:
                totals[key] = totals.get(key, 0) + value
            elif key in kept.bests:
                totals[key] = kept.bests[key](value, totals.get(key, value))

    def copy(self) -> "Record":
        figures = {game: totals.copy() for game, totals in self.figures.items()}
        counts = self.played.copy(), self.won.copy()
        return Record(self.player, self.key, self.match_ids.copy(), *counts, figures)

    def highlights(self) -> dict[str, Mapping[str, str]]:
        """By game, for those that have any."""
        tiles = {game: records_of(game).highlights(t) for game, t in self.figures.items() if t}
        return {game: each for game, each in tiles.items() if each}

    def form(self, history: History) -> dict[tuple[str, str], Plot]:
        """The player's figures over their latest matches, by game and title."""
        series: dict[tuple[str, str], dict[str, float]] = {}
        for match in map(history.match, sorted(self.match_ids)[-PLOTTED_MATCHES:]):
            for player in (name for name in match.players if record_key(name, match) == self.key):
                tally = figures_in(match, player)
                if not (match.winners or any(tally.values())):
                    continue
                # The points of a match that is not over are no result, and would read as a bad one.
                score = match.scores.get(player) if match.winners else None
                for title, figure in records_of(match.game).form(tally, score).items():
                    if figure is not None:
                        series.setdefault((match.game, title), {})[str(match.id)] = figure
        plots = {key: plot({"": [*by_id.values()]}, [*by_id]) for key, by_id in series.items()}
        return {key: drawn for key, drawn in plots.items() if drawn}


def figures_in(match: PastMatch, player: str) -> dict[str, float]:
    tally = match.tallies.get(player, {})
    return {key: value for key, value in tally.items() if isinstance(value, int | float)}


class RecordBook:
    """Every player's record. It remembers its sums, so that each match is read only once."""

    def __init__(self, covers: Callable[[PastMatch], bool] = lambda match: True) -> None:
        self._covers = covers
        self._lock = threading.Lock()
        self._edition: object = None
        self._records: dict[str, Record] = {}
        self._last_id = 0
        self._open_ids: set[int] = set()

    def read(self, history: History) -> dict[str, Record]:
        """By name key, most wins first."""
        with self._lock:
            if (edition := history.edition()) != self._edition:
                self._edition, self._records, self._last_id, self._open_ids = edition, {}, 0, set()
            # In this order: a match that starts in between is then beyond `last_id`.
            last_id, on_table = history.last_id(), history.on_table()
            # An undo can take back the current match's result, so that one is added afresh.
            still_open = {on_table} if on_table and on_table <= last_id else set()
            for match_id in self._open_ids - still_open:
                self._add_by_id(self._records, history, match_id)
            self._open_ids = still_open
            for match in history.oldest_first(self._last_id):
                if match.id > last_id:
                    break
                if match.id != on_table and self._covers(match):
                    _add(self._records, match)
                self._last_id = match.id
            self._last_id = last_id
            records = {name: record.copy() for name, record in self._records.items()}
        for match_id in still_open:
            self._add_by_id(records, history, match_id)
        return dict(sorted(records.items(), key=lambda item: _rank(*item)))

    def _add_by_id(self, records: dict[str, Record], history: History, match_id: int) -> None:
        with suppress(NoSuchMatch):
            if self._covers(match := history.match(match_id)):
                _add(records, match)


def summed(matches: Iterable[PastMatch]) -> dict[str, Record]:
    """The records that these matches alone make, by folded name."""
    records: dict[str, Record] = {}
    for match in matches:
        _add(records, match)
    return records


def _rank(name: str, record: Record) -> tuple[int, int, str]:
    return -record.won.total(), -record.played.total(), name


def _add(records: dict[str, Record], match: PastMatch) -> None:
    for player in [] if uncounted_as(match) else match.players:
        if not is_deleted(player):
            key = record_key(player, match)
            records.setdefault(key, Record(player, key)).add(match, player)


def record_key(player: str, match: PastMatch) -> str:
    """Look-alikes who played in one match, as version 0.1.0 allowed, were two people."""
    key = name_key(player)
    return fold(player) if [*map(name_key, match.players)].count(key) > 1 else key
