"""What a demo's players have to work with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, Protocol

from handsup.errors import Refused
from handsup.games.base import View
from handsup.games.catalog import GAMES
from handsup.games.header import Header
from handsup.games.live import REFEREE, Viewer
from handsup.games.match import Match
from handsup.sim.chip.process import Emulator
from handsup.sim.clock import Timetable
from handsup.table import Table
from handsup.table.active_match import Seating
from handsup.table.lobby import Lobby
from handsup.table.requests import Act, Start

NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
LOOK_US = 250_000
ENCORE_US = 20_000_000


@dataclass(frozen=True)
class Cast:
    game: str
    players: tuple[str, ...]
    seed: int = 0
    sensors: bool = False

    @classmethod
    def of(cls, game: str, count: int | None, seed: int, sensors: bool = False) -> "Cast":
        rules = GAMES.need(game)
        fewest, most = rules.seats[0], min(rules.seats[1], len(NAMES))
        count = max(fewest, min(most, rules.usual_players)) if count is None else count
        if not fewest <= count <= most:
            raise Refused(f"{rules.title} cannot be played by {count}. Change --players.")
        Match.start(Header(game=game, players=NAMES[:count]))
        return cls(game, NAMES[:count], seed, sensors)


class Visitor(Protocol):
    """A seat that someone watching the demo can take from its bot."""

    def status(self) -> View: ...

    def key(self, key: str) -> None:
        """Called on the timetable's thread."""


class Stage:
    def __init__(
        self,
        time: Timetable,
        table: Table,
        cast: Cast,
        emulator: Emulator | None = None,
        lobby: Lobby | None = None,
    ) -> None:
        self.time, self.table, self.cast = time, table, cast
        self.emulator = emulator
        """If given, the players' pads are emulated Picos."""
        self.lobby = lobby
        """There is one when somebody is watching, and a demo may then show a whole night."""
        self.chance = Random(f"players {cast.seed}")
        self.visitor: Visitor | None = None

    def view(self, viewer: Viewer = REFEREE) -> View:
        return self.table.snapshot.view(viewer)

    def act(self, action: Mapping[str, Any], sender: Viewer = REFEREE) -> None:
        """A refusal is passed over: a visitor in the referee view may have acted first."""
        self.table.submit(Act(action, sender))

    def between(self, least_s: float, most_s: float) -> int:
        """A chance span, in microseconds."""
        return round(self.chance.uniform(least_s, most_s) * 1e6)

    def play(
        self,
        look: Callable[[View], object],
        options: Mapping[str, Any] | None = None,
        seating: Seating | None = None,
        then: Callable[[], object] | None = None,
    ) -> None:
        """Start match after match, and give `look` the referee's view several times a second.

        With `then`, that is called in place of the next match, once the winner has been shown.
        The demo stands down once somebody starts a match of their own.
        """
        header = Header(game=self.cast.game, players=self.cast.players, options=dict(options or {}))
        start = Start(header, seating or {})
        self.table.submit(start)
        over_us = 0

        def glance() -> None:
            nonlocal over_us
            if start.reply.done():
                view = self.view()
                if view.get("match") != start.reply.result().view(REFEREE)["match"]:
                    return
                over_us = over_us + LOOK_US if view["winners"] else 0
                if over_us >= ENCORE_US:
                    (then or partial(self.play, look, options, seating))()
                    return
                if not view["winners"]:
                    look(view)
            self.time.after(LOOK_US, glance)

        self.time.after(LOOK_US, glance)
