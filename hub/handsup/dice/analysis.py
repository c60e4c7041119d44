"""Runs the firmware's own detectors over a recording."""

from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path
from statistics import median_low

from handsup.dice.sheet import DieTrace, read_csv
from handsup.dice.wav import TrayTrace, read_wav
from handsup.errors import HandsUpError
from handsup_pad.sensors import impacts, motion, tray

MAX_WAV_BYTES = 256 * 1024 * 1024
MAX_CSV_BYTES = 32 * 1024 * 1024

Trace = TrayTrace | DieTrace


@dataclass(frozen=True)
class Roll:
    """Times are the recording's own."""

    at_ms: float
    error_ms: float


def read_trace(path: Path) -> Trace:
    """Goes by what the file holds, not by its name."""
    try:
        with path.open("rb") as file:
            is_wav = file.peek(4)[:4] in (b"RIFF", b"RF64")
            limit = MAX_WAV_BYTES if is_wav else MAX_CSV_BYTES
            data = file.read(limit + 1)
    except OSError as error:
        raise HandsUpError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > limit:
        raise HandsUpError(f"{path} is larger than the limit of {limit >> 20} MB.")
    if not data:
        raise HandsUpError(f"{path} is empty.")
    if data.startswith(b"PK\3\4"):
        raise HandsUpError(f"{path} is a workbook or an archive. Save the sheet as CSV.")
    return read_wav(data, str(path)) if is_wav else read_csv(data, str(path))


def find_rolls(trace: Trace) -> list[Roll]:
    return _tray_rolls(trace) if isinstance(trace, TrayTrace) else _die_rolls(trace)


def _tray_rolls(trace: TrayTrace) -> list[Roll]:
    detector = impacts.TrayDetector(trace.least)
    # Background at each end, for a recording that was trimmed to its roll.
    levels = chain(
        [median_low(trace.levels[:2000] or [0])], trace.levels, repeat(0, impacts.PEAK_MS)
    )
    return [
        Roll(detector.roll_ms - 1, tray.DOUBT_US / 1000) for level in levels if detector.feed(level)
    ]


def _die_rolls(trace: DieTrace) -> list[Roll]:
    detector, origin_ms = motion.DieDetector(), trace.samples[0].millis

    def thrown() -> Roll:
        error_ms = (detector.latest_ms - detector.earliest_ms) / 2
        return Roll(round(origin_ms + detector.earliest_ms + error_ms, 3), error_ms)

    rolls = [
        thrown()
        for millis, *readings in trace.samples
        if detector.feed(round(millis - origin_ms), *(round(g * motion.G) for g in readings))
    ]
    return [*rolls, thrown()] if detector.finish() else rolls
