"""A night of several matches: putting one away, the standings, the recap and the seasons."""

import json
import time
from datetime import datetime

import pytest

from handsup.games.catalog import GAMES
from handsup.sim.demos import play_headless
from handsup.sim.stage import Cast
from handsup.store.journal import Journal
from tests.past import FOUR, archive, one_round, short_script
from tests.web.club import Club, table_for

HOUR_S = 3600
WEEK_S = 7 * 24 * HOUR_S
FRIDAY_S = datetime(2026, 3, 13, 22, 30).timestamp()

pytestmark = pytest.mark.game("bounty-hunter")


@pytest.fixture
def club(tmp_path):
    club = Club(journal=Journal(tmp_path / "handsup.sqlite3"))
    yield club
    club.world.journal.close()


@pytest.fixture
def wall(monkeypatch):
    """The system's date, which a test moves as it likes."""
    now_s = [FRIDAY_S]
    monkeypatch.setattr(time, "time", lambda: now_s[0])
    return now_s


def play(club, players=FOUR, margin_ms=38, **options):
    """By default the second player wins."""
    club.start(list(players), **{"target": 10} | options)
    for action in one_round(players, margin_ms):
        club.referee.ask("actions", action)


def table_of(reply):
    return [
        (line["place"], line["player"], line["won"], line["played"]) for line in reply["standings"]
    ]


def reboot(club):
    club.world.restart(reboot=True)
    club.restart()


def test_a_match_put_away_goes_on_next_week_and_counts_once(club, wall):
    play(club, target=20)
    assert club.referee.ask("matches/put-away", {}) == {"game": None}
    assert "no result yet" in club.device().send("/history").text
    wall[0] += WEEK_S
    reboot(club)
    assert club.state() == {"game": None}
    play(club, ("Cy", "Di", "Ana", "Ben"))
    assert [match["id"] for match in club.device().ask("matches/waiting")["matches"]] == [1]
    assert "won <b>1</b> of 1" in club.device().send("/history").text
    resumed = club.referee.ask("matches/1/resume", {})
    assert (resumed["match"], resumed["scores"]["Ben"]) == (1, 15)
    reboot(club)
    club.race()
    club.wait(500)
    club.now("hands", by="Ben")
    for name in ("Ben", "Cy", "Di"):
        club.referee.act("rule", player=name, outcome="escaped")
    won = club.referee.act("score", bounties={"Ben": 15000, "Cy": 1000, "Di": 1000})
    assert won["winners"] == ["Ben"]
    assert club.device().ask("matches/waiting")["matches"] == []
    assert "Bounty Hunter: won 1 of 2" in club.device().send("/history/player?name=Ben").text
    tonight = club.device().ask("night")
    assert (tonight["matches"], tonight["day"]) == ([1, 2], "2026-03-20")


def test_resuming_keeps_the_other_match_and_gives_each_player_the_pad_they_hold_now(club):
    for pad_id in ("red", "blue"):
        club.plug_in(pad_id)
    club.start(pads={"Ana": "red", "Ben": "blue"})
    club.race()
    club.start(pads={"Ana": "blue"})
    club.referee.act("arm")
    assert club.referee.ask("matches/1/resume", {})["seating"] == {"Ana": ["blue"]}
    assert club.referee.ask("matches/1/resume", {})["match"] == 1
    assert club.referee.ask("matches/2/resume", {})["round"] == 1


def test_a_race_that_was_put_away_convicts_nobody_whose_press_was_still_on_its_way(club):
    pads = {name: name.lower() for name in FOUR}
    for pad_id in pads.values():
        club.plug_in(pad_id)
    club.start(pads=pads)
    club.race()
    club.wait(300)
    club.now("capture", by="Ana", target="Ben")
    assert not club.verdict("Ben")["firm"]
    club.referee.ask("matches/put-away", {})
    club.wait(5000)
    club.referee.ask("matches/1/resume", {})
    club.wait(5000)
    assert not club.verdict("Ben")["firm"]


@pytest.mark.parametrize("game", [game for game in ("pursuit", "fugitive") if game in GAMES])
def test_a_match_that_waits_keeps_its_secrets_until_it_is_given_up(club, game):
    whole = Club()
    play_headless(Cast.of(game, None, seed=1), whole.world)
    stored = whole.world.journal.match(1)
    club.referee.ask("matches", stored.header)
    for _, action in stored.actions:
        club.referee.ask("actions", action)
        if club.referee.send("script").status_code != 200:
            break
    before = club.state()
    club.referee.ask("matches", {"game": game, "players": table_for(game), "keep": True})
    assert set(club.device().ask("history/1")) == {"game", "phase", "winners", "players"}
    assert "Its secrets are kept" in club.device().send("/history/1").text
    assert "give away a secret" in club.referee.refusal(400, "history/1/script")
    assert club.referee.ask("matches/1/resume", {})["revision"] == before["revision"]
    club.referee.ask("matches/put-away", {})
    club.referee.ask("history/1/give-up", {"confirm": True})
    assert club.referee.send("history/1/script").status_code == 200
    assert "its secrets are open" in club.referee.refusal(400, "matches/1/resume", {})


def test_only_the_referee_resumes_and_only_what_is_unfinished(club):
    play(club)
    club.start()
    assert "is over" in club.referee.refusal(400, "matches/1/resume", {})
    club.referee.refusal(404, "matches/9/resume", {})
    for path in ("matches/1/resume", "matches/put-away", "night/end", "season", "clock"):
        assert club.seat("Ana").send(path, {}).status_code in (401, 403)
        club.referee.ask("seats/release", {"player": "Ana"})


