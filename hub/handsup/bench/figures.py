"""Each finding beside its target."""

import math
import os
import platform
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from handsup.bench import growth, idlers, slow_disk, subscribers
from handsup.bench.chip import figures as chip_figures
from handsup.bench.live import MANY_VIEWERS, VIEWERS, Races
from handsup.bench.row import Row, status_of
from handsup.bench.run import STORED_MATCHES, VIRTUAL_RACES, Findings
from handsup.bench.tally import DEAD_HEAT, Tally, percentile_ms
from handsup.sim.chip.tools import HOW_TO_GET_IT

PRESSES_FOR_P999 = 1000
MOST_TIES = 0.1
TO_VIEWER_MS = {VIEWERS: 25, MANY_VIEWERS: 100}


def _at_most(key: str, measure: str, value: float | None, most: float, unit: str, note: str) -> Row:
    target = f"{most:g}{unit} or less"
    if value is None:
        return Row(key, measure, None, "needs Linux", target, "unproved")
    figure = f"{value:.3g}{unit} ({note})" if value < 100 else f"{value:.0f}{unit} ({note})"
    return Row(key, measure, value, figure, target, status_of(value <= most))


def rows(found: Findings) -> list[Row]:
    return chip_rows(found) + hub_rows(found)


def notes(found: Findings) -> list[str]:
    """What a reader must know of the chip's figures, or why there are none."""
    return [chip_figures.OPTIMISM] if found.chip else [HOW_TO_GET_IT] * found.chip_missing


def chip_rows(found: Findings) -> list[Row]:
    return list(chip_figures.rows(found.chip)) if found.chip else []


def hub_rows(found: Findings) -> list[Row]:
    listed: list[Row] = []
    if found.races:
        listed.append(
            _truth("wrong", "Wrong verdicts; true times outside their bound", found.races.tally)
        )
    if found.virtual:
        listed.append(
            _truth("wrong_virtual", "The same, in virtual time", found.virtual, VIRTUAL_RACES)
        )
    if found.races:
        listed += [
            *_stamps(found.races),
            *_lights(found.races, found.lean_lights_us, found.virtual),
        ]
    if found.plug_in_us:
        listed += _load(found)
    if found.subscribed:
        listed += subscribers.rows(found.subscribed)
    if waits := found.waits:
        measure = f"The referee's wait behind {idlers.IDLERS} idle connections"
        note = f"slowest of {found.size.repeats}; {waits.alone_ms:.1f} ms behind none"
        listed.append(_at_most("idlers", measure, waits.crowded_ms, 1000, " ms", note))
    if found.races and found.disk:
        stored_ms = percentile_ms(found.disk.stored_us, 0)
        measure = f"With {slow_disk.FSYNC_S * 1000:.0f} ms fsyncs"
        note, strained = (
            f"an action took {stored_ms:.0f} ms or more",
            stored_ms >= slow_disk.FSYNC_S * 1000,
        )
        listed += _strain("disk", measure, found.races, found.disk, note, strained)
    enough = found.size.matches >= STORED_MATCHES
    if found.races and found.export:
        measure = f"While {found.size.matches:,} matches are exported"
        note = f"{found.exported_mb:.1f} MB went out meanwhile"
        listed += _strain("export", measure, found.races, found.export, note, enough)
    if found.action and found.start_up:
        measure = f"An action in round {growth.LATE_ROUND} against round {growth.EARLY_ROUND}"
        listed.append(_growth("action_growth", measure, found.action, True, 2))
        if found.action_cpu:
            measure = "The same, in the hub's CPU time"
            listed.append(_growth("action_cpu_growth", measure, found.action_cpu, True, 2))
        measure = f"Start-up with {found.size.matches:,} matches against none"
        listed.append(_growth("start_up_growth", measure, found.start_up, enough))
    if found.strays:
        measure = f"An action among {growth.STRAY_ROLLS:,} stray rolls against none"
        listed.append(_growth("stray_growth", measure, found.strays.waited, True, 2))
        size_kb = found.strays.view_kb
        listed.append(_at_most("stray_view", "A view among them", size_kb, 100, " KB", "largest"))
    if found.undos:
        measure = f"Replaying {10 * growth.FEW_UNDOS} undos against {growth.FEW_UNDOS}"
        listed.append(_growth("undo_growth", measure, found.undos, True, 12))
    return listed


def _truth(key: str, measure: str, tally: Tally, least_races: int = 1) -> Row:
    figure = f"{tally.wrong} of {tally.races:,} races; {tally.outside} of {tally.presses:,} presses"
    target = f"0 in {least_races:,} races" if least_races > 1 else "0"
    faults = tally.wrong + tally.outside
    return Row(
        key, measure, faults, figure, target, status_of(not faults, tally.races >= least_races)
    )


