"""The lobby: arriving, portraits, claiming pads and taking seats, on a virtual clock."""

import itertools
import sqlite3
import time
from contextlib import closing

import pytest

from handsup.store.journal import Journal
from handsup.table.seats import MAX_CLAIMS
from tests.past import FOUR, archive, one_round, short_script
from tests.web.club import Club

WEEK_S = 7 * 24 * 3600
ORDERS = itertools.permutations(["Ana", "Ben", "red", "blue"])
ANA_ASKS_FIRST = [order for order in ORDERS if order.index("Ana") < order.index("Ben")]

pytestmark = pytest.mark.game("bounty-hunter")


class Saloon(Club):
    def __init__(self, journal):
        super().__init__(journal=journal)
        self.phones, self.pads = {}, {}

    def arrive(self, *names):
        self.phones |= {name: self.seat(name) for name in names}

    def lobby(self):
        return self.device().ask("lobby")

    def seats(self):
        return [guest["player"] for guest in self.lobby()["guests"] if guest["playing"]]

    def held(self):
        return {guest["player"]: guest["pads"] for guest in self.lobby()["guests"] if guest["pads"]}

    def faces(self):
        return self.device().ask("portraits")["portraits"]

    def says(self, name, path, **more):
        return self.phones[name].ask(path, {"player": name, **more})

    def plug(self, *ids):
        self.pads |= {one: self.plug_in(one, seed=n) for n, one in enumerate(ids)}

    def press(self, *ids):
        for pad_id in ids:
            self.pads[pad_id].board.press("dome")
            self.wait(300)

    def win(self, **more):
        self.start(list(FOUR), target=10, **more)
        for action in one_round():
            self.referee.ask("actions", action)


@pytest.fixture
def club(tmp_path):
    club = Saloon(Journal(tmp_path / "handsup.sqlite3"))
    yield club
    club.world.journal.close()


@pytest.fixture
def wall(monkeypatch):
    now_s = [1_773_400_000]
    monkeypatch.setattr(time, "time", lambda: now_s[0])
    return now_s


def test_guests_are_seated_as_they_arrive_and_a_restart_loses_nothing(club):
    club.plug("red")
    club.arrive("Ana", "Ben")
    club.referee.ask("lobby/add", {"player": "  Cy "})
    club.referee.ask("lobby/pads", {"player": "cy", "pads": "red"})
    club.referee.ask("lobby/order", {"players": ["Cy", "Gone", "Ana"]})
    club.says("Ben", "portraits", face=7)
    club.says("Ana", "lobby/remove")
    before = club.lobby()
    assert (club.seats(), club.held()) == (["Cy", "Ben"], {"Cy": ["red"]})
    club.restart()
    assert club.lobby() == before
    assert club.faces() == {"Ben": 7}


def test_past_the_last_seat_a_guest_watches_until_one_is_free(club):
    club.arrive(*"ABCDEFGHI")
    assert club.seats() == [*"ABCDEFGH"]
    assert "A table seats 8" in club.phones["I"].refusal(400, "lobby/add", {"player": "I"})
    club.says("C", "lobby/remove")
    club.says("I", "lobby/add")
    assert club.seats() == [*"ABDEFGHI"]


def test_a_flood_of_names_takes_no_seat_from_a_guest_whose_phone_is_asleep(club):
    club.arrive("Ana", "Ben")
    club.wait(1000)
    club.arrive(*(f"Stranger {n}" for n in range(MAX_CLAIMS)))
    assert club.seats()[:2] == ["Ana", "Ben"]
    assert club.phones["Ana"].ask("session")["seats"] == ["Ana"]
    assert len(club.lobby()["guests"]) == MAX_CLAIMS


def test_a_changed_name_leaves_no_poster_behind(club):
    club.arrive("Ana", "Bne", "Cy")
    club.phones["Bne"].ask("seats", {"player": "Ben"})
    club.says("Cy", "seats/release")
    assert [guest["player"] for guest in club.lobby()["guests"]] == ["Ana", "Ben"]


