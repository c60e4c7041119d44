import gc
import json
import subprocess
import sys
import threading
import tomllib
import weakref

import gpiozero
import pytest

import handsup
from handsup import NotAllowed, Refused
from handsup.games.catalog import GAMES
from handsup.testing import Misuse, Tabletop
from tests.needs import ROOT
from tests.testing.buzzer import PLAYERS, Buzzer

either_kind = pytest.mark.parametrize("kind", ["serial", "gpio"])


@pytest.fixture
def table():
    with Tabletop(Buzzer, PLAYERS) as table:
        table.act(do="open")
        table.advance(ms=100)
        yield table


def heard(table):
    return table.view()["heard"]


@either_kind
@pytest.mark.game("bounty-hunter")
def test_ben_escapes(kind):
    with Tabletop("bounty-hunter", ["Ana", "Ben", "Cy", "Di"], pads=kind) as table:
        table.act(do="arm")
        table.act(do="declare", by="Ana")
        table.advance(ms=900)
        table.pad("Ben").press()
        table.advance(ms=200)
        assert table.pad("Ben").cue == "escaped"
        assert table.view()["rounds"][-1]["verdicts"]["Ben"]["outcome"] == "escaped"


@either_kind
def test_pads_start_in_sync_and_time_passes_only_when_asked(kind):
    with Tabletop(Buzzer, PLAYERS, kind) as table:
        assert all(table.pad(name).ready and table.pad(name).error_ms < 1 for name in PLAYERS)
        table.act(do="open")
        table.pad("ben").press(after_ms=10)
        assert (table.now_ms, heard(table), table.pad("Ben").cue) == (0, [], "idle")
        table.advance(ms=20.5)
        assert (table.now_ms, len(heard(table)), table.pad("Ben").cue) == (20.5, 1, "race")


@either_kind
@pytest.mark.parametrize("seed", range(5))
def test_presses_in_the_instant_of_a_move_count_and_keep_their_gap(kind, seed):
    with Tabletop(Buzzer, PLAYERS, kind, seed=seed) as table:
        table.act(do="open")
        table.pad("Ana").press(after_ms=0.9)
        table.pad("Ben").press()
        table.advance(ms=50)
        stamps = {buzz.by: buzz.stamp for buzz in table.state.buzzes}
        for name, true_us in ("Ben", 2000), ("Ana", 2900):
            assert stamps[name].earliest_us <= true_us <= stamps[name].latest_us


def test_every_key_and_signal_reaches_the_game():
    with Tabletop(Buzzer, PLAYERS, {"Ana": "serial", "Ben": "gpio"}, faces=True) as table:
        table.act(do="open")
        ana, ben = table.pad("Ana"), table.pad("Ben")
        ana.press("Seat3", after_ms=10)
        ben.hold(after_ms=20)
        ana.roll(after_ms=300)
        ana.land(5, after_ms=900)
        ben.roll(after_ms=3000)
        table.advance(ms=4000)
        assert heard(table) == [
            *("Ana press seat3", "Ben press solo", "Ana roll", "Ana face 5"),
            *("Ben hold solo", "Ben roll"),
        ]


@either_kind
def test_a_second_button_may_be_a_call(kind):
    with Tabletop(Buzzer, PLAYERS, kind, second="call") as table:
        table.act(do="open")
        table.pad("Cy").press("call")
        table.pad("Cy").press(after_ms=50)
        table.pad("Cy").press(after_ms=100)
        table.advance(ms=150)
        assert heard(table) == ["Cy press call", "Cy press dome", "Cy press dome"]


def test_each_place_acts_and_sees_as_itself(table):
    assert table.seat("Ben").act(do="buzz")["viewer"] == ["seat", "Ben"]
    assert table.act(do="buzz", by="Cy")["viewer"] == ["referee", None]
    assert table.view()["viewer"] == ["public", None]
    with pytest.raises(NotAllowed, match="only for Ben"):
        table.seat("Ben").act(do="buzz", by="Ana")
    with pytest.raises(Refused, match="Nobody can open"):
        table.act(do="open")
    heard(table).clear()
    assert heard(table) == ["Ben phone", "Cy phone"]
    assert table.view()["players"] == PLAYERS


def test_a_games_timer_ends_on_the_millisecond():
    with Tabletop(Buzzer, PLAYERS, None, options={"open_ms": 1234}) as table:
        table.act(do="open")
        table.advance_until(lambda: table.view()["phase"] == "shut")
        assert table.now_ms == 1234
        with pytest.raises(AssertionError, match="within 50 ms"):
            table.advance_until(lambda: False, within_ms=50)


