"""Contracts in Chromium: one tablet, phones and the wanted board."""

import json

import pytest
from playwright.sync_api import expect

from handsup.sim.stage import NAMES
from tests import soak
from tests.browser.screens import check_page, hold

COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)"


class Screen:
    def __init__(self, page):
        self.page = page
        self.sheet = page.get_by_role("dialog")

    def tile(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def life(self, name):
        return self.tile(name).get_by_label("Life", exact=True)

    def tap(self, name, button):
        self.tile(name).get_by_role("button", name=button).tap()

    def choose(self, *buttons):
        for button in buttons:
            self.sheet.get_by_role("button", name=button, exact=len(button) < 4).tap()

    def taps(self):
        """How many times the screen was touched since this was last asked."""
        return self.page.evaluate("[window.taps, window.taps = 0][0]")

    def post(self, by, on, tokens, emblem="my"):
        self.tap(by, "Post")
        self.choose(on, str(tokens), f"Post with {emblem} emblem")
        expect(self.sheet).to_have_count(0)

    def collect(self, by):
        self.tap(by, "Collect")
        self.sheet.locator(".c-notice").tap()


def tablet_for(hub, screens, seats=4, size="tablet", **options):
    hub.start(NAMES[:seats], "contracts", options=options)
    return Screen(screens.referee(hub, size, before=COUNT_TAPS))


def journal(hub):
    return [json.loads(line) for line in hub.send("script")[1].splitlines()[1:]]


def test_four_players_play_to_a_win_by_emblems(hub, screens):
    tablet, tv = tablet_for(hub, screens), screens.board(hub)
    tablet.post("Ben", on="Cy", tokens=3)
    assert tablet.taps() == 4
    expect(tv.locator(".c-bill")).to_contain_text("3 Treasures")
    for name in ("Ben", "Cy"):
        expect(tablet.tile(name).get_by_role("button", name="Collect")).to_be_disabled()
    tablet.collect("Di")
    expect(tablet.tile("Di")).to_contain_text("Draw 1 card and make 3 Treasures.")
    assert tablet.taps() == 2

    tablet.post("Di", on="Cy", tokens=1, emblem="Ben's")
    assert tablet.taps() == 4
    tablet.page.locator(".c-notice").tap()
    collectors = tablet.sheet.get_by_role("group", name="Collected by").get_by_role("button")
    expect(collectors).to_have_text(["Ana", "Ben"])
    check_page(tablet.page)
    collectors.first.tap()
    expect(tablet.tile("Ana")).to_contain_text("Draw 1 card and make 1 Treasure.")
    assert tablet.taps() == 2

    tablet.post("Cy", on="Di", tokens=0)
    tablet.collect("Ana")
    expect(tv.get_by_text("One bounty from winning: needs Di")).to_be_visible()
    tablet.post("Di", on="Ben", tokens=2)
    check_page(tv)
    tablet.collect("Ana")
    expect(tablet.sheet).to_contain_text("This ends the game")
    assert hub.state()["phase"] == "playing"
    tablet.choose("End it: Ana wins")
    expect(tv.locator(".c-finish")).to_contain_text("Ana wins")
    assert hub.state()["rewards"]["Ana"] == {"cards": 3, "treasures": 3}
    check_page(tablet.page)


def test_four_players_play_to_a_win_by_a_rivals_departure(hub, screens):
    tablet = tablet_for(hub, screens, life=3)
    tablet.post("Ben", on="Di", tokens=1)
    tablet.post("Cy", on="Di", tokens=2)
    tablet.tap("Ana", "Collect")
    tablet.choose("Several at once")
    for notice in tablet.sheet.locator(".c-notice").all():
        notice.tap()
    tablet.choose("Collect 2 contracts")
    expect(tablet.tile("Ana")).to_contain_text("Draw 2 cards and make 3 Treasures.")
    tablet.tap("Ana", "End turn")
    expect(tablet.tile("Ben").get_by_role("button", name="End turn")).to_be_visible()
    for _ in range(3):
        tablet.tap("Di", "Lose life")
    tablet.tap("Di", "Eliminated by Ben?")
    expect(tablet.sheet).to_contain_text("This would end the game: Ana wins.")
    tablet.choose("Eliminate Di")
    expect(tablet.sheet).to_contain_text("Ana wins, not Ben")
    check_page(tablet.page)
    assert hub.state()["living"] == ["Ana", "Ben", "Cy", "Di"]
    tablet.choose("End it")
    expect(tablet.tile("Ana")).to_contain_text("Winner")
    assert hub.state()["ending"] == "departure"

    tablet.page.get_by_role("button", name="Undo").tap()
    tablet.tap("Di", "Counters and more")
    tablet.choose("Resign")
    expect(tablet.sheet).to_contain_text("in the face of lethal damage")
    tablet.choose("No, just resign", "End it")
    expect(tablet.tile("Ana")).to_contain_text("Winner")
    assert hub.state()["retired"] == {"Di": 2}


def test_taps_and_a_hold_show_at_once_and_land_as_one_action(hub, screens):
    tablet = tablet_for(hub, screens)
    page = tablet.page
    expect(tablet.life("Ben")).to_have_text("40")
    page.clock.install(time=0)
    page.clock.pause_at(3)
    for button in ("Lose life", "Lose life", "Lose life", "Gain life"):
        tablet.tap("Ben", button)
    tablet.tile("Ben").get_by_label("Lose life").hover()
    page.mouse.down()
    page.clock.run_for(1200)
    page.mouse.up()
    expect(tablet.life("Ben")).to_have_text("18")
    expect(tablet.tile("Ben").locator(".c-change")).to_have_text("\N{MINUS SIGN}22")
    assert journal(hub) == []
    # Another player's move, meanwhile, neither loses the run nor has it refused as stale.
    hub.act("life", player="Cy", change=1)
    page.clock.resume()
    expect(tablet.tile("Ben").locator(".c-change")).to_have_count(0)
    assert journal(hub)[1:] == [{"do": "life", "player": "Ben", "change": -22}]
    expect(tablet.life("Ben")).to_have_text("18")
    page.get_by_role("button", name="Undo").tap()
    expect(tablet.life("Ben")).to_have_text("40")


def test_a_run_is_counted_once_when_the_stream_beats_the_reply(hub, screens):
    tablet = tablet_for(hub, screens)
    held = hold(tablet.page, "**/actions*")
    tablet.tap("Ben", "Lose life")
    route = held()
    reply = hub.ask("actions", route.request.post_data_json)
    tablet.page.wait_for_timeout(500)
    assert tablet.life("Ben").inner_text() == "39"
    route.fulfill(json=reply)
    expect(tablet.tile("Ben").locator(".c-change")).to_have_count(0)
    assert tablet.life("Ben").inner_text() == "39"


def test_a_refused_run_goes_back_to_the_hubs_number(hub, screens):
    tablet = tablet_for(hub, screens)
    tablet.page.route(
        "**/actions*", lambda route: route.fulfill(status=507, json={"error": "Full."})
    )
    tablet.tap("Ben", "Lose life")
    expect(tablet.page.get_by_text("Full.")).to_be_visible()
    expect(tablet.life("Ben")).to_have_text("40")


def test_a_total_that_reads_as_another_upside_down_is_underlined(hub, screens):
    tablet = tablet_for(hub, screens)
    for name, total, line in zip(
        NAMES, (9, 68, 69, 36), ("underline", "underline", "none", "none"), strict=False
    ):
        hub.act("life", player=name, change=total - 40)
        expect(tablet.life(name)).to_have_text(str(total))
        expect(tablet.life(name).locator("span")).to_have_css("text-decoration-line", line)


def test_a_phone_keeps_its_own_counters_and_contracts(hub, screens):
    names = ["<b>Zoë</b>", "O'Neil", "李", "constructor"]
    hub.start(names, "contracts")
    phone, me = Screen(screens.seat(hub, "<B>zoë</b>")), names[0]
    phone.page.get_by_role("button", name="Dice").tap()
    phone.choose("d20")
    expect(phone.sheet).to_contain_text(f"{me}'s d20 shows")
    phone.choose("Pick who goes first")
    expect(phone.sheet).to_contain_text("goes first.")
    phone.choose("Close")

    hub.act("partners", player="李")
    phone.tap(me, "Counters and more")
    phone.sheet.get_by_label("A new counter's name").fill("Energy")
    phone.choose("Add the counter", "energy: more", "tax: more", "poison: less", "poison: more")
    phone.choose("李, partner: more", "李, partner: more", "Monarch")
    expect(phone.sheet.get_by_role("button", name="Monarch", pressed=True)).to_be_visible()
    check_page(phone.page)
    phone.choose("Close")
    state = hub.state()
    assert state["counters"][me] == {"energy": 1, "tax": 2, "poison": 1}
    assert state["commander_damage"][me] == [{"source": "李", "partner": True, "amount": 2}]
    expect(phone.life(me)).to_have_text("38")
    expect(phone.page.get_by_label("Needs an emblem of constructor")).to_have_count(3)

    phone.tap(me, "Post")
    phone.sheet.get_by_label("Card", exact=True).fill("<i>Dragon</i>")
    phone.sheet.get_by_label("Another number").press_sequentially("12")
    check_page(phone.page)
    phone.choose("O'Neil", "Post with my emblem")
    expect(phone.sheet).to_have_count(0)
    phone.page.get_by_role("button", name="<i>Dragon</i>").tap()
    phone.choose("Raise or reword", "2", "Raise to 14")
    expect(phone.page.get_by_label("14 tokens")).to_be_visible()
    expect(phone.sheet).to_have_count(0)
    check_page(phone.page)
    phone.page.get_by_role("button", name="<i>Dragon</i>").tap()
    phone.choose("Cancel, with no refund")
    expect(phone.page.get_by_text("No open contracts")).to_be_visible()


FACES = """(faces) => faces.map((face) => {
  const { x, y, width, height } = face.getBoundingClientRect();
  const foot = face.querySelector("footer").getBoundingClientRect();
  const head = face.querySelector("header").getBoundingClientRect();
  const middle = (box) => [box.x + box.width / 2, box.y + box.height / 2];
  const [[fx, fy], [hx, hy]] = [middle(foot), middle(head)];
  const table = face.closest(".c-table").getBoundingClientRect();
  const [tx, ty] = middle(table);
  const out = [x + width / 2 - tx, y + height / 2 - ty];
  return { angle: Math.atan2(out[1], out[0]), outward: (fx - hx) * out[0] + (fy - hy) * out[1] };
})"""


@pytest.mark.parametrize("size", ["tablet", soak.only((820, 1180))])
def test_each_seat_faces_its_player_in_clockwise_order(hub, screens, size):
    tablet = tablet_for(hub, screens, 3, size)
    for seats in range(3, 9):
        hub.start(NAMES[:seats], "contracts")
        expect(tablet.page.locator(".c-face")).to_have_count(seats)
        faces = tablet.page.locator(".c-face").evaluate_all(FACES)
        assert all(face["outward"] > 0 for face in faces)
        angles = [face["angle"] for face in faces]
        assert sum(angles[n] < angles[n - 1] for n in range(seats)) == 1
        if seats in (3, 4, 8):
            check_page(tablet.page)


def test_the_wanted_board_holds_every_contract_there_can_be(hub, screens):
    hub.start(NAMES, "contracts")
    tv = screens.board(hub)
    spill = """() => [...document.querySelectorAll(".c-bill")].some((bill) => {
      const [inner, outer] = [bill, bill.parentNode].map((e) => e.getBoundingClientRect());
      return inner.top < outer.top - 10 || inner.bottom > outer.bottom + 10;
    })"""
    for number in range(48):
        hub.act("post", by=NAMES[number % 8], id=f"c{number}", target="Dragon", controller="Ana")
        if number + 1 in (3, 8, 15, 28, 48):
            expect(tv.locator(".c-bill")).to_have_count(number + 1)
            assert not tv.evaluate(spill), number + 1


def test_a_typed_count_of_tokens_is_kept_as_typed_or_questioned(hub, screens):
    tablet = tablet_for(hub, screens)
    tablet.tap("Ana", "Post")
    tablet.choose("Ben")
    number = tablet.sheet.get_by_label("Another number")
    number.press_sequentially("x")
    expect(tablet.sheet).to_contain_text("Type the number that you pay")
    expect(tablet.sheet.get_by_role("button", name="Post with")).to_be_disabled()
    for key in ("Backspace", "1", "2", "Backspace", "0"):
        number.press(key)
    tablet.choose("Post with my emblem")
    expect(tablet.page.get_by_label("10 tokens")).to_be_visible()


def test_an_offer_leaves_the_reward_in_sight_and_nobody_dead_is_crowned(hub, screens):
    tablet = tablet_for(hub, screens, seats=3, life=1)
    hub.act("post", by="Ben", id="c1", target="", controller="Cy", tokens=2)
    hub.act("life", player="Ana", change=-1)
    tablet.collect("Ana")
    expect(tablet.tile("Ana")).to_contain_text("Draw 1 card and make 2 Treasures.")
    tablet.tap("Ana", "Eliminated by")
    tablet.choose("Still alive")
    expect(tablet.page.locator(".c-offer")).to_have_count(0)
    hub.act("life", player="Cy", change=-1)
    tablet.tap("Cy", "Eliminated by")
    tablet.choose("Eliminate Cy")
    expect(tablet.sheet).to_contain_text("but Ana is dying too")
    tablet.choose("Close")
    hub.act("life", player="Ben", change=-1)
    expect(tablet.page.get_by_role("button", name="Eliminated by")).to_have_count(0)
    tablet.tap("Ben", "Draw the game?")
    tablet.choose("Draw the game: Ana wins")
    expect(tablet.tile("Ana")).to_contain_text("Winner")
    assert hub.state()["ending"] == "draw"


def test_a_phone_teaches_the_game_and_says_who_nullified_its_contract(hub, screens):
    hub.start(NAMES[:3], "contracts")
    phone = screens.seat(hub, "Ana")
    expect(phone.get_by_text("To win, you need an emblem of Ben and Cy.")).to_be_visible()
    expect(phone.get_by_text("Put one of your emblems on it")).to_be_visible()
    hub.act("post", by="Ana", id="c1", target="Dragon", controller="Ben")
    hub.act("nullify", id="c1", sent_by="Ben")
    expect(phone.get_by_text("Ben nullifies Ana's contract on Dragon")).to_be_visible()
    phone.get_by_role("button", name="Take it back").tap()
    expect(phone.get_by_role("button", name="Dragon")).to_be_visible()
