"""The parts of the benchmark, how long each runs, and what they found."""

import tempfile
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from handsup.bench import growth, idlers, lean_hub, slow_disk, subscribers
from handsup.bench.chip.run import ChipFindings, run_chip
from handsup.bench.exporting import Downloads
from handsup.bench.live import MANY_VIEWERS, VIEWERS, Advance, Races, Venue, plugged_in, venue
from handsup.bench.tally import Tally
from handsup.bench.virtual import run_virtual
from handsup.sim.chip import tools

PARTS = ("chip", "races", "virtual", "load", "events", "idlers", "disk", "export", "growth")
VIRTUAL_RACES = 100_000
STORED_MATCHES = 10_000


@dataclass(frozen=True)
class Size:
    race_s: float
    """Races on a plain hub. Those on a slow disk and during an export last `strain_s` each."""
    strain_s: float
    idle_s: float
    virtual_races: int
    viewer_actions: int
    repeats: int
    matches: int = STORED_MATCHES
    chip_rounds: int = 200
    chip_races: int = 100
    own_core: bool = False
    """Whether the pads have a core to themselves, as real ones have processors."""


SIZES = {
    "short": Size(6, 3, 2, 1_400, 30, 2, 1_000, chip_rounds=10, chip_races=3),
    "normal": Size(40, 10, 5, 5_600, 100, 3, chip_rounds=60, chip_races=18),
    "full": Size(45, 10, 5, VIRTUAL_RACES, 120, 3),
}


@dataclass
class Findings:
    """Whatever was not run is None, or empty."""

    size: Size
    seed: int
    chip: ChipFindings | None = None
    chip_missing: bool = False
    """The chip was asked for, and the emulator is not built."""
    races: Races | None = None
    lean_lights_us: list[int] = field(default_factory=list)
    virtual: Tally | None = None
    plug_in_us: list[int] = field(default_factory=list)
    to_viewer_us: dict[int, list[int]] = field(default_factory=dict)
    idle_percent: float | None = None
    peak_mb: float | None = None
    subscribed: subscribers.Subscribed | None = None
    waits: idlers.Waits | None = None
    disk: Races | None = None
    export: Races | None = None
    exported_mb: float = 0
    action: growth.Pair | None = None
    action_cpu: growth.Pair | None = None
    strays: growth.Costs | None = None
    undos: growth.Pair | None = None
    start_up: growth.Pair | None = None

    @property
    def faults(self) -> int:
        """Wrong verdicts, true times outside their bound and wrong lights, in any part."""
        tallies = [races.tally for races in (self.races, self.disk, self.export) if races]
        tallies += [self.chip.races] if self.chip else []
        lapses = self.subscribed.faults if self.subscribed else 0
        return lapses + sum(tally.faults for tally in (*tallies, self.virtual) if tally)


def run(parts: Collection[str], size: Size, seed: int, step: Callable[[str], Advance]) -> Findings:
    """`step` is told the name of each job as it begins."""
    if "disk" in parts or "export" in parts:
        parts = {*parts, "races"}  # They are judged against it.
    with tempfile.TemporaryDirectory(prefix="handsup-bench-") as scratch:
        bench = _Bench(Path(scratch), Findings(size, seed), step)
        for part in PARTS:
            if part in parts:
                getattr(bench, part)()
    return bench.found


class _Bench:
    """A method for each of `PARTS`."""

    def __init__(self, folder: Path, found: Findings, step: Callable[[str], Advance]) -> None:
        self.found = found
        self._folder, self._step = folder, step
        self._size, self._seed = found.size, found.seed

    def chip(self) -> None:
        size = self._size
        self.found.chip_missing = not tools.is_built()
        if not self.found.chip_missing:
            self.found.chip = run_chip(size.chip_rounds, size.chip_races, self._seed, self._step)

    def races(self) -> None:
        advance = self._step(f"Races, with {VIEWERS} viewers")
        with self._venue(self._folder / "races") as place:
            self.found.races = place.run_races(self._size.race_s, advance)
        advance = self._step("The same races, on a lean hub")
        with plugged_in(self._folder, self._seed, self._size.own_core) as rack:
            self.found.lean_lights_us = lean_hub.lights_us(rack, self._seed, self._size.race_s / 2)
        advance(1)

    def virtual(self) -> None:
        advance = self._step(f"{self._size.virtual_races:,} races in virtual time")
        self.found.virtual = run_virtual(self._size.virtual_races, self._seed, advance)

    def load(self) -> None:
        found, size, advance = self.found, self._size, self._step("Idling")
        with self._venue(self._folder / "load") as place:
            place.crowd.grow_to(VIEWERS)
            found.idle_percent = place.idle_cpu_percent(size.idle_s, advance)
            found.plug_in_us = place.plug_in_us(4 * size.repeats, self._step("Plugging pads in"))
            for viewers in VIEWERS, MANY_VIEWERS:
                advance = self._step(f"Actions to {viewers} viewers")
                found.to_viewer_us[viewers] = place.to_viewer_us(
                    viewers, size.viewer_actions, advance
                )
            found.peak_mb = place.hub.peak_mb()

    def events(self) -> None:
        advance, size = self._step("Races, with subscribers"), self._size
        self.found.subscribed = subscribers.run_subscribed(
            self._folder,
            lambda more: venue(self._folder / "events", self._seed, "handsup", size.own_core, more),
            size.race_s / 2,
            advance,
        )

    def idlers(self) -> None:
        advance = self._step(f"The referee behind {idlers.IDLERS} idle connections")
        self.found.waits = idlers.referee_waits(self._folder / "idlers", self._size.repeats)
        advance(1)

    def disk(self) -> None:
        advance = self._step("Races on a slow disk")
        with self._venue(self._folder / "disk", slow_disk.__name__) as place:
            self.found.disk = place.run_races(self._size.strain_s, advance)

    def export(self) -> None:
        history, advance = self._history, self._step("Races during an export")
        with self._venue(history) as place, closing(Downloads(place.hub)) as downloads:
            self.found.export = place.run_races(self._size.strain_s, advance)
            self.found.exported_mb = downloads.megabytes()

    def growth(self) -> None:
        found, repeats = self.found, self._size.repeats
        advance = self._step("Actions in a long match, and among stray rolls")
        costs = growth.action_cost(self._folder, 3 * repeats, self._seed)
        found.action, found.action_cpu = costs.waited, costs.cpu
        advance(0.5)
        found.strays = growth.stray_cost(self._folder, repeats, self._seed)
        found.undos = growth.undo_cost(repeats)
        advance(1)
        history, advance = self._history, self._step("Starting up")
        self.found.start_up = growth.start_up(self._folder / "empty", history, repeats, advance)

    def _venue(self, data: Path, module: str = "handsup") -> AbstractContextManager[Venue]:
        return venue(data, self._seed, module, self._size.own_core)

    @cached_property
    def _history(self) -> Path:
        data, advance = (
            self._folder / "history",
            self._step(f"Storing {self._size.matches:,} matches"),
        )
        growth.make_history(data, self._size.matches, self._seed)
        advance(1)
        return data
