"""A whole evening, over and over: the lobby, the lesson, a match, its winner and the recap."""

from contextlib import suppress
from functools import partial

from handsup.errors import HandsUpError
from handsup.games.bounty_hunter.demo.host import Host
from handsup.sim.seats import Seat, wire_seats
from handsup.sim.stage import Stage
from handsup.table.lobby import Lobby
from handsup.table.requests import PutAway

FIRST_GUEST_US = 1_500_000
NEXT_GUEST_US = 900_000
SETTLE_US = 1_500_000
RECAP_US = 15_000_000
RULES = {"pace": "table", "lesson": True, "page_ms": 6000}
"""A page stays long enough to be read but not read aloud, since a visitor has come for a race."""


class Night:
    """It stands down once somebody starts a match of their own."""

    def __init__(self, stage: Stage, lobby: Lobby) -> None:
        self._stage, self._lobby = stage, lobby
        # Only a full pad can name a capture or give a bounty without the host.
        self._seats = wire_seats(stage, full_pads=True)
        self._host = Host(stage, self._seats)

    def begin(self) -> None:
        if self._stage.table.snapshot.active:
            self._stage.table.submit(PutAway())
        self._open_doors(FIRST_GUEST_US)

    def _open_doors(self, after_us: int) -> None:
        for place, seat in enumerate(self._seats):
            self._stage.time.after(after_us + place * NEXT_GUEST_US, partial(self._arrive, seat))
        self._stage.time.after(after_us + len(self._seats) * NEXT_GUEST_US + SETTLE_US, self._play)

    def _arrive(self, seat: Seat) -> None:
        if self._stage.table.snapshot.active is None:
            with suppress(HandsUpError):  # Visitors' phones may have filled the lobby.
                self._lobby.add(seat.name)
                self._lobby.give(seat.name, seat.pad_ids)

    def _play(self) -> None:
        if self._stage.table.snapshot.active is None:
            seating = {seat.name: seat.pad_ids for seat in self._seats}
            self._stage.play(self._host.look, RULES, seating, then=self._end)

    def _end(self) -> None:
        self._stage.table.submit(PutAway(ends_night=True))
        self._open_doors(RECAP_US)
