"""The host on one phone, in Chromium: their pad and the referee's view at once.

Where a guest's own screen is not the point, a program plays for them.
"""

import json
import re

import pytest
from playwright.sync_api import expect

from handsup.games.live import Viewer
from tests import needs
from tests.browser.layout import check_layout
from tests.browser.screens import check_page
from tests.rig import PIN, live_hub, wait_for

NAMES = ["Ana", "Ben", "Cy", "Di"]
SPEEDS = {"Ana": "slow", "Ben": "fast", "Cy": "medium", "Di": "fast"}
PHONES = ("phone", "sideways")

# Keeps what the hub sends to the page, streams and all, and what the page sounds and says.
LISTEN = """
  window.replies = [];
  window.calls = [];
  const send = fetch;
  window.fetch = async (url, options) => {
    const response = await send(url, options);
    const reply = { url: String(url), text: "" };
    replies.push(reply);
    const keep = new WritableStream({ write: (text) => void (reply.text += text) });
    response.clone().body.pipeThrough(new TextDecoderStream()).pipeTo(keep).catch(() => {});
    return response;
  };
  const ramp = AudioParam.prototype.exponentialRampToValueAtTime;
  AudioParam.prototype.exponentialRampToValueAtTime = function (hz, at) {
    calls.push(hz);
    return ramp.call(this, hz, at);
  };
  speechSynthesis.speak = ({ text }) => calls.push(text);
"""
GO_HZ = 1320

# Whether a finger anywhere on the dome's box would land on the dome.
DOME_IS_CLEAR = """() => {
  const dome = document.querySelector(".dome");
  const { left, top, width, height } = dome.getBoundingClientRect();
  const parts = [0.02, 0.5, 0.98];
  return parts.every((x) => parts.every((y) =>
    document.elementFromPoint(left + x * width, top + y * height) === dome));
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *names):
    """Each in the sheet on top, if one is open."""
    for name in names:
        sheets = page.get_by_role("dialog")
        button(sheets.last if sheets.count() else page, name).tap()


def says(page, title):
    expect(page.locator(".headline h2")).to_have_text(title)


def controls(page):
    return page.get_by_role("region", name="Referee's controls")


def host_phone(screens, hub, name="Ana", **more):
    """From the code on the hub's terminal to set-up, in one tap."""
    page = screens.referee(hub, "phone", **more)
    page.get_by_label("Your own seat").fill(name)
    button(page, "Play too").tap()
    expect(button(controls(page), "Start the match")).to_be_visible()
    return page


def start(hub, host, **options):
    hub.start(NAMES, options={"dealer": "Di", **options})
    expect(host.get_by_text("Pad ready")).to_be_visible()


def hands_up(host):
    button(host, "Hands up").tap()
    says(host, "You escaped!")


def test_a_race_never_finds_the_hosts_dome_covered(hub, screens):
    host = host_phone(screens, hub)
    start(hub, host)
    tap(host, "Referee", "Menu")
    expect(host.get_by_role("dialog").get_by_role("link")).to_have_count(0)
    hub.act("arm")
    says(host, "Wait for the shout")
    expect(host.get_by_role("dialog").or_(controls(host))).to_have_count(0)
    dome = button(host, "Hands up").bounding_box()

    tap(host, "Referee")
    check_page(host)
    check_layout(host, "host-armed", PHONES)
    tap(host, "Declare for…")
    expect(host.get_by_role("dialog")).to_be_visible()
    assert host.evaluate(DOME_IS_CLEAR)
    hub.act("declare", by="Ben")
    says(host, "Roll!")
    expect(host.get_by_role("dialog").or_(controls(host))).to_have_count(0)

    tap(host, "Referee", "Cy: Captured")
    wait_for(lambda: hub.state()["rounds"][0]["verdicts"]["Cy"]["outcome"] == "captured")
    assert button(host, "Hands up").bounding_box() == dome and host.evaluate(DOME_IS_CLEAR)
    hands_up(host)
    expect(controls(host)).to_have_count(0)
    [hands] = [m for m in hub.state()["rounds"][0]["timeline"] if m["kind"] == "hands"]
    assert hands["by"] == "Ana" and hands["counted"]
    assert any(pad["player"] == "Ana" for pad in hub.ask("pads")["pads"])


