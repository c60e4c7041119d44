import re

import pytest
from playwright.sync_api import expect

from handsup.games.catalog import GAMES
from tests.browser.screens import check_page, targets
from tests.browser.tablet import FOUR, Tablet, deed, seat_pads, slap_until
from tests.rig import PIN


def test_the_qr_code_signs_in_and_leaves_no_pin_in_the_address(hub, screens):
    page = screens.open(hub, f"/referee#pin={PIN}")
    Tablet(page).sees("House rules")
    assert page.url.endswith("/referee")
    assert page.evaluate("isSecureContext") is False
    page.reload()
    Tablet(page).sees("House rules")


@pytest.mark.parametrize("size", ["tablet", "phone"])
def test_the_keypad_lets_in_only_the_pin(hub, screens, size):
    tablet = Tablet(screens.open(hub, "/referee#pin=000000", size))
    tablet.sees("That is not the PIN")
    check_page(tablet.page)
    tablet.tap("9", "Delete", *PIN, "Sign in")
    tablet.sees("House rules")
    tablet.tap("Menu", "Sign out")
    tablet.sees("Referee's PIN")


@pytest.mark.game("bounty-hunter")
def test_from_an_empty_hub_to_a_winner_on_pads(hub, screens):
    pads = {name: hub.plug_in(f"pad{9 - n}", seed=n) for n, name in enumerate(FOUR)}
    tablet = Tablet(screens.referee(hub))
    expect(tablet.button("Start the match")).to_be_disabled()
    tablet.add(*FOUR)
    for n, name in enumerate(FOUR):
        tablet.sees(f"{name}, slap your pad!")
        slap_until(hub, pads[name], tablet.button(f"Pads for {name}: pad{9 - n}"))
    check_page(tablet.page)
    tablet.tap("Start the match", "Skip to the match")

    for _ in range(2):
        tablet.arm()
        deed(hub, pads["Ben"], "seat2")
        deed(hub, pads["Ana"], "dome")
        for seat in ("seat1", "seat3", "seat4"):
            deed(hub, pads["Ben"], seat)
        tablet.sees("Ben is the hunter")
        tablet.shows("Ana: Escaped", "Cy: Captured", "Di: Captured")
        tablet.score(Ana=4, Cy=10, Di=15)

    tablet.sees("Ben wins")
    assert hub.state()["scores"] == {"Ana": 8, "Ben": 50, "Cy": 0, "Di": 0}
    check_page(tablet.page)

    seating = hub.state()["seating"]
    tablet.tap("Rematch")
    tablet.sees("Round 1")
    assert (hub.state()["seating"], hub.state()["scores"]["Ben"]) == (seating, 0)


@pytest.mark.parametrize("size", ["tablet", "phone"])
@pytest.mark.game("bounty-hunter")
def test_regulars_and_house_rules_come_back_on_another_tablet(hub, screens, size):
    tablet = Tablet(screens.referee(hub, size))
    tablet.add(*FOUR, "ana")
    tablet.sees("ana already has a seat")
    tablet.sees("Bounty deck (a stand-in)")
    tablet.tap("Move Di up", "First to: less", re.compile("Edit"), "Card 2: more", "Card 7: remove")
    check_page(tablet.page)
    tablet.tap("Done", "Start the match", "Skip to the match")
    tablet.sees("First to 45")
    assert hub.state()["players"] == ["Ana", "Ben", "Di", "Cy"]

    hub.start(["Eve", "Finn"], options={"standoff": True})
    later = Tablet(screens.referee(hub, size))
    later.tap("Menu", "New match", "Remove Eve", "Remove Finn", "Cy", "Ben", "Ana", "Di")
    check_page(later.page)
    later.tap("Start the match", "Skip to the match")
    later.sees("First to 45")
    assert hub.state()["players"] == ["Cy", "Ben", "Ana", "Di"]
    assert hub.state()["deck"] == [1000, 3000, 4000, 6000, 8000, 10000]


@pytest.mark.game("bounty-hunter")
def test_a_phone_that_has_joined_has_a_seat(hub, screens):
    tablet = Tablet(screens.referee(hub))
    screens.seat(hub, "Mia")
    tablet.shows("Mia")
    tablet.add("Ana", "Ben", "Cy")
    tablet.tap("The hub")
    tablet.sees("Yet to scan in: Ana, Ben and Cy.")
    tablet.tap("Start the match", "Skip to the match")
    tablet.arm()
    assert hub.state()["discovery"] is not None
    # It would be refused for all but the hunter, and so tell the referee who that is.
    expect(tablet.button(re.compile("hunter|Declare"))).to_have_count(0)


