"""A night in the browser: putting a match away, the recap, and the host's edits."""

import os
import struct

import pytest
from playwright.sync_api import expect

from tests.browser.layout import HARD_NAMES, check_layout
from tests.browser.screens import check_page, hold
from tests.past import archive, one_round, short_script
from tests.rig import PIN

pytestmark = pytest.mark.game("bounty-hunter")


def play(hub, players, margin_ms=38, target=10):
    hub.start(players, options={"target": target})
    for action in one_round(players, margin_ms):
        hub.ask("actions", action)


def from_menu(page, item, *then):
    page.get_by_role("button", name="Menu").tap()
    for button in (item, *then):
        page.get_by_role("dialog").get_by_role("button", name=button).tap()


def test_the_host_puts_a_match_away_resumes_it_and_ends_the_night(hub, screens):
    play(hub, HARD_NAMES[:4], 12)
    play(hub, HARD_NAMES[4:], target=20)
    tablet, tv = screens.referee(hub), screens.board(hub)
    from_menu(tablet, "Put away for later", "Put it away")
    expect(tablet.get_by_role("heading", name="New match")).to_be_visible()
    from_menu(tablet, "Resume a match", "Resume match 2")
    expect(tablet.get_by_role("heading", level=1)).to_have_text("Bounty Hunter")
    assert hub.state()["scores"]["Mary Ann Whitman"] == 15
    from_menu(tablet, "End the night", "End the night")
    expect(tv.get_by_role("heading", name="Alexander takes the night")).to_be_visible()
    expect(tv.locator(".n-honours")).to_contain_text("Closest callAlexanderfree by 12 ms")
    check_layout(tv, "recap")
    check_page(tv)
    with tv.expect_download() as download:
        tv.get_by_role("button", name="Save as a picture").click()
    picture = download.value.path().read_bytes()
    assert picture[1:4] == b"PNG" and struct.unpack(">II", picture[16:24]) == (1080, 1156)
    if folder := os.environ.get("SCREENSHOTS"):
        download.value.save_as(f"{folder}/recap-picture.png")
    expect(tablet.get_by_role("button", name="Save as a picture")).to_be_visible()
    for path in ("/night", "", "/1", "/season", "/player?name=Alexander"):
        tablet.goto(f"/history{path}")
        check_layout(tablet, f"history-{path[1:7]}")
    hub.start(HARD_NAMES[:4])
    expect(tv.locator(".n-recap")).to_have_count(0)


def test_a_host_signs_in_from_the_history_and_tidies_it(hub, screens, tmp_path):
    archive(hub.table, short_script())
    page = screens.open(hub, "/history", "phone")
    sign_in = page.get_by_role("link", name="Sign in with the PIN").get_attribute("href")
    page.goto(f"{sign_in}#pin={PIN}")
    (tmp_path / "friday.jsonl").write_text(short_script(("Ana", "Benn", "Cy", "Di")))
    page.get_by_label("Import a play script").set_input_files(tmp_path / "friday.jsonl")
    expect(page.locator("#matches")).to_contain_text("Benn won")

    page.locator("#records").get_by_role("link", name="Benn").tap()
    page.get_by_role("button", name="Rename or merge").tap()
    page.get_by_label("New name").fill("Ben")
    page.get_by_role("button", name="Next").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Merge Benn into Ben?")
    page.get_by_role("button", name="Yes, change it").tap()
    expect(page.locator(".lead")).to_contain_text("won 2 of 2")

    page.get_by_role("link", name="Ben won").first.tap()
    page.get_by_role("button", name="Delete").tap()
    expect(page.get_by_role("dialog")).to_contain_text("the records of Ana, Ben, Cy and Di")
    check_layout(page, "delete", ["phone"])
    page.get_by_role("button", name="Delete the match").tap()
    expect(page.locator("#matches li")).to_have_count(1)


def test_a_file_chosen_before_the_script_has_loaded_is_imported(hub, screens, tmp_path):
    page = screens.referee(hub)
    held = hold(page, "**/history/history.js")
    page.goto("/history", wait_until="commit")
    script = held()
    (tmp_path / "friday.jsonl").write_text(short_script())
    page.get_by_label("Import a play script").set_input_files(tmp_path / "friday.jsonl")
    script.continue_()
    expect(page.locator("#matches")).to_contain_text("Ben won")


@pytest.mark.parametrize("path", ["/history/1", "/history/player?name=Ben"])
def test_no_button_invites_a_tap_before_its_script_has_loaded(hub, screens, path):
    archive(hub.table, short_script())
    page = screens.referee(hub)
    held = hold(page, "**/history/history.js")  # The scripts after it wait their turn.
    page.goto(path, wait_until="commit")
    script = held()
    expect(page.get_by_role("button", name="Delete")).to_be_disabled()
    expect(page.locator("button:enabled")).to_have_count(0)
    script.continue_()
    expect(page.locator("button:disabled")).to_have_count(0)
