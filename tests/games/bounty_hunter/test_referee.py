import re

import pytest
from playwright.sync_api import expect

from handsup.games.live import Viewer
from tests import soak
from tests.browser.layout import check_layout
from tests.browser.screens import check_page, targets
from tests.browser.tablet import EIGHT, FOUR, Tablet, deed, seat_pads
from tests.rig import hub_process

SEVEN_BOUNTIES = dict(zip(EIGHT[1:], (1, 2, 4, 6, 8, 10, 15), strict=True))


def test_a_round_of_eight_takes_nine_taps_on_full_pads(hub, screens):
    pads = seat_pads(hub, EIGHT)
    tablet = Tablet(screens.referee(hub))
    tablet.arm()
    deed(hub, pads["Ana"], "seat1")
    deed(hub, pads["Ana"], "seat8")
    for name in EIGHT[1:7]:
        pads[name].board.press("dome")
    tablet.sees("tap each bounty")
    check_page(tablet.page)
    expect(tablet.button("Hal: $15,000")).to_be_in_viewport(ratio=1)
    tablet.score(**SEVEN_BOUNTIES)
    tablet.sees("Round 2")
    assert tablet.taps == 9
    assert hub.state()["scores"] == {**SEVEN_BOUNTIES, "Ana": 15, "Hal": 0}


def test_a_round_of_eight_takes_ten_taps_on_one_button_pads(hub, screens):
    pads = seat_pads(hub, EIGHT, layout="solo")
    tablet = Tablet(screens.referee(hub))
    tablet.arm()
    for name in ["Ana", *EIGHT[1:6], "Ana", "Ana"]:
        deed(hub, pads[name], "solo")
    tablet.sees("Gus and Hal never pressed")
    tablet.tap("Capture the other 2")
    tablet.score(**SEVEN_BOUNTIES)
    tablet.sees("Round 2")
    assert tablet.taps == 10
    assert hub.state()["scores"]["Ana"] == 25


def test_naming_a_capture_catches_someone_who_pressed_too_late(hub, screens):
    pads = seat_pads(hub, FOUR, layout="solo")
    tablet = Tablet(screens.referee(hub))
    tablet.arm()
    for name in ("Ana", "Ana", "Ben"):
        deed(hub, pads[name], "solo")
    tablet.sees("Not firm")
    tablet.tap("Name a capture (1)")
    check_page(tablet.page)
    tablet.tap("Ben")
    tablet.shows("Ben")
    tablet.tap("Close")
    tablet.shows("Ben: Captured")
    tablet.sees("before Ben's hands")


def test_discovery_gives_nothing_away_and_one_tap_corrects_anything(hub, screens):
    pads = seat_pads(hub, FOUR)
    tablet = Tablet(screens.referee(hub))
    tablet.arm()
    tablet.sees("4 of 4")
    tablet.sees("Nothing to do here")
    expect(tablet.page.locator("[aria-disabled]")).to_have_count(0)  # The double-tap guard is over.
    before = tablet.page.locator("#app").inner_html()
    deed(hub, pads["Di"])
    deed(hub, pads["Cy"], "dome")
    assert tablet.page.locator("#app").inner_html() == before

    deed(hub, pads["Ben"], "seat2")
    deed(hub, pads["Ana"], "seat1")
    tablet.shows("Di: Forfeit")
    tablet.sees(re.compile("Di rolled .* before the declaration"))
    tablet.sees("0 captures and 1 forfeit this round")
    tablet.tap("Di: Pardon")
    tablet.sees("Di has neither escaped nor been named")
    tablet.tap("Ana: Hunter")
    tablet.shows("Ben: Forfeit")
    tablet.tap("Ben: Escaped")
    tablet.sees("The table ruled that Ben escaped")
    tablet.tap("Undo")
    tablet.shows("Ben: Forfeit")
    tablet.tap("Photo finish")
    tablet.sees("Photo finish: round 1")
    tablet.tap("Close", "Replay")
    expect(tablet.button("Arm the round")).to_be_enabled()