def test_a_tap_meant_for_the_referees_controls_does_not_declare(hub, screens):
    host = host_phone(screens, hub)
    start(hub, host)
    tap(host, "Referee")
    # What a finger would meet at each of the two buttons, as the page turns over.
    host.evaluate("""() => void (window.met = new Promise((resolve) => {
      new MutationObserver(() => document.querySelector(".declare") && resolve(
        [".declare", ".dome"].map((name) => {
          const { left, top, width, height } = document.querySelector(name).getBoundingClientRect();
          return document.elementFromPoint(left + width / 2, top + height / 2).matches(name);
        }))).observe(document.body, { childList: true, subtree: true });
    }))""")
    hub.act("arm")
    assert host.evaluate("met") == [False, True]
    tap(host, "Declare")
    says(host, "You hunt!")


def test_phones_alone_hold_correct_stand_off_and_end_the_night(hub, screens):
    host = host_phone(screens, hub, before=LISTEN)
    ben = screens.seat(hub, "Ben")
    start(hub, host, pace="table", target=4, deck=[1000, 4000, 4000])
    expect(ben.get_by_text("Pad ready")).to_be_visible()
    tap(host, "Tap for sound")
    hub.act("arm")
    says(host, "Wait for the shout")
    tap(ben, "Declare")
    says(host, "Roll!")
    hands_up(host)
    hub.act("rule", player="Cy", outcome="captured")
    hub.act("hands", by="Di")
    tap(host, "Ana: $4,000")
    hub.act("bounty", by="Cy", dollars=4000)
    hub.act("bounty", by="Di", dollars=1000)
    for phone in (host, ben):
        expect(phone.get_by_role("list", name="Verdicts")).to_contain_text("Cy captured $4k")
        expect(phone.locator(".replay .finish")).to_be_visible()
    check_page(host)
    check_layout(host, "host-review", PHONES)
    expect(button(ben, "Score the round")).to_have_count(0)

    tap(ben, "Hold on!")
    tap(host, "Referee", "Cy: Escaped", "My seat")
    expect(ben.get_by_role("list", name="Verdicts")).to_contain_text("Cy escaped")
    tap(host, "Score the round")
    expect(ben.get_by_role("list", name="The standoff")).to_have_text("AnaCy")
    says(host, "Roll!")
    assert host.evaluate("calls").count(GO_HZ) == 1
    button(host, "Hands up").tap()
    says(ben, "Ana wins")
    says(host, "You win!")
    assert {"Hands up!", "Standoff! Ana and Cy.", "Ana wins!"} <= {*host.evaluate("calls")}

    tap(ben, "Menu", "Tonight's standings")
    expect(ben.get_by_role("dialog").get_by_role("listitem").first).to_contain_text("Ana")
    tap(ben, "Close")
    tap(host, "Menu", "New match")
    host.get_by_label("More portraits").wait_for(state="attached")
    assert controls(host).bounding_box()["width"] == host.viewport_size["width"]
    tap(host, "Menu", "End the night", "End the night")
    for phone in (host, ben):
        expect(phone.get_by_role("region", name="The night's recap")).to_contain_text("Ana")
    check_layout(host, "host-recap", PHONES)


def test_a_round_that_the_hub_deals_takes_only_the_hosts_own_press(hub, screens, monkeypatch):
    needs.game("bounty-hunter")
    pace = "handsup.games.bounty_hunter.pace"
    monkeypatch.setattr(f"{pace}.ARM_AFTER_US", 1_000_000)
    monkeypatch.setattr(f"{pace}.SCORE_AFTER_US", 3_000_000)
    host = host_phone(screens, hub)
    start(hub, host, deal="hub", pace="table")
    says(host, "Your turn")

    def card(name):
        return hub.table.snapshot.view(Viewer("seat", name))["discovery"]["identity"]

    [hunter] = [name for name in NAMES if card(name)["hunter"]]
    if hunter == "Ana":  # The hub's own deal depends on the moment of it.
        tap(host, "Declare")
        says(host, "You hunt!")
    else:
        hub.act("declare", by=hunter)
        says(host, "Roll!")
        hands_up(host)
    for name in {*NAMES} - {hunter, "Ana"}:
        hub.act("hands", by=name)
    expect(host.get_by_text("Scoring in")).to_be_visible()
    wait_for(lambda: hub.state()["rounds"][0]["scored"])


