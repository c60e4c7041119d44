"""Change only the hidden cards, and nothing changes for anybody who may not see them."""

import json
import logging
from random import Random

import pytest

from handsup.errors import Refused
from handsup.games.fugitive.cards import PILES
from handsup.games.fugitive.sight import sight_of
from handsup.games.match import Match
from handsup.sim.link import VirtualPad
from handsup_web.services import services
from tests import soak
from tests.games.fugitive.chase import PLAYERS, any_game, piles
from tests.rig import BEARER, virtual_app

PAGES = ("/", "/referee", "/seat", "/history", "/history/1")
READS = (
    "state",
    "script",
    "fugitive/notepad",
    "history",
    "history/1",
    "history/1/script",
    "history/matches.csv",
)


class Room:
    def __init__(self, **options):
        self.app, self.world = virtual_app()
        self.clients = {name: self.app.test_client() for name in (*PLAYERS, "referee", "public")}
        self.clients["referee"].environ_base["HTTP_AUTHORIZATION"] = BEARER["Authorization"]
        self.pads = [VirtualPad(self.world.time, self.world.table.submit, n).board for n in PLAYERS]
        self.world.time.run_for(500_000)
        for name in PLAYERS:
            self.clients[name].post("/api/v1/seats", json={"player": name})
        header = {"game": "fugitive", "players": PLAYERS, "options": options}
        self.started = self.post("referee", header | {"pads": {n: n for n in PLAYERS}}, "matches")

    def post(self, who, body, path="actions"):
        return self.clients[who].post(f"/api/v1/{path}", json=body)

    def get(self, who, path):
        return self.clients[who].get(f"/api/v1/{path}")

    def streamed(self, who):
        query = {"public": "", "referee": "?as=referee"}.get(who, f"?seat={who}")
        with self.get(who, f"stream{query}") as response:
            return next(response.iter_encoded())

    def received(self, who, paths):
        self.world.time.run_for(50_000)
        replies = [self.clients[who].get(path) for path in paths]
        said = [(reply.status_code, reply.data) for reply in replies]
        return said, self.streamed(who), [pad.cue for pad in self.pads]

    def close(self):
        with self.app.app_context():
            services().broadcaster.stop()


@pytest.fixture
def open_room():
    rooms = []
    yield lambda **options: rooms.append(Room(**options)) or rooms[-1]
    for room in rooms:
        room.close()


def twin(steps, hidden_from, chance):
    """The same game with cards that this side never sees changed: its options and its actions."""
    match = steps[-1]
    options, actions = dict(match.header.options), [step.last.action.to_json() for step in steps]
    seen = sight_of(match.state, hidden_from)
    known = {*seen.hand, *seen.face_up()}
    logs = [step.state.log for step in steps]
    for _ in range(60):
        pile = chance.choice([*PILES, *PILES[:2]])
        free = [card for card in pile if card not in known]
        if len(free) < 2:
            continue
        a, b = chance.sample(free, 2)
        swap = {a: b, b: a}
        new = options | {"piles": [[swap.get(c, c) for c in pile] for pile in options["piles"]]}
        moves = [_swapped(action, swap) for action in actions]
        if _logs(match, new, moves) == logs:
            options, actions = new, moves
    return options, actions


def _swapped(action, swap):
    if action["do"] != "hide":
        return action
    sprint = [swap.get(card, card) for card in action.get("sprint", ())]
    return action | {"card": swap.get(action["card"], action["card"]), "sprint": sprint}


def _logs(match, options, actions):
    match, logs = Match.start(match.header.model_copy(update={"options": options})), []
    for action in actions:
        try:
            match = match.then(match.game.parse(action))
        except Refused:
            return None
        logs.append(match.state.log)
    return logs


