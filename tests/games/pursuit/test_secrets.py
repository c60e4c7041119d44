"""Two hubs play the same public game over different hidden cards. Nobody else can tell."""

from random import Random

import pytest

from handsup.games.live import PUBLIC, REFEREE, Viewer
from handsup.games.pursuit.cards import CARDS, LOCATIONS
from handsup.sim.link import VirtualPad
from tests import soak
from tests.rig import BEARER, virtual_app

PLAYERS = ["Fay", "Max", "Nia"]
OUTSIDERS = [PUBLIC, REFEREE, Viewer("seat", "Max"), Viewer("seat", "Nia")]
PATHS = [
    "/",
    "/referee",
    "/history",
    "/history/1",
    "/api/v1/state",
    "/api/v1/state?seat=Fay",
    "/api/v1/script",
    "/api/v1/history",
    "/api/v1/history/1",
    "/api/v1/history/1/script",
    "/api/v1/history/matches.csv",
]


class Room:
    """`seen` is all that reached anyone but the Fugitive."""

    def __init__(self, deck):
        app, self.world = virtual_app()
        self.seen = []
        time, table = self.world.time, self.world.table
        self.pads = [VirtualPad(time, table.submit, name).board for name in PLAYERS]
        table.watchers.append(lambda now: self.seen.append([now.view(v) for v in OUTSIDERS]))
        self.clients = {name: app.test_client() for name in [*PLAYERS, "referee", "room"]}
        self.clients["referee"].environ_base["HTTP_AUTHORIZATION"] = BEARER["Authorization"]
        for name in PLAYERS:
            self.clients[name].post("/api/v1/seats", json={"player": name})
        header = {"game": "pursuit", "players": PLAYERS, "options": {"deck": deck}}
        self.post("referee", "matches", header | {"pads": {name: name for name in PLAYERS}})

    def post(self, sender, path, body):
        reply = self.clients[sender].post(f"/api/v1/{path}", json=body)
        if sender != "Fay":
            self.seen.append((reply.status_code, reply.text))
        return reply

    def act(self, sender, do, by, **more):
        return self.post(sender, "actions", {"do": do, "by": by, **more})

    def view(self, viewer=PUBLIC):
        return self.world.table.snapshot.view(viewer)

    def look_around(self):
        self.world.time.run_for(200_000)
        self.seen.append([pad.cue for pad in self.pads])
        match = self.world.table.snapshot.active.match
        self.seen.append(match.game.account(match.state))
        for name in ("Max", "referee", "room"):
            replies = map(self.clients[name].get, PATHS)
            self.seen += [(reply.status_code, reply.text) for reply in replies]
        for place in ("Fort", "Border"):
            assert self.act("Max", "move", "Fay", location=place).status_code == 403
            assert self.act("Max", "move", "Max", location=place).status_code >= 400


@pytest.fixture(autouse=True)
def one_wall_clock(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_800_000_000.0)


@pytest.mark.parametrize("seed", soak.seeds(2, 8))
def test_hidden_cards_change_nothing_for_the_pursuers_the_referee_or_the_room(seed):
    chance = Random(seed)
    places = chance.sample(LOCATIONS[:-1], 12)
    named, hidden = places[:3], places[3:]
    # Every place that is never guessed trades roles with another.
    twin = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    deck = chance.sample(CARDS[:-1], len(CARDS) - 1)
    rooms = [Room(deck), Room([twin.get(card, card) for card in deck])]
    fay = Viewer("seat", "Fay")
    for _ in range(14):
        view = rooms[0].view(fay)
        if view["phase"] == "shortcut":
            place = chance.choice(view["shortcuts"])
            moves = [{"location": place}, {"location": twin.get(place, place)}]
        elif view["phase"] == "pursuers":
            misses = [place for place in named if place != view["route"][-1]]
            moves = [{"location": chance.choice(misses)}] * 2
        else:
            moves = [{}, {}]
        do = {"fugitive": "draw", "shortcut": "move", "pursuers": "guess"}[view["phase"]]
        sender, undo = chance.choice([view["mover"], "referee"]), chance.random() < 0.1
        for room, move in zip(rooms, moves, strict=True):
            assert room.act(sender, do, view["mover"], **move).status_code == 200
            if undo:
                assert room.post("Max", "actions", {"do": "undo"}).status_code == 403
                assert room.post("referee", "actions", {"do": "undo"}).json["undone"]
            room.look_around()
    assert rooms[0].view(fay)["route"] != rooms[1].view(fay)["route"]
    assert rooms[0].seen == rooms[1].seen


def test_the_route_and_the_script_come_out_at_the_end():
    room = Room(["shortcut", "Border"])
    room.world.time.run_for(500_000)
    assert [pad.cue for pad in room.pads] == ["turn", "idle", "idle"]
    room.pads[0].press("dome")
    room.world.time.run_for(500_000)
    assert room.act("referee", "move", "Fay").json["route"] is None
    room.world.time.run_for(500_000)
    assert [pad.cue for pad in room.pads] == ["idle", "turn", "idle"]
    (place,) = room.view(Viewer("seat", "Fay"))["route"]
    assert room.clients["referee"].get("/api/v1/script").status_code >= 400
    assert room.act("Max", "guess", "Max", location=place).json["route"] == [place]
    assert place in room.clients["referee"].get("/api/v1/script").text.splitlines()[2]
