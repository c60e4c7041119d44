import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.layout import HARD_NAMES, SIZES, check_layout
from tests.browser.screens import check_page, hold
from tests.browser.tablet import Tablet
from tests.games.fugitive.chase import PLAYERS, piles, script
from tests.rig import PIN, wait_for


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def number(page, wanted):
    return page.locator(".numbers").get_by_role("button", name=re.compile(rf"^{wanted}\b"))


def tap_out(page, action):
    """Make one action of a play script as a player would."""
    if action["do"] == "draw":
        button(page, re.compile(f"^Pile {action['pile']}")).click()
    elif action["do"] == "pass":
        button(page, "Pass").click()
    elif action["do"] == "guess":
        for each in action["numbers"]:
            number(page, each).click()
        button(page, re.compile("^Guess")).click()
    else:
        button(page, re.compile(rf"^Hide at {action['card']}\b")).click()
        offered = page.locator('[aria-label^="Sprint with"][aria-pressed="true"]')
        sprint = offered.evaluate_all("(all) => all.map((card) => parseInt(card.textContent))")
        for card in set(sprint) ^ set(action.get("sprint", ())):
            button(page, f"Sprint with {card}").click()
        button(page, re.compile("Place hideout|Run for it")).click()


def _revision_for(hub, player):
    view = hub.state()
    return view["mover"] == ("fugitive" if player == "Fay" else "marshal") and view["revision"]


def play(hub, pages, actions):
    """Each action waits until the screen shows the one before, as a player's would."""
    for action in actions:
        before = wait_for(lambda: _revision_for(hub, action["by"]))  # noqa: B023
        page = pages[action["by"]]
        tap_out(page, action)
        wait_for(lambda: hub.state()["revision"] != before)  # noqa: B023
        view = hub.state()
        if action["do"] == "draw":
            pile = view["piles_left"][action["pile"] - 1]
            expect(page.locator(".pile").nth(action["pile"] - 1)).to_contain_text(
                f"{pile['left']} left" if pile["left"] else "empty"
            )
        else:
            for each in pages.values():
                expect(each.locator(".desk")).to_contain_text(
                    view["outcome"] or view["log"][-1]["text"]
                )


def test_a_whole_game_on_two_phones_through_a_manhunt(hub, screens):
    header, actions = script("manhunt")
    hub.start(PLAYERS, "fugitive", options=header["options"] | {"notepad": True})
    phones = {name: screens.seat(hub, name) for name in PLAYERS}
    fay, marshal, tv = phones["Fay"], phones["Max"], screens.board(hub)
    expect(fay.locator(".reach button")).to_have_count(6)
    expect(button(fay, "Hide at 10, with a sprint of 7")).to_be_visible()
    check_page(fay)

    play(hub, phones, actions[:4])
    button(marshal, "Undo").click()
    expect(fay.get_by_role("dialog")).to_contain_text("Max asks to take back Max's draw")
    button(fay, "Agree").click()
    expect(marshal.locator(".numbers .held")).to_have_count(1)
    play(hub, phones, actions[3:8])
    button(marshal, "Work it out").click()
    expect(marshal.locator(".deduced button")).to_have_text(["1st: 3", "3rd: 8, 10, 11"])
    button(marshal, "Pencil").click()
    number(marshal, 11).click()
    expect(button(marshal, "11, crossed out")).to_be_visible()
    button(marshal, "Pencil").click()
    check_page(marshal)

    play(hub, phones, actions[8:-7])
    expect(tv.locator(".siren")).to_be_visible()
    for page in (tv, marshal):
        expect(page.locator(".trail .down")).to_have_count(7)
    check_page(tv)
    play(hub, phones, actions[-7:])
    route = "The route was 0, 3, 6, 10, 16, 20, 26, 32, 38 then 42."
    for page in (tv, fay, marshal):
        expect(page.get_by_role("img", name=route)).to_be_visible()
        check_page(page)
    assert hub.state()["winners"] == ["Max"]


