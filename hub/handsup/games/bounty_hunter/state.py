"""A match between two actions. Rounds and heats compare by identity, so judgings can be cached."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from handsup.games.bounty_hunter.actions import SEAT_KEYS
from handsup.games.bounty_hunter.chain import Chain
from handsup.games.bounty_hunter.evidence import Log
from handsup.games.bounty_hunter.mark import Mark
from handsup.games.bounty_hunter.options import Options
from handsup.games.bounty_hunter.shapes import (
    HeatView,
    Outcome,
    RoundView,
    Speed,
    Tally,
)

HUNTER_CARD = 0


@dataclass(frozen=True, slots=True)
class Deal:
    """The cards, when the hub deals them."""

    identities: Mapping[str, int]
    """Each player's bounty in dollars, or `HUNTER_CARD`."""
    turn: str
    looking_at: str | None = None
    last_turn: str | None = None
    stacked: bool = False
    """A program chose some of the cards."""
    face_up: bool = False
    """The bounties have been shown, so they stay shown to all if the race reopens."""
    reopened: bool = False
    """An undo reopened the race after that. The table may rule on it, but nobody races on."""
    spoiled: bool = False
    """An undo has brought back cards that were seen. A live hub does not play on with them."""

    def is_hunter(self, player: str) -> bool:
        return self.identities[player] == HUNTER_CARD

    def bounties(self) -> dict[str, int]:
        return {player: card for player, card in self.identities.items() if card != HUNTER_CARD}


class Terms(NamedTuple):
    """What a score would pay."""

    hunter: str
    outcomes: Mapping[str, Outcome]
    bounties: Mapping[str, int]


class Scoring(NamedTuple):
    """A countdown to the score, which holds only for the terms that the table saw it begin on."""

    until_us: int
    terms: Terms


class Page(NamedTuple):
    """The page of the lesson that every screen is showing."""

    number: int
    until_us: int | None = None


class Misdeal(NamedTuple):
    """A deal of the hub's that was thrown out."""

    round: int
    """As `State.deal_number` gives it."""
    why: str


@dataclass(frozen=True, slots=True, eq=False)
class Round:
    """A round from its arming: its evidence, and what the table has said about it."""

    players: tuple[str, ...]
    options: Options
    speeds: Mapping[str, Speed]
    deal: Deal | None = None
    log: Log = field(default_factory=Log)
    hunter: str | None = None
    """The table's correction."""
    named: Mapping[int, str] = field(default_factory=dict)
    """Targets by mark id, so that late evidence cannot move a name to another capture."""
    pardoned: frozenset[str] = frozenset()
    rulings: Mapping[str, Outcome] = field(default_factory=dict)
    handicaps_ms: Mapping[str, float] = field(default_factory=dict)
    bounties: Mapping[str, int] = field(default_factory=dict)
    """Those given so far, at a table with the cards."""
    scoring: Scoring | None = None

    @property
    def declared(self) -> bool:
        return bool(self.log.declarations)

    @property
    def was_declared_by_hand(self) -> bool:
        """Somebody entered the hunter, who pressed no key. Only for a round that is `declared`."""
        return self.deal is None and self.declaration().do == "declare"

    def declaration(self) -> Mark:
        """The hunter's first. Only for a round that is `declared`."""
        firsts = self.log.declarations
        return firsts[self.hunter] if self.hunter else min(firsts.values(), key=Mark.rank)


@dataclass(frozen=True, slots=True, eq=False)
class Heat:
    contenders: tuple[str, ...]
    options: Options
    log: Log = field(default_factory=Log)


@dataclass(frozen=True, slots=True)
class ScoredRound:
    full: RoundView
    brief: RoundView
    """Without its timeline."""


@dataclass(frozen=True, slots=True, eq=False)
class State:
    """At most one of `round`, `heat` and `winner` is set; with none, the cards are being dealt."""

    options: Options
    players: tuple[str, ...]
    dealer: str
    scores: Mapping[str, int]
    keys: Mapping[str, int]
    """Each player's seat key, from 0. A leaver's entry stays, in case they come back."""
    round: Round | None = None
    heat: Heat | None = None
    winner: str | None = None
    serial: int = 0
    """Counts the rounds and heats begun, those thrown out included."""
    scored: Chain[ScoredRound] = field(default_factory=Chain)
    settled: Chain[HeatView] = field(default_factory=Chain)
    tallies: Mapping[str, Tally] = field(default_factory=dict)
    sensed: frozenset[str] = frozenset()
    """Players who had a roll reported in a scored round, and so have a sensor."""
    left: Mapping[str, int] = field(default_factory=dict)
    """The points of those who have left."""
    misdeals: tuple[Misdeal, ...] = ()
    """No undo shortens this."""
    held_by: str | None = None
    """Who called "Hold on!" since the last `arm`, `score` or `redo`."""
    learning: bool = False
    """The match is still in its lesson or its practice round."""
    page: Page | None = None

    @property
    def is_practice(self) -> bool:
        return self.learning or self.options.practice

    @property
    def deal_number(self) -> int:
        """The round's number, but 0 for the practice, whose misdeals are not those of round 1."""
        return 0 if self.learning else self.number

    @property
    def number(self) -> int:
        """Of the round being dealt or played."""
        return len(self.scored) + 1

    def owner_of(self, key: str | None) -> str | None:
        """The player at the table whom a seat key stands for."""
        index = SEAT_KEYS.get(key or "")
        return next((player for player in self.players if self.keys[player] == index), None)


def left_of(players: tuple[str, ...], player: str) -> str:
    return players[(players.index(player) + 1) % len(players)]
