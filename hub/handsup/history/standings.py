"""Who is ahead over several matches, and the recap of a night."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import reduce

from handsup.history.matches import records_of, title_of, uncounted_as
from handsup.history.records import Record, summed
from handsup.store.history import PastMatch

SMALL_HOURS = timedelta(hours=6)
"""A night whose first match begins this soon after midnight is dated the day before."""


@dataclass(frozen=True)
class Standing:
    """One player's line. Players with as many wins share a place."""

    place: int
    player: str
    won: int
    played: int
    games: dict[str, int]
    """Wins, by the title of each game that they finished."""


@dataclass(frozen=True)
class Honoured:
    """One of a game's honours, and everyone who tied for it."""

    title: str
    game: str
    players: list[str]
    words: str


@dataclass(frozen=True)
class Recap:
    """A night so far."""

    day: date | None
    matches: list[int]
    """Those that count."""
    standings: list[Standing]
    honours: list[Honoured]


@dataclass(frozen=True)
class Season:
    """The nights from `first_night` on, and the imports dated `since_s` or later."""

    first_night: int = 0
    since_s: float = 0

    def has_begun_by(self, match: PastMatch) -> bool:
        if match.night is None:
            return match.started.timestamp() >= self.since_s
        return match.night >= self.first_night


def standings(records: Iterable[Record]) -> list[Standing]:
    """Of those who have finished a match."""
    finishers = (record for record in records if record.played.total())
    ranked = sorted(finishers, key=lambda each: (-each.won.total(), each.played.total()))
    wins = [record.won.total() for record in ranked]
    return [
        Standing(
            wins.index(won) + 1,
            record.player,
            won,
            record.played.total(),
            {title_of(game): record.won[game] for game in record.played},
        )
        for record, won in zip(ranked, wins, strict=True)
    ]


def recap(matches: list[PastMatch]) -> Recap:
    records = list(summed(matches).values())
    # A resumed match keeps the date of its start, so the latest to start dates the night.
    latest = max((match.started for match in matches), default=None)
    that_night = (m.started for m in matches if latest and latest - m.started < timedelta(hours=18))
    day = (min(that_night) - SMALL_HOURS).date() if latest else None
    counted = [match.id for match in matches if not uncounted_as(match)]
    return Recap(day, counted, standings(records), list(_honours(records)))


def _honours(records: list[Record]) -> Iterator[Honoured]:
    for game in dict.fromkeys(game for record in records for game in record.figures):
        kept = records_of(game)
        for honour in kept.honours:
            totals = ((r.player, r.figures.get(game, {}).get(honour.key)) for r in records)
            earned = {
                player: total
                for player, total in totals
                if total is not None and (total or honour.key in kept.bests)
            }
            if earned:
                best = reduce(honour.best, earned.values())
                players = [player for player, total in earned.items() if total == best]
                yield Honoured(honour.title, title_of(game), players, honour.words(best))
