"""The lesson and the practice round, on a virtual clock."""

from contextlib import closing

import pytest

from handsup.games.script import replay
from handsup.store.journal import Journal
from tests.games.bounty_hunter.test_pace import KEYS, Night, restart
from tests.web.club import NAMES, Club, Phone

NO_POINTS = dict.fromkeys(NAMES, 0)


@pytest.fixture
def journal(tmp_path):
    with closing(Journal(tmp_path / "handsup.sqlite3")) as opened:
        yield opened


def page_of(club):
    return club.state()["lesson"]["page"]


def in_practice(layout="full", **options):
    night = Night(layout, lesson=True, **options)
    night.referee.act("proceed", to="practice")
    return night


def has_begun_afresh(club):
    view = club.state()
    blank = (None, False, 1, [], NO_POINTS, None)
    keys = "lesson", "practice", "round", "rounds", "scores", "misdeal"
    return tuple(view[key] for key in keys) == blank and view["tallies"]["Ana"]["rounds"] == 0


def test_a_minute_of_lesson_and_a_practice_lead_into_the_match_with_pads_alone():
    night, pages = Night(lesson=True), []
    for _ in range(6):
        pages.append(page_of(night))
        night.press("Di", "dome", then_ms=10_000)
    assert pages == [1, 2, 3, 4, 5, 6]
    assert night.state()["lesson"]["stage"] == "practice"
    assert night.state()["phase"] == "dealing", "trying a pad out in the lesson arms nothing"
    night.count_down()
    assert night.phase_after(15) == "review"
    assert night.phase_after(5) == "dealing" and has_begun_afresh(night)
    night.wait(2000)
    assert night.count_down().phase_after(13) == "dealing"
    assert night.state()["scores"] == {"Ana": 5, "Ben": 15, "Cy": 0, "Di": 0}
    played = replay(night.referee.send("script").text)
    result = played.match.result()
    assert (played.refused, result["scores"]) == ([], night.state()["scores"])
    assert (len(result["rounds"]), result["tallies"]["Ben"]["escapes"]) == (1, 1)


def test_the_hub_deals_the_practice_and_then_the_match_to_phones():
    club = Club()
    phones = {name: Phone(club, name, seed=n) for n, name in enumerate(NAMES)}
    club.start(pace="table", deal="hub", lesson=True, page_ms=1000)
    club.wait(15_000)
    own = {name: phone.device.ask("state")["discovery"] for name, phone in phones.items()}
    hunter = next(name for name in NAMES if own[name]["identity"]["hunter"])
    assert club.state()["practice"] and set(club.state()["controls"].values()) == {"personal"}
    for name in [hunter, *(name for name in NAMES if name != hunter)]:
        phones[hunter].press(KEYS[name])
        club.wait(700)
    club.wait(29_000)
    assert club.state()["phase"] == "discovery" and has_begun_afresh(club)


def test_a_practice_on_one_button_pads_waits_for_no_name_and_no_bounty():
    night = in_practice("solo")
    for name in "Di", "Ana", "Ben", "Ana", "Ana":
        night.press(name, "solo")
    assert night.state()["pace"]["at_ms"] and night.phase_after(18) == "capture"
    assert night.phase_after(2) == "dealing" and has_begun_afresh(night)


def test_a_practice_race_that_nobody_finishes_ends_by_itself():
    night = in_practice()
    night.press("Di", "dome")
    night.press("Ana", "seat1")
    assert (night.phase_after(55), night.phase_after(5)) == ("capture", "dealing")
    assert has_begun_afresh(night)


def test_hold_on_works_in_the_practice_and_a_score_pays_nothing():
    night = in_practice().count_down()
    night.wait(1000)
    night.press("Cy", "dome")
    assert night.phase_after(70) == "review" and "Cy called" in night.state()["pace"]["waiting"]
    night.referee.act("score")
    assert has_begun_afresh(night)


@pytest.mark.parametrize(
    ("reboot", "down_ms", "left_ms"),
    [(False, 1000, 5000), (False, 90_000, 10_000), (True, 0, 10_000)],
)
def test_a_restart_rejoins_the_lesson_and_skips_no_page(reboot, down_ms, left_ms):
    club = Club()
    club.start(lesson=True)
    club.wait(24_000)
    restart(club, reboot, down_ms)
    view = club.state()
    assert (page_of(club), view["lesson"]["until_ms"] - view["now_ms"]) == (3, left_ms)
    club.wait(left_ms + 500)
    assert page_of(club) == 4


def test_only_the_host_turns_pages_or_skips_and_an_undo_brings_the_lesson_back():
    club = Club()
    di = club.seat("Di")
    club.start(pace="table", dealer="Di", lesson=True)
    for action in {"do": "proceed"}, {"do": "page", "page": 6}, {"do": "arm"}:
        di.refusal(403, "actions", action)
    club.referee.refusal(400, "actions", {"do": "page", "page": 7})
    assert club.referee.act("page", page=4, until_ms=1e9)["lesson"]["until_ms"] == 10_000
    club.referee.act("proceed")
    assert has_begun_afresh(club)
    assert "real match is on" in club.referee.refusal(400, "actions", {"do": "proceed"})
    club.wait(60_000)
    assert club.referee.act("undo")["lesson"]["page"] == 4


def test_a_misdeal_stays_with_its_own_round_whatever_is_skipped_or_undone():
    club = Club()
    club.start(deal="hub", lesson=True)
    for do in "arm", "redo", "arm":
        view = club.referee.act(do)
    assert "threw out" in view["misdeal"]
    assert club.referee.act("proceed")["misdeal"] is None
    for do in "arm", "undo", "undo":
        view = club.referee.act(do)
    assert (view["phase"], view["practice"]) == ("dealing", True), "seen cards do not come back"
    assert "An undo" in club.referee.act("proceed")["misdeal"]


def test_a_match_put_away_in_its_practice_leaves_no_record_and_everyone_a_newcomer(journal):
    night = in_practice(journal=journal).count_down()
    guests = {"players": ["ana", "Zed"]}
    night.start(pads={n: n for n in NAMES}, pace="table", dealer="Di")
    assert night.referee.ask("history/1")["rounds"] == []
    assert night.referee.send("/history/1").status_code == 200
    assert night.device().ask("newcomers", guests) == {"newcomers": ["ana", "Zed"]}
    night.wait(500)
    assert night.count_down().phase_after(13) == "dealing"
    assert night.device().ask("newcomers", guests) == {"newcomers": ["Zed"]}
    night.referee.ask("matches/put-away", {})
    assert night.device().ask("newcomers", guests) == {"newcomers": ["Zed"]}
