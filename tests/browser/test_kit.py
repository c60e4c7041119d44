"""What every page gets from the kit, shown on the referee view."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from handsup.games.catalog import GAMES
from handsup.store.restore import restore
from tests.browser.rough import WIFI, centre, double_tap, touch
from tests.browser.screens import check_page, hold
from tests.browser.tablet import FOUR, Tablet
from tests.rig import live_hub, wait_for

SPIES = """
window.notes = 0;
const makeOscillator = AudioContext.prototype.createOscillator;
AudioContext.prototype.createOscillator = function () {
  window.notes += 1;
  return makeOscillator.call(this);
};
window.sleptMs = 0;
const wallClock = Date.now;
Date.now = () => wallClock() + window.sleptMs;
window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
"""
AWKWARD = ["<b>Zoë</b>", "=1+1", "李", "O'Neil", "__proto__", "W" * 40]


def armed_and_audible(hub, screens):
    hub.start(FOUR)
    tablet = Tablet(screens.referee(hub, before=SPIES))
    tablet.arm()
    expect(tablet.button("Mute")).to_be_visible()
    return tablet


def in_review(hub):
    hub.start(FOUR)
    hub.act("arm")
    hub.act("declare", by="Ana")


def test_the_horn_sounds_on_the_declaration_unless_muted(hub, screens):
    tablet = armed_and_audible(hub, screens)
    hub.act("declare", by="Ana")
    tablet.sees("Ana is the hunter")
    notes = tablet.page.evaluate("notes")
    assert notes > 0
    tablet.tap("Mute", "Replay")
    tablet.arm()
    hub.act("declare", by="Ben")
    tablet.sees("Ben is the hunter")
    assert tablet.page.evaluate("notes") == notes


def test_a_hidden_tablet_gives_up_its_stream_and_wakes_to_the_present_in_silence(hub, screens):
    tablet = armed_and_audible(hub, screens)
    tablet.page.evaluate("hide(true)")
    wait_for(lambda: hub.services.broadcaster.count() == 0)
    hub.act("declare", by="Ana")
    tablet.page.evaluate("hide(false)")
    tablet.sees("Ana is the hunter")
    assert tablet.page.evaluate("notes") == 0


def test_a_tablet_frozen_for_ten_minutes_plays_no_backlog(hub, screens):
    tablet = armed_and_audible(hub, screens)
    debugger = tablet.page.context.new_cdp_session(tablet.page)
    paused = []
    debugger.on("Debugger.paused", lambda event: paused.append(event))
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    wait_for(lambda: debugger.send("Runtime.getIsolateId") and paused)
    for hunter in ("Ben", "Cy", "Di"):
        hub.act("redo")
        hub.act("arm")
        hub.act("declare", by=hunter)
    debugger.send("Runtime.evaluate", {"expression": "sleptMs = 600000"})
    debugger.send("Debugger.disable")
    tablet.sees("Di is the hunter")
    assert tablet.page.evaluate("notes") == 0


@pytest.mark.parametrize(("path", "size"), [("/", "tv"), ("/", "phone"), ("/referee", "tablet")])
def test_pages_are_whole_with_no_internet(hub, screens, path, size):
    page = screens.open(hub, path, size)
    expect(page.get_by_role("img", name="Hands Up")).to_be_visible()
    page.wait_for_load_state("load")
    whole = "[...document.images].every((image) => image.complete && image.naturalWidth > 0)"
    wait_for(lambda: page.evaluate(whole))
    check_page(page)
    assert screens.faults == []


def test_of_two_referees_the_stale_one_is_told(hub, screens):
    in_review(hub)
    slow, quick = Tablet(screens.referee(hub)), Tablet(screens.referee(hub, "phone"))
    held = hold(slow.page, "**/actions*")
    slow.tap("Ben: Captured")
    quick.tap("Ben: Escaped")
    slow.shows("Ben: Escaped")
    held().continue_()
    expect(slow.page.locator(".toast.refusal")).to_be_visible()
    assert hub.state()["rounds"][0]["verdicts"]["Ben"]["outcome"] == "escaped"


def test_quick_taps_on_slow_wifi_do_not_trip_over_each_other(hub, screens):
    in_review(hub)
    tablet = Tablet(screens.referee(hub))
    held = hold(tablet.page, "**/actions*")
    tablet.tap("Ben: Escaped", "Cy: Captured", "Di: Forfeit")
    held().continue_()
    tablet.shows("Ben: Escaped", "Cy: Captured", "Di: Forfeit")


def test_a_tap_whose_reply_is_lost_is_sent_again_and_counts_once(hub, screens):
    in_review(hub)
    hub.act("rule", player="Ben", outcome="escaped")
    hub.act("rule", player="Cy", outcome="escaped")
    tablet = Tablet(screens.referee(hub))
    tablet.page.evaluate("""() => {
      const send = fetch;
      window.sent = 0;
      window.fetch = async (url, options) => {
        const response = await send(url, options);
        if (url.includes("actions") && ++sent === 1) throw new TypeError("Failed to fetch");
        return response;
      };
    }""")
    tablet.tap("Undo", "Di: Captured")
    tablet.shows("Di: Captured")
    verdicts = hub.state()["rounds"][0]["verdicts"]
    assert [verdict["outcome"] for verdict in verdicts.values()] == ["escaped", "open", "captured"]
    wait_for(lambda: tablet.page.evaluate("sent") == 3)


@pytest.mark.parametrize("size", ["tablet", "phone"])
@pytest.mark.game("bounty-hunter")
def test_awkward_names_stay_text(hub, screens, size):
    tablet = Tablet(screens.referee(hub, size))
    tablet.add(*AWKWARD)
    check_page(tablet.page)
    tablet.tap("Start the match", "Skip to the match")
    tablet.arm()
    expect(tablet.page.locator(".poster .name")).to_have_text([*AWKWARD[:-1], re.compile("^W+")])
    check_page(tablet.page)
    tablet.tap("<b>Zoë</b> is the hunter", "__proto__: Escaped", "Capture the other 4")
    tablet.sees("<b>Zoë</b> is the hunter")
    check_page(tablet.page)
    tablet.score(**dict.fromkeys(AWKWARD[1:], 15))
    tablet.tap("Score it so")
    tablet.sees("<b>Zoë</b> wins")
    check_page(tablet.page)
    assert tablet.page.locator("b", has_text="Zoë").count() == 0
    assert hub.state()["scores"]["__proto__"] == 15


def test_a_game_whose_page_will_not_load_still_shows_its_scores(hub, screens):
    page = screens.board(hub)
    page.route("**/games/*/board.js", lambda route: route.abort())
    hub.start(FOUR)
    expect(page.get_by_role("listitem")).to_have_text([f"{name}0" for name in FOUR])
    assert "board.js" in screens.faults.pop()


def test_an_add_on_that_loads_late_takes_its_place_in_the_open_menu(hub, screens):
    hub.start(FOUR)
    page = screens.referee(hub)
    held = hold(page, "**/addons/referee/phones.js")
    page.reload(wait_until="commit")
    tablet = Tablet(page)
    tablet.tap("Menu")
    tablet.sees("USB buttons")
    tablet.sees("Sensors")
    held().continue_()
    added = page.locator(".menu > *", has_text=re.compile("Joined|Sensors|PIN|USB"))
    expect(added).to_contain_text(["Joined phones", "Sensors", "Show the PIN", "USB buttons"])


CONTROLS = """async () => {
  const { h, patch } = await import("/static/kit/dom.js");
  const { sheet } = await import("/static/kit/overlays.js");
  const { get } = await import("/static/kit/api.js");
  const board = document.body.appendChild(document.createElement("div"));
  board.style = "position: fixed; inset: 0; z-index: 50; background: white";
  const state = { rows: ["Ana", "Ben", "Cy"], on: false, pencil: 0 };
  window.did = [];
  const button = (name, then, props = {}, event = "onclick") => h("button", {
    key: name, "aria-label": name, style: "display: block; width: 60px; height: 44px", ...props,
    [event]: () => { did.push(name); then?.(); draw(); },
  });
  const draw = () => patch(board, [
    button("Digit"), button("Neighbour"),
    button("Send", () => get("state")),
    button("Toggle", () => (state.on = !state.on), { "aria-pressed": state.on }),
    button("Pencil", () => state.pencil++, { rapid: true, "aria-pressed": state.pencil % 2 > 0 }),
    button("Pad", () => get("state"), {}, "onpointerdown"),
    button("Open", () => sheet("Sheet", () => "Words")),
    state.rows.map((name) => button(`Remove ${name}`, () => state.rows.shift())),
  ]);
  draw();
}"""


def test_a_double_tap_is_one_move_but_keys_pads_and_neighbours_take_every_tap(hub, screens):
    page = screens.open(hub, "/", "phone")
    page.evaluate(CONTROLS)
    tablet = Tablet(page)
    times = {"Digit": 2, "Send": 1, "Toggle": 1, "Pencil": 2, "Pad": 2, "Remove Ana": 1}
    for name, count in times.items():
        double_tap(tablet.button(name), slip_px=(4, -3))
        assert page.evaluate("did.splice(0)") == [name] * count
    x, y = centre(tablet.button("Send"))
    touch(page, (x, y - 16, 0), (x, y - 28, 80), (x, y, 700))
    assert page.evaluate("did.splice(0)") == ["Send", "Neighbour", "Send"]
    double_tap(tablet.button("Open"))
    expect(page.get_by_role("dialog")).to_be_visible()


def test_an_undo_asks_before_it_erases_a_race_and_can_be_taken_back(hub, screens):
    in_review(hub)
    hub.act("hands", by="Ben")
    before = hub.state()["rounds"]
    tablet = Tablet(screens.referee(hub, "phone"))
    double_tap(tablet.button("Undo"))
    tablet.tap("Cancel")
    assert hub.state()["rounds"] == before
    tablet.tap("Undo", "Take it back")
    expect(tablet.button("Arm the round")).to_be_visible()
    tablet.tap("Menu", re.compile("^Put back"))
    tablet.sees("Ana is the hunter")
    assert hub.state()["rounds"] == before


def test_taps_wait_out_a_drop_and_say_whether_they_landed(hub, screens):
    in_review(hub)
    tablet = Tablet(screens.referee(hub, before=WIFI))
    tablet.sees("Ana is the hunter")
    tablet.page.evaluate("wifi.drop()")
    tablet.tap("Ben: Escaped", "Cy: Captured")
    tablet.sees("2 taps are waiting")
    hub.act("rule", player="Di", outcome="captured")
    tablet.page.evaluate("wifi.isDown = false")
    tablet.sees("All 2 taps went through")
    tablet.shows("Ben: Escaped", "Cy: Captured", "Di: Captured")

    tablet.page.evaluate("wifi.drop()")
    tablet.tap("Ben: Captured")
    for action in {"do": "redo"}, {"do": "arm"}, {"do": "declare", "by": "Ana"}:
        hub.ask("actions", action)
    tablet.page.evaluate("wifi.isDown = false")
    tablet.sees("That tap did not count")
    assert hub.state()["rounds"][-1]["verdicts"]["Ben"]["outcome"] == "open"


@pytest.mark.game("bounty-hunter")
def test_a_phone_says_that_it_is_cut_off_and_what_became_of_a_press(hub, screens):
    phone = Tablet(screens.seat(hub, "Ben", before=WIFI))
    in_review(hub)
    phone.sees("Pad ready")
    phone.page.evaluate("wifi.drop()")
    phone.tap("Hands up")
    phone.sees("Cut off")
    phone.sees("Your press is noted")
    phone.page.evaluate("wifi.isDown = false")
    phone.sees(re.compile("Your press (reached the hub late|did not reach the hub in time)"))
    phone.sees("Pad ready")

    phone.page.evaluate("wifi.hasStream = false; wifi.cutStreams()")
    phone.sees("Cut off")
    wait_for(lambda: "cannot see" in hub.ask("seats")["seats"][0]["advice"])
    wait_for(lambda: hub.state()["silent"] == ["Ben"])


def test_a_page_whose_stream_goes_silent_says_so_within_three_seconds(hub, screens):
    hub.start(FOUR)
    page = screens.open(hub, "/api/v1/state", "phone")
    page.clock.install()
    page.goto("/")
    expect(page.locator(".game")).to_be_visible()
    with hub.services.broadcaster._lock:  # The hub's heartbeats stop, and the stream stays open.
        page.wait_for_timeout(200)
        page.clock.run_for(3000)
        assert "No word from the hub" in page.locator(".notices").inner_text()


def test_an_open_page_recovers_by_itself_after_a_restore(screens, tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup.sqlite3"
    with live_hub(data) as hub:
        in_review(hub)
    shutil.copyfile(data / "handsup.sqlite3", backup)
    with live_hub(data) as hub:
        tablet = Tablet(screens.referee(hub))
        tablet.tap("Ben: Escaped", "Cy: Escaped")
        tablet.shows("Cy: Escaped")
        tablet.page.evaluate("window.isOld = true")
    restore(data / "handsup.sqlite3", backup)
    with live_hub(data, port=hub.port) as hub:
        tablet.page.wait_for_function("() => !window.isOld")
        tablet.tap("Di: Captured")
        tablet.shows("Di: Captured")
        verdicts = hub.state()["rounds"][0]["verdicts"]
        assert [each["outcome"] for each in verdicts.values()] == ["open", "open", "captured"]


def test_a_player_whose_leaving_is_undone_is_said_to_have_no_pad(hub, screens):
    hub.start([*FOUR, "Eve"], pads={"Eve": "one"})
    hub.act("leave", player="Eve")
    hub.ask("seating", {"player": "Ana", "pads": ["one"]})
    tablet = Tablet(screens.referee(hub, "phone"))
    tablet.tap("Undo")
    tablet.sees("Eve is back, but has no pad")
    tablet.tap("Put it back")
    wait_for(lambda: hub.state()["players"] == FOUR)


def test_any_games_undo_asks_for_consent_on_phones_and_on_the_tablet(
    site, screens, tmp_path, monkeypatch
):
    site.install_guest()
    monkeypatch.setattr(GAMES["first-to-three"], "undo_consent", lambda *_: [["Ana"], ["Ben"]])
    with live_hub(tmp_path / "data") as hub:
        ben = Tablet(screens.seat(hub, "Ben"))
        hub.start(["Ana", "Ben"], "first-to-three")
        hub.act("arm")
        hub.act("take", by="Ben")
        tablet = Tablet(screens.referee(hub))
        for answer, outcome in ("No", "Ben did not agree"), ("Agree", "Taken back"):
            tablet.tap("Menu", re.compile("^Take back"))
            tablet.sees("Ana, do you agree?")
            tablet.tap("Agree")
            tablet.sees("Asking Ben")
            assert hub.state()["scores"]["Ben"] == 1
            ben.tap(answer)
            tablet.sees(outcome)
        assert hub.state()["scores"]["Ben"] == 0
