"""Holds what the hub said against what truly happened."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from handsup.bench.plan import CLOSE_US, VERDICT_CUES, Cues, Key, Round
from handsup.timing.stamp import Stamp, to_us

DEAD_HEAT = "dead heat"


@dataclass(frozen=True)
class Played:
    truth: Round
    verdicts: Mapping[str, Mapping[str, Any]]
    cues: Cues

    def call(self, fugitive: str) -> str:
        verdict = self.verdicts.get(fugitive, {"outcome": "open", "too_close": False})
        tied = verdict["too_close"] and verdict["outcome"] == "escaped"
        return DEAD_HEAT if tied else str(verdict["outcome"])

    def lights(self, fugitive: str) -> list[tuple[int, str]]:
        """From the first light that showed a verdict."""
        cues = self.cues[fugitive]
        return next((cues[n:] for n, (_, cue) in enumerate(cues) if cue in VERDICT_CUES), [])


@dataclass
class Tally:
    races: int = 0
    presses: int = 0
    wrong: int = 0
    """Races given to the later press, or left without a verdict."""
    outside: int = 0
    """Presses whose true time is outside their bound, or that the hub never stored."""
    bad_lights: int = 0
    """Lights that changed once lit, never lit, or differed from the verdict."""
    close_races: int = 0
    close_decided: int = 0
    calls: list[str] = field(default_factory=list)
    errors_us: list[int] = field(default_factory=list)
    bounds_us: list[int] = field(default_factory=list)
    lights_us: list[int] = field(default_factory=list)
    """From a race's first press to the fugitive's light."""

    @property
    def faults(self) -> int:
        return self.wrong + self.outside + self.bad_lights

    def add_match(
        self, rounds: Sequence[Played], actions: Iterable[Mapping[str, Any]], origin_us: int
    ) -> None:
        """`actions` are the journal's, whose clock read 0 at `origin_us`."""
        for played, stamps in zip(rounds, _stamps(actions, origin_us), strict=True):
            for key, true_us in played.truth.presses.items():
                self._add_press(true_us, stamps.get(key))
            for fugitive in played.truth.fugitives:
                self._add_race(played, fugitive)

    def absorb(self, other: "Tally") -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)

    def _add_press(self, true_us: int, stamp: Stamp | None) -> None:
        self.presses += 1
        self.outside += stamp is None or not stamp.earliest_us <= true_us <= stamp.latest_us
        if stamp:
            self.errors_us.append(abs(stamp.at_us - true_us))
            self.bounds_us.append(stamp.error_us)

    def _add_race(self, played: Played, fugitive: str) -> None:
        hands_us, capture_us = (played.truth.presses[key] for key in played.truth.race(fugitive))
        call, right = played.call(fugitive), "captured" if capture_us < hands_us else "escaped"
        self.races += 1
        self.calls.append(call)
        self.wrong += call not in (right, DEAD_HEAT)
        if abs(hands_us - capture_us) == CLOSE_US:
            self.close_races += 1
            self.close_decided += call == right
        lights = played.lights(fugitive)
        self.bad_lights += [cue for _, cue in lights] != ["escaped" if call == DEAD_HEAT else call]
        if lights:
            self.lights_us.append(lights[0][0] - min(hands_us, capture_us))


def _stamps(actions: Iterable[Mapping[str, Any]], origin_us: int) -> list[dict[Key, Stamp]]:
    rounds: list[dict[Key, Stamp]] = []
    for action in actions:
        if action["do"] == "arm":
            rounds.append({})
        elif action["do"] == "press":
            stamp = Stamp(to_us(action["at_ms"]) + origin_us, to_us(action.get("error_ms", 0)))
            rounds[-1][action["by"], action["key"]] = stamp
    return rounds


def is_settled(view: Mapping[str, Any], truth: Round) -> bool:
    """Whether the round in progress has every press, and a firm verdict on each race."""
    if view["phase"] != "review":
        return False
    shown = view["rounds"][-1]
    firm = all(verdict["firm"] for verdict in shown["verdicts"].values())
    return firm and len(shown["timeline"]) >= len(truth.presses)


def verdicts_of(view: Mapping[str, Any]) -> Mapping[str, Mapping[str, Any]]:
    return view["rounds"][-1]["verdicts"] if view["phase"] in ("capture", "review") else {}


def percentile_ms(values_us: Sequence[float], percent: float) -> float:
    """The least value that this share of them do not exceed. Infinite if there are none."""
    if not values_us:
        return math.inf
    return sorted(values_us)[max(1, math.ceil(len(values_us) * percent / 100)) - 1] / 1000