def test_one_tablet_drops_its_curtain_when_the_turn_passes(hub, screens):
    hub.start(PLAYERS, "fugitive", options={"piles": piles(4, 6, 10)})
    tablet = screens.referee(hub)
    expect(button(tablet, "I am Max: show my cards")).to_be_disabled()
    check_page(tablet)
    button(tablet, "I am Fay: show my cards").click()
    play(hub, {"Fay": tablet}, [{"do": "hide", "by": "Fay", "card": card} for card in (2, 4)])
    expect(tablet.locator(".trail .down")).to_have_count(2)
    expect(tablet.locator(".cards")).to_have_count(0)
    button(tablet, "I am Max: show my cards").click()
    draw = {"do": "draw", "by": "Max", "pile": 3}
    play(hub, {"Max": tablet}, [draw, draw])
    button(tablet, "Undo").click()
    expect(tablet.get_by_role("dialog")).to_contain_text("Fay, do you agree?")
    expect(tablet.locator(".numbers")).to_have_count(0)
    button(tablet, "Agree").click()
    button(tablet, "I am Max: show my cards").click()
    expect(tablet.locator(".numbers .held")).to_have_count(1)
    check_page(tablet)
    play(hub, {"Max": tablet}, [draw, {"do": "guess", "by": "Max", "numbers": [2, 4]}])
    wait_for(lambda: hub.ask("session")["taken"] == [])


def test_one_person_sets_up_house_events_and_plays_the_computer(hub, screens):
    hub.start(PLAYERS, "fugitive")
    hub.act("resign", by="Max")
    tablet = screens.referee(hub)
    button(tablet, "New match").click()
    button(tablet, "Remove Fay").click()
    button(tablet.get_by_role("group", name="The computer plays"), "Fugitive").click()
    button(tablet, "After a hit").click()
    button(tablet, re.compile("^Edit the house deck")).click()
    tablet.get_by_label("Card 1: name").fill("<b>Flood</b>")
    tablet.get_by_label("Card 1: count").select_option("2")
    check_page(tablet)
    for name in ("Done", "Start the match"):
        button(tablet, name).click()
    expect(tablet.locator(".numbers")).to_be_visible()
    expect(tablet.get_by_text("Pass the tablet")).to_have_count(0)
    hub.act("resign", by="Max")
    deck = json.loads(hub.send("script")[1].split("\n")[0])["options"]["event_deck"]
    assert deck[0] == {"name": "<b>Flood</b>", "helps": "fugitive", "effect": "draw", "count": 2}


def test_real_cards_are_entered_on_a_phone(hub, screens):
    hub.start(PLAYERS, "fugitive", options={"deal": "cards"})
    fay, marshal = (screens.seat(hub, name) for name in PLAYERS)
    empty_handed = hub.state()["revision"]
    button(fay, "Enter your opening hand").click()
    for name in ("4", "6", "10", "16", "20", "Enter 5 of 5"):
        button(fay, name).click()
    wait_for(lambda: hub.state()["revision"] != empty_handed)
    play(hub, {"Fay": fay}, [{"do": "hide", "by": "Fay", "card": card} for card in (3, 6)])
    button(marshal, re.compile("^Pile 2")).click()
    button(marshal.get_by_role("dialog"), "21").click()
    button(marshal, "Enter").click()
    expect(button(marshal, "21, in your hand")).to_be_visible()