def test_a_seed_decides_everything():
    def play(seed):
        with Tabletop(Buzzer, PLAYERS, seed=seed) as table:
            table.act(do="open")
            table.pad("Ana").press()
            table.advance(ms=50)
            return table.script()

    assert play(1) == play(1) != play(2)


@pytest.mark.parametrize("fault", [{"delay_ms": 300}, {"loss": 1}, {"damage": 1}])
def test_a_press_behind_a_faulty_link_comes_late_with_its_true_time(table, fault):
    pad = table.pad("Ben")
    pad.link(**fault)
    pad.press()
    table.advance(ms=250)
    assert heard(table) == []
    pad.link(repeat=1)
    table.advance(ms=1000)
    [buzz] = table.state.buzzes
    assert abs(buzz.at_ms - 100) <= buzz.error_ms < 1


def test_a_stall_holds_a_press_for_its_length(table):
    table.pad("Ben").stall(ms=500)
    table.pad("Ben").press()
    table.advance_until(lambda: heard(table))
    assert table.now_ms == 600


def test_an_unplugged_pad_is_silent_until_it_is_back_across_a_restart_too(table):
    pad = table.pad("Ben")
    pad.unplug()
    pad.press()
    table.restart()
    table.advance(ms=2000)
    assert (table.view()["silent"], pad.cue, pad.error_ms) == (["Ben"], "offline", None)
    pad.plug_in()
    table.advance_until(lambda: pad.ready and pad.cue == "race")
    pad.press("seat1", after_ms=100)
    table.advance(ms=500)
    assert heard(table) == ["Ben press seat1"]


def test_a_reboot_loses_the_press_that_was_not_delivered(table):
    pad = table.pad("Ben")
    pad.link(loss=1)
    pad.press()
    table.advance(ms=100)
    pad.reboot()
    pad.link()
    pad.press("seat2", after_ms=2000)
    table.advance(ms=2500)
    assert heard(table) == ["Ben press seat2"]


@pytest.mark.parametrize("ppm", [0, 10_000, -10_000])
def test_a_clock_that_drifts_unseen_widens_the_bound(table, ppm):
    pad = table.pad("Ben")
    pad.drift(ppm=ppm)
    pad.stall(ms=950)
    pad.press(after_ms=900)
    table.advance(ms=2000)
    [buzz] = table.state.buzzes
    assert abs(buzz.at_ms - 1000) <= buzz.error_ms
    assert (buzz.error_ms > 5) == bool(ppm)


@pytest.mark.parametrize(("kind", "kept"), [("serial", ["Ben press dome"]), ("gpio", [])])
def test_only_a_pad_with_firmware_keeps_a_press_while_the_hub_is_down(kind, kept):
    with Tabletop(Buzzer, PLAYERS, kind) as table:
        table.act(do="open")
        table.act(do="buzz", by="Ana")
        table.pad("Ben").press(after_ms=500)
        table.restart(down_ms=1000)
        table.advance(ms=1000)
        assert heard(table) == ["Ana phone", *kept]
        table.pad("Cy").roll()
        table.advance(ms=100)
        assert (heard(table)[-1], table.pad("Cy").cue) == ("Cy roll", "race")
        before_ms = table.now_ms
        table.restart(reboot=True)
        assert table.now_ms > before_ms


def test_a_pad_can_be_given_later():
    with Tabletop(Buzzer, PLAYERS, None) as table:
        pad = table.give_pad("Cy")
        table.advance_until(lambda: pad.ready)
        table.act(do="open")
        pad.press(after_ms=50)
        table.advance(ms=500)
        assert heard(table) == ["Cy press dome"]


def test_the_script_replays_to_the_same_result(table):
    table.pad("Ben").press()
    table.advance(ms=50)
    assert [json.loads(line).get("do") for line in table.script().splitlines()] == [
        *(None, "open", "buzz")
    ]
    assert table.replay() == table.result() | {"refused": []}


@pytest.mark.parametrize("method", ["from_pad", "apply", "lights", "prompt"])
def test_a_bug_that_the_hub_would_survive_fails_the_test(table, method, monkeypatch):
    monkeypatch.setattr(Buzzer, method, lambda *_: 1 / 0)
    table.pad("Ben").press()
    with pytest.raises(ZeroDivisionError):
        table.advance(ms=50)