def test_the_host_sets_the_pace_names_a_capture_and_looks_after_the_match(hub, screens):
    host = host_phone(screens, hub)
    start(hub, host, target=5)
    tap(host, "Menu", "Join or leave")
    host.get_by_placeholder("Newcomer").fill("Eve")
    tap(host, "Join")
    expect(host.get_by_role("region", name="Scores")).to_contain_text("Eve")
    tap(host, "Menu", f"Take back {hub.state()['last_move']['words']}")
    expect(host.get_by_role("region", name="Scores")).not_to_contain_text("Eve")
    tap(host, "Menu", "Put away for later", "Put it away")
    expect(button(host, "Start the match")).to_be_visible()
    tap(host, "Menu", "Resume a match")
    button(host, "Resume match 1").tap()

    expect(host.get_by_text("Pad ready")).to_be_visible()
    tap(host, "Arm the round")
    says(host, "Wait for the shout")
    hub.act("declare", by="Ben")
    hub.act("hands", by="Cy")
    hub.act("hands", by="Di")
    captured_ms = hub.act("capture", by="Ben")["now_ms"]
    says(host, "Roll!")
    wait_for(lambda: hub.state()["now_ms"] > captured_ms + 700)  # Provably after it.
    button(host, "Hands up").tap()
    tap(host, "Name the captures")
    button(controls(host), "Name the captures").tap()
    tap(host, "Cy", "Close", "Ana: $6,000", "Cy: $1,000", "Di: $2,000", "Score the round")
    tap(host, "My seat")
    says(host, "You win!")
    tap(host, "Rematch")
    says(host, "Round 1")


def shown_to_the_host(hub, host, identities):
    """All that reaches the host's phone in discovery, less what differs from match to match."""
    start(hub, host, deal="hub")
    says(host, "Round 1")
    match = hub.state()["match"]
    host.evaluate("replies.length = 0, document.dispatchEvent(new Event('visibilitychange'))")
    hub.act("arm", speeds=SPEEDS, identities=identities)
    tap(host, "Look at Ben")
    says(host, "Swap or keep?")
    button(host, "Hold to peek").press("Space")
    tap(host, "Keep")
    says(host, "Ben's turn")
    pages = [host.locator("main").inner_html()]
    tap(host, "Referee")
    expect(controls(host)).to_contain_text("Ana looked at")
    pages.append(controls(host).inner_html())
    tap(host, "Take the turn")
    pages.append(host.get_by_role("dialog").inner_html())
    tap(host, "Close", "My seat")

    views, others = {}, set()
    for reply in host.evaluate("replies"):
        for text in re.findall(r"^(?:data: )?(\{.*\})$", reply["text"], re.MULTILINE):
            body = json.loads(text)
            if "discovery" not in body:
                others.add(text)
            elif body["match"] == match and body["discovery"]:
                passing = dict.fromkeys(("match", "moment", "revision", "now_ms", "silent"))
                views.setdefault(reply["url"], {})[body["revision"]] = body | passing
    # A stream may skip a view that is overtaken, so each is compared at its last.
    last = {url: [*each.values()][-1] for url, each in views.items()}
    every = [view for each in views.values() for view in each.values()]
    cards = [view["discovery"][key] for view in every for key in ("identity", "seen")]
    styleless = [re.sub(r' (style|data-moment|aria-disabled)="[^"]*"', "", page) for page in pages]
    return last, styleless, {card["player"] for card in cards if card}, others


