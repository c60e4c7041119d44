"""When the hub deals, the holder of the PIN chooses and learns no card unseen."""

import json
from random import Random
from types import SimpleNamespace

import pytest

from handsup.games.live import PUBLIC, Viewer
from handsup.games.script import replay
from handsup.store.journal import Journal
from tests import soak
from tests.web.club import NAMES, Club, Phone, table_for

CARDS = {"Ana": 1000, "Ben": 2000, "Cy": 0, "Di": 15000}


def armed(seed=0, journal=None, **options):
    club = Club(seed, journal)
    club.start(deal="hub", dealer="Di", **options)
    club.referee.act("arm")
    return club


def seen_by(club, viewer):
    return club.world.table.snapshot.view(viewer)


def deal_of(club):
    round_ = club.world.table.snapshot.active.match.state.round
    return round_ and round_.deal


def hunter_of(club):
    return next(name for name, card in deal_of(club).identities.items() if not card)


@pytest.mark.parametrize("chosen", [{"identities": CARDS}, {"speeds": {"Ana": "fast"}}])
def test_a_deal_that_a_program_chose_is_marked_for_good(chosen):
    club = armed()
    assert not club.state()["stacked"]
    club.referee.act("redo")
    club.referee.act("arm", stacked=False, **chosen)
    assert all(seen_by(club, v)["stacked"] for v in (PUBLIC, Viewer("seat", "Ben")))
    hunter = hunter_of(club)
    club.now("declare", by=hunter)
    club.referee.act("sweep", players=[name for name in NAMES if name != hunter])
    scored = club.referee.act("score")
    assert (scored["stacked"], scored["rounds"][0]["stacked"]) == (False, True)
    assert replay(club.referee.send("script").text).match.result()["rounds"][0]["stacked"]


def test_a_deal_that_was_read_in_the_script_never_comes_back():
    club = armed()
    club.referee.act("redo")
    assert "identities" in club.referee.send("script").text
    assert club.referee.act("undo")["phase"] == "dealing"
    assert "threw out the deal" in club.referee.act("arm")["misdeal"]


def test_dealing_until_the_card_is_good_is_counted_for_all_to_see():
    club = armed()
    for _ in range(3):
        club.referee.act("undo")
        club.restart()
        club.referee.act("arm")
    assert "3 deals thrown out" in seen_by(club, PUBLIC)["misdeal"]


@pytest.mark.parametrize("probe", [{"do": "declare"}, {"do": "press", "key": "call"}])
def test_declaring_for_a_fugitive_throws_the_deal_out(probe):
    club = armed()
    fugitive = next(name for name in NAMES if name != hunter_of(club))
    view = club.referee.ask("actions", probe | {"by": fugitive})
    assert view["phase"] == "dealing"
    assert f"move for {fugitive} gave a card away" in view["misdeal"]


def test_a_forbidden_swap_throws_the_deal_out_only_if_the_referee_tries_it():
    club = Club()
    ana = club.seat("Ana")
    club.start(deal="hub", dealer="Di", hunter_may_swap=False)
    club.referee.act("arm", identities=CARDS | {"Ana": 0, "Cy": 4000})
    ana.act("look", by="Ana", target="Ben")
    ana.refusal(400, "actions", {"do": "swap", "by": "Ana"})
    assert club.state()["phase"] == "discovery"
    assert club.referee.act("swap", by="Ana")["phase"] == "dealing"


def test_bounties_that_a_ruling_showed_stay_shown_to_everyone():
    club = armed()
    hunter = hunter_of(club)
    assert club.now("declare", by=hunter)["bounties"] is None
    shown = club.referee.act("sweep", players=[n for n in NAMES if n != hunter])["bounties"]
    assert club.referee.act("undo")["phase"] == "capture"
    assert seen_by(club, PUBLIC)["bounties"] == shown


def test_a_pad_given_to_a_seat_in_discovery_throws_the_deal_out():
    club = armed()
    club.plug_in("spare")
    seating = {"player": "ben", "pads": ["spare"]}
    view = club.referee.ask("seating", seating)
    assert (view["phase"], view["seating"]) == ("dealing", {"Ben": ["spare"]})
    assert "Ben was given another pad" in seen_by(club, PUBLIC)["misdeal"]
    assert club.referee.act("undo")["phase"] == "dealing"
    club.referee.act("arm")
    assert club.referee.ask("seating", seating)["phase"] == "discovery"
    club.now("declare", by=hunter_of(club))
    assert club.referee.ask("seating", seating | {"player": "Cy"})["phase"] == "capture"


def test_teaching_a_players_pad_a_key_in_discovery_throws_the_deal_out(monkeypatch):
    keyboard = SimpleNamespace(learn=lambda *_: None)
    monkeypatch.setattr("handsup_web.routes.devices._need_learner", lambda: keyboard)
    club = Club()
    club.start(deal="hub", pads={"Ben": "keys1"})
    club.referee.act("arm")
    club.referee.ask("devices/learn", {"pad": 2, "role": "call"})
    assert club.state()["phase"] == "discovery"
    club.referee.ask("devices/learn", {"pad": 1, "role": "call"})
    assert "Ben was given another pad" in seen_by(club, PUBLIC)["misdeal"]


