"""The referee's fingers."""

from playwright.sync_api import expect

from tests.rig import wait_for

EIGHT = ["Ana", "Ben", "Cy", "Di", "Eve", "Finn", "Gus", "Hal"]
FOUR = EIGHT[:4]


class Tablet:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, *names):
        for name in names:
            self.button(name).tap()
            self.taps += 1

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def shows(self, *pressed):
        for name in pressed:
            expect(self.button(name)).to_have_attribute("aria-pressed", "true")

    def add(self, *names):
        for name in names:
            self.page.get_by_role("textbox", name="Name", exact=True).fill(name)
            self.page.keyboard.press("Enter")

    def arm(self):
        self.tap("Arm the round")
        expect(self.button("Armed")).to_be_visible()

    def score(self, **thousands):
        self.tap(*(f"{name}: ${k},000" for name, k in thousands.items()), "Score the round")


def seat_pads(hub, players, options=None, **kind):
    """Starts a match in which each player has a pad, named after them."""
    pads = {name: hub.plug_in(name.lower(), seed=n, **kind) for n, name in enumerate(players)}
    hub.start(players, pads={name: name.lower() for name in players}, options=options or {})
    return pads


def deed(hub, pad, key=None):
    """A press, or with no key a roll, that is over before whatever the test does next."""
    at_us = pad.board.press(key) if key else pad.board.roll()
    wait_for(lambda: hub.table.clock() > at_us + 250_000)


def slap_until(hub, pad, claimed):
    """A slap counts only while the tablet listens, so a player slaps until the pad is theirs."""
    wait_for(lambda: deed(hub, pad, "dome") or claimed.is_visible())
