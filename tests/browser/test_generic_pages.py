import json
import re

import pytest
from playwright.sync_api import expect

from handsup.blame import PluginBug
from tests import tutorial
from tests.browser.layout import HARD_NAMES, check_layout
from tests.browser.screens import check_page
from tests.browser.tablet import Tablet
from tests.rig import live_hub, wait_for


@pytest.fixture
def hub(site, tmp_path):
    site.install("pageless", "auction = pageless:Auction\nbuzzer = pageless:Buzzer")
    rules = next(text for place, text in tutorial.steps() if place.endswith("/rules.py"))
    site.install("quick-draw", "quick-draw = quick_draw:Rules", {"quick_draw.py": rules})
    with live_hub(tmp_path / "data") as running:
        yield running


def played(hub):
    return [json.loads(line) for line in hub.send("script")[1].splitlines()[1:]]


def test_a_game_with_only_rules_is_set_up_played_undone_and_played_again(hub, screens):
    tablet = Tablet(page := screens.referee(hub))
    tablet.tap(re.compile("^Auction"))
    tablet.add("Ana", "Ben")
    page.get_by_role("textbox", name="Target").fill("10")
    tablet.sees("“Target” must be at most 9.")
    page.get_by_role("textbox", name="Target").fill("2")
    page.get_by_role("textbox", name="Motto").fill("<b>No</b> refunds")
    tablet.tap("Target: less", "Fast", "Yes")
    check_layout(page, "generic-set-up", ["tablet"])
    tablet.tap("Start the match")
    tablet.sees("Motto: <b>No</b> refunds")
    rules = {"target": 1, "pace": "fast", "jokers": True, "motto": "<b>No</b> refunds"}
    assert hub.state()["house_rules"] == rules

    tablet.tap("Point…", "Ben")
    tablet.sees("Ben wins!")
    tablet.tap("Undo")
    tablet.sees("Bidding")
    tablet.tap("Point…", "Ana")
    tablet.sees("Ana wins!")
    board = screens.board(hub)
    expect(board.locator(".g-winners")).to_contain_text("Ana")
    check_layout(board, "generic-won", ["tv"])
    tablet.tap("Rematch")
    wait_for(lambda: hub.state()["match"] == 2)
    assert hub.state()["house_rules"] == rules


def test_a_phone_fills_in_every_kind_of_field_and_keeps_them_after_a_refusal(hub, screens):
    hub.start(["Ana", "Ben", "Cy"], "auction")
    phone = Tablet(page := screens.seat(hub, "Ben"))
    phone.tap("Bid…")
    expect(phone.button("Point…")).to_have_count(0)  # It has no `by`, so it is the referee's.
    phone.sees("Fill in “Amount”.")
    for label, text in {"Amount": "13", "Odds": "1,5", "Remark": "hm", "Grid": '{"a": [1'}.items():
        page.get_by_role("textbox", name=label).fill(text)
    phone.tap("Spades", "Cy", "Ana", "Yes")
    phone.sees("“Grid” must be JSON")
    page.get_by_role("textbox", name="Grid").fill('{"a": [1, 2]}')
    check_page(page)
    check_layout(page, "generic-form", ["phone"])
    phone.tap("Bid")
    phone.sees("Nobody bids 13.")
    phone.tap("Amount: more", "Bid")
    expect(page.get_by_role("dialog")).to_have_count(0)
    bid = {"do": "bid", "by": "Ben", "amount": 14, "suit": 2, "against": ["Cy", "Ana"]}
    assert played(hub) == [
        bid | {"blind": True, "odds": 1.5, "remark": "hm", "grid": {"a": [1, 2]}}
    ]


def test_the_view_says_what_is_on_and_a_phone_is_a_timed_pad(hub, screens):
    hub.start(HARD_NAMES, "buzzer")
    tablet, phone = Tablet(screens.referee(hub)), screens.seat(hub, "Jo")
    expect(tablet.button("Point…")).to_have_js_property("disabled", True)
    tablet.tap("Ask, with details")
    tablet.page.keyboard.type("Which river runs through Vienna, Budapest and Belgrade?\n")
    expect(phone.get_by_text("Pad ready")).to_be_visible()
    phone.get_by_role("button", name="Press!").tap()
    press = wait_for(lambda: played(hub)[1:])[0]
    assert (press["do"], press["by"]) == ("press", "Jo")
    assert press["error_ms"] >= 25  # The phone's own bound, and not a stamp on arrival.

    tablet.tap("Point…")
    expect(tablet.page.locator(".g-players button")).to_have_text(["Jo"])
    tablet.tap("Jo", "Adjust: Zoë more", "Stop", "Cancel", "Adjust: Alexander less")
    wait_for(lambda: hub.state()["scores"]["Alexander"] == -1)
    assert [each["do"] for each in played(hub)] == ["ask", "press", "point", "adjust", "adjust"]
    board = screens.board(hub)
    expect(board.locator(".g-standings li").first).to_have_text("JoPressed1")
    check_layout(board, "generic-board", ["tv"])
    check_layout(tablet.page, "generic-referee", ["phone", "tablet"])
    check_layout(phone, "generic-seat", ["phone", "sideways"])
    check_page(tablet.page)


def test_a_bug_that_no_tap_caused_is_shown_to_the_referee(hub, screens):
    hub.start(["Ana", "Ben"], "auction")
    hub.table.report_fault("The game", PluginBug("Auction.prompt() returned a str."))
    tablet = Tablet(screens.referee(hub))
    tablet.sees("Plug-in bug: Auction.prompt() returned a str.")
    tablet.tap("Hide")
    expect(tablet.page.locator(".banner")).to_have_count(0)


def test_the_tutorials_game_shows_its_race_and_photo_finish_on_every_screen(hub, screens):
    pads = {name: hub.plug_in(f"pad{n}", seed=n) for n, name in enumerate(HARD_NAMES[:6])}
    hub.start(HARD_NAMES, "quick-draw", pads={name: pad.id for name, pad in pads.items()})
    board, tablet = screens.board(hub), Tablet(screens.referee(hub))
    phone = screens.seat(hub, "Jo")
    expect(phone.get_by_text("Pad ready")).to_be_visible()
    dome = phone.locator(".g-dome").bounding_box()
    tablet.tap("Ready")
    phone.get_by_role("button", name="Press!").tap()
    wait_for(lambda: hub.state()["race"]["presses"])
    for pad in pads.values():
        pad.board.press("dome")
    wait_for(lambda: len(hub.state()["race"]["presses"]) == 7)
    expect(board.locator(".finish")).to_contain_text("Jo")
    expect(phone.locator(".race-call")).to_contain_text("Jo")
    assert phone.locator(".g-dome").bounding_box() == dome
    # Where a mark's label falls depends on the real clock.
    check_layout(board, "race-board", ["tv"], optional=".deed, .gap")
    check_layout(tablet.page, "race-referee", ["phone", "tablet"], optional=".deed, .gap")
    check_layout(phone, "race-seat", ["phone"])
