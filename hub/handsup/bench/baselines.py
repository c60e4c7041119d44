"""What two simpler hubs would have made of the same presses, read from the same cables.

Both are given a hub that wakes the instant a line arrives, and the second an exact age.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from handsup.bench.plan import CLOSE_US, VERDICT_CUES, Key
from handsup.bench.tally import Played
from handsup.sim.cable import Trip
from handsup_pad.protocol import Decoder, Event, Light, Message, Ping, Pong


@dataclass
class Baseline:
    errors_us: list[int] = field(default_factory=list)
    wrong: int = 0
    close_wrong: int = 0


@dataclass
class Baselines:
    arrival: Baseline = field(default_factory=Baseline)
    half_trip: Baseline = field(default_factory=Baseline)
    floors_us: list[int] = field(default_factory=list)
    """Press to light with a hub that takes no time and asks no other pad."""


@dataclass(frozen=True, slots=True)
class _Report:
    trip: Trip
    round_trip_us: int


class _Wire:
    """One pad's cable, decoded."""

    def __init__(self, trips: Sequence[Trip]) -> None:
        self._presses: dict[str | None, list[_Report]] = {}
        self._lights: list[Trip] = []
        pinged_us: dict[str, int] = {}
        seen: set[tuple[str, int]] = set()
        round_trip_us = 0
        for message, trip in _messages(trips):
            if isinstance(message, Ping):
                pinged_us[message.n] = trip.sent_us
            elif isinstance(message, Pong) and message.n in pinged_us:
                round_trip_us = trip.arrived_us - pinged_us.pop(message.n)
            elif isinstance(message, Light) and message.cue in VERDICT_CUES:
                self._lights.append(trip)
            elif isinstance(message, Event) and (message.boot, message.seq) not in seen:
                seen.add((message.boot, message.seq))
                self._presses.setdefault(message.key, []).append(_Report(trip, round_trip_us))

    def report(self, key: str, pressed_us: int) -> _Report | None:
        reports = self._presses.get(key, [])
        n = bisect_left(reports, pressed_us, key=lambda report: report.trip.sent_us)
        return reports[n] if n < len(reports) else None

    def light(self, after_us: int) -> Trip | None:
        n = bisect_left(self._lights, after_us, key=lambda trip: trip.sent_us)
        return self._lights[n] if n < len(self._lights) else None


def _messages(trips: Sequence[Trip]) -> Iterator[tuple[Message, Trip]]:
    decoders = Decoder(), Decoder()
    for trip in trips:
        for message in decoders[trip.to_hub].feed(trip.data, trip.arrived_us):
            yield message, trip


def score_baselines(rounds: Sequence[Played], cables: Mapping[str, Sequence[Trip]]) -> Baselines:
    wires = {player: _Wire(trips) for player, trips in cables.items()}
    scored = Baselines()
    for played in rounds:
        true_us = played.truth.presses
        arrived_us: dict[Key, int] = {}
        corrected_us: dict[Key, int] = {}
        for key, pressed_us in true_us.items():
            if report := wires[key[0]].report(key[1], pressed_us):
                age_us = report.trip.sent_us - pressed_us
                arrived_us[key] = report.trip.arrived_us
                corrected_us[key] = report.trip.arrived_us - age_us - report.round_trip_us // 2
        _score(scored.arrival, played, arrived_us)
        _score(scored.half_trip, played, corrected_us)
        for fugitive in played.truth.fugitives:
            first = min(played.truth.race(fugitive), key=true_us.__getitem__)
            if first in arrived_us and (light := wires[fugitive].light(true_us[first])):
                up_us = arrived_us[first] - true_us[first]
                scored.floors_us.append(up_us + light.arrived_us - light.sent_us)
    return scored


def _score(baseline: Baseline, played: Played, stamps_us: Mapping[Key, int]) -> None:
    true_us = played.truth.presses
    baseline.errors_us += [abs(at_us - true_us[key]) for key, at_us in stamps_us.items()]
    for hands, capture in map(played.truth.race, played.truth.fugitives):
        if hands in stamps_us and capture in stamps_us:
            lead_us = true_us[hands] - true_us[capture]
            wrong = (stamps_us[capture] < stamps_us[hands]) != (lead_us > 0)
            baseline.wrong += wrong
            baseline.close_wrong += wrong and abs(lead_us) == CLOSE_US
