"""`GET /api/v1/events`."""

import re
import subprocess
import sys
import threading
from itertools import islice

import pytest

from handsup.errors import NotStored
from handsup.store import events as stored
from handsup.store.journal import Journal
from handsup.table import event_log
from handsup_web import streams
from handsup_web.limits import STREAMS_AN_ADDRESS
from tests.events.listening import parse, subscribed
from tests.needs import ROOT
from tests.rig import hub_process, live_hub, wait_for
from tests.web.club import NAMES, Club

pytestmark = pytest.mark.game("bounty-hunter")


def first_words(club, last_id=None):
    """What a new subscriber is sent at once: the text, and its events."""
    headers = {} if last_id is None else {"Last-Event-ID": str(last_id)}
    with club.device().send("events", headers=headers) as response:
        assert (response.status_code, response.mimetype) == (200, "text/event-stream")
        text = next(response.response)
    return text.decode(), list(parse(text.splitlines()))


def briefs(events, count):
    return [each.brief for each in islice(events, count)]


@pytest.fixture
def club():
    club = Club()
    club.start()
    club.race()
    return club


def test_a_new_subscriber_starts_from_now_and_an_old_one_where_it_left_off(club):
    assert first_words(club)[1] == []
    match, armed, declared = first_words(club, 0)[1]
    club.restart()
    assert first_words(club, match.id)[1] == [armed, declared]
    assert first_words(club, declared.id)[1] == first_words(club)[1] == []


@pytest.mark.parametrize("last_id", ["abc", "-1", "1.5", "²", "9" * 19, "9" * 5000])
def test_a_strange_id_starts_from_now_and_says_so(club, last_id):
    text, events = first_words(club, last_id)
    assert (events, "starts from now" in text) == ([], True)


def test_an_id_that_is_too_old_gets_all_that_is_kept_and_says_so(monkeypatch):
    for module in stored, event_log:
        monkeypatch.setattr(module, "KEPT_EVENTS", 3)
    club = Club()
    for _ in range(5):
        club.start()
    for _ in range(2):
        text, events = first_words(club, 1)
        assert ([each.data["match"] for each in events], "are gone" in text) == ([3, 4, 5], True)
        assert "are gone" not in first_words(club, events[0].id)[0]
        club.restart()


def test_a_rematch_and_a_resumed_match_are_told_and_an_import_is_not(tmp_path):
    club = Club(journal=Journal(tmp_path / "handsup.sqlite3"))
    club.start()
    club.race()
    last_id = first_words(club, 0)[1][-1].id
    club.referee.ask("history", club.referee.send("script").data.replace(b"Ana", b"Eve"))
    club.referee.ask("matches/again", {})
    club.referee.ask("matches/1/resume", {})
    assert [each.data for each in first_words(club, last_id)[1]] == [
        {"game": "bounty-hunter", "match": 3, "players": NAMES},
        {"game": "bounty-hunter", "match": 1, "players": NAMES, "resumed": True},
    ]
    club.world.journal.close()


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("1/delete", {}),
        ("players/delete", {"player": "Ana"}),
        ("players/rename", {"player": "Ana", "to": "Eve"}),
    ],
)
def test_a_name_that_leaves_the_history_leaves_the_events(tmp_path, route, body):
    with live_hub(tmp_path) as hub:
        hub.start(NAMES)
        hub.act("arm")
        hub.act("declare", by="Ana")
        hub.start(["Fay", "Gus", "Hal", "Ivy"])
        hub.ask(f"history/{route}", body | {"confirm": True})
        with subscribed(hub, 0) as events:
            assert next(events).data["match"] == 2
        journal = hub.services.journal
        assert ([each.match for each in journal.events()], journal.told(1)) == ([2], {})


def test_the_limits_on_streams_apply(club, monkeypatch):
    device = club.device()
    opened = [device.send("events") for _ in range(STREAMS_AN_ADDRESS + 1)]
    assert len(list(opened[0].response)) <= 1
    monkeypatch.setitem(streams.MAX_STREAMS, "public", STREAMS_AN_ADDRESS)
    assert "Close one" in club.device().refusal(503, "events")
    for response in opened:
        response.close()


def test_openapi_has_it(club):
    described = club.device().ask("openapi.json")["paths"]["/api/v1/events"]["get"]
    assert [each["name"] for each in described["parameters"]] == ["Last-Event-ID"]
    assert list(described["responses"]["200"]["content"]) == ["text/event-stream"]


def test_the_manuals_subscriber_works(tmp_path):
    [code, _] = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/events.md").read_text("utf-8"), re.S
    )
    with live_hub(tmp_path) as hub:
        command = [sys.executable, "-c", code.replace("http://localhost:8080", hub.url)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as script:
            try:
                wait_for(hub.services.broadcaster.count)
                hub.start(NAMES)
                hub.act("arm")
                hub.act("declare", by="Ana")
                hub.act("sweep", players=["Cy"])
                assert script.stdout.readline() == "Cy is captured!\n"
            finally:
                script.kill()


def test_a_subscriber_of_a_hub_that_is_killed_gets_each_event_once(tmp_path):
    with hub_process(tmp_path) as hub, subscribed(hub) as events:
        hub.start(NAMES)
        hub.act("arm")
        hub.act("declare", by="Ana")
        hub.act("hands", by="Ben")
        heard = list(islice(events, 3))
    with hub_process(tmp_path) as hub, subscribed(hub, heard[-1].id) as events:
        hub.act("rule", player="Cy", outcome="captured")
        heard += islice(events, 2)
    assert briefs(heard, 5) == [
        "match", "armed", "declared Ana", "verdict Ben escaped", "verdict Cy captured"
    ]  # fmt: skip
    assert [each.id for each in heard] == sorted({each.id for each in heard})


def test_a_verdict_goes_ahead_of_a_stuck_disk_and_is_not_repeated_when_that_fails(
    tmp_path, monkeypatch
):
    with live_hub(tmp_path) as hub, subscribed(hub) as events:
        ben, journal, gives_up = hub.plug_in("ben"), hub.services.journal, threading.Event()

        def stick_and_fail(changes):
            gives_up.wait(60)
            raise NotStored("The disk is full.")

        hub.start(NAMES, pads={"Ben": "ben"})
        hub.act("arm")
        hub.act("declare", by="Ana")
        assert briefs(events, 3) == ["match", "armed", "declared Ana"]
        with monkeypatch.context() as patch:
            patch.setattr(journal, "commit", stick_and_fail)
            hub.time.after(50_000, lambda: ben.board.press("dome", hub.time.now_us()))
            try:
                verdict = next(events)
            finally:
                gives_up.set()
            wait_for(lambda: hub.table.snapshot.trouble)
        wait_for(lambda: not hub.table.snapshot.trouble)
        wait_for(lambda: hub.state()["rounds"][-1]["verdicts"]["Ben"]["firm"])
        hub.act("rule", player="Cy", outcome="captured")
        assert briefs([verdict, next(events)], 2) == ["verdict Ben escaped", "verdict Cy captured"]
        assert [each.id for each in journal.events()][-2] == verdict.id
