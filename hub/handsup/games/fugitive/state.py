"""The whole chase, secrets and all."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from handsup.errors import Refused
from handsup.games.actions import find_player
from handsup.games.fugitive.cards import Side
from handsup.games.fugitive.options import Event, Options

Phase = Literal["fugitive", "marshal", "manhunt", "over"]
Step = Literal["hand", "draw", "discard", "hide", "guess"]
Ending = Literal["caught", "escaped", "slipped", "resigned"]
Note = Mapping[str, Any]
"""One line of the log. It holds only what everybody at the table saw."""
Notes = tuple["Notes", Note] | None
"""The earlier notes and the latest. Undo keeps every state, so they share one chain."""


class SecretRefusal(Refused):
    """Its words, or the very choice of them, tell of the mover's hidden cards."""


@dataclass(frozen=True, slots=True)
class Hideout:
    """A card is None where it is not known."""

    card: int | None
    sprint: tuple[int | None, ...] = ()
    revealed: bool = False
    sprint_shown: bool = False


@dataclass(frozen=True, slots=True)
class Holding:
    """One side's cards, and what it owes on its turn."""

    cards: tuple[int, ...] = ()
    size: int = 0
    draws: int = 0
    discards: int = 0
    skips: int = 0
    drew: int | None = None


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class State:
    options: Options
    players: tuple[str, ...]
    fugitive: Holding
    marshal: Holding
    piles: tuple[tuple[int, ...], ...]
    """Top card first. Empty when the cards are real."""
    left: tuple[int, ...]
    events: tuple[Event, ...] = ()
    event_marks: tuple[tuple[int, ...], ...] = ((), (), ())
    """For each pile, how many cards are left in it when each of its events is on top."""
    trail: tuple[Hideout, ...] = (Hideout(0, (), True, True),)
    phase: Phase = "fugitive"
    turn: int = 0
    """The opening is turn 0."""
    extra_guesses: int = 0
    guessed: bool = False
    """The Marshal has made this turn's guess, so any further one is hers to waive."""
    notes: Notes = None
    winner: Side | None = None
    ending: Ending | None = None
    moves: int = 0
    last_move: tuple[str, Side | None] | None = None
    consents: frozenset[Side] = frozenset()
    marks: Mapping[int, str] = field(default_factory=dict)

    @property
    def log(self) -> tuple[Note, ...]:
        log, notes = [], self.notes
        while notes:
            notes, note = notes
            log.append(note)
        return tuple(reversed(log))

    @property
    def tracked(self) -> bool:
        return self.options.deal == "tracked"

    @property
    def mover(self) -> Side | None:
        if self.phase == "over":
            return None
        return "fugitive" if self.phase == "fugitive" else "marshal"

    @property
    def step(self) -> Step | None:
        """What the mover must do next."""
        if (side := self.mover) is None:
            return None
        holding = self.holding(side)
        if self.options.deal == "cards" and len(self.fugitive.cards) < self.fugitive.size:
            return "hand"
        if self.phase != "manhunt":
            if holding.draws and any(self.left):
                return "draw"
            if holding.discards and holding.size > (side == "fugitive"):
                return "discard"
        return "hide" if side == "fugitive" else "guess"

    @property
    def face_down(self) -> list[int]:
        return [place for place, hideout in enumerate(self.trail) if not hideout.revealed]

    @property
    def hideouts_owed(self) -> int:
        return 0 if self.turn else max(0, self.options.opening_hideouts + 1 - len(self.trail))

    @property
    def may_pass(self) -> bool:
        return (
            self.guessed if self.step == "guess" else self.step == "hide" and not self.hideouts_owed
        )

    def holding(self, side: Side) -> Holding:
        return self.fugitive if side == "fugitive" else self.marshal

    def team(self, side: Side) -> tuple[str, ...]:
        return self.players[:1] if side == "fugitive" else self.players[1:]

    def side_of(self, name: str) -> Side:
        return "fugitive" if find_player(self.players, name) == self.players[0] else "marshal"

    def is_computer(self, side: Side) -> bool:
        return self.options.computer in (side, "both")

    def with_holding(self, side: Side, **changes: Any) -> "State":
        holding = replace(self.holding(side), **changes)
        return (
            replace(self, fugitive=holding)
            if side == "fugitive"
            else replace(self, marshal=holding)
        )

    def with_hideout(self, place: int, **changes: Any) -> "State":
        hideout = replace(self.trail[place], **changes)
        return replace(self, trail=(*self.trail[:place], hideout, *self.trail[place + 1 :]))

    def noted(self, do: str, side: Side, **facts: object) -> "State":
        return replace(self, notes=(self.notes, {"do": do, "side": side, **facts}))
