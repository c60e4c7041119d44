from playwright.sync_api import expect

from tests.browser.screens import check_page
from tests.hub.maker.programs import Programs


def test_the_referee_shuts_the_pi_down_after_confirming(hub, screens, tmp_path, monkeypatch):
    programs = Programs(tmp_path, monkeypatch)
    programs.add("busctl", """echo 's "yes"'""")
    programs.add("systemctl")
    page = screens.referee(hub)
    item = page.get_by_role("button", name="Shut down the Pi")

    def reload_and_open_menu():
        with page.expect_response("**/api/v1/power") as answer:
            page.reload()
        answer.value.finished()
        page.get_by_role("button", name="Menu").tap()
        expect(page.get_by_role("button", name="Show the PIN")).to_be_visible()

    reload_and_open_menu()
    expect(item).to_have_count(0)

    monkeypatch.setenv("HANDSUP_SHUT_DOWN", "1")
    reload_and_open_menu()
    item.tap()
    page.get_by_role("button", name="Cancel").tap()
    page.get_by_role("button", name="Menu").tap()
    item.tap()
    assert not [line for line in programs.ran() if "poweroff" in line]
    page.get_by_role("button", name="Shut down", exact=True).tap()
    expect(page.get_by_text("safe to unplug")).to_be_visible()
    check_page(page)
    assert len([line for line in programs.ran() if "poweroff" in line]) == 1