def test_no_reply_to_the_hosts_phone_and_no_page_on_it_holds_anothers_card(hub, screens):
    host = host_phone(screens, hub, before=LISTEN)
    seen = {"Ana": 1000, "Ben": 2000}
    first = shown_to_the_host(hub, host, seen | {"Cy": 0, "Di": 15000})
    hub.act("declare", by="Cy")
    hub.act("sweep", players=["Ana", "Ben", "Di"])
    hub.act("score")
    second = shown_to_the_host(hub, host, seen | {"Cy": 8000, "Di": 0})
    views, pages, cards, others = first
    assert (views, pages) == second[:2]
    assert cards == second[2] == {"Ana", "Ben"}
    assert views["/api/v1/stream?seat=Ana"]["discovery"]["identity"]["bounty"] == 1000
    assert views["/api/v1/stream?as=referee"]["discovery"]["identity"] is None
    assert not any("$1,000" in page or "$2,000" in page for page in pages)
    assert others and not re.search(r'"(hunter|bounty|identit\w+)":', " ".join(others | second[3]))


def test_a_guests_phone_becomes_the_hosts_only_with_the_pin(hub, screens):
    phone = screens.seat(hub, "Ana")
    start(hub, phone)
    expect(button(phone, "Referee")).to_have_count(0)
    tap(phone, "Menu")
    phone.get_by_role("link", name="I am the host").tap()
    phone.get_by_label("PIN", exact=True).fill(PIN)
    tap(phone, "Sign in")
    expect(button(phone, "Arm the round")).to_be_visible()
    phone.goto("/referee")
    phone.wait_for_url("**/seat")

    screens.open(hub, "/api/v1/session").evaluate(
        """() => fetch("/api/v1/seats", {method: "POST", body: '{"player": "Ana"}'})"""
    )
    button(phone, "Refuse").tap()
    tap(phone, "Menu", "Sign out")
    expect(button(phone, "Referee")).to_have_count(0)
    expect(phone.get_by_text("Pad ready")).to_be_visible()
    assert hub.state()["phase"] == "dealing"


def test_the_host_plays_fugitive_and_is_asked_once_about_an_undo(hub, screens):
    host = host_phone(screens, hub, "Fay")
    screens.seat(hub, "Max").close()
    hub.start(["Fay", "Max"], "fugitive")
    host.get_by_role("button", name=re.compile(r"^Hide at 1\b")).tap()
    tap(host, "Place hideout")
    wait_for(lambda: hub.state()["last_move"])
    tap(host, "Referee")
    expect(controls(host).get_by_text("Playing on a phone")).to_have_count(2)
    expect(controls(host).locator(".numbers")).to_have_count(0)
    tap(host, "Menu")
    host.get_by_role("button", name=re.compile("^Take back")).first.tap()
    expect(host.get_by_role("dialog")).to_have_count(1)
    tap(host, "Agree")
    wait_for(lambda: hub.state()["taken_back"])


@pytest.mark.parametrize("game", ["pursuit", "contracts"])
def test_both_parts_of_the_other_games_fit_the_hosts_phone(hub, screens, game):
    host = host_phone(screens, hub)
    hub.start(NAMES[:3], game)
    expect(host.locator("main .game")).to_be_visible()
    check_layout(host, f"host-{game}-seat", PHONES)
    tap(host, "Referee")
    expect(controls(host).locator(".game")).to_be_visible()
    check_layout(host, f"host-{game}-referee", PHONES)
    expect(host.get_by_text("For Ana's eyes")).to_have_count(0)


def test_the_host_asks_and_buzzes_in_a_game_with_no_pages(site, screens, tmp_path):
    site.install("pageless", "buzzer = pageless:Buzzer")
    with live_hub(tmp_path / "data") as hub:
        host = host_phone(screens, hub)
        hub.start(NAMES, "buzzer")
        expect(host.get_by_text("Pad ready")).to_be_visible()
        tap(host, "Referee", "Ask")
        expect(button(host, "Press!")).to_be_visible()
        expect(controls(host)).to_have_count(0)
        tap(host, "Referee", "Press!")
        wait_for(lambda: '"press"' in hub.send("script")[1])
        check_layout(host, "host-buzzer", PHONES)