def test_the_recap_ranks_the_night_and_names_its_honours(club):
    archive(club.world.table, short_script(margin_ms=1))
    play(club, margin_ms=90)
    play(club, ("Ana", "Cy", "Ben", "Di"), margin_ms=12)
    play(club, margin_ms=2, practice=True)
    play(club, margin_ms=50)
    ended = club.referee.ask("night/end", {})
    assert table_of(ended) == [(1, "Ben", 2, 3), (2, "Cy", 1, 3), (3, "Ana", 0, 3), (3, "Di", 0, 3)]
    assert [(each["title"], each["players"], each["words"]) for each in ended["honours"]] == [
        ("Closest call", ["Cy"], "free by 12 ms"),
        ("Fastest hands", ["Ben", "Cy"], "up in 1.20 s"),
        ("Best hunter", ["Ana"], "3 captures"),
    ]
    club.restart()
    assert club.device().ask("state") == {"game": None, "recap": ended["number"]}
    play(club)
    tonight = club.device().ask("night")
    assert (tonight["matches"], tonight["earlier"]) == ([6], ended["number"])


def test_a_night_runs_past_midnight_and_through_a_leap_of_the_clock(club, wall):
    play(club)
    for leap_s in (3 * HOUR_S, WEEK_S, -2 * WEEK_S):
        wall[0] += leap_s
        play(club)
    assert club.device().ask("night")["matches"] == [1, 2, 3, 4]


def test_a_power_cut_does_not_end_the_night_but_a_week_does(club, wall):
    play(club)
    wall[0] += 3 * HOUR_S
    reboot(club)
    play(club)
    assert club.device().ask("night").items() >= {"matches": [1, 2], "day": "2026-03-13"}.items()
    wall[0] += WEEK_S
    reboot(club)
    assert not club.device().ask("night")["tonight"]
    play(club)
    assert club.device().ask("night")["matches"] == [3]


def test_a_pi_that_wakes_at_the_time_it_stopped_learns_the_date_from_the_referee(club, wall):
    play(club)
    reboot(club)
    club.referee.ask("clock", {"now_ms": 1000 * (FRIDAY_S + WEEK_S)})
    club.referee.ask("clock", {"now_ms": 0})  # A tablet that has lost its own date.
    play(club)
    assert club.device().ask("night").items() >= {"matches": [2], "day": "2026-03-20"}.items()


def test_a_new_season_starts_with_tonight_and_the_old_one_stays(club):
    play(club)
    club.referee.ask("night/end", {})
    play(club, ("Ana", "Cy", "Ben", "Di"))
    assert table_of(club.device().ask("season"))[:2] == [(1, "Ben", 1, 2), (1, "Cy", 1, 2)]
    for _ in range(2):
        begun = club.referee.ask("season", {})
    assert (begun["number"], table_of(begun)[0]) == (2, (1, "Cy", 1, 1))
    assert table_of(club.device().ask("season?number=1"))[0] == (1, "Ben", 1, 1)
    assert "no season 3" in club.device().refusal(400, "season?number=3")


def test_an_exported_match_keeps_its_date_in_another_hub(club, wall, tmp_path):
    play(club)
    scripts = [club.referee.send(path).data for path in ("script", "history/1/script")]
    wall[0] += WEEK_S
    other = Club(journal=Journal(tmp_path / "other.sqlite3"))
    assert [other.referee.ask("history", script)["new"] for script in scripts] == [True, False]
    assert other.device().ask("history")["matches"][0]["started"] == "2026-03-13T22:30:00"
    assert other.referee.send("history/1/script").data == scripts[1]
    assert other.device().ask("night")["matches"] == []
    other.world.journal.close()


@pytest.mark.parametrize(
    "date", ["2026-03-13 22:30", " 2026-03-13t22:30:00", "13/03/2026", "0001-01-01"]
)
def test_a_typed_date_is_read_year_first_or_refused(club, date):
    header, *actions = short_script().splitlines()
    script = "\n".join([json.dumps(json.loads(header) | {"started": date}), *actions]).encode()
    if "2026-" in date:
        club.referee.ask("history", script)
        assert club.device().ask("history")["matches"][0]["started"] == "2026-03-13T22:30:00"
    else:
        assert "year first" in club.referee.refusal(400, "history", script)


def test_a_practice_and_a_standoff_alone_are_told_apart_and_not_counted(club):
    play(club, practice=True)
    club.start(["Ana", "Ben"], standoff=True)
    club.now("go")
    club.referee.act("rule", player="Ben", outcome="out")
    assert club.state()["winners"] == ["Ana"]
    page = club.device().send("/history").text
    assert "Standoff alone: <bdi>Ana</bdi>" in page and "Practice" in page and " won<" not in page
    assert [match["counts"] for match in club.device().ask("history")["matches"]] == [False, False]
    assert club.device().ask("season")["standings"] == []


def test_a_player_who_joins_late_becomes_a_regular(club):
    club.start()
    club.referee.act("join", player="Eve")
    assert club.referee.ask("house")["regulars"] == ["Eve"]


@pytest.mark.game("contracts")
def test_a_long_match_is_replayed_once_however_often_its_page_is_read(club, monkeypatch):
    header = json.dumps({"handsup": 1, "game": "contracts", "players": FOUR})
    life = json.dumps({"do": "life", "player": "Ana", "change": 1})
    archive(club.world.table, "\n".join([header, *[life] * 500]))
    applied, apply = [], type(GAMES["contracts"]).apply
    monkeypatch.setattr(
        type(GAMES["contracts"]), "apply", lambda *all_: applied.append(1) or apply(*all_)
    )
    pages = {club.device().send("/history/1").text for _ in range(3)}
    assert (len(pages), len(applied)) == (1, 500)
    club.referee.ask("history/players/rename", {"player": "Ana", "to": "Anna", "confirm": True})
    assert "Anna gains 1 life, to 540." in club.device().send("/history/1").text