@pytest.mark.game("bounty-hunter")
def test_set_up_says_whose_sensors_decide(hub, screens):
    hub.plug_in("tray", roll="vibration")
    hub.plug_in("button", seed=1)
    tablet = Tablet(screens.referee(hub))
    tablet.add(*FOUR)
    tablet.tap("Pads for Cy: none", re.compile("^tray"), "Done")
    tablet.tap("Pads for Di: none", re.compile("^button"), "Done")
    tablet.sees("Sensors decide for Di")
    tablet.sees("Notes only for Cy")
    tablet.tap("Check")
    tablet.sees("It cannot tell a throw from a thump.")
    tablet.tap("Close", "Start the match", "Skip to the match")
    tablet.sees("Round 1")
    assert hub.state()["seating"] == {"Cy": ["tray"], "Di": ["button"]}


@pytest.mark.parametrize("size", ["tablet", "phone"])
@pytest.mark.game("bounty-hunter")
def test_a_dead_pad_says_what_to_do_and_a_spare_takes_its_seat(hub, screens, size):
    pads, spare = seat_pads(hub, FOUR), hub.plug_in("spare")
    tablet = Tablet(screens.referee(hub, size))
    hub.time.after(0, pads["Cy"].unplug)
    tablet.tap("Pads: 3 of 4 ready, needs a look")
    tablet.sees("Plug it back in")
    check_page(tablet.page)
    tablet.tap("Change pads for Cy")
    check_page(tablet.page)
    slap_until(hub, spare, tablet.page.locator(".seat-health", has_text="spare"))
    assert hub.state()["seating"]["Cy"] == ["spare"]


@pytest.mark.parametrize("size", ["tablet", "phone"])
@pytest.mark.game("bounty-hunter")
def test_practice_teaches_the_race_before_it_starts_and_counts_for_nothing(hub, screens, size):
    tablet = Tablet(screens.referee(hub, size))
    tablet.add(*FOUR)
    tablet.tap("Practice round")
    tablet.sees("One of you hunts")
    check_page(tablet.page)
    tablet.tap("Skip to the practice")
    tablet.arm()
    tablet.tap("Ana is the hunter", "Capture the other 3")
    tablet.tap("Start the real match")
    tablet.sees("Round 1")
    assert (hub.state()["practice"], hub.state()["scores"]["Ana"]) == (False, 0)


def test_every_game_can_be_set_up_in_one_evening(hub, screens):
    tablet = Tablet(screens.referee(hub))
    seated = []
    for game in GAMES.values():
        wanted = FOUR if game.name == "bounty-hunter" else FOUR[: game.seats[0]]
        tablet.tap(re.compile(f"^{game.title}"), *(f"Remove {name}" for name in seated))
        tablet.add(*wanted)
        tablet.tap("Start the match")
        expect(tablet.page.locator(f'[data-game="{game.name}"]')).to_be_visible()
        assert hub.table.snapshot.players == tuple(wanted)
        seated = wanted
        tablet.tap("Menu", "New match")


@pytest.mark.game("bounty-hunter")
def test_long_advice_moves_no_button_of_the_pads_sheet(hub, screens):
    pads = seat_pads(hub, FOUR)
    tablet = Tablet(screens.referee(hub, (320, 844)))
    tablet.tap("Pads: 4 of 4 ready")
    before = targets(tablet.page)
    hub.time.after(0, pads["Ana"].unplug)
    tablet.sees("Plug it back in")
    assert targets(tablet.page) == before


@pytest.mark.game("fugitive", "pursuit", "bounty-hunter")
def test_one_name_is_enough_to_play_the_computer(hub, screens):
    tablet = Tablet(screens.referee(hub))
    tablet.tap(re.compile("^Fugitive."), "Marshal")
    tablet.add("Ana")
    tablet.sees("Ana runs from Computer")
    tablet.tap("Fugitive", "Start the match")
    tablet.sees("Pencil")
    assert hub.table.snapshot.players == ("Computer", "Ana")

    tablet.tap("Menu", "New match", re.compile("^Pursuit"))
    tablet.tap("Seat a computer player", "Seat a computer player", "Start the match")
    tablet.sees("Ana draws")
    assert hub.table.snapshot.players == ("Ana", "Computer", "Computer 2")

    tablet.tap("Menu", "New match", re.compile("^Bounty Hunter"))
    expect(tablet.page.get_by_text("Computer")).to_have_count(0)


@pytest.mark.parametrize("name", ["Computer", "computer 2"])
def test_a_person_is_not_seated_under_the_computers_name(hub, screens, name):
    tablet = Tablet(screens.referee(hub))
    tablet.add("Ana", name)
    tablet.sees("is kept for the computer player")
    expect(tablet.button(re.compile("^Remove"))).to_have_count(1)
