"""A whole night on six phones and a TV, from the lobby to the recap, counting the host's taps.

Every finger that lands on the host's screen is counted, the one that opens the keyboard too. Not
counted: scanning the hub's code, the keys of the host's own name with the keyboard's Go, and
scrolling.
"""

import re

import pytest
from playwright.sync_api import expect

from handsup.games.bounty_hunter import lesson, pace
from tests.browser.tablet import EIGHT, Tablet
from tests.rig import PIN, wait_for

SIX = EIGHT[:6]
HOST = SIX[0]
AS_A_PLAYER = re.compile(rf"Cards are dealt|Declare|Hands up|Capture \w+|{HOST}: \$[\d,]+")

COUNT_TAPS = """addEventListener("pointerdown", ({ target }) => {
  const control = target.closest("button, input, a") ?? target;
  const name = control.getAttribute("aria-label") ?? control.textContent;
  sessionStorage.taps = JSON.stringify([...JSON.parse(sessionStorage.taps ?? "[]"), name]);
}, true);"""


class Night:
    def __init__(self, hub, screens):
        self.hub, self.tv = hub, screens.board(hub)
        host = screens.open(hub, f"/referee#pin={PIN}", "phone", before=COUNT_TAPS)
        self.phones = {HOST: Tablet(host)}
        self.phones |= {name: Tablet(screens.open(hub, "/seat", "phone")) for name in SIX[1:]}
        self.host, self.refereed = self.phones[HOST], []
        host.on("request", lambda sent: "actions?as=" in sent.url and self.refereed.append(sent))

    def hosts_taps(self):
        """Since this was last asked."""
        take = "() => [JSON.parse(sessionStorage.taps ?? '[]'), delete sessionStorage.taps][0]"
        return self.host.page.evaluate(take)

    def check_host_only_played(self):
        taps = self.hosts_taps()
        assert taps, "the host is a player"
        assert [tap for tap in taps if not AS_A_PLAYER.fullmatch(tap)] == []
        assert self.refereed == []

    def until(self, phase, practice=False):
        def reached():
            view = self.hub.state()
            return (view.get("phase"), view.get("practice")) == (phase, practice) and view

        return wait_for(reached, 120)

    def dealt_hunter(self):
        deal = self.hub.table.snapshot.active.match.state.round.deal
        return next(filter(deal.is_hunter, SIX))

    def race(self, hunter):
        """The last fugitive is captured, and the rest escape."""
        for phone in self.phones.values():
            expect(phone.button("Declare")).to_be_visible()
            wait_for(lambda: not self.hub.state()["silent"])
        *rest, caught = (name for name in SIX if name != hunter)
        self.phones[hunter].tap("Declare")
        self.phones[hunter].sees("You hunt!")
        self.phones[hunter].tap(f"Capture {caught}")
        for name in rest:
            self.phones[name].sees("Roll!")
            self.phones[name].tap("Hands up")


@pytest.mark.parametrize("hurried", [True, pytest.param(False, marks=pytest.mark.soak)])
def test_six_phones_from_the_lobby_to_the_recap(hub, screens, monkeypatch, hurried):
    # Phones time their touches by the real clock, so the waits are cut rather than skipped.
    rules = {"target": 5}
    if hurried:
        rules["page_ms"] = 1000
        monkeypatch.setattr(pace, "ARM_AFTER_US", 500_000)
        monkeypatch.setattr(pace, "SCORE_AFTER_US", 500_000)
        monkeypatch.setattr(lesson, "REVIEW_US", 500_000)
    hub.services.shelf.change("rules", lambda _: {"bounty-hunter": rules})
    night = Night(hub, screens)
    host, tv = night.host, Tablet(night.tv)

    tv.sees("Who's playing tonight?")
    for name, phone in night.phones.items():
        phone.page.get_by_role("textbox").first.tap()
        phone.page.keyboard.type(f"{name}\n")
        expect(tv.page.locator(".l-name").last).to_have_text(name)
    host.sees("6 at the table.")
    host.tap("The hub", "Start the match")

    tv.sees("How to play")
    night.until("discovery", practice=True)
    assert night.hosts_taps() == ["Your own seat", "The hub", "Start the match"]
    night.race(night.dealt_hunter())
    assert night.until("discovery")["round"] == 1
    night.check_host_only_played()

    night.race(night.dealt_hunter())
    first = night.until("over")
    night.check_host_only_played()
    assert (first["players"], len(first["rounds"])) == (SIX, 1)

    host.tap("Menu", "New match")
    tv.sees(f"{first['winners'][0]} won Bounty Hunter.")
    host.tap("We have cards", "Start the match")
    dealer = night.until("dealing")["dealer"]
    night.hosts_taps()
    night.phones[dealer].tap("Cards are dealt")
    night.race("Finn")
    for name, thousands in zip(SIX, (1, 15, 2, 4, 6), strict=False):
        night.phones[name].tap(f"{name}: ${thousands},000")
    second = night.until("over")
    night.check_host_only_played()
    assert second["scores"] == {"Ana": 1, "Ben": 15, "Cy": 2, "Di": 4, "Eve": 0, "Finn": 6}

    host.tap("Menu", "End the night")
    host.page.get_by_role("dialog", name="End the night?").get_by_text("End the night").last.tap()
    for screen in tv, *night.phones.values():
        recap = screen.page.get_by_role("region", name="The night's recap")
        expect(recap.locator(".n-standings li")).to_have_count(len(SIX))
