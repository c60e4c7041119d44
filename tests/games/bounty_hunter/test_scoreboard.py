import pytest
from playwright.sync_api import expect

from tests import soak
from tests.browser.screens import check_page
from tests.past import AWKWARD, FOUR, one_round
from tests.rig import wait_for

LISTEN = """
  window.heard = { notes: 0, words: [] };
  speechSynthesis.speak = (call) => call.text && heard.words.push(call.text);
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { heard.notes += 1; start.call(this, at); };
"""
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
CUT_OFF = """() => [...document.querySelectorAll(".poster, .finish > *, .awards li, .join")]
  .map((element) => [element.className, element.getBoundingClientRect()])
  .filter(([, box]) => box.bottom > innerHeight || box.right > innerWidth || box.left < 0)
  .map(([name]) => name)"""


def play(hub, actions):
    for action in actions:
        hub.act(**action)


def listening(screens, hub, **more):
    board = screens.board(hub, before=LISTEN, **more)
    board.locator(".scoreboard").click()
    expect(board.get_by_role("button", name="Mute", exact=True)).to_be_visible()
    return board


def title(board):
    return board.locator(".stage h2")


def words(board):
    return board.evaluate("heard.words")


def test_a_round_is_called_aloud_and_replayed_with_names_that_stay_text(hub, screens):
    hub.start(AWKWARD, options={"target": 10})
    board = listening(screens, hub, reduced_motion="no-preference")
    arm, early_roll, declare, *race, score = one_round(AWKWARD)
    hub.act(**arm)
    expect(title(board)).to_have_text("Who is the hunter?")
    before_horn = board.evaluate("heard.notes")
    play(hub, [early_roll, declare])
    expect(board.locator(".poster.hunter .name")).to_have_text("<b>Zoë</b>")
    assert board.evaluate("heard.notes") > before_horn
    assert words(board) == ["Hands up!", "O'Neil forfeited."]
    play(hub, race)
    expect(board.locator(".headline")).to_have_text("=1+1 escaped by 38 ms")
    expect(board.locator(".remark")).to_have_text("O'Neil panicked first, 840 ms early")
    wait_for(lambda: "=1+1 escaped by 38 milliseconds" in words(board))
    hub.act(**score)
    expect(title(board)).to_have_text("=1+1 wins!")
    expect(board.get_by_role("list", name="Awards")).to_contain_text("Itchy fingersO'Neil")
    assert words(board)[2:4] + words(board)[-1:] == ["=1+1 escaped.", "李 captured.", "=1+1 wins!"]
    assert board.locator("b", has_text="Zoë").count() == 0


def test_the_close_up_draws_the_gap_and_the_error_bars_to_one_scale(hub, screens):
    hub.start(FOUR)
    play(hub, one_round(margin_ms=2)[:-1])
    film = screens.board(hub).locator(".close-up")
    expect(film).to_contain_text("Ben escaped by 2 ms")
    gap = film.locator(".gap").bounding_box()
    for bar, at_x in zip(
        film.locator(".error-bar").all(), (gap["x"], gap["x"] + gap["width"]), strict=True
    ):
        box = bar.bounding_box()
        assert box["x"] + box["width"] / 2 == pytest.approx(at_x, abs=3)
        assert box["width"] == pytest.approx(gap["width"] * 0.5 / 2, abs=5)


def test_a_dead_heat_claims_no_margin_and_gives_way_to_the_next_round(hub, screens):
    hub.start(FOUR, options={"dealer": "Di"})
    board = screens.board(hub)
    play(hub, one_round(margin_ms=-0.3))
    expect(board.locator(".headline")).to_have_text("Too close to call: Ben escapes")
    expect(board.locator(".standings .leader")).to_contain_text("+1515")
    hub.act("arm")
    expect(title(board)).to_have_text("Who is the hunter?")
    assert board.locator(".finish").count() == 0


