"""The benchmark notices a subscriber that is late, misses a verdict or gets one twice."""

import json

from handsup.bench.subscribers import Delivery


def view(at_us, **firm):
    verdicts = {name: {"outcome": "escaped", "firm": is_firm} for name, is_firm in firm.items()}
    return at_us, json.dumps({"match": 1, "rounds": [{"number": 1, "verdicts": verdicts}]})


def event(at_us, player, outcome="escaped"):
    return at_us, json.dumps({"match": 1, "round": 1, "player": player, "outcome": outcome})


def test_a_verdict_is_timed_from_the_first_view_in_which_it_is_firm():
    views = [view(10, Ben=False), view(20, Ben=True), view(30, Ben=True, Cy=True, Di=True)]
    events = [event(27, "Ben"), event(28, "Cy"), event(40, "Cy"), event(50, "Di", "captured")]
    assert Delivery.of(views, events) == Delivery(behind_us=[7, -2], missed=1, extra=2)
