import queue

import pytest

from handsup.pads.base import Attached, Event
from handsup.sim.clock import RealTime, VirtualTime
from handsup.sim.gpio import attach_gpio_pads
from handsup_pad import lights


@pytest.mark.parametrize(
    ("second", "key"), [("roll", "solo"), ("vibration", "solo"), ("call", "dome"), ("off", "solo")]
)
def test_eight_players_press_and_roll(second, key):
    time, reports, made = VirtualTime(), [], {}
    for n, pad in enumerate(attach_gpio_pads(time, reports.append, 8, second=second)):
        made[pad.id, "press"] = pad.press(key, time.now_us() + 2_000_000 + n * 300)
        if "roll" in pad.caps:
            made[pad.id, "roll"] = pad.roll()
    time.run_for(3_000_000)
    events = [report for report in reports if isinstance(report, Event)]
    assert len(events) == len(made) >= 8
    for event in events:
        stamp = event.signal.stamp
        assert abs(stamp.at_us - made[event.pad_id, event.signal.kind]) <= stamp.error_us <= 100


def test_a_player_sees_the_cue_even_if_it_is_shown_as_the_pad_attaches():
    time, cues = VirtualTime(), []
    [pad] = attach_gpio_pads(
        time, lambda report: isinstance(report, Attached) and report.pad.show("race"), 1
    )
    pad.on_cue = cues.append
    time.run_for(40_000)
    assert (cues, pad.light) == (["race"], lights.cue("race").colour)
    time.run_for(80_000)
    assert pad.light == lights.DARK
    with pytest.raises(ValueError, match="has no dome"):
        pad.press("dome")


def test_the_same_pads_run_in_real_time():
    time, reports = RealTime(), queue.Queue()
    [pad] = attach_gpio_pads(time, reports.put, 1)
    true_us = pad.press("solo")
    time.start()
    try:
        while not isinstance(event := reports.get(timeout=30), Event):
            pass
    finally:
        time.stop()
    assert abs(event.signal.stamp.at_us - true_us) <= event.signal.stamp.error_us
