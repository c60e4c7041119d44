"""The real command, killed, stopped, doubled and starved of disk."""

import http.client
import json
import resource
import signal
import subprocess
import sys
import threading
import time
import urllib.request
from collections import Counter
from random import Random

import pytest

from handsup.games.script import replay
from handsup.sim.clock import RealTime
from handsup.sim.pty import PtyPad
from tests import soak
from tests.rig import BEARER, hub_arguments, hub_process, wait_for

PLAYERS = ["Ana", "Ben", "Cy", "Di"]


@pytest.fixture
def pad():
    timetable = RealTime()
    timetable.start()
    pad = PtyPad(timetable, "bens")
    pad.timetable = timetable
    yield pad
    pad.unplug()
    timetable.stop()


class Traffic:
    """Numbered rolls over HTTP. One that gets no answer is sent again under the same key."""

    def __init__(self):
        self.acknowledged = 0

    def run(self, hub):
        for _ in range(60):
            n = self.acknowledged + 1
            roll = {"do": "roll", "by": PLAYERS[n % 4], "at_ms": n}
            try:
                status, _ = hub.send("actions", roll, BEARER | {"Idempotency-Key": str(n)})
            except (OSError, http.client.HTTPException):
                return
            if status == 200:
                self.acknowledged = n


def stored(hub, verb):
    actions = map(json.loads, hub.send("script")[1].splitlines()[1:])
    return [action for action in actions if action["do"] == verb]


def catch_up(hub, presses):
    """The pad resends what the last hub died without acknowledging."""
    hub.wait_for_pads("bens")
    wait_for(lambda: len(stored(hub, "press")) >= presses)


@pytest.mark.parametrize("kills", soak.sizes(3, 100))
def test_kill_9_under_traffic_loses_and_doubles_nothing(tmp_path, pad, kills):
    chance, traffic, presses = Random(9), Traffic(), 0
    with hub_process(tmp_path, "--serial", pad.path) as hub:
        hub.start(PLAYERS, pads={"Ben": "bens"})
        hub.act("arm")
        hub.act("declare", by="Ana", at_ms=0)
    for _ in range(kills):
        with hub_process(tmp_path, "--serial", pad.path) as hub:
            catch_up(hub, presses)
            sender = threading.Thread(target=traffic.run, args=(hub,))
            before = traffic.acknowledged
            sender.start()
            wait_for(lambda: traffic.acknowledged > before)  # noqa: B023
            for key in ("dome", "seat3", "seat4"):
                pad.board.press(key, hold_us=10_000)
                presses += 1
                time.sleep(chance.uniform(0, 0.015))
            hub.process.kill()
            sender.join()

    with hub_process(tmp_path, "--serial", pad.path) as hub:
        catch_up(hub, presses)
        keys = Counter(press["key"] for press in stored(hub, "press"))
        assert keys == {"dome": kills, "seat3": kills, "seat4": kills}
        rolls = [roll["at_ms"] for roll in stored(hub, "roll")]
        assert rolls == list(range(1, len(rolls) + 1))
        assert len(rolls) - traffic.acknowledged in (0, 1)
        assert traffic.acknowledged > 0
        hub.act("rule", player="Cy", outcome="captured")
        hub.act("rule", player="Di", outcome="escaped")
        live = hub.act("score", bounties={"Ben": 1000, "Cy": 2000, "Di": 4000})
        replayed = replay(hub.send("script")[1]).result()
        assert (replayed["refused"], replayed["scores"]) == ([], live["scores"])
        assert replayed["rounds"][0]["verdicts"] == live["rounds"][0]["verdicts"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_hub_cleanly_with_viewers_watching(tmp_path, pad, stop):
    with hub_process(tmp_path, "--serial", pad.path, stderr=subprocess.PIPE) as hub:
        hub.start(PLAYERS)
        with urllib.request.urlopen(f"{hub.url}/api/v1/stream", timeout=60) as stream:
            assert stream.readline().startswith(b"data: ")
            hub.process.send_signal(stop)
            status = hub.process.wait(60)
        assert (status, hub.process.stderr.read()) == (0, "")
    assert not (tmp_path / "handsup.sqlite3-wal").exists()


def test_a_signal_may_come_at_any_step_of_waiting_for_one():
    program = """
import signal, sys
from handsup.cli.hub import stop_signal
wait = stop_signal()
sys.setprofile(lambda *_: signal.raise_signal(signal.SIGINT))
wait()
sys.setprofile(None)
"""
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0


def test_a_second_hub_is_told_why_it_cannot_start(tmp_path, pad):
    def second(folder, *more):
        arguments = map(str, hub_arguments("serve", folder, *more))
        done = subprocess.run(
            [sys.executable, "-m", "handsup", *arguments],
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert done.returncode == 2
        assert "Traceback" not in done.stderr
        return done.stderr

    with hub_process(tmp_path / "first", "--serial", pad.path) as hub:
        hub.wait_for_pads("bens")
        hub.start(PLAYERS, pads={"Ben": "bens"})
        hub.act("arm")
        hub.act("declare", by="Ana")
        # The same folder and port under other names, as a udev link or a second mount gives them.
        (folder := tmp_path / "same folder").symlink_to(tmp_path / "first")
        (port := tmp_path / "same port").symlink_to(pad.path)
        assert "already using the data folder" in second(folder)
        refusal = second(tmp_path / "other", "--serial", port)
        assert f"{port} is in use" in refusal
        assert "another hub" in second(tmp_path / "other", "--serial", "none", "--port", hub.port)
        pad.timetable.after(0, lambda: pad.board.press("dome"))
        wait_for(lambda: pad.board.cue == "escaped")
        assert '"dome"' in hub.send("script")[1]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
@pytest.mark.parametrize("from_the_start", [False, True])
def test_on_a_full_disk_the_hub_says_so_and_acknowledges_nothing(tmp_path, from_the_start):
    full, roomy = (0, resource.RLIM_INFINITY), (resource.RLIM_INFINITY,) * 2
    with hub_process(tmp_path, "--serial", "none") as hub:
        hub.start(PLAYERS)
        hub.process.terminate()
        hub.process.wait(60)

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, full if from_the_start else roomy)

    with hub_process(tmp_path, "--serial", "none", preexec_fn=fill, stderr=subprocess.PIPE) as hub:
        resource.prlimit(hub.process.pid, resource.RLIMIT_FSIZE, full)
        status, text = hub.send("actions", {"do": "arm"})
        assert (status, "disk space" in text) == (507, True)
        wait_for(lambda: "disk space" in hub.state().get("trouble", ""))
        assert hub.state().get("phase") != "discovery"
        resource.prlimit(hub.process.pid, resource.RLIMIT_FSIZE, roomy)
        wait_for(lambda: "trouble" not in hub.state())
        assert hub.act("arm")["players"] == PLAYERS