def test_a_silent_pad_is_left_for_the_table_to_rule(hub, screens):
    pads = seat_pads(hub, FOUR)
    tablet = Tablet(screens.referee(hub))
    tablet.arm()
    hub.time.after(0, pads["Cy"].unplug)
    tablet.sees("Nothing is heard from Cy")
    for key in ("seat1", "seat2", "seat3", "seat4"):
        deed(hub, pads["Ana"], key)
    tablet.sees("A silent pad captures nobody. Rule on Cy.")
    check_page(tablet.page)
    tablet.tap("Cy: Escaped")
    tablet.score(Ben=1, Cy=8, Di=2)
    tablet.sees("Round 2")
    assert hub.state()["scores"] == {"Ana": 3, "Ben": 0, "Cy": 8, "Di": 0}


@pytest.mark.parametrize("size", ["tablet", "phone"])
def test_a_table_with_no_pads_keeps_score_through_a_standoff(hub, screens, size):
    hub.start(FOUR, options={"target": 10})
    tablet = Tablet(screens.referee(hub, size))
    tablet.arm()
    check_page(tablet.page)
    tablet.tap("Ana is the hunter", "Ben: Escaped", "Capture the other 2")
    check_page(tablet.page)
    tablet.score(Ben=10, Cy=4, Di=6)
    tablet.sees("Heat 1")
    tablet.sees("Go!")
    check_page(tablet.page)
    tablet.tap("Ana is out")
    tablet.sees("Ben wins")
    check_page(tablet.page)


def test_a_standoff_on_pads_runs_itself(hub, screens):
    tablet = Tablet(screens.referee(hub))
    pads = seat_pads(hub, ["Ana", "Ben"], {"standoff": True})
    tablet.sees("Go!")
    deed(hub, pads["Ben"], "dome")
    tablet.sees("Ben wins")
    tablet.sees("Ana was the last without a 6")


def test_one_tap_rules_on_an_unsure_false_start_after_the_hub_has_settled(hub, screens):
    tablet = Tablet(screens.referee(hub))
    pads = seat_pads(hub, ["Ana", "Ben"], {"standoff": True})
    tablet.sees("Go!")
    hub.act("roll", by="Ben", at_ms=3100, sure=False)
    deed(hub, pads["Ben"], "dome")
    tablet.sees("Ben wins")
    check_layout(tablet.page, "false-start")
    tablet.tap("Ben made a false start")
    tablet.sees("Ana wins")


def test_undoing_a_score_brings_its_bounties_back_and_any_bounty_can_be_entered(hub, screens):
    hub.start(FOUR)
    tablet = Tablet(screens.referee(hub))
    tablet.arm()
    tablet.tap("Ana is the hunter", "Capture the other 3")
    tablet.score(Ben=1, Cy=2, Di=4)
    tablet.sees("Round 2")
    tablet.tap("Undo")
    tablet.shows("Ben: $1,000", "Cy: $2,000", "Di: $4,000")
    tablet.tap(re.compile("^Di Captured"), "Bounty: more", "Close", "Score the round")
    tablet.sees("Round 2")
    assert hub.state()["scores"]["Ana"] == 8


def test_one_undo_takes_back_capturing_the_others(hub, screens):
    hub.start(FOUR)
    tablet = Tablet(screens.referee(hub))
    tablet.arm()
    tablet.tap("Ana is the hunter", "Capture the other 3")
    tablet.shows("Ben: Captured", "Cy: Captured", "Di: Captured")
    tablet.tap("Undo")
    expect(tablet.button("Capture the other 3")).to_be_enabled()


def test_players_join_and_leave_between_rounds(hub, screens):
    hub.start(FOUR)
    tablet = Tablet(screens.referee(hub, "phone"))
    tablet.tap("Join or leave")
    expect(tablet.button("Ben leaves")).to_be_disabled()
    check_page(tablet.page)
    tablet.page.get_by_label("Seat", exact=True).select_option(label="Before Cy")
    tablet.add("Eve")
    expect(tablet.page.get_by_role("dialog")).to_have_count(0)
    tablet.tap("Join or leave", "Ben leaves")
    expect(tablet.page.locator(".poster .name")).to_have_text(["Ana", "Eve", "Cy", "Di"])


