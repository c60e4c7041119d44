"""Each firm thing is told once, whatever the table and the disk do."""

import time

import pytest

from handsup import Announcement
from handsup.errors import NotStored
from handsup.games.catalog import GAMES
from handsup.games.header import Header
from handsup.sim.world import World
from handsup.store import writes
from handsup.store.journal import Journal
from handsup.store.restore import restore
from handsup.table.requests import Act, PutAway, Resume, Start
from handsup.table.resuming import replay_stored
from tests.events.listening import Ear
from tests.hub.party import NAMES, Party
from tests.installing import GUEST

BOUNTIES = {"Ben": 1000, "Cy": 1000, "Di": 1000}


@pytest.fixture
def party():
    party = Party()
    party.news = Ear(party).news
    assert party.news() == ["match"]
    return party


def race(party):
    """Ana hunts, and Ben escapes."""
    party.declare()
    party.press("Ben", "dome")
    party.wait(300)


def finish(party):
    party.act("sweep", players=["Cy", "Di"])
    party.act("score", bounties=BOUNTIES)


RACE = ["armed", "declared Ana", "verdict Ben escaped"]
FINISH = ["verdict Cy captured", "verdict Di captured", "scored"]


def test_a_match_from_start_to_win():
    party = Party(target=1)
    ear = Ear(party)
    party.declare()
    party.press("Ben", "dome")
    party.press("Ana", "seat2", in_ms=40)
    party.wait(300)
    margin_ms = party.verdict("Ben")["margin_ms"]
    finish(party)
    assert ear.news() == ["match", *RACE, *FINISH, "win Ana"]
    ours = {"game": "bounty-hunter", "match": 1}
    assert [each.data for each in ear.heard[:3]] == [
        ours | {"players": list(NAMES)},
        ours | {"round": 1},
        ours | {"round": 1, "hunter": "Ana"},
    ]
    assert ear.heard[4].data == ours | {
        "round": 1, "player": "Cy", "outcome": "captured", "margin_ms": None
    }  # fmt: skip
    assert ear.heard[-2].data == ours | {"round": 1, "scores": party.view()["scores"]}
    assert margin_ms == pytest.approx(40, abs=1)


def test_a_verdict_waits_until_it_is_firm_and_has_its_margin(party):
    party.give_hand_pad("Ben", lag_ms=600)
    party.declare()
    party.wait(1000)
    hunter = party.give_hand_pad("Ana", lag_ms=600)
    party.act("redo")
    party.act("arm")
    party.wait(1000)
    party.news()
    hunter.press("seat1")
    party.wait(100)
    party.press("Cy", "dome")
    party.wait(200)
    assert (party.verdict("Cy")["outcome"], party.news()) == ("escaped", [])
    hunter.press("seat3", ago_us=240_000)
    party.wait(1000)
    assert party.news() == ["declared Ana", "verdict Cy captured"]
    ear = Ear(party)
    ear.news()
    assert ear.heard[-1].data["margin_ms"] == party.verdict("Cy")["margin_ms"] > 39


@pytest.mark.parametrize("deal", ["cards", "hub"])
def test_discovery_tells_nothing(deal):
    party = Party(**({"deal": "hub"} if deal == "hub" else {}))
    ear = Ear(party)
    party.act("arm")
    party.wait(500)
    party.act("roll", by="Ben")
    party.press("Cy", "dome")
    party.wait(2000)
    assert ear.news() == ["match", "armed"]
    assert set(ear.heard[-1].data) == {"game", "match", "round"}


def test_a_verdict_is_sent_again_only_if_its_outcome_changes(party):
    race(party)
    party.news()
    party.press("Ana", "seat2")  # It gains a margin.
    party.wait(300)
    party.act("rule", player="Ben", outcome="escaped")
    assert party.news() == []
    party.act("rule", player="Ben", outcome="captured")
    party.act("undo")
    assert party.news() == ["verdict Ben captured", "verdict Ben escaped"]


def test_a_late_sensor_changes_a_verdict_that_was_told(party):
    race(party)
    party.news()
    party.act("roll", by="Ben", at_ms=200)
    assert party.news() == ["verdict Ben forfeit"]


def test_undo_and_reinstate_repeat_nothing(party):
    for _ in range(3):
        race(party)
        party.act("sweep", players=["Cy", "Di"])
        party.act("score", bounties=BOUNTIES)
    assert party.news() == (RACE + FINISH) * 3
    for verb in ["undo"] * 9 + ["reinstate"] * 9 + ["undo"]:
        party.act(verb)
        party.wait(50)
    party.act("score", bounties=BOUNTIES)
    party.act("join", player="Eve")
    assert party.news() == []


def test_a_corrected_score_is_told(party):
    race(party)
    finish(party)
    party.news()
    party.act("undo")
    party.act("score", bounties=BOUNTIES | {"Ben": 2000})
    assert party.news() == ["scored"]


@pytest.mark.parametrize("verb", ["redo", "undo"])
def test_a_round_that_is_played_again_is_news_again(party, verb):
    race(party)
    party.act(verb)
    race(party)
    assert party.news() == RACE * 2


def test_a_win_is_told_again_only_if_play_went_on_without_it():
    party = Party(target=1)
    ear = Ear(party)
    race(party)
    finish(party)
    ear.news()
    party.act("undo")
    party.act("score", bounties=BOUNTIES)
    assert ear.news() == []
    party.act("undo")
    party.act("redo")
    race(party)
    finish(party)
    assert ear.news() == [*RACE, *FINISH, "win Ana"]


