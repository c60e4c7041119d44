"""The table sets the pace, on virtual pads and phones."""

from types import SimpleNamespace

import pytest

from handsup.games.script import replay
from tests.rig import virtual_app
from tests.web.club import NAMES, Club, Phone

KEYS = {name: f"seat{seat}" for seat, name in enumerate(NAMES, 1)}


class Night(Club):
    def __init__(self, layout="full", journal=None, **options):
        super().__init__(journal=journal)
        kind = {} if layout == "full" else {"layout": layout}
        self.pads = {name: self.plug_in(name, seed=n, **kind) for n, name in enumerate(NAMES)}
        self.start(pads={n: n for n in NAMES}, **{"pace": "table", "dealer": "Di"} | options)
        self.wait(500)

    def press(self, name, key, then_ms=600):
        self.pads[name].board.press(key)
        self.wait(then_ms)

    def run_race(self, hunter="Ana"):
        """The first fugitive escapes, and the others are caught."""
        first, *others = (name for name in NAMES if name != hunter)
        self.press(hunter, KEYS[hunter])
        self.press(first, "dome")
        for name in others:
            self.press(hunter, KEYS[name])

    def count_down(self):
        self.press("Di", "dome")
        self.run_race()
        for name, key in ("Ben", "seat7"), ("Cy", "seat1"), ("Di", "seat3"):
            self.press(name, key)
        assert self.state()["pace"]["at_ms"]
        return self

    def phase_after(self, seconds):
        self.wait(seconds * 1000)
        return self.state()["phase"]


def restart(club, reboot=False, down_ms=0):
    """The old table is no longer ticked. Start with no pads, which would go on talking to it."""
    club.world.table = SimpleNamespace(tick=lambda: None)
    club.wait(down_ms)
    club.world.restart(reboot)
    club.app, _ = virtual_app(club.world)


def test_with_the_cards_a_round_on_full_pads_needs_no_tap_from_the_host():
    night = Night().count_down()
    assert night.state()["bounties"] == {"Ben": 15000, "Cy": 1000, "Di": 4000}
    assert night.phase_after(10) == "review"
    assert night.phase_after(3) == "dealing"
    assert night.state()["scores"] == {"Ana": 5, "Ben": 15, "Cy": 0, "Di": 0}
    played = replay(night.referee.send("script").text)
    assert (played.refused, played.match.result()["scores"]) == ([], night.state()["scores"])
    night.wait(2000)
    night.press("Di", "dome")
    assert night.phase_after(12) == "dealing", "only the dealer arms"


def test_when_the_hub_deals_rounds_on_phones_need_no_tap_from_the_host():
    club = Club()
    phones = {name: Phone(club, name, seed=n) for n, name in enumerate(NAMES)}
    club.start(pace="table", deal="hub")
    club.wait(10_000)
    own = {name: phone.device.ask("state")["discovery"] for name, phone in phones.items()}
    hunter = next(name for name in NAMES if own[name]["identity"]["hunter"])
    assert not club.state()["stacked"]
    for name in [hunter, *(name for name in NAMES if name != hunter)]:
        phones[hunter].press(KEYS[name])
        club.wait(700)
    club.wait(21_000)
    assert (club.state()["round"], club.state()["phase"]) == (2, "discovery")
    assert club.state()["scores"][hunter] > 0


def test_a_program_keeps_the_hosts_pace():
    night = Night(pace="host", deal="hub")
    night.press("Di", "dome")
    assert (night.phase_after(15), night.state()["pace"]) == ("dealing", None)


def test_the_hub_deals_only_when_every_pad_is_heard_and_nobody_objects():
    night = Night(deal="hub")
    night.pads["Cy"].unplug()
    assert night.phase_after(12) == "dealing"
    assert "hears from Cy" in night.state()["pace"]["waiting"]
    night = Night(deal="hub")
    night.press("Ben", "dome")
    assert (night.phase_after(12), night.state()["pace"]["held_by"]) == ("dealing", "Ben")


def test_a_seat_arms_only_as_the_dealer_and_gives_only_its_own_bounty():
    club = Club()
    ben, di = club.seat("Ben"), club.seat("Di")
    club.start(pace="table", dealer="Di", deck=[3000, 3000, 9000])
    ben.refusal(403, "actions", {"do": "arm"})
    di.refusal(403, "actions", {"do": "arm", "speeds": {"Di": "fast"}})
    di.act("arm")
    club.now("declare", by="Ana")
    ben.refusal(403, "actions", {"do": "bounty", "by": "Di", "dollars": 9000})
    club.referee.refusal(403, "actions", {"do": "countdown", "until_ms": 1})
    filled = ben.act("bounty", by="Ben", dollars=9000)["bounties"]
    assert filled == {"Ben": 9000, "Cy": 3000, "Di": 3000}