def test_a_round_cut_short_by_a_restart_asks_the_table(tmp_path, screens):
    with hub_process(tmp_path) as hub:
        hub.start(FOUR)
        tablet = Tablet(screens.referee(hub))
        tablet.arm()
        tablet.tap("Ana is the hunter")
        tablet.sees("Ana is the hunter")
    tablet.sees("No word from the hub")
    with hub_process(tmp_path, "--port", hub.port):
        tablet.sees("The hub restarted during this round")
        expect(tablet.page.get_by_text("No word from the hub")).to_have_count(0)
        tablet.tap("Replay")
        tablet.sees("arm the round")


@pytest.mark.parametrize(
    "size", ["tablet", "phone", soak.only((820, 1180)), soak.only((1024, 700))]
)
def test_no_target_moves_while_the_race_is_judged(hub, screens, size):
    hub.start(EIGHT)
    hub.act("arm")
    hub.act("declare", by="Ana", at_ms=5000)
    tablet = Tablet(screens.referee(hub, size))
    tablet.sees("Ana is the hunter")
    tablet.page.evaluate("window.held = [...document.querySelectorAll('button')]")
    before = [target["box"] for target in targets(tablet.page)]

    hub.act("roll", by="Di", at_ms=1000)
    hub.act("capture", by="Ana", at_ms=5500)
    for n, name in enumerate(EIGHT[1:]):
        hub.act("hands", by=name, at_ms=6000 + n)
        hub.act("capture", by="Ana", target=name, at_ms=6003)
    tablet.shows("Hal: Captured")
    tablet.sees("Ana made two captures")

    assert [target["box"] for target in targets(tablet.page)] == before
    assert tablet.page.evaluate("held.every((button) => button.isConnected)")
    check_page(tablet.page)


def test_when_the_hub_deals_a_turn_can_be_taken_for_a_dead_phone(hub, screens):
    hub.start(FOUR, options={"deal": "hub", "dealer": "Di"})
    tablet = Tablet(screens.referee(hub))
    tablet.arm()
    cards = {name: hub.table.snapshot.view(Viewer("seat", name))["discovery"] for name in FOUR}
    hunter = next(name for name in FOUR if cards[name]["identity"]["hunter"])
    tablet.tap("Take the turn", "Cy" if hunter == "Ben" else "Ben", "Keep, and end the turn")
    tablet.tap("Close")
    tablet.sees("Ben's turn")
    hub.act("declare", by=hunter)
    tablet.sees("Face down")
    tablet.tap("Capture the other 3", "Score the round")
    tablet.sees("Round 2")
    dealt = sum(card["identity"]["bounty"] or 0 for card in cards.values())
    assert hub.state()["scores"][hunter] == dealt // 1000


def test_a_die_that_reports_faces_is_given_its_speed(hub, screens):
    hub.plug_in("smart", faces=True)
    hub.start(FOUR, pads={"Cy": "smart"})
    tablet = Tablet(screens.referee(hub))
    tablet.tap("Cy's speed: not given", "Cy's speed: slow")
    tablet.arm()
    assert hub.state()["speeds"] == {"Cy": "medium"}


def test_bounties_outlast_a_reload_but_not_a_new_deal(hub, screens):
    hub.start(FOUR)
    tablet = Tablet(screens.referee(hub))
    tablet.arm()
    tablet.tap("Ana is the hunter", "Capture the other 3", "Ben: $4,000", "Di: $1,000")
    tablet.sees("1 to go")
    tablet.page.reload()
    tablet.shows("Ben: $4,000", "Di: $1,000")
    tablet.tap("Replay")
    tablet.arm()
    tablet.tap("Ana is the hunter", "Capture the other 3")
    tablet.sees("3 to go")
    tablet.page.reload()
    tablet.sees("3 to go")
