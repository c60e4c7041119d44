"""The demo seat that a visitor plays from the keyboard."""

from handsup.games.base import View
from handsup.games.bounty_hunter.demo.bots import Race, declare
from handsup.sim.seats import Seat
from handsup.sim.stage import Stage

PATIENCE_US = 45_000_000


class KeyboardSeat:
    """Keys work the virtual pad's switches, so a visitor is judged just as the bots are."""

    def __init__(self, stage: Stage, seat: Seat) -> None:
        self.race: Race | None = None
        self._stage, self._seat = stage, seat
        self._face: int | None = None
        self._rest_us = self._touched_us = 0

    def deal(self, race: Race) -> None:
        self.race, self._face = race, None

    def check_still_there(self) -> None:
        if self._stage.time.now_us() - self._touched_us > PATIENCE_US:
            self._seat.visited = False

    def status(self) -> View:
        seat, race = self._seat, self.race
        playing = race if seat.visited and race and race.on and seat in race.seats else None
        rolling = self._stage.time.now_us() < self._rest_us
        return {
            "player": seat.name,
            "seat": seat.number,
            "seated": seat.visited,
            "cue": seat.pad.cue,
            "hunter": bool(playing and playing.hunter is seat),
            "wanted": list(playing.wanted(seat)) if playing else [],
            "rolling": rolling,
            "face": None if rolling else self._face,
        }

    def key(self, key: str) -> None:
        seat, race = self._seat, self.race
        now_us = self._touched_us = self._stage.time.now_us()
        if key in ("sit", "stand"):
            seat.visited = key == "sit"
        elif key == "skip":
            if self._stage.view().get("lesson"):
                self._stage.act({"do": "proceed"})
        elif not seat.visited or race is None:
            return
        elif key == "roll":
            if now_us >= self._rest_us:
                self._face, tumble_us = race.throw(seat)
                self._rest_us = now_us + tumble_us
        elif key == "declare":
            declare(seat)
        else:
            seat.pad.press(key)
