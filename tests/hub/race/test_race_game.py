"""A race at a live table: the real firmware and adapters, on a virtual clock."""

import json
from dataclasses import replace
from random import Random
from typing import Literal

import pytest

from handsup import Action, Buzz, Heard, Model, NotAllowed, Race, RaceGame, Timed, Viewer, replay
from handsup.games.catalog import GAMES
from handsup.games.header import Header
from handsup.games.script import write_script
from handsup.pads.base import Lost
from handsup.sim.cable import USB, LinkModel
from handsup.sim.link import VirtualPad
from handsup.sim.world import World
from handsup.table.requests import Act, Assign, Start
from tests.events.listening import Ear
from tests.hub.party import NAMES, Party


class Next(Action):
    do: Literal["next"] = "next"


class Go(Timed):
    do: Literal["go"] = "go"
    aside = False


class Close(Action):
    do: Literal["close"] = "close"


class Dash(RaceGame):
    name, title, blurb, seats = "dash", "Dash", "Press first.", (2, 8)
    actions, options = (Next, Go, Close, Buzz, Heard), Model

    def start(self, players, options):
        return Race(players, 1, held=True)

    def apply(self, state, action):
        match action:
            case Next():
                return Race(state.players, state.number + 1, held=True)
            case Go():
                return state.go(action.stamp)
            case Close():
                return state.close()
        return state.after(action)

    def race(self, state):
        return state

    def view(self, state, viewer, live):
        return {"phase": "", "players": list(state.players), "winners": [], "race": state.view()}

    def players(self, state):
        return state.players

    def winners(self, state):
        return []


class Runners(Party):
    def __init__(self, seed=0, model=USB):
        World.__init__(self, seed)
        self.pads = {
            name: VirtualPad(self.time, self.table.submit, name.lower(), seed=seed, model=model)
            for name in NAMES
        }
        self.wait(1000)
        self.header = Header(game="dash", players=NAMES)
        self.table.ask(Start(self.header, {name: (name.lower(),) for name in NAMES}))

    def go(self):
        self.wait(300)
        self.act("go")
        self.wait(300)

    def finish(self):
        return self.view()["race"]

    def cues(self):
        return [self.cue(name) for name in NAMES]

    def stored(self):
        return [action for _, action in self.journal.match(self.view()["match"]).actions]

    def replayed(self):
        replayed = replay(write_script(self.header.to_json(), self.stored()))
        assert not replayed.refused
        return replayed.match.result()["race"]


@pytest.fixture(autouse=True)
def _dash(monkeypatch):
    monkeypatch.setitem(GAMES.data, "dash", Dash())


@pytest.fixture
def table():
    return Runners(model=replace(USB, stall_every_us=None))


def test_the_earlier_press_wins_though_it_arrives_later_and_nothing_is_lit_meanwhile(table):
    table.press("Di", "dome", in_ms=50)
    table.go()
    assert table.cues() == ["race", "race", "race", "forfeit"]
    table.pads["Ana"].cable.stall(400_000)
    table.press("Ana", "dome", in_ms=1)
    table.press("Ben", "dome", in_ms=10)
    table.wait(300)
    assert (table.finish()["status"], table.finish()["leaders"]) == ("settling", [])
    assert table.cues() == ["race", "race", "race", "forfeit"]
    assert table.replayed() == table.finish()
    table.wait(150)
    assert table.finish()["first"] == "Ana"
    assert table.cues() == ["escaped", "armed", "race", "forfeit"]


def test_a_win_is_lit_within_a_few_round_trips_and_hammering_stores_nothing(table):
    table.go()
    table.press("Cy", "dome")
    table.wait(15)
    assert table.cue("Cy") == "escaped"
    stored = table.stored()
    for n in range(1, 20):
        table.press("Cy", "dome", in_ms=200 * n)
    table.wait(60_000)
    assert table.stored() == stored


def test_a_silent_pad_is_named_until_it_returns_with_its_press(table):
    table.go()
    table.pads["Ana"].cable.stall(4_000_000)
    table.press("Ana", "dome", in_ms=1)
    table.press("Ben", "dome", in_ms=50)
    table.wait(3500)
    assert (table.finish()["first"], table.finish()["unheard"]) == (None, ["Ana"])
    assert table.cue("Ben") == "warning"
    assert table.replayed() == table.finish()
    table.wait(2000)
    assert (table.finish()["first"], table.finish()["unheard"]) == ("Ana", [])


@pytest.mark.parametrize("mishap", ["restarts", "is taken away"])
def test_a_pad_that_may_have_lost_a_press_stays_unheard_for_that_race_only(table, mishap):
    table.go()
    table.pads["Ana"].unplug()
    table.press("Ben", "dome", in_ms=50)
    table.wait(100)
    if mishap == "restarts":
        table.pads["Ana"].plug_in()
    else:
        table.table.ask(Assign("Ana", ()))
    table.wait(3000)
    assert (table.finish()["status"], table.finish()["unheard"]) == ("unheard", ["Ana"])
    table.act("next")
    table.go()
    table.press("Ben", "dome")
    table.wait(100)
    assert table.finish()["first"] == "Ben"


