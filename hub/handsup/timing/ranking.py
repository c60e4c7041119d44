"""Who pressed first, as far as the error bounds and the pads' reports can prove it.

Overlap is not transitive. Ana may tie with Ben, and Ben with Cy, while Ana surely beat Cy. So
presses are never gathered into tied groups: each has a best and a worst place, and the leaders are
those whom nobody surely beat.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


class Bounds(NamedTuple):
    """The span within which a press was truly made."""

    earliest_us: int
    latest_us: int

    def beats(self, other: "Bounds") -> bool:
        return self.latest_us < other.earliest_us

    def or_sooner(self, other: "Bounds") -> "Bounds":
        """The bounds on the earlier of two presses, whichever of them that was."""
        return Bounds(
            min(self.earliest_us, other.earliest_us), min(self.latest_us, other.latest_us)
        )


class Place(NamedTuple):
    """Where one player's press came. `best` and `worst` differ if it overlaps another."""

    player: str
    bounds: Bounds
    best: int
    worst: int
    firm: bool
    """No press that is lost or still on its way could change these places."""


@dataclass(frozen=True)
class Ranking:
    """The order of some players' first presses, and whose reports it still hangs on."""

    players: tuple[str, ...]
    """In seat order, whether they have pressed or not."""
    presses: Mapping[str, Bounds]
    heard_us: Mapping[str, int]
    """Every press that a player made before this is known. One who is left out holds none."""
    go_us: int = 0
    """A press before this would take its player out, so even a leader must be heard this far."""
    out: Collection[str] = ()
    """They keep their places, but cannot lead."""

    @cached_property
    def leaders(self) -> tuple[str, ...]:
        """Those who may have been first, in seat order, so as to favour none."""
        running = {p: self.presses[p] for p in self._running if p in self.presses}
        return tuple(
            player
            for player, own in running.items()
            if not any(other.beats(own) for other in running.values())
        )

    @cached_property
    def in_doubt(self) -> tuple[str, ...]:
        """Those who could hold a press that changes `leaders`."""
        return tuple(p for p, us in self._lead_needs_us.items() if not self._is_heard(p, us))

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """By the middle of their bounds."""
        presses = {p: self.presses[p] for p in self.players if p in self.presses}
        return tuple(
            Place(
                player,
                own,
                best=1 + sum(other.beats(own) for other in presses.values()),
                worst=len(presses) - sum(own.beats(other) for other in presses.values()),
                firm=all(self._is_heard(p, own.latest_us + 1) for p in self.players),
            )
            for player, own in sorted(presses.items(), key=lambda item: sum(item[1]))
        )

    def next_need_us(self, player: str) -> int | None:
        """How far this player must next be heard for anything more to be firm."""
        needs_us = [place.bounds.latest_us + 1 for place in self.places]
        needs_us.append(self._lead_needs_us.get(player, 0))
        return min((us for us in needs_us if not self._is_heard(player, us)), default=None)

    @property
    def _running(self) -> list[str]:
        return [player for player in self.players if player not in self.out]

    @cached_property
    def _lead_needs_us(self) -> dict[str, int]:
        if not self.leaders:
            return {}
        beaten_us = min(self.presses[player].latest_us for player in self.leaders) + 1
        needs_us = dict.fromkeys(self._running, beaten_us)
        # A leader's own earlier press matters only if it is a false start, or breaks the tie.
        for player in self.leaders:
            ties_us = (self.presses[p].earliest_us for p in self.leaders if p != player)
            needs_us[player] = max([self.go_us, *ties_us])
        return needs_us

    def _is_heard(self, player: str, until_us: int) -> bool:
        return self.heard_us.get(player, until_us) >= until_us