@pytest.mark.parametrize(
    ("mistake", "cure"),
    [
        (lambda t: Tabletop("no-such", PLAYERS), "not installed, give its class"),
        (lambda t: Tabletop(Buzzer(), PLAYERS), "subclass of handsup.Game"),
        (lambda t: Tabletop(type("Half", (handsup.Game,), {}), PLAYERS), "Half must define"),
        (lambda t: Tabletop(Buzzer, PLAYERS, "usb"), 'Use "serial" or "gpio"'),
        (lambda t: Tabletop(Buzzer, PLAYERS, {"Benn": "gpio"}), 'Did you mean "Ben"'),
        (lambda t: Tabletop(Buzzer, list("abcdefghi"), "gpio"), "pins for 8"),
        (lambda t: t.seat("Anna"), 'Did you mean "Ana"'),
        (lambda t: t.pad("Cy"), "give_pad"),
        (lambda t: t.pad("Ana").press("seat9"), 'no key "seat9". Use "dome", "seat1"'),
        (lambda t: t.pad("Ana").press("call"), 'second="call"'),
        (lambda t: t.pad("Ana").press("roll"), r"Use roll\(\)"),
        (lambda t: t.pad("Ana").press(after_ms=-1), "after_ms must be a number from 0"),
        (lambda t: t.pad("Ana").land(3), "faces=True"),
        (lambda t: t.pad("Ana").link(loss=20), "loss must be a number from 0 to 1"),
        (lambda t: t.pad("Ben").press("seat1"), 'pads="serial"'),
        (lambda t: t.pad("Ben").link(loss=0.5), 'GPIO pad.*pads="serial"'),
        (lambda t: t.pad("Ben").unplug(), "cannot be unplugged"),
        (lambda t: t.pad("Ben").drift(ppm=5), "cannot drift"),
        (lambda t: t.advance(float("nan")), "ms must be a number"),
        (lambda t: t.advance_until(True), "takes a function"),
        (lambda t: t.act(do="buzz", by={"Ana"}), "only what JSON can"),
        (lambda t: (t.close(), t.advance(1)), "is closed"),
    ],
)
def test_a_mistake_names_its_cure_and_is_no_refusal(mistake, cure):
    with (
        Tabletop(Buzzer, PLAYERS, {"Ana": "serial", "Ben": "gpio"}) as table,
        pytest.raises(Misuse, match=cure) as raised,
    ):
        mistake(table)
    assert not isinstance(raised.value, Refused)


@either_kind
def test_two_tables_share_nothing_and_leave_nothing(kind, tmp_path, monkeypatch):
    class Namesake(Buzzer):
        title = "Namesake"

    monkeypatch.chdir(tmp_path)
    before = set(threading.enumerate()), list(GAMES), gpiozero.Device.pin_factory
    with Tabletop(Buzzer, PLAYERS, kind) as one, Tabletop(Namesake, PLAYERS, kind) as two:
        for table in one, two:
            table.restart()
            table.advance(ms=1000)
            table.act(do="open")
        one.pad("Ana").press()
        for table in one, two:
            table.advance(ms=100)
        assert [len(heard(table)) for table in (one, two)] == [1, 0]
        assert [table.view()["title"] for table in (one, two)] == ["Buzzer", "Namesake"]
        assert set(threading.enumerate()) <= before[0]
        with pytest.raises(handsup.HandsUpError, match='no game "buzzer"'):
            handsup.replay(one.script())
    assert (list(GAMES), gpiozero.Device.pin_factory) == before[1:]
    assert list(tmp_path.iterdir()) == []
    game = weakref.ref(one.game)
    del one, two, table
    gc.collect()
    assert game() is None


USES_THE_FIXTURE = """
import sys
import pytest

def test_that_start_up_imported_next_to_nothing():
    assert {name for name in sys.modules if name.startswith(("handsup", "pydantic"))} == {
        "handsup", "handsup.pytest_plugin"
    }

def test_opening(tabletop):
    global table
    from buzzer import Buzzer
    table = tabletop(Buzzer, ["Ana", "Ben"], pads="gpio")
    assert table.act(do="open")["phase"] == "open"

def test_that_it_was_closed():
    with pytest.raises(ValueError, match="is closed"):
        table.act(do="shut")
"""


def test_the_pytest_plugin_is_light_and_closes_its_tables(tmp_path, monkeypatch):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    [plugin] = project["entry-points"]["pytest11"].values()
    (tmp_path / "test_it.py").write_text(USES_THE_FIXTURE)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests" / "testing"))
    command = [sys.executable, "-m", "pytest", "-p", plugin]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "3 passed" in run.stdout, run.stdout + run.stderr
