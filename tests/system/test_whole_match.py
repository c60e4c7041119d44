import json
import subprocess
from contextlib import ExitStack

from handsup.games.script import replay
from handsup.sim.clock import RealTime
from handsup.sim.pty import PtyPad
from handsup.timing.stamp import monotonic_us
from tests.rig import client_of, hub_arguments, wait_for
from tests.system.gpio_rig import GpioHub

PADS = {"Ana": "left", "Ben": "right", "Cy": "gpio1", "Di": "gpio2"}


def test_a_match_on_pty_and_gpio_pads_is_played_to_a_winner(tmp_path):
    with ExitStack() as stack:
        time = RealTime()
        time.start()
        stack.callback(time.stop)
        left, right = PtyPad(time, "left"), PtyPad(time, "right", seed=1)
        stack.callback(left.unplug)
        stack.callback(right.unplug)
        arguments = hub_arguments("serve", tmp_path, "--serial", left.path, "--serial", right.path)
        gpio = stack.enter_context(GpioHub(*arguments, stdout=subprocess.PIPE, text=True))
        hub, ana, ben = client_of(gpio.process), left.board, right.board
        hub.wait_for_pads(*PADS.values())
        hub.start(list(PADS), pads=PADS, options={"target": 20})

        def outcomes():
            state = hub.state()
            verdicts = state["rounds"][-1]["verdicts"] if state["phase"] == "review" else {}
            return {name: call["outcome"] for name, call in verdicts.items() if call["firm"]}

        hub.act("arm")
        start_us = monotonic_us() + 500_000
        gpio.roll("gpio2", start_us)
        ana.press("seat1", start_us + 300_000)
        ben.press("dome", start_us + 900_000)
        ana.press("seat2", start_us + 960_000)
        ana.press("seat3", start_us + 1_500_000)
        gpio.press("gpio1", at_us=start_us + 1_560_000)
        wait_for(lambda: outcomes() == {"Ben": "escaped", "Cy": "captured", "Di": "forfeit"})
        wait_for(lambda: hub.state()["rounds"][0]["verdicts"]["Cy"]["margin_ms"])
        wait_for(lambda: ben.cue == "escaped")
        wait_for(lambda: gpio.lit("gpio1"))
        assert abs(hub.state()["rounds"][0]["verdicts"]["Ben"]["margin_ms"] - 60) < 30
        hub.act("score", bounties={"Ben": 10000, "Cy": 8000, "Di": 4000})

        hub.act("arm")
        start_us = monotonic_us() + 500_000
        gpio.press("gpio1", at_us=start_us)
        ben.press("dome", start_us + 500_000)
        gpio.press("gpio2", at_us=start_us + 600_000)
        gpio.press("gpio1", at_us=start_us + 1_000_000)
        wait_for(lambda: (rounds := hub.state()["rounds"])[1:] and rounds[1]["unnamed"])
        hub.act("name", capture=1, target="Ana")
        wait_for(lambda: outcomes() == {"Ana": "captured", "Ben": "escaped", "Di": "escaped"})
        result = hub.act("score", bounties={"Ana": 6000, "Ben": 15000, "Di": 1000})

        assert result["winners"] == ["Ben"]
        assert result["scores"] == {"Ana": 12, "Ben": 25, "Cy": 6, "Di": 1}
        wait_for(lambda: ben.cue == "winner")
        replayed = json.loads(json.dumps(replay(hub.send("script")[1]).result()))
        assert (replayed["scores"], replayed["refused"]) == (result["scores"], [])
        assert replayed["rounds"][1]["verdicts"] == result["rounds"][1]["verdicts"]
