"""The lesson on the TV, the phones and the tablet."""

from playwright.sync_api import expect

from tests.browser.layout import check_layout
from tests.browser.screens import check_page, targets, times_answered
from tests.browser.tablet import FOUR, Tablet
from tests.past import one_round

CARDS = {"Ana": 0, "Ben": 15000, "Cy": 1000, "Di": 4000}
TITLES = ["One of you", "maybe swap", "shouts", "to escape", "to capture", "First to 50"]
SLOW = {"lesson": True, "page_ms": 60_000, "pace": "table", "dealer": "Di"}


def shows(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text)


def test_every_screen_is_on_the_hubs_page_and_the_host_can_skip(hub, screens):
    phone = screens.seat(hub, "Ana")
    hub.start(FOUR, options=SLOW)
    board, tablet = screens.board(hub), Tablet(screens.referee(hub))
    for title in TITLES:
        for page in board, phone, tablet.page:
            shows(page, ".lesson-page h2", title)
        if title == "shouts":
            phone.reload()
            shows(phone, ".lesson-keys", "tap Declare")
            shows(phone, ".lesson-words", "You must if your card is looked at")
            check_page(phone)
            for name, page in {"board": board, "phone": phone, "referee": tablet.page}.items():
                check_layout(page, f"lesson-{name}")
        tablet.tap("Next page")
    shows(board, ".note", "Di: deal everyone")
    shows(phone, ".coaching", "You get two cards")
    tablet.tap("Skip")
    shows(phone, ".headline", "Round 1")
    expect(phone.locator(".coaching, dialog")).to_have_count(0)


def test_the_coach_gives_no_card_away_and_moves_no_button(hub, screens):
    hunter, fugitive = screens.seat(hub, "Ana"), screens.seat(hub, "Ben")
    hub.start(FOUR, options=SLOW | {"deal": "hub", "dealer": "Ben", "pace": "host"})
    shows(hunter, ".lesson-words", "Hold the peek button")
    shows(fugitive, ".lesson-words", "Hold the peek button")
    hub.act("arm", identities=CARDS, speeds=dict.fromkeys(FOUR, "medium"))
    for phone in hunter, fugitive:
        shows(phone, ".coaching", "Are you the hunter? Shout and tap Declare")
    assert hunter.locator(".coaching").inner_html() == fugitive.locator(".coaching").inner_html()
    boxes = [target["box"] for target in targets(fugitive)]
    hunter.get_by_role("button", name="Declare").tap()
    shows(hunter, ".coaching", "On each 4, 5 or 6")
    shows(fugitive, ".coaching", "Roll until you get a 2 or 3")
    assert [target["box"] for target in targets(fugitive)] == boxes
    check_layout(fugitive, "coach", ("phone", "sideways"))
    fugitive.get_by_role("button", name="Hands up").tap()
    hub.act("sweep", players=["Cy", "Di"])
    shows(fugitive, ".coaching", "keep your $15,000: 15 points")


def test_a_latecomer_learns_alone_and_never_under_a_race(hub, screens):
    hub.ask("seats", {"player": "Watcher"})
    hub.start(FOUR)
    phone, tablet = screens.seat(hub, "Eve"), Tablet(screens.referee(hub, "phone"))
    brief = phone.get_by_role("dialog", name="Bounty Hunter in brief")
    expect(brief).to_be_visible()
    check_page(phone)
    check_layout(phone, "latecomer", ("phone",))
    tablet.sees("Eve has arrived")
    check_page(tablet.page)
    assert times_answered(phone, "lobby") <= 2, "nothing polls the lobby in a match"
    tablet.tap("Deal them in")
    expect(tablet.page.locator(".latecomer")).to_have_count(0)
    assert hub.state()["players"] == [*FOUR, "Eve"]
    hub.act("arm")
    expect(brief).to_have_count(0)
    hub.act("redo")
    phone.get_by_role("button", name="Got it").tap()
    hub.act("arm")
    shows(phone, ".headline", "Wait for the shout")
    Tablet(phone).tap("Menu", "How to play")
    expect(phone.locator(".lesson-part")).to_have_count(len(TITLES))
    hub.act("declare", by="Ana")
    expect(phone.locator("dialog")).to_have_count(0)
    hub.act("redo")
    shows(phone, ".headline", "Round 1")
    expect(brief).to_have_count(0)
    hub.act("leave", player="Eve")
    shows(phone, ".g-self", "Watch it under Scoreboard")
    expect(tablet.page.locator(".latecomer")).to_have_count(0)


def test_set_up_teaches_only_newcomers_at_the_tables_pace(hub, screens):
    def teaches(*taps):
        tablet.tap(*taps, "Start the match")
        expect(tablet.page.locator(".set-up")).to_have_count(0)
        return bool(hub.state()["lesson"])

    for name in FOUR:
        hub.ask("lobby/add", {"player": name})
    tablet = Tablet(screens.referee(hub))
    assert teaches()
    hub.ask("matches/put-away", {})
    assert not teaches("The host")
    for action in one_round():
        hub.ask("actions", action)
    hub.ask("matches/put-away", {})
    assert not teaches("The table")

    hub.ask("matches/put-away", {})
    for name in "Eve", "Finn":
        hub.ask("seats", {"player": name})
        hub.ask("lobby/remove", {"player": name})
    assert teaches("Seat everyone")
    assert hub.state()["players"] == [*FOUR, "Eve", "Finn"]

    hub.ask("matches/put-away", {})
    expect(tablet.button("Cy")).to_be_visible()
    hub.ask("history/players/delete", {"player": "Cy", "confirm": True})
    expect(tablet.page.locator(".set-up")).not_to_contain_text("Cy")
