"""A real hub, eight pads and a crowd of viewers, on the real clock."""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any

from handsup.bench import plan
from handsup.bench.baselines import Baselines, score_baselines
from handsup.bench.hub_process import HubProcess, wait_until
from handsup.bench.rack import Pads, Rack
from handsup.bench.tally import Played, Tally, is_settled, verdicts_of
from handsup.bench.viewers import Crowd
from handsup.errors import HandsUpError
from handsup.timing.stamp import monotonic_us

Advance = Callable[[float], object]
"""Told what share of a job is done."""

VIEWERS = 50
MANY_VIEWERS = 200
_SETTLE_US = 20_000
_PATIENCE_S = 20


@dataclass(frozen=True)
class Races:
    tally: Tally
    baselines: Baselines
    stored_us: list[int]
    """How long each `arm` took to be acknowledged."""


@dataclass(frozen=True)
class Venue:
    hub: HubProcess
    rack: Rack
    crowd: Crowd
    seed: int

    def run_races(self, seconds: float, advance: Advance) -> Races:
        """Every venue with the same seed plays the same rounds, as far as its time allows."""
        self.crowd.grow_to(VIEWERS)
        tally, everything, stored_us = Tally(), list[Played](), list[int]()
        schedule, began_s, done = plan.rounds(self.seed, plan.APART_US), time.monotonic(), 0.0
        while done < 1:
            self._start_match()
            match = []
            for planned in islice(schedule, plan.ROUNDS_A_MATCH):
                asked_us = monotonic_us()
                self.hub.send("actions", {"do": "arm"})
                stored_us.append(monotonic_us() - asked_us)
                match.append(self._play(planned))
                advance(done := (time.monotonic() - began_s) / seconds)
                if done >= 1:
                    break
            actions = map(json.loads, self.hub.send("script").splitlines()[1:])
            tally.add_match(match, actions, self.hub.origin_us())
            everything += match
        return Races(tally, score_baselines(everything, self.rack.call(Pads.take_trips)), stored_us)

    def idle_cpu_percent(self, seconds: float, advance: Advance) -> float | None:
        """With a round armed, and nobody pressing."""
        self._start_match()
        self.hub.send("actions", {"do": "arm"})
        time.sleep(0.5)
        before_s, began_s = self.hub.cpu_s(), time.monotonic()
        for step in range(10):
            time.sleep(seconds / 10)
            advance((step + 1) / 10)
        after_s = self.hub.cpu_s()
        if before_s is None or after_s is None:
            return None
        return 100 * (after_s - before_s) / (time.monotonic() - began_s)

    def plug_in_us(self, times: int, advance: Advance) -> list[int]:
        chance = Random(self.seed)
        spans_us = []
        for n in range(times):
            spans_us.append(self._replug(plan.PLAYERS[n % len(plan.PLAYERS)], chance))
            advance((n + 1) / times)
        return spans_us

    def to_viewer_us(self, viewers: int, actions: int, advance: Advance) -> list[int]:
        """From just before each POST, to the last byte at each viewer."""
        self.crowd.grow_to(viewers)
        spans_us = []
        for n, (path, body) in enumerate(islice(_refereeing(), actions)):
            sent_us = monotonic_us()
            revision = self.hub.ask(path, body)["revision"]
            if body.get("do") != "declare":  # Evidence has no revision to know it by.
                spans_us += [at_us - sent_us for at_us in self.crowd.shown_us(revision)]
            time.sleep(0.02)
            advance((n + 1) / actions)
        return spans_us

    def _start_match(self) -> None:
        self.hub.send("matches", plan.endless_match() | {"pads": plan.SEATING})

    def _play(self, planned: plan.Round) -> Played:
        truth = self.rack.call(Pads.play, planned)
        time.sleep(max(0, max(truth.presses.values()) + _SETTLE_US - monotonic_us()) / 1e6)
        view: dict[str, Any] = {}

        def settled() -> bool:
            lit = self.rack.call(Pads.all_lit)
            view.update(self.hub.ask("state"))
            return lit and is_settled(view, truth)

        ending = truth.score if wait_until(settled, _PATIENCE_S) else {"do": "redo"}
        played = Played(truth, verdicts_of(view), self.rack.call(Pads.take_cues))
        self.hub.send("actions", ending)
        return played

    def _replug(self, player: str, chance: Random) -> int:
        pad_id = plan.SEATING[player]
        self.rack.call(Pads.unplug, player)
        if not wait_until(lambda: pad_id not in self.hub.ready_pads()):
            raise HandsUpError("The hub never noticed that a pad was unplugged.")
        # Otherwise every pad would come back at the same point of the hub's search for ports.
        time.sleep(chance.uniform(0, 0.2))
        plugged_us = self.rack.call(Pads.plug_in, player)
        wait_until(lambda: pad_id in self.hub.ready_pads())
        return monotonic_us() - plugged_us


def _refereeing() -> Iterator[tuple[str, dict[str, Any]]]:
    """Matches in which the referee rules on every fugitive."""
    round_ = plan.Round(plan.PLAYERS[0], {})
    for n in count():
        if n % plan.ROUNDS_A_MATCH == 0:
            yield "matches", plan.endless_match() | {"pads": plan.SEATING}
        yield "actions", {"do": "arm"}
        yield "actions", {"do": "declare", "by": round_.hunter}
        for player in round_.fugitives:
            yield "actions", {"do": "rule", "player": player, "outcome": "escaped"}
        yield "actions", round_.score


@contextmanager
def _on_cores(chosen: slice) -> Iterator[None]:
    """Threads and processes that are started meanwhile stay on those cores."""
    cores: list[int] = []
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(0))
    if sys.platform != "linux" or len(cores) < 2:
        raise HandsUpError("--own-core needs Linux, and two cores or more.")
    os.sched_setaffinity(0, cores[chosen])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


@contextmanager
def plugged_in(folder: Path, seed: int, own_core: bool) -> Iterator[Rack]:
    """Eight pads. With `own_core`, whatever runs meanwhile keeps off their core."""
    with ExitStack() as stack:
        ports = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=folder)))
        with _on_cores(slice(-1, None)) if own_core else nullcontext():
            rack = stack.enter_context(closing(Rack(ports, seed)))
        if own_core:
            stack.enter_context(_on_cores(slice(-1)))
        yield rack


@contextmanager
def venue(
    data: Path, seed: int, module: str = "handsup", own_core: bool = False, tables: str = ""
) -> Iterator[Venue]:
    """Yields once all eight pads are ready. `module` is what Python runs as the hub."""
    with ExitStack() as stack:
        rack = stack.enter_context(plugged_in(data.parent, seed, own_core))
        hub = stack.enter_context(closing(HubProcess(data, rack.call(Pads.paths), module, tables)))
        if not wait_until(lambda: len(hub.ready_pads()) == len(plan.PLAYERS)):
            raise HandsUpError("The hub did not get all eight pads ready.")
        yield Venue(hub, rack, stack.enter_context(closing(Crowd(hub.port))), seed)