@pytest.mark.parametrize("games", soak.sizes(3, 6))
def test_hidden_cards_change_nothing_for_anybody_else(open_room, caplog, monkeypatch, games):
    monkeypatch.setattr("time.time", lambda: 1.8e9)  # The history labels a match with it.
    caplog.set_level(logging.DEBUG, "handsup")
    caplog.set_level(logging.DEBUG, "handsup_web")
    other_routes = 0
    for seed in range(6, 6 + games):
        side, player = [("marshal", "Max"), ("marshal", "Max"), ("fugitive", "Fay")][seed % 3]
        steps = list(any_game(seed, notepad=True, events="piles" if seed % 2 else "off"))[:-1][:36]
        first = steps[-1].header.options, [step.last.action.to_json() for step in steps]
        second = twin(steps, side, Random(seed))
        assert first[0]["piles"] != second[0]["piles"]
        other_routes += [a.get("card") for a in first[1]] != [a.get("card") for a in second[1]]
        heard = []
        for options, actions in (first, second):
            caplog.clear()
            room = open_room(**options)
            heard.append([room.started.data, *_play(room, actions, player), caplog.messages])
        assert heard[0] == heard[1], seed
    assert other_routes >= games // 3


def _play(room, actions, player):
    for number, action in enumerate(actions, 1):
        if action["do"] == "hide":
            # Refused in both games, but for reasons that depend on the hand.
            for wrong in ({"card": 43, "sprint": [5, 16]}, {"card": 0, "sprint": [9]}):
                yield room.post("referee", action | wrong).data
        reply = room.post(player if action["by"] == player else "referee", action)
        assert reply.status_code == 200, reply.json
        yield reply.data
        paths = [f"/api/v1/{path}" for path in READS] + [*PAGES] * (number == len(actions))
        for who in (player, "referee", "public"):
            yield room.received(who, paths if number % 6 == 0 or number == len(actions) else [])


def test_only_the_movers_own_seat_hears_why_a_hideout_is_refused(open_room):
    room = open_room(piles=piles(4, 6, 10))
    tries = [{"do": "hide", "by": "Fay", "card": card} for card in (5, 6)]
    own = [room.post("Fay", action).json["error"] for action in tries]
    assert own == ["You do not hold 5.", "From 0 you can reach 1 to 3. 6 needs +3 more."]
    for who in ("referee", "Max", "public"):
        (error,) = {room.post(who, action).json["error"] for action in tries}
        assert not any(character.isdigit() for character in error)


def test_the_script_and_the_cards_come_out_only_when_the_game_is_over(open_room):
    room = open_room()
    room.post("Fay", {"do": "hide", "by": "Fay", "card": 3, "sprint": [1]})
    assert room.get("referee", "script").status_code == 400
    assert room.get("referee", "state").json["trail"][1] == {
        "card": None, "sprint": [None], "revealed": False,
    }  # fmt: skip
    room.post("Max", {"do": "resign", "by": "Max"})
    assert room.get("public", "state").json["trail"][1]["card"] == 3
    header = json.loads(room.get("referee", "script").text.split("\n")[0])
    assert [sorted(pile) for pile in header["options"]["piles"]] == [list(pile) for pile in PILES]


def test_the_notepad_is_the_marshals_and_off_by_default(open_room):
    assert "is off" in open_room().get("Max", "fugitive/notepad").json["error"]
    room = open_room(piles=piles(4, 6, 10), notepad=True)
    for action in ({"do": "hide", "card": 2}, {"do": "hide", "card": 3}):
        room.post("Fay", action | {"by": "Fay"})
    room.post("Max", {"do": "draw", "by": "Max", "pile": 1})
    second = {who: room.get(who, "fugitive/notepad") for who in room.clients}
    assert second["Max"].json["hideouts"][1] == {"hideout": 2, "numbers": [2, 3, 4, 6]}
    assert second["referee"].json["hideouts"][1]["numbers"] == [2, 3, 4, 5, 6]
    assert (second["Fay"].status_code, second["public"].status_code) == (403, 401)


def test_the_table_is_told_when_the_referee_tries_a_move_for_a_player():
    room = Room()

    def warnings():
        notices = room.clients["public"].get("/api/v1/notices").json["notices"]
        return [notice["text"] for notice in notices if notice["warning"]]

    move = {"do": "hide", "by": PLAYERS[0].upper(), "card": 40}
    assert room.post(PLAYERS[0], move).status_code == 400
    assert warnings() == []
    assert room.post("referee", move).status_code == 400
    assert warnings() == [
        f"The referee tried a move for {PLAYERS[0]}. Its refusal may hint at hidden cards."
    ]
    room.world.time.run_for(31_000_000)
    assert warnings() == []
