"""Both ends on a virtual clock, with a bouncing switch, a stalling Pi and a lossy network."""

import json
from random import Random

from handsup_wifi_button import Answer, Settings, WifiPad, WifiSource
from handsup_wifi_button.device import Device

from handsup import Attached, Clear, Event, Lost, SourceContext


class Bench:
    def __init__(self, presses_us=(), seed=0):
        self.now_us, self.presses_us, self.reports = 1_000_000, list(presses_us), []
        self.chance = Random(seed)
        self.context = SourceContext(self.reports.append, lambda: self.now_us, Settings(), None)
        self.pad = WifiPad("wifi1", self.context)
        self.power_up()

    def power_up(self):
        offset_us = self.chance.randrange(10**9)
        self.device = Device(self.is_down, lambda: offset_us + round(self.now_us * 1.00005))

    def is_down(self):
        age_us = min((self.now_us - us for us in self.presses_us if us <= self.now_us), default=1e9)
        is_bouncing = age_us < 4000 or 60_000 < age_us < 64_000
        return self.chance.random() < 0.5 if is_bouncing else age_us <= 60_000

    def run(self, ms):
        for _ in range(ms):
            self.now_us += 1000
            self.device.read_pin()

    def poll(self, there_ms=1, back_ms=1):
        sent_us = self.now_us
        self.run(there_ms)
        answer = Answer.read(json.loads(self.device.answer(b"token race")))
        self.run(back_ms)
        self.pad.take(answer, sent_us, self.now_us)

    def of(self, kind):
        return [report for report in self.reports if isinstance(report, kind)]


def test_each_press_is_reported_once_within_its_bound_and_never_behind_a_clear():
    bench = Bench(range(1_500_300, 13_000_000, 233_337))
    while bench.now_us < 14_000_000:
        bench.poll(bench.chance.choice([1, 3, 60]), bench.chance.choice([1, 3, 60]))
        bench.run(bench.chance.choice([30, 30, 600]))
    stamps = [event.signal.stamp for event in bench.of(Event)]
    for true_us, stamp in zip(bench.presses_us, stamps, strict=True):
        assert stamp.earliest_us <= true_us <= stamp.latest_us
    assert stamps[-1].error_us < 6000
    clear_us = 0
    for report in bench.reports:
        if isinstance(report, Clear):
            clear_us = report.until_us
        elif isinstance(report, Event):
            assert report.signal.stamp.earliest_us >= clear_us
    assert not bench.of(Lost)


def test_a_press_that_a_stalled_pi_slept_through_lies_in_a_lost_span():
    bench = Bench([1_150_000])
    bench.poll()
    bench.run(100)
    bench.now_us += 200_000
    bench.poll()
    [lost] = bench.of(Lost)
    assert lost.from_us <= 1_150_000 <= lost.to_us
    assert not bench.of(Event)


def test_presses_that_overflowed_during_an_outage_lie_in_a_lost_span():
    bench = Bench(range(1_100_000, 3_100_000, 100_000))
    bench.poll()
    bench.run(2200)
    assert not bench.pad.health().ready
    bench.poll()
    [lost] = bench.of(Lost)
    assert len(bench.of(Event)) == 16
    assert all(lost.from_us <= us <= lost.to_us for us in bench.presses_us[:4])


def test_a_restarted_button_vouches_for_nothing_before_it_is_heard_again():
    bench = Bench()
    bench.poll()
    bench.run(500)
    bench.power_up()
    bench.poll()
    assert [attached.since_us for attached in bench.of(Attached)] == [1_002_000, bench.now_us]


def test_without_settings_it_polls_nothing():
    assert WifiSource.build(Bench().context).problems() == []