def test_a_players_first_phone_costs_no_deal():
    club = armed()
    Phone(club, "Ben")
    club.wait(2000)
    view = club.state()
    assert (view["phase"], view["misdeal"], list(view["seating"])) == ("discovery", None, ["Ben"])


@pytest.mark.parametrize("taker", ["tablet", "second phone"])
def test_taking_a_players_seat_in_discovery_throws_the_deal_out(taker):
    club = armed()
    if taker == "tablet":
        club.tablet().ask("seats", {"player": "Ben"})
    else:
        club.seat("Ben")
        club.seat("Ben")
    assert club.state()["phase"] == "dealing"
    assert "Ben's seat moved" in seen_by(club, PUBLIC)["misdeal"]


@pytest.mark.parametrize("way", ["rematch", "new match", "put away", "another game", "redo"])
def test_leaving_a_deal_for_another_match_is_told_and_counted(way):
    club = armed()
    for _ in range(2):
        if way == "put away":
            club.referee.ask("matches/put-away", {})
        elif way == "another game":
            club.start(table_for("pursuit"), "pursuit")
        elif way == "redo":
            club.referee.act("redo")
        if way == "rematch":
            club.referee.ask("matches/again", {})
        else:
            club.start(deal="hub")
        assert "left the last match" in seen_by(club, PUBLIC)["misdeal"]
        club.referee.refusal(400, "actions", {"do": "undo"})
        club.referee.act("arm")
    club.restart()
    assert "2 deals thrown out" in seen_by(club, PUBLIC)["misdeal"]


@pytest.mark.parametrize("way", ["put away", "another game"])
def test_a_restart_does_not_hush_a_deal_that_was_left(way):
    club = armed()
    if way == "put away":
        club.referee.ask("matches/put-away", {})
    else:
        club.start(table_for("pursuit"), "pursuit")
    club.restart()
    club.start(deal="hub")
    assert "left the last match" in seen_by(club, PUBLIC)["misdeal"]


def test_a_restart_does_not_let_the_referee_pick_between_two_deals(tmp_path):
    club = armed(journal=Journal(tmp_path / "hub.sqlite3"))
    club.referee.ask("matches/again", {})
    club.referee.act("arm")
    club.referee.ask("matches/put-away", {})
    club.restart()
    assert club.referee.ask("matches/1/resume", {})["phase"] == "dealing"


def test_a_match_starts_after_a_restart_though_the_one_before_was_deleted(tmp_path):
    club = armed(journal=Journal(tmp_path / "hub.sqlite3"))
    club.referee.ask("matches/put-away", {})
    club.referee.ask("history/1/delete", {"confirm": True})
    club.restart()
    club.start(deal="hub")
    assert (club.state()["match"], club.world.table.problems()) == (2, [])


def test_a_rematch_after_a_round_is_played_out_says_nothing():
    club = armed()
    swept(club)
    club.referee.act("score")
    assert club.referee.ask("matches/again", {})["misdeal"] is None


@pytest.mark.parametrize("dealt_meanwhile", [False, True])
def test_a_resumed_deal_stands_unless_the_referee_has_seen_another(dealt_meanwhile, tmp_path):
    club = armed(journal=Journal(tmp_path / "hub.sqlite3"))
    club.referee.ask("matches/again", {})
    if dealt_meanwhile:
        club.referee.act("arm")
    view = club.referee.ask("matches/1/resume", {})
    assert view["phase"] == ("dealing" if dealt_meanwhile else "discovery")
    assert bool(view["misdeal"]) == dealt_meanwhile


def swept(club):
    hunter = hunter_of(club)
    fugitives = [name for name in NAMES if name != hunter]
    club.now("declare", by=hunter)
    club.referee.act("sweep", players=fugitives)
    return hunter, fugitives


@pytest.mark.parametrize("by_pad", [False, True])
def test_racing_on_with_the_bounties_shown_throws_the_deal_out(by_pad):
    club = Club()
    pads = {name: club.plug_in(name).board for name in NAMES}
    club.start(deal="hub", pads={name: name for name in NAMES})
    club.referee.act("arm")
    hunter, fugitives = swept(club)
    assert "racing on deals the round afresh" in club.referee.act("undo")["ask"]
    club.wait(1000)
    if by_pad:
        pads[fugitives[0]].press("dome")
        club.wait(500)
    else:
        club.now("capture", by=hunter, target=fugitives[0])
    assert club.state()["phase"] == "dealing"
    assert "race went on" in seen_by(club, PUBLIC)["misdeal"]
    # A stray slap loses nothing: the round comes back without it, for the table to rule on.
    verdicts = club.referee.act("undo")["rounds"][-1]["verdicts"]
    assert {verdict["outcome"] for verdict in verdicts.values()} == {"open"}


