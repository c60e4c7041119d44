import re

import pytest

from tests.browser.rough import SEEDS, WIFI, RoughPlay, clean_play
from tests.browser.tablet import FOUR, Tablet


@pytest.mark.parametrize("seed", SEEDS)
def test_doubled_taps_on_bad_wifi_end_as_clean_play_does(hub, screens, seed):
    hub.ask("house", {"game": "bounty-hunter", "players": FOUR, "options": {"target": 20}})
    page, rough = screens.referee(hub, before=WIFI), RoughPlay(hub, seed)
    page.evaluate("localStorage.setItem('handsup teach', 'false')")
    Tablet(page).add("Ana", "Zed", *FOUR[1:])
    rough.tap(page, re.compile("^Remove Zed"))
    rough.move(page, "Start the match")
    rough.move(page, "Arm the round")
    rough.move(page, "Ana is the hunter")
    rough.move(page, "Ben: Captured")
    rough.move(page, "Cy: Escaped")
    rough.move(page, "Undo")
    rough.move(page, "Capture the other 2")
    bounties = {"Ben": 15000, "Cy": 10000, "Di": 8000}
    rough.move(page, *(f"{name}: ${n:,}" for name, n in bounties.items()), "Score the round")
    assert rough.outcome(page) == clean_play(
        hub,
        "bounty-hunter",
        FOUR,
        {"target": 20},
        {"do": "arm"},
        {"do": "declare", "by": "Ana"},
        {"do": "rule", "player": "Ben", "outcome": "captured"},
        {"do": "rule", "player": "Cy", "outcome": "escaped"},
        {"do": "undo"},
        {"do": "sweep", "players": ["Cy", "Di"]},
        {"do": "score", "bounties": bounties},
    )