def _stamps(races: Races) -> Iterator[Row]:
    tally, arrival, half_trip = races.tally, races.baselines.arrival, races.baselines.half_trip
    note = f"stated bound {percentile_ms(tally.bounds_us, 99):.2f} ms"
    yield _at_most(
        "error_p99", "Stamp error, p99", percentile_ms(tally.errors_us, 99), 0.25, " ms", note
    )
    for key, measure, baseline, percent, times in (
        ("arrival_p99", "Against stamping on arrival, p99", arrival, 99, 3),
        ("half_trip_p99", "Against age less half a round trip, p99", half_trip, 99, 3),
        ("arrival_p999", "Against stamping on arrival, p99.9", arrival, 99.9, 30),
    ):
        ours, theirs = (percentile_ms(e, percent) for e in (tally.errors_us, baseline.errors_us))
        ratio = theirs / max(ours, 0.001)
        figure = f"{ratio:.1f} times better ({ours:.2f} against {theirs:.2f} ms)"
        enough = percent == 99 or tally.presses >= PRESSES_FOR_P999
        status = status_of(ratio >= times) if enough else "unproved"
        yield Row(key, measure, ratio, figure, f"{times} times", status)
    share = 100 * tally.close_decided / max(1, tally.close_races)
    figure = (
        f"{share:.1f}% of {tally.close_races:,} (arrival gets {arrival.close_wrong} wrong,"
        f" half a round trip {half_trip.close_wrong})"
    )
    yield Row(
        "decided", "Races 1 ms apart that are decided", share, figure, "95%", status_of(share >= 95)
    )


def _lights(races: Races, lean_us: list[int], virtual: Tally | None) -> Iterator[Row]:
    median_ms = percentile_ms(races.tally.lights_us, 50)
    floor_ms = percentile_ms(races.baselines.floors_us, 50)
    ratio = median_ms / floor_ms
    lean_ms = percentile_ms(lean_us, 50)
    figure = (
        f"{median_ms:.2f} ms ({ratio:.1f} times the link's floor of {floor_ms:.2f} ms;"
        f" a lean hub {lean_ms:.2f} ms, {lean_ms / floor_ms:.1f} times)"
    )
    target = "within 2 times the floor"
    yield Row("light", "Press to light, median", median_ms, figure, target, status_of(ratio <= 2))
    tallies = [races.tally, virtual] if virtual else [races.tally]
    bad, lights = sum(t.bad_lights for t in tallies), sum(t.races for t in tallies)
    measure = "Lights that flipped, or were wrong"
    yield Row("flips", measure, bad, f"{bad} of {lights:,}", "0", status_of(not bad))


def _load(found: Findings) -> Iterator[Row]:
    slowest_s, note = max(found.plug_in_us) / 1e6, f"slowest of {len(found.plug_in_us)}"
    yield _at_most("plug_in", "Pad plugged in to ready", slowest_s, 1, " s", note)
    for viewers, spans_us in found.to_viewer_us.items():
        measure = f"Action to viewer, p99, with {viewers}"
        p99_ms, note = percentile_ms(spans_us, 99), f"median {percentile_ms(spans_us, 50):.1f} ms"
        yield _at_most(f"viewers_{viewers}", measure, p99_ms, TO_VIEWER_MS[viewers], " ms", note)
    note = f"peak, with {MANY_VIEWERS} viewers"
    yield _at_most("memory", "Hub memory", found.peak_mb, 80, " MB", note)
    yield _at_most("idle", "Idle CPU with eight pads", found.idle_percent, 5, "%", "of one core")


def _strain(
    key: str, measure: str, plain: Races, strained: Races, note: str, enough: bool
) -> Iterator[Row]:
    pairs = list(zip(plain.tally.calls, strained.tally.calls, strict=False))
    changed = [pair for pair in pairs if pair[0] != pair[1]]
    ties = sum(DEAD_HEAT in pair for pair in changed)
    faults = strained.tally.faults + len(changed) - ties
    figure = f"{faults} wrong or reversed in {len(pairs):,}; {ties} tied in only one run"
    # Dead heats are never wrong, so a hub could otherwise pass by calling nothing.
    status = status_of(not faults and ties <= MOST_TIES * len(pairs), enough)
    yield Row(f"{key}_verdicts", f"{measure}: verdicts", faults, figure, "the same", status)
    usual_ms, now_ms = (percentile_ms(races.tally.lights_us, 50) for races in (plain, strained))
    ratio = now_ms / usual_ms
    figure, status = f"{ratio:.2f} times ({now_ms:.1f} ms; {note})", status_of(ratio <= 2, enough)
    yield Row(f"{key}_light", f"{measure}: press to light", ratio, figure, "within 2 times", status)


def _growth(key: str, measure: str, pair: growth.Pair, enough: bool, most: float = 1.5) -> Row:
    figure = f"{pair.ratio:.2f} times ({pair.large_ms:.1f} against {pair.small_ms:.1f} ms)"
    status = status_of(pair.ratio <= most, enough)
    return Row(key, measure, pair.ratio, figure, f"within {most:g} times", status)


def machine() -> str:
    system = f"{platform.machine()} {platform.system()}"
    return f"{system}, {os.cpu_count()} cores, Python {platform.python_version()}"


def as_json(found: Findings) -> dict[str, Any]:
    listed = [asdict(row) for row in rows(found)]
    for row in listed:
        if row["value"] is not None and not math.isfinite(row["value"]):
            row["value"] = None
    run = {"machine": machine(), "seed": found.seed, "size": asdict(found.size)}
    return run | {"rows": listed, "notes": notes(found)}