def test_a_name_tapped_by_mistake_keeps_the_seat_and_pad_that_the_host_gave_it(club):
    club.plug("red")
    for name in "Ana", "Ben":
        club.referee.ask("lobby/add", {"player": name})
    club.referee.ask("lobby/pads", {"player": "Ana", "pads": "red"})
    club.arrive("Ana")
    club.says("Ana", "seats/release")
    assert (club.seats(), club.held()) == (["Ana", "Ben"], {"Ana": ["red"]})


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("lobby/add", {"player": "x" * 41}, "1 to 40 characters"),
        ("lobby/add", {"player": "Computer"}, "kept for the computer"),
        ("lobby/pads", {"player": "Zed", "pads": ["red"]}, 'Nobody called "Zed"'),
        ("lobby/order", {"players": ["Ana"] * 65}, "players"),
        ("portraits", {"player": "Ana", "face": 2**32}, "face"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(club, path, body, cause):
    club.arrive("Ana")
    before = club.lobby()
    assert cause in club.referee.refusal(400, path, body)
    assert club.lobby() == before


def test_a_guest_speaks_only_for_themselves_and_not_without_end(club):
    club.arrive("Ana", "Ben")
    ana = club.phones["Ana"]
    ana.refusal(403, "portraits", {"player": "Ben", "face": 1})
    ana.refusal(403, "lobby/pads", {"player": "Ana", "pads": ["red"]})
    ana.refusal(403, "lobby/claim/confirm", {"player": "Ben", "pad": "red"})
    sent = [ana.send("portraits", {"player": "Ana", "face": n}).status_code for n in range(41)]
    assert sent == [200] * 40 + [429]
    club.says("Ben", "portraits", face=1)


def test_a_guest_claims_a_pad_by_pressing_it(club):
    club.plug("red", "blue")
    club.arrive("Ana")
    club.press("blue")  # Before she asked.
    assert club.says("Ana", "lobby/claim")["claim"]["pad"] is None
    club.press("red", "red")
    assert club.lobby()["claim"] == {"player": "Ana", "pad": "red", "clash": False}
    club.phones["Ana"].refusal(409, "lobby/claim/confirm", {"player": "Ana", "pad": "blue"})
    for _ in range(2):  # The first reply was lost.
        after = club.says("Ana", "lobby/claim/confirm", pad="red")
    assert (club.held(), after["claim"], after["spare_pads"]) == ({"Ana": ["red"]}, None, 1)


@pytest.mark.parametrize("order", ANA_ASKS_FIRST)
def test_two_guests_who_claim_at_once_never_get_each_others_pad(club, order):
    """In any order they ask and press. Then each does as their phone says."""
    own = {"Ana": "red", "Ben": "blue"}
    club.plug(*own.values())
    club.arrive(*own)
    has_pressed = set()
    for step in order:
        if step in own:
            club.says(step, "lobby/claim")
            has_pressed.discard(own[step])
        else:
            club.press(step)
            has_pressed.add(step)
    while claim := club.lobby()["claim"]:
        name = claim["player"]
        if claim["pad"] and own[name] in has_pressed:
            club.says(name, "lobby/claim/confirm", pad=claim["pad"])
        else:
            club.says(name, "lobby/claim")
            club.press(own[name])
            has_pressed.add(own[name])
    assert club.held() == {"Ana": ["red"], "Ben": ["blue"]}


def test_a_second_pad_pressed_before_the_answer_spoils_the_claim(club):
    club.plug("red", "blue")
    club.arrive("Ana", "Ben")
    club.says("Ana", "lobby/claim")
    club.says("Ben", "lobby/claim")
    club.press("blue")
    assert club.lobby()["claim"]["pad"] == "blue"
    club.press("red")
    wanted = {"player": "Ana", "pad": "blue"}
    assert "Another pad" in club.phones["Ana"].refusal(409, "lobby/claim/confirm", wanted)
    club.wait(20_000)  # Ana has wandered off.
    assert club.lobby()["claim"] == {"player": "Ben", "pad": None, "clash": False}


def test_pressing_in_turn_on_pads_and_phones_sets_the_order(club):
    club.plug("red", "blue")
    club.arrive("Ana", "Ben")
    for name, pads in (("Eve", []), ("Cy", ["red"]), ("Di", ["blue"])):
        club.referee.ask("lobby/add", {"player": name})
        club.referee.ask("lobby/pads", {"player": name, "pads": pads})
    club.says("Ana", "lobby/turns")
    club.press("blue")
    club.says("Ben", "lobby/turns/take")
    club.press("blue", "red")
    assert club.lobby()["in_turn"]
    club.restart()
    assert not club.says("Ana", "lobby/turns/take")["in_turn"]
    assert club.seats() == ["Di", "Ben", "Cy", "Ana", "Eve"]


def test_taking_seats_in_turn_ends_when_nobody_presses(club):
    club.arrive("Ana", "Ben", "Cy")
    club.referee.ask("lobby/turns", {})
    club.says("Cy", "lobby/turns/take")
    club.wait(46_000)
    assert not club.says("Ben", "lobby/turns/take")["in_turn"]
    assert club.seats() == ["Cy", "Ana", "Ben"]


def test_the_lobby_leaves_the_pads_alone_in_a_match_and_follows_its_seats(club):
    club.plug("red", "blue")
    club.arrive("Ana", "Mia")
    club.start(pads={"Ben": "red"})
    assert not club.lobby()["open"]
    for path in ("lobby/claim", "lobby/turns"):
        assert "A match is on" in club.phones["Ana"].refusal(400, path, {"player": "Ana"})
    club.referee.ask("seating", {"player": "Cy", "pads": "blue"})
    club.referee.act("join", player="Eve")
    club.referee.act("leave", player="Di")
    club.referee.ask("matches/put-away", {})
    club.restart()
    assert club.lobby()["open"]
    assert club.seats() == ["Ana", "Ben", "Cy", "Eve"]
    assert club.held() == {"Ben": ["red"], "Cy": ["blue"]}


@pytest.mark.parametrize("cause", ["a minute", "an arrival", "set-up"])
def test_the_lobby_comes_back_after_a_win(club, cause):
    club.win()
    assert not club.lobby()["open"]
    club.wait(59_000)
    assert not club.lobby()["open"]
    {
        "a minute": lambda: club.wait(1000),
        "an arrival": lambda: club.arrive("Eve"),
        "set-up": lambda: club.referee.ask("lobby/open", {}),
    }[cause]()
    assert club.lobby()["open"]
    club.restart()
    assert club.lobby()["open"]
    club.referee.act("undo")
    assert not club.lobby()["open"]


def test_a_rematch_seats_whom_the_lobby_shows(club):
    club.plug("red")
    club.win(pads={"Cy": "red"}, handicap_ms={"Ana": 250, "Di": 500})
    club.arrive("Eve")
    club.referee.ask("lobby/remove", {"player": "Di"})
    club.referee.ask("lobby/order", {"players": ["Cy"]})
    view = club.referee.ask("matches/again", {"lobby": True})
    assert (view["players"], view["seating"]) == (["Cy", "Ana", "Ben", "Eve"], {"Cy": ["red"]})
    assert (view["target"], view["handicaps"]) == (10, {"Ana": 250})


def test_a_rematch_at_once_seats_a_latecomer_and_no_watcher(club):
    club.arrive("Watcher")
    club.start(list(FOUR), target=10)
    club.arrive("Eve")
    for action in one_round():
        club.referee.ask("actions", action)
    assert not club.lobby()["open"]
    assert club.referee.ask("matches/again", {"lobby": True})["players"] == [*FOUR, "Eve"]


def test_the_end_of_the_night_empties_the_lobby(club):
    club.arrive("Ana")
    club.win()
    club.referee.ask("night/end", {})
    assert (club.lobby()["guests"], club.lobby()["past_recap"]) == ([], None)
    assert club.says("Ana", "lobby/arrive")["past_recap"] is None  # Her phone was left open.
    club.arrive("Eve")
    assert club.says("Ana", "lobby/arrive")["past_recap"] == club.state()["recap"]
    assert club.seats() == ["Eve", "Ana"]


def test_last_weeks_guests_go_when_a_pi_learns_the_date_and_tonights_stay(club, wall):
    club.arrive("Ana", "Ben")
    club.world.restart(reboot=True)
    club.restart()
    club.phones["Ben"].ask("lobby")
    club.arrive("Cy")
    club.referee.ask("clock", {"now_ms": (wall[0] + WEEK_S) * 1000})
    assert club.seats() == ["Ben", "Cy"]


def test_only_what_the_history_shows_is_told_of_regulars(club):
    archive(club.world.table, short_script())
    club.referee.ask("house", {"game": "bounty-hunter", "players": ["Ben", "Unplayed", "Cy", "Di"]})
    club.referee.ask("house/forget", {"player": "Cy"})
    club.arrive("BEN", "Passer-by")
    club.says("Passer-by", "portraits", face=3)
    club.says("Passer-by", "seats/release")
    lobby = club.lobby()
    assert lobby["regulars"] == ["Ben", "Di"]
    assert [guest["record"] for guest in lobby["guests"]] == [{"matches": 1, "wins": 1}]
    assert lobby["portraits"] == club.faces() == {}


def test_a_portrait_follows_a_rename_a_merge_and_a_deletion(club):
    def edit(verb, **body):
        club.referee.ask(f"history/players/{verb}", body | {"confirm": True})

    archive(club.world.table, short_script(("Ana", "Benn", "Cyril", "Dinah")))
    club.win()
    club.arrive("Ana")
    for face, name in enumerate(("Ana", "Ben", "Benn", "Cyril", "Dinah"), 1):
        club.referee.ask("portraits", {"player": name, "face": face})
    edit("rename", player="Ana", to="Anna")
    edit("rename", player="Benn", to="Ben")
    edit("rename", player="Cyril", to="Cy")
    edit("delete", player="Dinah")
    edit("delete", player="Di")
    club.restart()
    assert club.faces() == {"Anna": 1, "Ben": 2, "Cy": 4}
    assert club.seats() == ["Anna", "Ben", "Cy"]
    with closing(sqlite3.connect(club.world.journal.path)) as db:
        assert "dinah" not in "".join(db.iterdump()).lower()
