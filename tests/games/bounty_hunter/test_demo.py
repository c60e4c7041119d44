from itertools import groupby

from handsup.games.bounty_hunter.demo import Host
from handsup.games.bounty_hunter.demo.night import RULES
from handsup.sim import demos
from handsup.sim.seats import wire_seats
from handsup.sim.stage import Cast, Stage
from handsup.sim.world import World
from handsup_web.services import services
from tests.web.club import Club

SECOND_US = 1_000_000


class Evening(Club):
    """The demo as a visitor gets it, but to 20 points."""

    def __init__(self, monkeypatch, seed=1):
        super().__init__(seed)
        monkeypatch.setitem(RULES, "target", 20)
        with self.app.app_context():
            self.lobby = services().lobby
        cast = Cast.of("bounty-hunter", 4, seed)
        self.stage = Stage(self.time, self.world.table, cast, lobby=self.lobby)
        self.host_taps, act = [], self.stage.act
        self.stage.act = lambda action: (self.host_taps.append(action), act(action))
        demos.begin(self.stage)

    def scene(self):
        view = self.stage.view()
        if view["game"] is None:
            guests = len(self.lobby.look().guests.players)
            return f"{guests} in the lobby" if guests or not view.get("recap") else "recap"
        if view["lesson"]:
            return view["lesson"]["stage"]
        return "winner" if view["winners"] else "rounds"


def test_a_night_runs_itself_from_the_lobby_to_the_recap_and_round_again(monkeypatch):
    evening, scenes, phases = Evening(monkeypatch), [], []
    while "recap" not in scenes or scenes[-1] != "lesson":
        assert len(scenes) < 1200
        scenes.append(evening.scene())
        phases.append(evening.stage.view().get("phase"))
        evening.wait(500)
    arrivals = [f"{count} in the lobby" for count in range(1, 5)]
    assert [scene for scene, _ in groupby(scenes)] == [
        *("0 in the lobby", *arrivals, "lesson", "practice", "rounds", "winner", "recap"),
        *(*arrivals, "lesson"),
    ]
    assert evening.host_taps == []
    assert phases.index("capture") / 2 < 55, "seconds to the first race"


def test_a_visitor_skips_to_the_real_match(monkeypatch):
    evening = Evening(monkeypatch)
    assert evening.time.run_until(lambda: evening.stage.view().get("lesson"), 10 * SECOND_US)
    evening.stage.visitor.key("skip")
    assert evening.time.run_until(lambda: evening.stage.view()["rounds"], 10 * SECOND_US)
    assert evening.scene() == "rounds"


def test_the_night_stands_down_for_a_visitors_own_match(monkeypatch):
    evening = Evening(monkeypatch)
    evening.wait(3000)
    revision = evening.start(["Kit", "Mo", "Jo", "Sam"])["revision"]
    evening.wait(30_000)
    assert evening.state()["revision"] == revision


def test_the_bots_play_a_heat_again_when_a_visitor_redoes_it():
    world = World()
    stage = Stage(world.time, world.table, Cast.of("bounty-hunter", 4, seed=0))
    seats = wire_seats(stage)
    stage.play(Host(stage, seats).look, {"standoff": True}, {s.name: s.pad_ids for s in seats})
    assert world.time.run_until(lambda: len(stage.view()["heat"]["hands"]) == 2, 50_000_000)
    stage.act({"do": "redo"})
    assert world.time.run_until(lambda: stage.view()["heats"], 55_000_000)
    assert len(stage.view()["heats"][0]["hands"]) == 3