def test_discovery_looks_and_sounds_the_same_whoever_has_rolled(hub, screens):
    hub.start([*FOUR, "constructor"])
    hub.act("arm")
    board = listening(screens, hub)
    # Portraits are blank until the page has heard who chose which.
    expect(board.locator(".portrait:not(:has(g))")).to_have_count(0)
    before = board.locator(".scoreboard").inner_html()
    hub.act("roll", by="Di", at_ms=100)
    hub.act("hands", by="Cy", at_ms=200)
    newcomer = screens.board(hub)
    expect(newcomer.locator(".scoreboard")).to_have_js_property("innerHTML", before)
    assert board.locator(".scoreboard").inner_html() == before
    assert board.evaluate("heard") == {"notes": 0, "words": []}


def test_when_the_hub_deals_the_room_sees_whose_turn_it_is_and_no_card(hub, screens):
    hub.start(FOUR, options={"deal": "hub", "dealer": "Ana"})
    hub.act("arm")
    board = screens.board(hub)
    expect(title(board)).to_contain_text("Ben")
    expect(board.locator(".poster.lit .name")).to_have_text("Ben")
    assert board.locator(".poster.hunter").count() == 0
    assert "$" not in board.locator(".scoreboard").inner_text()


def test_an_escape_that_an_unnamed_capture_could_overturn_is_not_announced(hub, screens):
    hub.start(FOUR)
    play(hub, [{"do": "arm"}, {"do": "declare", "by": "Ana", "at_ms": 1000}])
    board = listening(screens, hub)
    hub.act("capture", by="Ana", at_ms=2000)
    hub.act("hands", by="Ben", at_ms=2100)
    ben = board.locator(".poster", has_text="Ben")
    expect(ben).to_contain_text("Checking")
    assert board.evaluate("heard") == {"notes": 0, "words": []}
    hub.act("name", capture=1, target="Ben")
    expect(ben).to_contain_text("Captured")
    assert words(board) == ["Ben captured."]


def test_a_screen_that_wakes_shows_the_present_and_plays_no_backlog(hub, screens):
    hub.start(FOUR, options={"target": 10})
    board = listening(screens, hub)
    board.evaluate(HIDE, True)
    *race, score = one_round()
    play(hub, race)
    board.evaluate(HIDE, False)
    expect(board.locator(".headline")).to_have_text("Ben escaped by 38 ms")
    board.wait_for_timeout(5500)  # Past the point at which a watched replay is called.
    assert board.evaluate("heard") == {"notes": 0, "words": []}
    hub.act(**score)
    expect(title(board)).to_have_text("Ben wins!")
    assert words(board) == ["Ben wins!"]


def test_a_muted_scoreboard_is_silent(hub, screens):
    hub.start(FOUR, options={"target": 10})
    board = listening(screens, hub)
    board.get_by_role("button", name="Mute").click()
    play(hub, one_round())
    expect(title(board)).to_have_text("Ben wins!")
    assert board.evaluate("heard") == {"notes": 0, "words": []}


def test_a_standoff_is_shown_heat_by_heat(hub, screens):
    hub.start(FOUR[:3], options={"standoff": True})
    board = listening(screens, hub)
    expect(title(board)).to_have_text("Roll!")
    check_page(board)
    for name in ("Ana", "Ben"):
        hub.act("hands", by=name)
    wait_for(lambda: "Cy, out." in words(board))
    expect(board.locator(".poster .name")).to_have_text(["Ana", "Ben"])
    expect(title(board)).to_have_text("Roll!")
    hub.act("hands", by="Ben")
    expect(title(board)).to_have_text("Ben wins!")


@pytest.mark.parametrize(
    ("size", "count"), [("tv", 8), soak.only("tv", 4), soak.only("tablet", 5), ("phone", 8)]
)
def test_every_scene_fits_the_screen_with_the_longest_names(hub, screens, size, count):
    names = [f"{letter}{'W' * 39}" for letter in "ABCDEFGH"[:count]]
    hub.start(names, options={"target": 10})
    board = screens.board(hub, size)
    arm, *race, score = one_round(names[:4])
    score["bounties"] |= dict.fromkeys(names[4:], 1000)
    the_rest = [{"do": "hands", "by": name, "at_ms": 7000} for name in names[4:]]
    for actions, scene in [
        ([arm, *race[:3]], ".poster.escaped"),
        ([*race[3:], *the_rest], ".headline.told"),
        ([score], ".awards"),
    ]:
        play(hub, actions)
        board.locator(scene).wait_for()
        check_page(board)
        assert size == "phone" or board.evaluate(CUT_OFF) == []
