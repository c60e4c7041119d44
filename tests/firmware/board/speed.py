"""Times both detectors, and a call that does nothing, on this MicroPython."""

import time

import traces

from handsup_pad.sensors.impacts import TrayDetector
from handsup_pad.sensors.motion import DieDetector
from handsup_pad.sensors.tray import LEAST


class Nothing:
    def feed(self, level):
        return False


def feed_levels(detector):
    for level in traces.TRAY:
        detector.feed(level)
    return len(traces.TRAY)


def feed_readings(detector):
    for n, (x, y, z) in enumerate(traces.DIE):
        detector.feed(10 * n, x, y, z)
    return len(traces.DIE)


def best_us(feed, make):
    times = []
    for _ in range(50):
        detector, start = make(), time.ticks_us()
        count = feed(detector)
        times.append(time.ticks_diff(time.ticks_us(), start) / count)
    return min(times)


call_us = best_us(feed_levels, Nothing)
print(f"baseline: an empty call takes {call_us:.2f} us")
for name, period_us, sample_us in (
    ("tray", 1000, best_us(feed_levels, lambda: TrayDetector(LEAST))),
    ("die", 10_000, best_us(feed_readings, lambda: DieDetector(True))),
):
    print(
        f"{name}: {sample_us:.2f} us a sample, or {sample_us / call_us:.0f} empty calls;"
        + f" {period_us / sample_us:.0f} times its sample rate"
    )
