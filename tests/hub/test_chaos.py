"""Lines are dropped, damaged, repeated and delayed, and pads and the hub reboot, in mid-race."""

from collections import Counter
from random import Random

import pytest

from handsup.sim.cable import LinkModel
from tests import soak
from tests.hub.party import NAMES, Party

BAD_LINK = LinkModel(stall_every_us=1_500_000, drop=0.08, damage=0.05, repeat=0.08)


def race(party, chance):
    """Plays a round with one mishap, and returns how many ms each fugitive was truly ahead by."""
    party.act("arm")
    party.press("Ana", "seat1", in_ms=300)
    ahead_ms = {}
    for seat, name in enumerate(NAMES[1:], 2):
        ahead_ms[name] = chance.choice([-1, 1]) * chance.choice([0.05, 1, 3, 40, 400])
        party.press("Ana", f"seat{seat}", in_ms=seat * 600)
        party.press(name, "dome", in_ms=seat * 600 - ahead_ms[name])
    party.wait(chance.uniform(0, 2600))
    pad = party.pads[chance.choice(NAMES)]
    mishap = chance.choice(["none", "none", "stall", "unplug", "reboot", "hub", "power cut"])
    if mishap == "stall":
        pad.cable.stall(chance.randrange(3_000_000))
    elif mishap == "unplug":
        pad.unplug()
        party.wait(chance.uniform(0, 1500))
        pad.plug_in()
    elif mishap == "reboot":
        pad.board.reboot()
    elif mishap != "none":
        party.restart_hub(chance.uniform(0, 1500), reboot=mishap == "power cut")
    party.wait(7000)
    return ahead_ms


@pytest.mark.parametrize("seed", soak.seeds(2, 6))
def test_every_verdict_is_right_or_visibly_left_to_the_table(seed):
    party, chance, seen = Party(seed, model=BAD_LINK), Random(seed), Counter()
    party.wait(2000)
    for _ in range(25):
        ahead_ms = race(party, chance)
        view = party.view()
        for played in view["rounds"]:
            warned = view["ask"] or any("silent" in note for note in played["notes"])
            for name, verdict in played["verdicts"].items():
                truth = "escaped" if ahead_ms[name] > 0 else "captured"
                if verdict["too_close"]:
                    assert abs(ahead_ms[name]) < 40 or warned
                elif verdict["outcome"] == truth:
                    seen["right"] += 1
                elif verdict["outcome"] == "open":
                    seen["left to the table"] += 1
                else:
                    assert warned, (name, ahead_ms, played)
                    assert verdict["margin_ms"] is None, "a measured call must be the true one"
                    seen["left to the table"] += 1
        party.act("redo")
    assert seen["right"] > 30
    assert seen["left to the table"]