def test_a_restart_repeats_nothing_and_loses_nothing(party):
    race(party)
    party.restart_hub(down_ms=500, reboot=True)
    party.wait(2000)
    finish(party)
    assert party.news() == RACE + FINISH


@pytest.mark.parametrize("has_record", [True, False])
def test_a_resumed_match_says_only_that_it_is_back(party, has_record):
    race(party)
    party.table.ask(PutAway())
    party.table.ask(Start(Header(game="bounty-hunter", players=NAMES)))
    assert party.news() == [*RACE, "match"]
    if not has_record:
        party.journal.commit(writes.forget_events(1))
    party.table.ask(Resume(replay_stored(1, party.journal.match(1))))
    party.wait(1000)
    finish(party)
    assert party.news() == ["match", *FINISH]


def break_disk(party, patch):
    def refuse(changes):
        raise NotStored("The disk is full.")

    patch.setattr(party.journal, "commit", refuse)


def test_an_outage_tells_no_refused_move_and_each_held_press_once(party, monkeypatch):
    party.declare()
    party.news()
    with monkeypatch.context() as patch:
        break_disk(party, patch)
        with pytest.raises(NotStored):
            party.act("rule", player="Cy", outcome="forfeit")
        party.press("Ben", "dome")
        party.wait(1500)
        assert party.news() == []
    party.wait(3000)
    finish(party)
    assert party.news() == ["verdict Ben escaped", *FINISH]


def test_only_what_a_pad_would_send_again_may_go_ahead_of_the_disk(party, monkeypatch):
    party.declare()
    add, hurried = party.table.events.add, []

    def watch(events, may_go_ahead, went_ahead):
        hurried.append(may_go_ahead)
        return add(events, may_go_ahead, went_ahead)

    monkeypatch.setattr(party.table.events, "add", watch)
    party.press("Ben", "dome")
    party.wait(300)
    party.act("hands", by="Cy", at_ms=party.table.snapshot.live.now_us // 1000 - 400)
    assert party.news()[-2:] == ["verdict Ben escaped", "verdict Cy escaped"]
    assert hurried == [True, False]


def test_a_match_that_the_disk_refused_is_not_told(party, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(NotStored):
        break_disk(party, patch)
        party.table.ask(Start(Header(game="bounty-hunter", players=NAMES)))
    party.wait(3000)
    race(party)
    assert party.news() == RACE


def test_ids_grow_across_a_restore_though_the_date_goes_back(tmp_path, monkeypatch):
    database, backup = tmp_path / "handsup.sqlite3", tmp_path / "copy.sqlite3"
    Party(journal=Journal(database)).journal.close()
    backup.write_bytes(database.read_bytes())
    later = Party(journal=Journal(database))
    race(later)
    later.journal.close()
    restore(database, backup)
    monkeypatch.setattr(time, "time", lambda: 1000.0)
    after = Party(journal=Journal(database))
    after.journal.close()
    assert [each.name for each in after.table.events.after(later.table.events.last_id)] == ["match"]


def test_a_step_costs_the_same_however_long_the_match():
    party, sizes = Party(practice=True), []
    for _ in range(6):
        race(party)
        snapshot = party.table.snapshot
        match = snapshot.active.match
        sizes.append(len(list(match.game.announcements(match.state, snapshot.live))))
        finish(party)
    assert len(set(sizes[1:])) == 1


def guest_match(site, monkeypatch, announcements=None):
    site.install_guest()
    if announcements:
        monkeypatch.setattr(type(GAMES[GUEST]), "announcements", announcements)
    world = World()
    world.table.ask(Start(Header(game=GUEST, players=("Ana", "Ben"), options={"target": 2})))
    for action in [{"do": "arm"}, {"do": "take", "by": "Ben"}] * 2:
        world.table.ask(Act(action))
    return world


def test_every_game_has_match_and_win(site, monkeypatch):
    assert Ear(guest_match(site, monkeypatch)).news() == ["match", "win Ben"]


def test_a_game_adds_its_own(site, monkeypatch):
    def announcements(game, state, live):
        for taker in state.takers[-1:]:
            yield Announcement("point", {"player": taker, "match": 99}, round=len(state.takers))

    ear = Ear(guest_match(site, monkeypatch, announcements))
    assert ear.news() == ["match", "point Ben", "point Ben", "win Ben"]
    assert ear.heard[1].data == {"game": GUEST, "match": 1, "player": "Ben"}


@pytest.mark.parametrize(
    ("given", "cure"),
    [
        ([("point", {})], "handsup.Announcement objects"),
        ([Announcement("a\ndata: b", {})], "names like"),
        ([Announcement("a/#", {})], "names like"),
        ([Announcement("win", {})], "names like"),
        ([Announcement("point", {}, round="one")], "whole number"),
        ([Announcement("point", {"text": "x" * 20_000})], "at most 16 KB"),
        ([Announcement("point", {"thing": object()})], "serialize"),
        ([Announcement("point", {}, round=n) for n in range(300)], "at most 256"),
    ],
)
def test_a_wrong_announcement_is_named_and_stops_nothing(site, monkeypatch, caplog, given, cure):
    world = guest_match(site, monkeypatch, lambda *_: given)
    assert Ear(world).news() == ["match", "win Ben"]
    assert "announcements()" in world.table.problems()[0]
    assert cure in caplog.text
