import math
import random

import pytest

from handsup.timing.remote_clock import RemoteClock
from handsup.timing.stamp import before

S = 1_000_000


class Device:
    """A remote clock whose truth is known, behind a link of 0 to 1 ms each way."""

    def __init__(self, seed, ppm=None, swing_ppm=0.0, step_us=1, delays_us=(1000, 1000)):
        self.rng = random.Random(seed)
        self.ppm = self.rng.uniform(-50, 50) if ppm is None else ppm
        self.offset_us = self.rng.randrange(10**13)
        self.swing_ppm, self.step_us, self.delays_us = swing_ppm, step_us, delays_us
        self.clock = RemoteClock()
        self.now_us = 0.0
        self.breaks = 0

    def reading(self, hub_us):
        swing_us = self.swing_ppm * 5 * math.sin(hub_us / S / 5)
        exact = self.offset_us + hub_us * (1 + self.ppm / 1e6) + swing_us
        return int(exact // self.step_us) * self.step_us

    def ping(self):
        there, back = (self.rng.uniform(0, most) for most in self.delays_us)
        if self.rng.random() < 0.01:
            back += self.rng.uniform(20_000, 50_000)
        sent = self.now_us
        self.now_us += there + back
        agrees = self.clock.observe(int(sent), self.reading(sent + there), int(self.now_us))
        self.breaks += not agrees

    def pings(self, count, gap_us=100_000):
        for _ in range(count):
            self.now_us += gap_us
            self.ping()
        return self

    def stamp(self, true_us):
        stamp = self.clock.stamp(self.reading(true_us))
        assert stamp.earliest_us <= true_us <= stamp.latest_us
        return stamp

    def press(self):
        true_us = self.now_us + self.rng.uniform(0, 100_000)
        return abs(self.stamp(true_us).at_us - true_us)


@pytest.mark.parametrize(
    "device",
    [
        {},
        {"ppm": 199},
        {"ppm": -199},
        {"swing_ppm": 4.9, "delays_us": (5, 5)},
        {"delays_us": (0, 3000)},
        {"delays_us": (3000, 0)},
        {"step_us": 1000, "delays_us": (50, 50)},
        {"step_us": 4, "delays_us": (0, 0)},
    ],
    ids=str,
)
def test_the_true_time_is_always_within_the_bound(device):
    for seed in range(4):
        remote = Device(seed, **device)
        for _ in range(500):
            remote.pings(1).press()
            remote.stamp(remote.now_us - remote.rng.uniform(0, 60 * S))
        assert remote.breaks == 0


def test_stamps_are_good_to_a_quarter_millisecond_from_the_first_second():
    errors = []
    for seed in range(20):
        remote = Device(seed).pings(30, gap_us=5000)
        errors += [remote.pings(1).press() for _ in range(100)]
    assert sorted(errors)[len(errors) * 99 // 100] <= 250


def test_presses_a_millisecond_apart_are_told_apart():
    for seed in range(10):
        a, b = Device(seed).pings(50), Device(seed + 100).pings(50)
        at_us = max(a.now_us, b.now_us)
        assert before(a.stamp(at_us), b.stamp(at_us + 1000))


def test_a_press_in_a_long_silence_is_narrowed_by_the_pings_after_it():
    remote = Device(1).pings(300)
    pressed_us = remote.now_us + 14 * S
    remote.now_us += 15 * S
    alone = remote.stamp(pressed_us)
    assert remote.pings(20, gap_us=5000).stamp(pressed_us).error_us < alone.error_us / 3


@pytest.mark.parametrize("jump_us", [5000, -5000, 3600 * S])
def test_a_clock_that_jumps_starts_afresh_and_doubts_the_past(jump_us):
    remote = Device(2).pings(100)
    pressed_us, reading = remote.now_us - 10_000, remote.reading(remote.now_us - 10_000)
    remote.offset_us += jump_us
    remote.pings(30)
    assert remote.breaks == 1
    assert remote.press() < 500
    old = remote.clock.stamp(reading)
    assert old.earliest_us <= pressed_us <= old.latest_us


def test_a_ceramic_resonator_earns_wider_limits():
    remote = Device(3, ppm=4000).pings(600)
    breaks = remote.breaks
    for _ in range(300):
        remote.pings(1).press()
    assert remote.breaks == breaks
    assert remote.clock.drift_ppm > 4000


def test_no_stamp_is_given_without_evidence():
    clock = RemoteClock()
    assert clock.error_us() is None
    with pytest.raises(ValueError, match="No ping"):
        clock.stamp(5)
    with pytest.raises(ValueError, match="before it is sent"):
        clock.observe(10, 5, 9)
