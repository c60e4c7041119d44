"""The benchmark, at its smallest. How fast anything was is no business of a test."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from handsup.bench import figures, growth
from handsup.bench.run import PARTS, Size, run

TINY = Size(
    race_s=0.5, strain_s=0.5, idle_s=0.1, virtual_races=14, viewer_actions=4, repeats=1, matches=20
)


@pytest.mark.game("bounty-hunter")
def test_every_part_runs_against_the_real_hub(monkeypatch):
    monkeypatch.setattr(growth, "LATE_ROUND", 12)
    monkeypatch.setattr(growth, "STRAY_ROLLS", 80)
    steps = []
    found = run(
        set(PARTS) - {"chip"}, TINY, 1, lambda name: steps.append(name) or (lambda share: None)
    )

    assert found.faults == 0
    assert len(figures.rows(found)) == 28 + bool(found.subscribed.mqtt) and len(steps) >= len(PARTS)
    for delivery in filter(None, (found.subscribed.stream, found.subscribed.mqtt)):
        assert len(delivery.behind_us) == found.subscribed.races.tally.races >= 7
    tally, baselines = found.races.tally, found.races.baselines
    assert len(baselines.arrival.errors_us) == len(tally.errors_us) == tally.presses >= 15
    assert len(found.lean_lights_us) >= 1
    assert min(found.disk.stored_us) >= 150_000
    assert found.exported_mb > 0
    assert [len(spans) for spans in found.to_viewer_us.values()] == [3 * 50, 3 * 200]


@pytest.mark.game("bounty-hunter")
def test_the_history_holds_whole_matches(tmp_path):
    growth.make_history(tmp_path / "data", 30, seed=1)
    with closing(sqlite3.connect(tmp_path / "data" / "handsup.sqlite3")) as db:
        assert db.execute("SELECT count(result) FROM matches").fetchone() == (30,)
        assert db.execute("SELECT count(*) FROM actions").fetchone() == (30 * 34,)


@pytest.mark.game("bounty-hunter")
def test_the_command_prints_json_and_keeps_progress_apart():
    command = [sys.executable, "-m", "handsup", "bench", "--only", "virtual", "--races", "14"]
    done = subprocess.run([*command, "--json"], capture_output=True, text=True, check=True)
    [row] = json.loads(done.stdout)["rows"]
    assert (row["key"], row["value"], row["status"]) == ("wrong_virtual", 0, "unproved")
    assert "14 races in virtual time" in done.stderr