def test_a_tracked_game_is_entered_on_the_tablet(hub, screens):
    hub.start(PLAYERS, "fugitive", options={"deal": "tracked"})
    tablet = screens.referee(hub)
    button(tablet, "Hideout placed").click()
    expect(tablet.locator(".trail .down")).to_have_count(1)
    button(tablet, "Sprint cards under it: more").click()
    button(tablet, "Hideout placed").click()
    play(hub, {"Max": tablet}, [{"do": "draw", "by": "Max", "pile": 1}] * 2)
    number(tablet, 7).click()
    for name in ("Hit", "2nd", "Enter", "Enter the sprint under the 2nd", "2", "Enter"):
        button(tablet, name).click()
    expect(tablet.locator(".chip.shown")).to_have_text("2")
    check_page(tablet)
    assert hub.state()["trail"][2] == {"card": 7, "sprint": [2], "revealed": True}
    for name in ("Correct an entry", "Fay placed the 1st hideout.", "Sprint cards: more"):
        button(tablet, name).click()
    button(tablet, "Correct it").click()
    expect(tablet.get_by_role("dialog")).to_have_count(0)
    assert hub.state()["trail"][1]["sprint"] == [None]
    hub.act("resign", by="Max")
    expect(tablet.get_by_role("figure", name="The route, as far as it is known")).to_be_visible()
    expect(tablet.locator(".chart .unknown")).to_have_count(1)
    expect(tablet.locator(".chart .leg")).to_have_count(0)
    check_layout(tablet, "fugitive-unknown-route")


def test_a_real_event_card_makes_the_fugitive_discard(hub, screens):
    hub.start(PLAYERS, "fugitive", options={"piles": piles(4, 6, 10), "events": "by_hand"})
    fay, tablet = screens.seat(hub, "Fay"), screens.referee(hub)
    expect(fay.get_by_text("Open with one or two hideouts.")).to_be_visible()
    expect(button(fay, "Sprint with 6")).to_have_count(0)
    for name in ("Hide at 3", "Sprint with 6"):
        button(fay, name).click()
    for name in ("Menu", "Apply an event card", "Marshal", "The other discards"):
        button(tablet, name).click()
    check_page(tablet)
    button(tablet, "Apply").click()
    button(fay, "Choose a discard").click()
    button(fay.get_by_role("dialog"), "6").click()
    check_page(fay)
    button(fay, "Enter").click()
    expect(fay.get_by_role("dialog")).to_have_count(0)
    expect(fay.locator(".status")).to_contain_text("Event card: the Fugitive discards a card")
    button(fay, "Place hideout").click()
    expect(fay.get_by_text("Place a second hideout, or pass to end your opening.")).to_be_visible()
    assert hub.state()["log"][-1].items() >= {"do": "hide", "sprints": 0}.items()


def test_taking_the_computer_off_frees_its_seat(hub, screens):
    tablet = screens.referee(hub)
    button(tablet, re.compile("^Fugitive")).click()
    Tablet(tablet).add("Max")
    sides = tablet.get_by_role("group", name="The computer plays")
    button(sides, "Fugitive").click()
    button(tablet, "Remove Computer").click()
    expect(button(sides, "Nobody")).to_have_attribute("aria-pressed", "true")
    expect(button(tablet, "Remove Computer")).to_have_count(0)


def test_a_friend_takes_the_computers_place_and_the_computer_starts_gentle(hub, screens):
    tablet = Tablet(screens.referee(hub))
    tablet.tap(re.compile("^Fugitive."))
    tablet.add("Fay")
    tablet.tap("Marshal")
    tablet.shows("Gentle")
    tablet.add("Max")
    tablet.shows("Nobody")
    tablet.tap("Fugitive")
    tablet.sees("Computer runs from Fay and Max")
    tablet.tap("Remove Max")
    tablet.add("Nia")
    tablet.tap("Start the match")
    tablet.sees("Fay to place a first hideout")
    assert (hub.state()["players"], hub.state()["rules"]["computer"]) == (["Fay", "Nia"], "nobody")