def test_a_loss_counts_only_between_the_start_and_the_winning_press(table):
    def lose(from_us, to_us):
        table.table.submit(Lost("ana", from_us, to_us))
        return table.finish()["unheard"]

    opened_us = table.time.now_us()
    table.go()
    pressed_us = table.press("Ben", "dome")
    table.wait(500)
    assert lose(opened_us + 1000, opened_us + 200_000) == []
    assert lose(pressed_us + 50_000, pressed_us + 60_000) == []
    assert lose(pressed_us - 60_000, pressed_us - 50_000) == ["Ana"]
    assert table.finish()["first"] is None


def test_a_verdict_outlasts_a_restart_of_the_hub(table):
    table.go()
    table.press("Ben", "dome")
    table.wait(100)
    before = table.finish()
    table.restart_hub(down_ms=2000)
    assert table.finish() == before
    table.wait(3000)
    assert (table.finish(), table.cue("Ben")) == (before, "escaped")


def test_undoing_a_close_brings_in_the_presses_made_meanwhile(table):
    table.go()
    table.act("close")
    table.press("Ben", "dome")
    table.wait(100)
    assert (table.finish()["presses"], table.cues()) == ([], ["idle"] * 4)
    table.act("undo")
    table.wait(100)
    assert table.finish()["first"] == "Ben"


def test_taking_back_the_start_makes_no_false_start_of_a_press_that_answered_it(table):
    table.press("Di", "dome", in_ms=50)
    table.go()
    table.press("Ben", "dome")
    table.wait(100)
    assert table.act("undo")["race"]["false_starts"] == ["Di"]
    assert table.act("reinstate")["race"]["first"] == "Ben"
    table.act("undo")
    table.go()
    table.press("Ben", "dome")
    table.wait(100)
    assert table.finish()["first"] == "Ben"
    assert table.replayed() == table.finish()


def test_a_press_still_on_its_way_when_the_start_is_taken_back_is_no_false_start(table):
    table.go()
    table.pads["Ben"].cable.stall(400_000)
    table.press("Ben", "dome", in_ms=1)
    table.wait(100)
    table.act("undo")
    table.wait(1000)
    assert table.finish()["false_starts"] == []
    table.act("reinstate")
    table.press("Ana", "dome")
    table.wait(100)
    assert (table.finish()["first"], table.finish()["unheard"]) == (None, ["Ben"])
    table.act("undo")
    table.go()
    table.press("Ben", "dome")
    table.wait(100)
    assert table.finish()["first"] == "Ben"


def test_other_programs_hear_of_each_call_once_and_only_when_it_is_firm(table):
    ear = Ear(table)
    table.press("Di", "dome", in_ms=50)
    table.go()
    table.pads["Ana"].cable.stall(4_000_000)
    table.press("Ana", "dome", in_ms=1)
    table.press("Ben", "dome", in_ms=50)
    table.wait(200)
    assert ear.news() == ["match", "armed", "false-start Di", "go"]
    table.wait(6000)
    assert ear.news() == ["doubt", "first Ana"]
    assert ear.heard[-2].data["contenders"] == ["Ana", "Ben"]
    for do in ("close", "next", "undo", "next"):
        table.wait(100)
        table.act(do)
    assert ear.news() == ["armed", "armed"]


@pytest.mark.parametrize("action", [{"do": "buzz", "player": "Ana", "at_ms": 0}, {"do": "heard"}])
def test_a_seat_cannot_write_its_own_evidence(table, action):
    with pytest.raises(NotAllowed):
        table.table.ask(Act(action, Viewer("seat", "Ana")))


@pytest.mark.parametrize("races", [25, pytest.param(1500, marks=pytest.mark.soak)])
def test_on_bad_cables_no_screen_ever_names_the_wrong_player_and_a_replay_agrees(races):
    bad = LinkModel((0, 3000), (20_000, 300_000), 1_000_000, drop=0.03, damage=0.02, repeat=0.02)
    table, chance, shown, endings = Runners(3, bad), Random(3), [], set()
    table.table.watchers.append(lambda snapshot: shown.append(table.finish()))
    for number in range(races):
        table.go()
        spread_ms = chance.choice([2, 10, 100])
        true_us = {name: table.press(name, "dome", chance.uniform(1, spread_ms)) for name in NAMES}
        quickest = min(true_us, key=true_us.get)
        table.wait(1500)
        for finish in shown:
            if finish["leaders"]:
                assert quickest in finish["leaders"] + finish["unheard"], json.dumps(finish)
            assert finish["first"] in (None, quickest)
        endings.add(table.finish()["status"])
        if number < 25:
            assert table.replayed() == table.finish()
        table.act("next")
        shown.clear()
    assert {"first", "dead heat"} <= endings
