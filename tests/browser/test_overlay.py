"""The streamers' scoreboard."""

import pytest
from playwright.sync_api import expect

from handsup.games.catalog import GAMES
from tests.installing import GUEST
from tests.rig import PIN, live_hub
from tests.web.club import NAMES, table_for

PAINTED = """() => [document.documentElement, document.body, document.querySelector("#app")]
  .map((element) => getComputedStyle(element))
  .filter((style) => style.backgroundColor != "rgba(0, 0, 0, 0)" || style.backgroundImage != "none")
  .length"""


@pytest.mark.game("bounty-hunter")
def test_it_follows_any_game_on_a_clear_page_with_nothing_to_join_by(site, screens, tmp_path):
    site.install_guest()
    with live_hub(tmp_path / "data") as hub:
        page = screens.open(hub, "/overlay", "tv")
        plates = page.get_by_role("listitem")
        for game in GAMES:
            hub.start(table_for(game), game)
            expect(page.get_by_role("heading")).to_have_text(GAMES[game].title)
            expect(plates).to_contain_text(table_for(game))
        hub.start(["<b>Ana", "constructor"], GUEST, options={"target": 1})
        hub.act("arm")
        hub.act("take", by="constructor")
        expect(plates).to_have_text(["<b>Ana0", "constructorWinner1"])
        hub.start(NAMES)
        hub.act("arm")
        hub.act("declare", by="Ana")
        hub.act("rule", player="Cy", outcome="captured")
        expect(plates).to_have_text(["AnaHunter0", "Ben0", "CyCaptured0", "Di0"])
        assert page.evaluate(PAINTED) == 0
        assert not any(word in page.content() for word in (PIN, str(hub.port), "/qr/", "<audio"))
    expect(page.locator("#app")).to_have_css("opacity", "0")