STOPS = {
    "Cy called Hold on!": lambda night: (night.wait(1000), night.press("Cy", "dome")),
    "The table made a call": lambda night: night.referee.act("pardon", player="Cy"),
    "was undone": lambda night: [night.referee.act(do) for do in ("pardon", "undo")],
    "may have been a roll": lambda night: night.referee.act("roll", by="Ben", at_ms=1, sure=False),
    "one card of $15,000, but 2": lambda night: night.press("Cy", "seat7"),
    "The hub restarted": lambda night: night.restart(),
}


@pytest.mark.parametrize("why", STOPS)
def test_anything_doubtful_waits_for_the_host_and_loses_nothing(why):
    night = Night().count_down()
    STOPS[why](night)
    assert night.phase_after(25) == "review"
    view = night.state()
    assert why in view["pace"]["waiting"]
    assert (view["pace"]["at_ms"], view["ask"]) == (None, None)
    assert night.referee.act("score")["scores"]["Ben"] == 15


@pytest.mark.parametrize("down_ms", [0, 1500, 60_000])
@pytest.mark.parametrize("reboot", [False, True])
@pytest.mark.parametrize("deal", ["cards", "hub"])
def test_a_restart_in_mid_countdown_loses_nothing_and_scores_nothing(deal, reboot, down_ms):
    club, cards = Club(), {"Ana": 0, "Ben": 15000, "Cy": 1000, "Di": 4000}
    club.start(pace="table", deal=deal)
    club.referee.act("arm", **{"identities": cards} if deal == "hub" else {})
    for do, fields in ("declare", {"by": "Ana"}), ("hands", {"by": "Ben"}):
        club.wait(600)
        club.now(do, **fields)
    for name in NAMES[1:]:
        club.wait(600)
        club.now("capture", by="Ana", target=name)
        if deal == "cards":
            club.referee.act("bounty", by=name, dollars=cards[name])
    club.wait(11_000)
    before = club.state()
    assert before["pace"]["at_ms"] == before["now_ms"] + 1000
    restart(club, reboot, down_ms)
    club.wait(60_000)
    after = club.state()
    assert not club.stored("score") and "The hub restarted" in after["pace"]["waiting"]
    assert (after["rounds"], after["bounties"]) == (before["rounds"], before["bounties"])
    assert club.referee.act("score")["scores"] == {"Ana": 5, "Ben": 15, "Cy": 0, "Di": 0}


@pytest.mark.parametrize("reboot", [False, True])
def test_a_restart_before_the_deal_counts_down_afresh(reboot):
    club = Club()
    club.start(pace="table", deal="hub")
    club.wait(7000)
    restart(club, reboot, down_ms=60_000)
    club.wait(7500)
    assert not club.stored("arm")
    club.wait(1000)
    assert len(club.stored("arm")) == 1


def test_a_change_that_the_table_has_not_seen_starts_the_countdown_again():
    night = Night().count_down()
    night.wait(9000)
    night.press("Cy", "seat2")
    assert night.phase_after(9) == "review"
    assert night.phase_after(4) == "dealing"


def test_a_late_slap_is_evidence_and_no_call_of_hold_on():
    night = Night()
    night.press("Di", "dome")
    night.run_race()
    night.press("Di", "dome")
    assert night.verdict("Di")["margin_ms"] == pytest.approx(600, abs=5)
    assert night.state()["pace"]["held_by"] is None


def test_a_dealer_who_presses_twice_has_not_declared():
    night = Night("solo")
    night.press("Di", "solo", then_ms=200)
    night.press("Di", "solo")
    assert night.state()["phase"] == "discovery"


def test_undoing_a_score_brings_its_bounties_back_and_does_not_score_again():
    night = Night().count_down()
    night.wait(13_000)
    for verb in "arm", "undo", "undo":
        night.referee.act(verb)
    assert night.phase_after(25) == "review"
    assert night.state()["bounties"] == {"Ben": 15000, "Cy": 1000, "Di": 4000}


def test_a_head_start_keeps_the_pad_dark_until_it_has_run_out():
    night = Night(pace="host", handicap_ms={"ben": 1000, "Cy": 1000, "Zoe": 500})
    assert night.referee.act("arm")["handicaps"] == {"Ben": 1000, "Cy": 1000}
    night.wait(100)
    night.press("Ana", "seat1")
    night.press("Ana", "seat2", then_ms=700)
    assert night.pads["Ben"].board.cue == "race"
    night.press("Ben", "dome")
    night.press("Ana", "seat3", then_ms=1200)
    assert [night.pads[name].board.cue for name in ("Ben", "Cy")] == ["escaped", "captured"]
    verdict = night.verdict("Ben")
    assert (verdict["margin_ms"], verdict["handicap_ms"]) == (pytest.approx(700, abs=5), 1000)
    assert "after Ana's capture, and Ben has a head start of 1.00 s" in verdict["reason"]


def test_a_hunter_with_a_head_start_catches_hands_that_were_up_first():
    night = Night(pace="host", handicap_ms={"Ana": 1000})
    night.referee.act("arm")
    night.wait(100)
    night.press("Ana", "seat1")
    night.press("Ben", "dome")
    assert night.pads["Ben"].board.cue == "race"
    night.press("Ana", "seat2")
    assert night.pads["Ben"].board.cue == "captured"