def test_the_tracked_tablet_has_a_pencil_that_takes_every_tap(hub, screens):
    hub.start(PLAYERS, "fugitive", options={"deal": "tracked"})
    hub.act("hide", by="Fay")
    hub.act("pass", by="Fay")
    tablet = screens.referee(hub)
    button(tablet, "Pencil").click()
    expect(button(tablet, "Pencil")).to_have_attribute("aria-pressed", "true")
    check_layout(tablet, "fugitive-tracked")
    first = hold(tablet, "**/actions*")
    for each in (7, 7, 8, 9, 9, 9):
        number(tablet, each).click()
    first().continue_()
    marks = "() => fetch('/api/v1/state?seat=Max').then((r) => r.json()).then((v) => v.marks)"
    wait_for(lambda: tablet.evaluate(marks) == {"7": "likely", "8": "out", "9": "held"})
    expect(button(tablet, "7, circled")).to_be_visible()
    assert "marks" not in hub.state()


def test_the_tablet_hears_a_phone_and_says_whose_cards_a_resignation_shows(hub, screens):
    hub.start(PLAYERS, "fugitive")
    fay, tablet = screens.seat(hub, "Fay"), screens.referee(hub)
    expect(tablet.get_by_text("Playing on a phone")).to_be_visible()
    button(tablet, "Menu").click()
    expect(button(tablet, "Fay resigns")).to_have_count(0)
    button(tablet, "Max resigns").click()
    expect(tablet.get_by_role("dialog")).to_contain_text("shows Fay's whole trail")
    button(tablet, "Resign").click()
    expect(fay.get_by_text("Fay won by resignation.")).to_be_visible()
    button(fay, "Undo").click()
    button(tablet, "Agree").click()
    expect(fay.get_by_text("Reopened after all cards were shown.")).to_be_visible()


def test_a_refusal_goes_with_the_cards_and_the_host_keeps_their_own_seat(hub, screens):
    hub.start(PLAYERS, "fugitive", options={"deal": "cards"})
    hub.act("hand", by="Fay", cards=[4, 6, 10, 16, 20])
    hub.act("hide", by="Fay", card=3)
    hub.act("pass", by="Fay")
    hub.act("draw", by="Max", pile=1, card=5)
    page = screens.seat(hub, "Fay", "tablet")
    page.goto(f"/referee#pin={PIN}")
    for name in ("I am Max: show my cards", re.compile("^Pile 1")):
        button(page, name).click()
    for name in ("5", "Enter"):
        button(page.get_by_role("dialog"), name).click()
    expect(page.get_by_text("5 has been drawn already")).to_be_visible()
    for name in ("Close", "Cover"):
        button(page, name).click()
    assert page.get_by_text("5 has been drawn already").count() == 0
    hub.start(PLAYERS, "fugitive")
    wait_for(lambda: page.wait_for_timeout(20) or hub.ask("session")["taken"] == ["Fay"])


def check_in_sight(page, selector):
    """All of it shows without scrolling, upright and sideways."""
    for size in ("phone", "sideways"):
        page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
        expect(page.locator(selector).last).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("seats", [pytest.param(2, marks=pytest.mark.soak), 8])
def test_every_screen_can_be_read_at_every_size(hub, screens, seats):
    header, actions = script("manhunt")
    names = HARD_NAMES[4:6] if seats == 2 else HARD_NAMES
    options = header["options"] | {"notepad": True, "shared_marshal": True, "turn_s": 3600}
    hub.start(names, "fugitive", options=options)
    pages = {"fugitive": screens.seat(hub, names[0]), "tv": screens.board(hub)}
    pages["tablet"] = screens.referee(hub)
    pages["marshal"] = screens.seat(hub, names[1]) if seats == 8 else pages["tablet"]

    def look(moment, moves, sign):
        for action in moves:
            hub.act(**action | {"by": names[action["by"] == "Max"]})
        for name, page in pages.items():
            if name == "marshal" and seats == 2:
                if moment != "manhunt":
                    continue
                button(page, re.compile("show my cards")).click()
            page.locator(sign).first.wait_for()
            if name == "marshal" and moment != "end":
                check_in_sight(page, ".numbers button")
            check_layout(page, f"fugitive-{seats}-{moment}-{name}")

    look("opening", [], ".trail")
    look("manhunt", actions[:-7], ".manhunt")
    look("end", actions[-7:], ".route")
