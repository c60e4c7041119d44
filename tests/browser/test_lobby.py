"""The lobby on the TV, the guests' phones and the host's tablet."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from handsup_web.routes import lobby, pages
from tests.browser.layout import HARD_NAMES, check_layout
from tests.browser.screens import check_page
from tests.browser.tablet import FOUR, Tablet, deed
from tests.past import archive, one_round, short_script

LONGEST = ["Maximiliana Featherstonehaugh-Cholmondel", "W" * 40, "<b>" + "i" * 37, "李" * 40]

pytestmark = pytest.mark.game("bounty-hunter")


def wall_is(tv, names):
    expect(tv.locator(".l-name")).to_have_text(names)


@pytest.mark.parametrize("crowds", [(12,), pytest.param((1, 6, 14, 30), marks=pytest.mark.soak)])
def test_the_tv_holds_any_crowd_and_shows_the_hotspot(hub, screens, monkeypatch, crowds):
    hotspot = SimpleNamespace(name="HandsUp-3F2A", password="cactus-mule-4821")
    for routes in lobby, pages:
        monkeypatch.setattr(routes, "guest_wifi", lambda: hotspot)
    tv, names = screens.board(hub), [*LONGEST, *HARD_NAMES, *(f"Guest {n}" for n in range(18))]
    expect(tv.get_by_text(hotspot.password)).to_be_visible()
    assert tv.get_by_alt_text("Wi-Fi").evaluate("(code) => code.decode().then(() => true)")
    for crowd in crowds:
        for name in names[len(hub.services.seats.taken()) : crowd]:
            hub.ask("seats", {"player": name})
        wall_is(tv, names[: min(crowd, 23)])
        check_layout(tv, f"lobby-{crowd}", ("tv", "tablet", "phone") if crowd == 12 else ("tv",))
        expect(tv.locator(".l-blank", has_text="7 more")).to_have_count(int(crowd == 30))
    check_page(tv)


def test_a_regular_taps_in_chooses_a_portrait_and_claims_a_pad(hub, screens):
    archive(hub.table, short_script())
    hub.ask("house", {"game": "bounty-hunter", "players": FOUR})
    red, blue = hub.plug_in("red"), hub.plug_in("blue", seed=1)
    hub.ask("lobby/add", {"player": "Zed"})
    tv, tablet = screens.board(hub), Tablet(screens.referee(hub))
    wall_is(tv, ["Zed"])
    ben = Tablet(screens.open(hub, "/seat", "phone"))
    ben.tap("Ben")
    Tablet(tv).sees("Welcome back, Ben!")
    ben.sees("1 win in 1 match")

    own = ben.button("Portrait 1").locator("svg").inner_html()
    chosen = ben.button("Portrait 3").locator("svg").inner_html()
    assert chosen != own
    ben.tap("Portrait 3")
    expect(tv.locator(".l-guest .portrait").last).to_have_js_property("innerHTML", chosen)

    tablet.sees("Zed, slap your pad!")
    ben.tap("Claim a pad")
    ben.sees("Press your pad now.")
    deed(hub, blue, "dome")
    deed(hub, red, "dome")
    ben.tap("Try again")
    ben.sees("Press your pad now.")
    deed(hub, red, "dome")
    ben.sees("Did you just press red?")
    check_page(ben.page)
    check_layout(ben.page, "guest", ("phone", "sideways"))
    ben.tap("That was me")
    expect(tablet.button("Pads for Ben: red")).to_be_visible()
    expect(tablet.button("Pads for Zed: none")).to_be_visible()

    ben.tap("Seat us in turn", "I'm next")
    wall_is(tv, ["Ben", "Zed"])
    tv.goto("/history/player?name=Ben")
    expect(tv.locator(".face .portrait").first).to_have_js_property("innerHTML", chosen)


def test_the_host_drags_a_seat_and_is_offered_the_match_that_was_put_away(hub, screens):
    match = hub.start(FOUR)["match"]
    for action in one_round():
        hub.ask("actions", action)
    hub.ask("matches/put-away", {})
    tv, tablet = screens.board(hub), Tablet(screens.referee(hub))
    grips = tablet.page.locator(".grip")
    expect(grips).to_have_count(len(FOUR))
    finger = tablet.page.context.new_cdp_session(tablet.page)
    for kind, place in ("touchStart", 0), ("touchMove", 1), ("touchMove", 2), ("touchEnd", None):
        top = grips.last.bounding_box()
        points = [] if place is None else [{"x": top["x"] + 20, "y": top["y"] + 52 * (place - 2.5)}]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    wall_is(tv, ["Ben", "Cy", "Ana", "Di"])
    tablet.button("Move Di up").press("Enter")
    wall_is(tv, ["Ben", "Cy", "Di", "Ana"])
    check_layout(tablet.page, "put-away", ("phone", "tablet"))
    tablet.tap("Resume Bounty Hunter")
    tablet.sees("Round 2")
    assert (hub.state()["match"], hub.state()["players"]) == (match, FOUR)


def test_the_lobby_returns_for_a_new_guest_after_a_win_and_after_the_recap(hub, screens):
    ana, tv = Tablet(screens.seat(hub, "Ana")), screens.board(hub)
    hub.start(FOUR, options={"target": 10})
    for action in one_round():
        hub.ask("actions", action)
    ana.sees("Ben wins")
    expect(tv.locator('[data-phase="over"]')).to_be_visible()
    hub.ask("lobby/add", {"player": "Eve"})
    wall_is(tv, [*FOUR, "Eve"])
    ana.sees("Seat 1")
    ana.tap("Menu", "Last result")
    ana.sees("Ben wins")

    hub.ask("night/end", {})
    for page in tv, ana.page:
        expect(page.get_by_role("region", name="The night's recap")).to_be_visible()
    hub.ask("lobby/add", {"player": "Finn"})
    wall_is(tv, ["Finn", "Ana"])
    expect(tv.locator(".l-name").first).to_be_visible()
    ana.sees("Seat 2")
