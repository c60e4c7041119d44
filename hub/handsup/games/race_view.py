"""A race as JSON, for the page kit's photo finish."""

from typing import TYPE_CHECKING, Literal, TypedDict

from handsup.timing.stamp import to_ms

if TYPE_CHECKING:
    from handsup.games.race import Race

Status = Literal["held", "open", "settling", "first", "dead heat", "unheard", "given"]


class PressView(TypedDict):
    """One player's first press, timed from the start, or from the first press if there was none."""

    player: str
    ms: float
    error_ms: float
    places: list[int] | None
    """The best and the worst that it may have come. None until firm, and for a false start."""


class RaceView(TypedDict):
    """A race. Each list of names is in seat order, but `out` is in the order of going out."""

    number: int
    status: Status
    closed: bool
    from_go: bool
    """Whether times count from a start."""
    players: list[str]
    first: str | None
    leaders: list[str]
    unheard: list[str]
    false_starts: list[str]
    out: list[str]
    presses: list[PressView]
    """By time."""


def race_view(race: "Race") -> RaceView:
    middles_us = {p: sum(race.presses[p]) // 2 for p in race.players if p in race.presses}
    zero_us = race.start.at_us if race.start else min(middles_us.values(), default=0)
    places = {place.player: [place.best, place.worst] for place in race.places if place.firm}
    return {
        "number": race.number,
        "status": race.status,
        "closed": race.closed,
        "from_go": race.start is not None,
        "players": list(race.players),
        "first": race.first,
        "leaders": list(race.leaders),
        "unheard": list(race.unheard),
        "false_starts": list(race.false_starts),
        "out": list(race.out),
        "presses": [
            {
                "player": player,
                "ms": to_ms(at_us - zero_us),
                "error_ms": to_ms(race.presses[player].latest_us - at_us),
                "places": places.get(player),
            }
            for player, at_us in sorted(middles_us.items(), key=lambda item: item[1])
        ],
    }
