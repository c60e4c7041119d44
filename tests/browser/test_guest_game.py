import re

from playwright.sync_api import expect

from tests.browser.tablet import Tablet
from tests.rig import live_hub


def test_another_packages_game_is_in_the_menu_and_plays_on_its_own_page(site, screens, tmp_path):
    site.install_guest()
    with live_hub(tmp_path / "data") as hub:
        tablet = Tablet(screens.referee(hub))
        tablet.tap(re.compile("^First to Three"))
        tablet.add("Ana", "Ben")
        tablet.tap("Start the match", "Arm")
        # The double-tap guard alone would pass `to_be_disabled`, before the hub has the tap.
        expect(tablet.button("Arm")).to_have_js_property("disabled", True)
        hub.act("take", by="Ben")
        expect(screens.open(hub, "/", "tv").locator(".g-standings")).to_contain_text("Ben1")
