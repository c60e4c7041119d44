import pytest
from playwright.sync_api import expect

from tests.browser.screens import check_page, times_answered
from tests.browser.tablet import Tablet
from tests.hub.maker.programs import Programs
from tests.rig import wait_for


@pytest.fixture
def programs(browser, tmp_path, monkeypatch):
    """After `browser`, which is found on the real PATH."""
    programs = Programs(tmp_path, monkeypatch)
    programs.add("busctl", """echo 's "yes"'""")
    programs.add("systemctl")
    return programs


def open_menu(hub, screens):
    tablet = Tablet(screens.referee(hub))
    wait_for(lambda: times_answered(tablet.page, "power"))
    tablet.tap("Menu")
    expect(tablet.button("Show the PIN")).to_be_visible()
    return tablet


def test_a_hub_that_is_not_the_service_offers_no_shutdown(hub, screens, programs):
    expect(open_menu(hub, screens).button("Shut down the Pi")).to_have_count(0)


def test_the_referee_shuts_the_pi_down_after_confirming(hub, screens, programs, monkeypatch):
    monkeypatch.setenv("HANDSUP_SHUT_DOWN", "1")
    tablet = open_menu(hub, screens)
    tablet.tap("Shut down the Pi", "Cancel", "Menu", "Shut down the Pi")
    assert not [line for line in programs.ran() if "poweroff" in line]
    tablet.tap("Shut down")
    tablet.sees("safe to unplug")
    check_page(tablet.page)
    assert len([line for line in programs.ran() if "poweroff" in line]) == 1
