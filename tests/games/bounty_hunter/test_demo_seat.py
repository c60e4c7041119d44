from itertools import count
from random import Random

from playwright.sync_api import expect

from handsup.games.bounty_hunter.demo import host
from handsup.games.bounty_hunter.demo.bots import Race
from handsup.sim import demos
from handsup.sim.stage import Cast, Stage
from tests.browser.screens import check_page, times_answered
from tests.past import FOUR, one_round
from tests.rig import wait_for


class ShortStage(Stage):
    def play(self, look, options=None, seating=None):
        super().play(look, {"target": 1}, seating)


def begin(hub, seed=1):
    stage = hub.services.parts[Stage] = ShortStage(
        hub.time, hub.table, Cast.of("bounty-hunter", 4, seed)
    )
    hub.time.after(0, lambda: demos.begin(stage))


def sit_down(hub, screens, monkeypatch, as_hunter):
    """The bots keep their dice still, so that only the visitor's keys can decide anything."""
    monkeypatch.setattr(Race, "start", lambda race: None)
    monkeypatch.setattr(host.Host, "_twitch", lambda *_: None)
    monkeypatch.setattr(host, "DEAL_US", 10**12)
    hunters = (Random(f"players {seed}").choice(FOUR) for seed in count())
    begin(hub, next(seed for seed, name in enumerate(hunters) if (name == "Ana") == as_hunter))
    board = screens.board(hub)
    board.get_by_role("button", name="Play as Ana").wait_for()
    board.keyboard.press("p")
    expect(board.locator(".advice")).to_contain_text("You are Ana")
    monkeypatch.setattr(host, "DEAL_US", 1_000_000)
    return board


def roll_until_it_hits(hub, board):
    def faces():
        return [m["face"] for m in hub.state()["rounds"][0]["timeline"] if m["kind"] == "face"]

    expect(board.locator(".gauge", has_text="Your pad")).to_contain_text("Race")
    needed = board.locator(".gauge", has_text="You need").get_by_role("img").all()
    wanted = [int(die.get_attribute("aria-label")) for die in needed]
    for rolls in range(100):
        board.keyboard.press("Space")
        [face] = wait_for(lambda rolls=rolls: faces()[rolls:])
        expect(board.locator(".thrown .die")).to_have_attribute("aria-label", str(face))
        if face in wanted:
            return


def test_a_visitor_hunts_from_the_keyboard(hub, screens, monkeypatch):
    board = sit_down(hub, screens, monkeypatch, as_hunter=True)
    expect(board.locator(".advice")).to_contain_text("you are the hunter")
    board.keyboard.press("d")
    roll_until_it_hits(hub, board)
    board.keyboard.press("3")
    expect(board.locator(".poster", has_text="Cy")).to_contain_text("Captured")
    check_page(board)
    board.keyboard.press("Escape")
    board.get_by_role("button", name="Play as Ana").wait_for()


def test_a_visitor_escapes_from_the_keyboard(hub, screens, monkeypatch):
    board = sit_down(hub, screens, monkeypatch, as_hunter=False)
    expect(board.locator(".advice")).to_contain_text("you are a fugitive")
    roll_until_it_hits(hub, board)
    board.keyboard.press("h")
    expect(board.locator(".poster", has_text="Ana")).to_contain_text("Escaped")
    expect(board.locator(".gauge", has_text="Your pad")).to_contain_text("Escaped")


def test_the_demo_plays_to_a_winner_on_the_scoreboard(hub, screens, monkeypatch):
    monkeypatch.setattr(host, "DEAL_US", 1_000_000)
    monkeypatch.setattr(host, "REVIEW_US", 0)
    board = screens.board(hub)
    begin(hub)
    [winner] = wait_for(lambda: hub.state().get("winners"), seconds=300)
    expect(board.locator(".champion .name")).to_have_text(winner)


def test_a_real_hub_shows_no_seat_and_is_asked_once(hub, screens):
    hub.start(FOUR, options={"target": 10})
    board = screens.board(hub)
    wait_for(lambda: times_answered(board, "demo"))
    board.keyboard.press("p")
    for action in one_round():
        hub.act(**action)
    board.locator(".champion").wait_for()
    board.wait_for_timeout(600)  # Several turns of a seated visitor's polling.
    assert (times_answered(board, "demo"), board.locator(".demo-seat").count()) == (1, 0)
