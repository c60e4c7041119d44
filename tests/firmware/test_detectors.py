"""The two detectors, on signals simple enough to read."""

from random import Random

import pytest

from handsup.sim.dice import CALIBRATION
from handsup_pad.sensors.die import charge
from handsup_pad.sensors.impacts import TrayDetector
from handsup_pad.sensors.motion import face_of

ROLL = [(0, 1), (120, 0.6), (230, 0.5), (310, 0.25), (370, 0.2), (410, 0.1), (440, 0.08)]


def rolls_in(impacts, loudness=2000, ring_ms=4, mask=None):
    """When each roll began, given impacts as (ms, share of `loudness`)."""
    detector, noise, strikes, held = TrayDetector(24), Random(1), dict(impacts), 0
    if mask:
        detector.mask(*mask)
    found = []
    for ms in range(max(strikes) + 1000):
        held = max(held * (1 - 1 / ring_ms), strikes.get(ms, 0) * loudness)
        if detector.feed(min(4095, round(held + noise.uniform(2, 8)))):
            found.append(detector.rolls.first_ms)
    return found


def at(start_ms, impacts=ROLL, share=1):
    return [(start_ms + ms, level * share) for ms, level in impacts]


@pytest.mark.parametrize("loudness", [300, 2000, 12_000])
def test_a_roll_is_dated_to_its_first_impact_however_loud_the_tray(loudness):
    assert rolls_in(at(500), loudness) == [500]


def test_rolls_with_300_ms_of_quiet_between_them_each_count():
    assert rolls_in(at(500) + at(1240, share=0.4) + at(1980)) == [500, 1240, 1980]


def test_picking_the_die_up_does_not_date_the_throw():
    assert rolls_in([(350, 0.1), *at(500)]) == [500]


def test_a_faint_wobble_after_a_roll_is_not_another():
    assert rolls_in(at(500) + at(1250, share=0.05), 4000) == [500]


@pytest.mark.parametrize(
    "impacts",
    [
        pytest.param([(0, 1)], id="one hit"),
        pytest.param([(0, 1), (30, 0.6), (55, 0.4), (75, 0.2)], id="a die put down"),
        pytest.param([(0, 1), (170, 0.8), (340, 0.5), (510, 0.5), (680, 0.3)], id="knocking"),
        pytest.param([(n * 90, 1) for n in range(8)], id="drumming"),
        pytest.param([(0, 1), *at(100, share=0.1)], id="a thump, then a neighbour's roll"),
    ],
)
def test_other_things_are_no_roll(impacts):
    assert rolls_in(at(500, impacts)) == []


def test_a_table_that_rings_on_is_no_roll():
    ringing = [(ms, 0.75**n) for n, ms in enumerate(range(0, 300, 20))]
    assert rolls_in(at(500, ringing)) == []


def test_the_pads_own_slap_does_not_date_the_roll_that_follows():
    slap_and_roll = [(300, 1), *at(500)]
    assert rolls_in(slap_and_roll) == [300]
    assert rolls_in(slap_and_roll, mask=(285, 400)) == [500]


def test_a_face_is_known_only_when_calibrated_and_level():
    assert face_of(CALIBRATION, 40, -1010, 60) == 5
    assert face_of(CALIBRATION, 0, -940, 340) == 0
    assert face_of([], 0, 0, 1000) == 0


def test_the_charge_runs_from_empty_to_full():
    assert [charge(mv) for mv in (2900, 3300, 3675, 4150, 4300)] == [0, 0, 25, 100, 100]
