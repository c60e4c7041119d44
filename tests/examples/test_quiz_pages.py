"""The quiz in Chromium, on simulated pads and a phone, with no page code of its own."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from handsup.sim.cable import USB
from tests.browser.layout import check_layout, layout_faults
from tests.browser.screens import check_page
from tests.rig import wait_for

OWLS, FOXES, BEES = TEAMS = ["Quizzly Owls", "<b>Foxes</b>", "Bees"]


@pytest.fixture(autouse=True)
def _installed(site):
    site.install("handsup-quiz", "quiz = handsup_quiz:Quiz")


def tap(page, name):
    page.get_by_role("button", name=name).press("Enter")


def call(page):
    return page.locator(".race-call")


def test_a_quiz_from_the_first_question_to_the_winner(_installed, hub, screens):
    steady = replace(USB, stall_every_us=None)
    pads = {team: hub.plug_in(f"pad{n}", model=steady) for n, team in enumerate(TEAMS)}
    hub.start(TEAMS, "quiz", pads={team: pad.id for team, pad in pads.items()})
    board, referee = screens.board(hub), screens.referee(hub)

    def buzz(after_ms):
        def press():
            start_us = hub.time.now_us() + 200_000
            for team, ms in after_ms.items():
                pads[team].board.press("dome", start_us + ms * 1000)

        hub.time.after(0, press)

    def do(name, phase):
        expect(referee.get_by_role("button", name=name)).to_be_enabled()
        tap(referee, name)
        wait_for(lambda: hub.state()["phase"] == phase)

    do("Next question", "reading")
    buzz({BEES: 0})
    expect(call(board)).to_contain_text("False start")
    do("Open the buzzers", "buzzing")
    buzz({OWLS: 0, FOXES: 150})
    expect(call(board)).to_contain_text(OWLS)
    expect(board.locator(".close-up .headline")).to_contain_text(f"{OWLS} by 1")
    expect(board.locator(".whole .stamp")).to_have_text(["Early", "First", "2nd"])
    for name, page in ("board", board), ("referee", referee):
        check_layout(page, f"quiz-{name}")
        check_page(page)
    referee.set_viewport_size({"width": 1024, "height": 768})
    assert layout_faults(referee) == []
    film, label = (referee.locator(part).last.bounding_box() for part in (".close-up", ".deed"))
    assert label["x"] + label["width"] < film["x"] + film["width"]
    do("Wrong", "answering")
    expect(call(board)).to_contain_text(FOXES)
    wait_for(lambda: [pad.board.cue for pad in pads.values()] == ["captured", "escaped", "forfeit"])
    do("Right", "correct")

    do("Next question", "reading")
    do("Open the buzzers", "buzzing")
    buzz({FOXES: 0, BEES: 0})
    expect(call(board)).to_contain_text("Dead heat")
    tap(referee, "Choose who answers")
    choices = referee.get_by_role("dialog").locator(".name")
    expect(choices).to_have_text([FOXES, BEES])
    tap(referee.get_by_role("dialog"), FOXES)
    do("Right", "correct")
    expect(referee.get_by_role("button", name="End the quiz")).to_be_enabled()
    tap(referee, "End the quiz")
    tap(referee, "Yes")
    expect(board.get_by_role("heading", name=f"{FOXES} wins!")).to_be_visible()
    assert hub.state()["scores"] == {OWLS: 0, FOXES: 2, BEES: 0}


def test_a_phone_is_a_buzzer(_installed, hub, screens):
    phone = screens.seat(hub, BEES)
    hub.start(TEAMS, "quiz")
    wait_for(lambda: hub.state()["seating"].get(BEES) and not hub.state()["silent"])
    hub.act("ask")
    hub.act("go")
    phone.get_by_role("button", name="Press!").tap()
    wait_for(lambda: hub.state()["race"]["first"] == BEES)
    expect(phone.locator(".g-dome")).to_have_attribute("data-cue", "escaped")
    check_layout(phone, "quiz-phone", ["phone"])
    hub.act("undo")
    hub.act("go")
    hub.act("pick", player=OWLS)
    phone.get_by_role("button", name="Press!").tap()
    expect(phone.locator(".g-dome")).to_have_text("Pressed")


def test_a_full_room_is_told_of_every_team_that_has_no_lane_or_no_pad(_installed, hub, screens):
    teams = [f"Team {letter}" for letter in "ABCDEFGHIJKL"]
    hub.start(teams, "quiz")
    hub.act("ask")
    hub.act("go", at_ms=1000)
    for team, at_ms in zip(teams, [900, 950, *[1200] * 6, 1300, 1400], strict=False):
        hub.act("buzz", player=team, at_ms=at_ms, error_ms=1)
    board = screens.board(hub)
    expect(call(board)).to_contain_text("Dead heat")
    remark = (
        board.locator(".finish .remark").text_content().replace("\u2068", "").replace("\u2069", "")
    )
    assert remark == "Not shown: Team H (tied); Team A and Team B (early); 2 who came later"
    expect(board.locator(".g-tags")).to_have_text(["No pad"] * 12)
    check_layout(board, "quiz-full", ["tv"], optional=".deed, .gap")