def test_a_score_and_a_ruling_can_be_undone_and_corrected():
    club = armed()
    _, (lucky, *caught) = swept(club)
    bounty = club.state()["bounties"][lucky]
    for verb in ("score", "undo", "undo"):
        club.referee.act(verb)
    club.referee.act("rule", player=lucky, outcome="escaped")
    club.referee.act("sweep", players=caught)
    view = club.referee.act("score")
    assert (view["scores"][lucky], view["rounds"][0]["misdeal"]) == (bounty // 1000, None)


def open_seats(view):
    verdicts = view["rounds"][-1]["verdicts"] if view["phase"] in ("capture", "review") else {}
    return [name for name, verdict in verdicts.items() if verdict["outcome"] == "open"]


def some_move(chance, club):
    view, by, other = club.state(), *chance.sample(NAMES, 2)
    turn = (view["discovery"] or {}).get("turn", by)
    hunter = hunter_of(club) if deal_of(club) else by
    moves = [
        *[{"do": "arm"}, {"do": "undo"}, {"do": "look", "by": turn, "target": other}] * 3,
        *[{"do": "swap", "by": turn}, {"do": "keep", "by": turn}, {"do": "reinstate"}] * 2,
        *({"do": "redo"}, {"do": "score"}, {"do": "pardon"}, {"do": "hands", "by": by}),
        *({"do": "declare", "by": by}, {"do": "press", "by": by, "key": "solo"}),
        {"do": "roll", "by": by, "at_ms": 0},
        {"do": "declare", "by": hunter},
        {"do": "sweep", "players": [name for name in NAMES if name != hunter]},
        {"do": "capture", "by": hunter, "target": other},
        {"path": "seating", "player": by, "pads": [f"spare{chance.random()}"]},
        {"path": "matches/again"},
    ]
    if view["phase"] == "review" or (view["bounties"] and open_seats(view)):
        moves += [{"do": "undo"} if view["phase"] == "review" else {"do": "hands", "by": by}] * 12
    return {"path": "actions", "do": None} | chance.choice(moves)


@pytest.mark.parametrize("seed", soak.seeds(2, 6))
def test_no_order_of_actions_undos_restarts_and_downloads_shows_a_card_unseen(seed, tmp_path):
    chance = Random(seed)
    # So many values that no two deals are alike, and a deal is known by its cards.
    deck, journal = [n * 1000 for n in range(1, 51)], Journal(tmp_path / "hub.sqlite3")
    club = armed(seed, journal, deck=deck, target=10_000, hunter_may_swap=seed % 2 == 0)
    read, looks, lost = set(), {}, {}

    def cards(deal):
        return frozenset(deal.values())

    for _ in range(120):
        before, was, move = club.state(), deal_of(club), some_move(chance, club)
        if chance.random() < 0.05:
            club.restart()
        club.wait(100)
        path = move.pop("path")
        reply = club.referee.send(path, {k: v for k, v in move.items() if v is not None})
        if path != "actions":
            assert reply.status_code == 200
        if path == "matches/again":
            lost = {1: lost.get(before["round"], 0)}
        script = club.referee.send("history/1/script" if chance.random() < 0.2 else "script")
        if script.status_code == 200:
            lines = map(json.loads, script.text.splitlines())
            read |= {cards(line["identities"]) for line in lines if "identities" in line}
        public, deal = seen_by(club, PUBLIC), deal_of(club)

        if deal and cards(deal.identities) in read:
            assert public["bounties"] == deal.bounties(), "a deal that was read is still secret"
        if before["bounties"] and open_seats(before) and move["do"] in ("hands", "capture"):
            is_dealt_afresh = deal is None and public["misdeal"]
            assert is_dealt_afresh or open_seats(public) == open_seats(before), "a face-up race"
        if before["phase"] == "discovery":
            assert path != "seating" or deal is None, "a pad changed hands, and the deal stood"
            is_own_swap = move["do"] == "swap" and before["discovery"]["step"] == "choose"
            if move["do"] in ("declare", "press") or is_own_swap:
                assert reply.status_code == 200
                assert public["discovery"] != before["discovery"], "a probe that nobody saw"
        if deal and move["do"] == "look" and reply.status_code == 200:
            looks.setdefault(cards(deal.identities), []).append(NAMES.index(move["by"]))
            turns = looks[cards(deal.identities)]
            assert turns[-2:-1] != turns[-1:], "two looks in one turn"
        if was and not deal and not before["bounties"]:
            lost[public["round"]] = lost.get(public["round"], 0) + 1
        if count := lost.get(public["round"]):
            assert public["misdeal"], "a deal went, and nobody was told"
            assert count == 1 or int(public["misdeal"].split("makes ")[1].split()[0]) >= count
    assert read
    assert lost
