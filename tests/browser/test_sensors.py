"""The calibration page, with a simulated tray and die behind it."""

from playwright.sync_api import expect

from handsup.sim.dice import CALIBRATION, Air, VirtualBridge, VirtualDie
from handsup.sim.trays import Tabletop, TrayPad
from tests.browser.screens import check_page
from tests.rig import wait_for


def on_table(hub, job):
    """Simulated hardware is touched only from its own thread."""
    done = []
    hub.time.after(0, lambda: done.append(job()))
    return wait_for(lambda: done)[0]


def open_sensors(screens, hub, size="tablet"):
    page = screens.referee(hub, size)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Sensors").click()
    return page


def test_a_tray_is_calibrated_by_rolling_and_hidden_in_discovery(screens, hub):
    top = Tabletop(hub.time)
    tray = on_table(hub, lambda: TrayPad(top, hub.table.submit, "pad1"))
    page = open_sensors(screens, hub)
    page.get_by_role("button", name="Calibrate").click()
    onward = page.get_by_role("button", name="Next")

    def roll_and_look():
        on_table(hub, tray.roll)
        page.wait_for_timeout(1300)
        return onward.is_enabled()

    wait_for(roll_and_look, 120)
    check_page(page)
    onward.click()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved on the sensor")).to_be_visible()
    assert 200 < tray.memory.values[0] < 1000

    hub.start(["Ana", "Ben", "Cy", "Di"])
    hub.act("arm")
    expect(page.get_by_text("Sensors are hidden")).to_be_visible()
    expect(page.get_by_role("img", name="Live signal")).to_have_count(0)


def test_a_die_is_calibrated_face_by_face_on_a_phone(screens, hub):
    air = Air(hub.time)
    on_table(hub, lambda: VirtualBridge(air, hub.table.submit))
    die = on_table(hub, lambda: VirtualDie(air, "die1", calibrated=False))
    page = open_sensors(screens, hub, "phone")
    page.get_by_role("button", name="Calibrate").click()
    for face in range(1, 7):
        if face > 1:
            on_table(hub, lambda face=face: die.throw(face))
        page.get_by_role("button", name=f"{face} is up").click()
    expect(page.get_by_text("It shows 6.")).to_be_visible()
    assert max(abs(a - b) for a, b in zip(die.memory.values, CALIBRATION, strict=True)) < 20
    check_page(page)


def test_anyone_else_is_asked_to_sign_in(screens, hub):
    expect(screens.open(hub, "/sensors").get_by_role("link", name="Sign in")).to_be_visible()
