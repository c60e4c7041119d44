"""With a thread of its own, the table puts a pending light ahead of all other work."""

import pytest

from handsup.bench.virtual import run_virtual
from handsup.pads.base import Clear
from handsup.table.inbox import Inbox
from tests.hub.party import Party


@pytest.fixture(autouse=True)
def _as_if_on_a_thread(monkeypatch):
    monkeypatch.setattr(Inbox, "has_thread", True)


@pytest.fixture
def party():
    party = Party()
    party.hunter, party.ben = party.give_hand_pad("Ana"), party.give_hand_pad("Ben")
    party.act("arm")
    party.wait(10)
    party.hunter.press("seat1")
    party.wait(510)
    return party


def test_the_light_comes_before_the_losers_press_the_screens_and_the_disk(party):
    done = []
    party.hunter.probe = lambda until_us: done.append("probe")
    party.ben.show = lambda cue: done.append((cue, len(party.presses("Ben"))))
    party.table.watchers.append(lambda snapshot: done.append("shown"))
    with party.table.listening(lambda event: done.append(event.signal.key)):
        party.ben.press("dome")
        party.wait(1)
        party.hunter.press("seat2")
        party.hunter.report_clear()
    assert done[:5] == ["probe", "dome", "probe", ("escaped", 0), "shown"]
    assert (done[5], party.verdict("Ben")["margin_ms"], party.ben.acknowledged) == ("seat2", 1, 1)


def test_a_press_that_could_change_the_verdict_is_never_overtaken(party):
    cues = []
    party.ben.show = cues.append
    party.ben.press("dome")
    party.hunter.press("seat2", ago_us=500)
    party.wait(300)
    assert cues == ["captured"]


def test_an_answer_does_not_overtake_a_press_that_decides_the_next_race(party):
    cues = []
    party.table.roster.known["cy"].pad.show = cues.append
    party.ben.press("dome")
    party.press("Cy", "dome", in_ms=2)
    party.wait(5)
    party.hunter.press("seat3", ago_us=4000)
    party.table.submit(Clear(party.hunter.id, party.time.now_us()))
    party.wait(300)
    assert (party.ben.cue, cues) == ("escaped", ["captured"])


def test_nothing_waits_long_for_a_pad_that_does_not_answer(party):
    party.ben.press("dome")
    party.wait(1)
    party.hunter.press("seat2")
    party.wait(100)
    assert (party.ben.cue, len(party.presses("Ana")), party.ben.acknowledged) == ("race", 2, 1)


@pytest.mark.game("bounty-hunter")
def test_no_light_flips_in_races_that_overlap():
    tally = run_virtual(350, 1, lambda share: None)
    assert (tally.faults, tally.races) == (0, 350)
