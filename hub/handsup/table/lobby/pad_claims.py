"""Guests who claim a pad by pressing it.

A press does not say whose hand made it. So guests claim one at a time, and a guest gets a pad only
if it was the one spare pad pressed in their turn, and they then say that the press was theirs.
"""

from dataclasses import dataclass, field

from handsup.errors import Stale
from handsup.names import name_key
from handsup.timing.stamp import Clock

TURN_US = 20_000_000
"""A turn in which nothing happens for this long passes to the next guest."""


@dataclass(slots=True)
class Turn:
    """One guest's turn to press."""

    player: str
    since_us: int
    until_us: int
    pressed: set[str] = field(default_factory=set)

    @property
    def pad(self) -> str | None:
        return next(iter(self.pressed)) if len(self.pressed) == 1 else None


class PadClaims:
    """The queue of guests who want a pad. Its caller holds a lock."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.turn: Turn | None = None
        self.waiting: list[str] = []

    def ask(self, player: str) -> None:
        """Join the queue, or begin one's own turn afresh."""
        if self._turn_of(player):
            self._begin(player)
        elif name_key(player) not in map(name_key, self.waiting):
            self.waiting.append(player)
        self.move_on()

    def withdraw(self, player: str) -> None:
        self.waiting = [other for other in self.waiting if name_key(other) != name_key(player)]
        if self._turn_of(player):
            self.turn = None
        self.move_on()

    def clear(self) -> None:
        self.turn, self.waiting = None, []

    def hear(self, pad_id: str, at_us: int) -> bool:
        """Says whether this is now the pad on offer."""
        turn = self.turn
        if turn is None or not turn.since_us <= at_us < turn.until_us:
            return False
        if not turn.pressed:
            turn.until_us = at_us + TURN_US
        turn.pressed.add(pad_id)
        return turn.pad == pad_id

    def check(self, player: str, pad_id: str) -> None:
        """Refuses unless this pad is on offer to this guest."""
        turn = self._turn_of(player)
        if turn and len(turn.pressed) > 1:
            raise Stale("Another pad was pressed too, so the hub cannot tell which is yours.")
        if turn is None or turn.pad != pad_id:
            raise Stale("That pad is not on offer to you now. Ask for a pad, then press it.")

    def move_on(self) -> None:
        if self.turn and self._clock() >= self.turn.until_us:
            self.turn = None
        if self.turn is None and self.waiting:
            self._begin(self.waiting.pop(0))

    def _begin(self, player: str) -> None:
        self.turn = Turn(player, self._clock(), self._clock() + TURN_US)

    def _turn_of(self, player: str) -> Turn | None:
        return self.turn if self.turn and name_key(self.turn.player) == name_key(player) else None
