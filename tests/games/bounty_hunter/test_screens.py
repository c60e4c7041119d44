"""Every screen at every size, and a round that the table plays with no host."""

import pytest
from playwright.sync_api import expect

from tests.browser.layout import HARD_NAMES, check_layout
from tests.browser.screens import check_page
from tests.browser.tablet import FOUR, Tablet
from tests.past import one_round
from tests.rig import wait_for


@pytest.mark.parametrize(
    ("count", "only"),
    [
        (8, "review"),
        *(pytest.param(count, None, marks=pytest.mark.soak) for count in range(4, 9)),
    ],
)
def test_nothing_is_cut_covered_or_tiny_on_any_screen(hub, screens, count, only):
    players = HARD_NAMES[:count]
    hunter, quick, slow, *rest = players
    pages = {"phone": screens.seat(hub, slow)}
    options = {"pace": "table", "target": 15, "dealer": slow, "handicap_ms": {slow: 500}}
    hub.start(players, options=options)
    pages |= {"tablet": screens.referee(hub), "tv": screens.board(hub)}
    faults = []

    def look(scene, **words):
        for role, page in pages.items() if only in (None, scene) else ():
            expect(page.get_by_text(words[role]).first).to_be_visible()
            try:
                check_layout(page, f"{role}-{count}-{scene}")
            except AssertionError as fault:
                faults.append(str(fault))

    look("dealing", phone="You deal", tablet="Round 1", tv="deals")
    hub.act("arm")
    hub.act("declare", by=hunter, at_ms=10)
    hub.act("hands", by=quick, at_ms=100, error_ms=0.3)
    hub.act("capture", by=hunter, target=quick, at_ms=112, error_ms=0.3)
    look("race", phone="is the hunter", tablet="Still at large", tv="is the hunter")
    for n, name in enumerate([slow, *rest], 1):
        hub.act("capture", by=hunter, target=name, at_ms=112 + 450 * n)
    hub.act("hands", by=slow, at_ms=800)
    hub.act("bounty", by=quick, dollars=15000)
    look("review", phone="tap your bounty", tablet="Waiting for", tv="Photo finish")
    Tablet(pages["tablet"]).tap("Photo finish")
    if only is None:
        look("finish", phone="tap your bounty", tablet="Photo finish: round", tv="Photo finish")
    Tablet(pages["tablet"]).tap("Close")
    hub.act("score", bounties=dict.fromkeys(rest, 1000) | {quick: 15000, slow: 15000})
    look("standoff", phone="Roll", tablet="Heat 1", tv="Heat")
    hub.act("rule", player=quick, outcome="out")
    look("end", phone="You win", tablet="The end", tv="wins!")
    expect(pages["phone"].locator(".standings .name").first).to_have_attribute("title", slow)
    expect(pages["tv"].locator(".standings li", has_text="Key 3")).to_have_css("--place", "0")
    assert not faults, "\n".join(faults)


def test_a_stacked_deal_shows_on_every_screen_and_the_hunters_swap_does_not(hub, screens):
    players = HARD_NAMES[:4]
    phone = screens.seat(hub, players[0])
    hub.start(players, options={"deal": "hub", "dealer": players[3], "hunter_may_swap": False})
    hub.act("arm")
    hub.act("redo")
    hub.act("arm", identities=dict(zip(players, (0, 1000, 2000, 4000), strict=True)))
    pages = {"phone": phone, "tablet": screens.referee(hub), "tv": screens.board(hub)}
    for role, page in pages.items():
        expect(page.locator(".deal-warning")).to_contain_text("Stacked deal")
        expect(page.locator(".deal-warning")).to_contain_text("threw out the deal")
        check_layout(page, f"{role}-stacked")
    Tablet(phone).tap(f"Look at {players[1]}")
    expect(phone.get_by_text("Swap or keep?")).to_be_visible()
    Tablet(phone).tap("Hold to peek", "Swap")
    expect(phone.get_by_text("did not swap")).to_be_visible()
    expect(phone.locator(".toast.refusal")).to_have_count(0)


def test_phones_arm_give_bounties_and_hold_the_countdown(hub, screens):
    phones = {name: Tablet(screens.seat(hub, name)) for name in ("Ben", "Di")}
    hub.start(FOUR, options={"pace": "table", "dealer": "Di", "deck": [2000, 2000, 9000]})
    board = screens.board(hub)
    phones["Di"].tap("Cards are dealt")
    wait_for(lambda: hub.state()["phase"] == "discovery")
    hub.act("declare", by="Ana")
    hub.act("hands", by="Cy")
    for phone in phones.values():
        phone.sees("Ana is the hunter")
        phone.tap("Hands up")
    phones["Ben"].tap("Ben: $9,000")
    expect(board.get_by_role("timer")).to_be_visible()
    phones["Di"].tap("Hold on!")
    expect(board.get_by_text("Di called Hold on!")).to_be_visible()
    check_page(phones["Di"].page)
    assert hub.act("score")["scores"] == {"Ana": 0, "Ben": 9, "Cy": 2, "Di": 2}


def test_the_review_keeps_a_margin_and_asks_about_the_deck(hub, screens):
    hub.start(FOUR)
    for action in one_round()[:-1]:
        hub.act(**action)
    tablet = Tablet(screens.referee(hub))
    tablet.tap("Ben: Escaped")
    tablet.score(Ben=15, Cy=15, Di=15)
    tablet.sees("The deck has one card of $15,000, but 3 were entered.")
    tablet.tap("Score it so")
    tablet.sees("Round 2")
    assert hub.state()["rounds"][0]["verdicts"]["Ben"]["margin_ms"] == 38


def test_with_no_pads_the_wrong_hunter_is_put_right_and_nothing_is_replayed(hub, screens):
    hub.start(FOUR)
    tablet, board = Tablet(screens.referee(hub)), screens.board(hub)
    tablet.arm()
    hub.act("roll", by="Di")
    tablet.tap("Ana is the hunter", "Cy: Hunter")
    tablet.button("Ana: Escaped").wait_for()
    tablet.tap("Capture the other 3")
    tablet.score(Ana=1, Ben=2, Di=4)
    expect(board.get_by_text("One identity face down")).to_be_visible()
    assert hub.state()["scores"]["Cy"] == 7


def test_the_tv_shows_the_heat_that_won_the_match(hub, screens):
    board = screens.board(hub)
    hub.start(FOUR[:2], options={"standoff": True})
    expect(board.get_by_text("Wait for the go")).to_be_visible()
    hub.act("go", at_ms=0)
    hub.act("hands", by="Ana", at_ms=500)
    hub.act("hands", by="Ben", at_ms=525)
    expect(board.locator(".headline")).to_have_text("Ben was last by 25 ms")


def test_set_up_offers_the_tables_pace_and_a_whole_match_after_a_standoff(hub, screens):
    hub.ask("house", {"game": "bounty-hunter", "players": FOUR, "options": {"standoff": True}})
    tablet = Tablet(screens.referee(hub))
    tablet.shows("The table", "A whole match")
    tablet.tap(*FOUR, "None Change", "Cy: more", "Done", "Start the match", "Skip to the match")
    tablet.sees("Round 1")
    assert (hub.state()["options"]["pace"], hub.state()["handicaps"]) == ("table", {"Cy": 250})
