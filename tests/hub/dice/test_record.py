"""`handsup dice record`, from a pad behind a pty."""

import json

import pytest
from click.testing import CliRunner

from handsup.cli import main
from handsup.dice import record
from handsup.sim.clock import RealTime
from handsup.sim.pty import PtyPad
from handsup.sim.trays import Memory, Tabletop, roll_impacts
from handsup_pad.sensors.tray import Tray


def dice(*words):
    return CliRunner().invoke(main, ["dice", *map(str, words)])


@pytest.fixture
def port():
    """A tray in which a die is rolled every second and a half."""
    time = RealTime()
    top = Tabletop(time)
    piezo = top.add()
    pad = PtyPad(time, "tray", sensor=lambda pad_us: Tray(piezo.connect(pad_us), Memory()))
    time.every(1_500_000, lambda: top.strike(piezo, roll_impacts(top.chance)))
    time.start()
    yield pad.path
    time.stop()
    pad.unplug()


def test_a_recorded_tray_can_be_analysed_and_is_never_overwritten(port, tmp_path):
    path = tmp_path / "tray.wav"
    ran = dice("record", path, "--seconds", 4, "--serial", port, "--pad", "tray")
    assert "Saved 4." in ran.output
    assert json.loads(dice("analyse", path, "--json").stdout)["rolls"]
    assert "already exists" in dice("record", path, "--serial", port).output


def test_a_missing_sensor_is_named(port, tmp_path, monkeypatch):
    monkeypatch.setattr(record, "SEARCH_S", 0.5)
    assert "Found no die" in dice("record", tmp_path / "die.csv", "--serial", port).output
    assert ".wav for a tray" in dice("record", tmp_path / "die.mp3", "--serial", port).output
    assert list(tmp_path.iterdir()) == []
