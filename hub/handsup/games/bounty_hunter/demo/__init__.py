"""Bots who play Bounty Hunter: a whole night for a visitor, or one match for a program."""

from handsup.games.bounty_hunter.demo.host import Host
from handsup.games.bounty_hunter.demo.night import Night
from handsup.sim.seats import wire_seats
from handsup.sim.stage import Stage


def begin(stage: Stage) -> None:
    if stage.lobby:
        Night(stage, stage.lobby).begin()
    else:
        seats = wire_seats(stage)
        stage.play(Host(stage, seats).look, seating={seat.name: seat.pad_ids for seat in seats})
