"""The races to be run: rounds of Bounty Hunter in which the hunter races each fugitive."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from handsup.sim.board import VirtualBoard
from handsup.sim.clock import Timetable

PLAYERS = ("Ana", "Ben", "Cy", "Di", "Eli", "Fay", "Gus", "Hal")
SEATING = {player: f"pad{seat}" for seat, player in enumerate(PLAYERS, 1)}
SEAT_KEYS = {player: f"seat{seat}" for seat, player in enumerate(PLAYERS, 1)}
RACES_A_ROUND = len(PLAYERS) - 1
ROUNDS_A_MATCH = 10
CLOSE_US = 1000
"""Half of all races are exactly this close."""
APART_US = (30_000, 70_000)
"""Between one race and the next, on the real clock."""
VERDICT_CUES = ("escaped", "captured", "forfeit")

# These leave a key time to be released before the next round needs it.
_HOLD_US = 30_000
_DECLARATION_US = 20_000
_FIRST_RACE_US = 60_000

Key = tuple[str, str]
"""A player, and a key of their pad."""
Cues = dict[str, list[tuple[int, str]]]
"""By player: when the light changed, and to what."""


@dataclass(frozen=True)
class Round:
    hunter: str
    presses: Mapping[Key, int]
    """When each key is pressed."""
    players: Sequence[str] = PLAYERS

    @property
    def fugitives(self) -> list[str]:
        return [player for player in self.players if player != self.hunter]

    @property
    def score(self) -> dict[str, Any]:
        return {"do": "score", "bounties": dict.fromkeys(self.fugitives, 1000)}

    def race(self, fugitive: str) -> tuple[Key, Key]:
        """The hands and the capture."""
        return (fugitive, "dome"), (self.hunter, SEAT_KEYS[fugitive])


def endless_match(players: Sequence[str] = PLAYERS) -> dict[str, Any]:
    options = {"target": 100_000}
    return {"handsup": 1, "game": "bounty-hunter", "players": list(players), "options": options}


def rounds(seed: int, apart_us: tuple[int, int]) -> Iterator[Round]:
    """Times count from the `arm`. One race follows another by a span drawn from `apart_us`."""
    chance = Random(f"races {seed}")
    while True:
        hunter, *fugitives = chance.sample(PLAYERS, len(PLAYERS))
        presses, at_us = {(hunter, SEAT_KEYS[hunter]): _DECLARATION_US}, _FIRST_RACE_US
        for fugitive in fugitives:
            # From 10 us to 10 ms, with as many in each factor of ten.
            gap_us = CLOSE_US if chance.random() < 0.5 else round(10 ** chance.uniform(1, 4))
            pair = [(fugitive, "dome"), (hunter, SEAT_KEYS[fugitive])]
            presses |= zip(chance.sample(pair, 2), (at_us, at_us + gap_us), strict=True)
            at_us += chance.randint(*apart_us)
        yield Round(hunter, presses)


class Fingers:
    """Presses the keys of eight boards, and watches their lights."""

    def __init__(self, time: Timetable, boards: Sequence[VirtualBoard]) -> None:
        self._time = time
        self._boards = dict(zip(PLAYERS, boards, strict=True))
        self._cues: Cues = {player: [] for player in PLAYERS}
        for player, board in self._boards.items():
            board.on_cue = partial(self._note, player)

    def play(self, planned: Round) -> Round:
        """Start the round now. Returns it with the true time of each press."""
        start_us = self._time.now_us()
        true_us = {
            (player, key): self._boards[player].press(key, start_us + at_us, _HOLD_US)
            for (player, key), at_us in planned.presses.items()
        }
        return Round(planned.hunter, true_us)

    def all_lit(self) -> bool:
        return sum(board.cue in VERDICT_CUES for board in self._boards.values()) >= RACES_A_ROUND

    def take_cues(self) -> Cues:
        """Every change of light since the last call."""
        cues, self._cues = self._cues, {player: [] for player in PLAYERS}
        return cues

    def _note(self, player: str, cue: str) -> None:
        self._cues[player].append((self._time.now_us(), cue))
