"""Other people's games: how they are found, what they may bring, and what happens when they go."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import handsup
from handsup.cli import main
from handsup.cli.banner import show_banner
from handsup.games.catalog import GAMES
from handsup.games.forms import forms_of
from handsup.sim.world import World
from handsup.store.journal import Journal
from tests.installing import GUEST, OURS
from tests.needs import is_deleted
from tests.past import archive, short_script
from tests.rig import BEARER, live_hub, virtual_app

PRESENT = [game for game in OURS if not is_deleted(game)]
VARIANT = """
from first_to_three import *
class Odd(FirstToThree):
    name = "odd"
"""


def script(*takers, game=GUEST):
    lines = [{"handsup": 1, "game": game, "players": ["Ana", "Ben"]}]
    for name in takers:
        lines += [{"do": "arm"}, {"do": "take", "by": name}]
    return "".join(json.dumps(line) + "\n" for line in lines)


@pytest.fixture
def world(tmp_path):
    world = World(journal=Journal(tmp_path / "hub.sqlite3"))
    yield world
    world.journal.close()


def browse(world):
    """Gives a function that fetches a page's text as the referee, from a freshly started hub."""
    client = virtual_app(world)[0].test_client()

    def get(path, status=200):
        with client.get(path, headers=BEARER) as reply:
            assert reply.status_code == status, reply.text
            return reply.text

    return get


def test_our_games_come_first_in_the_menu_and_none_has_a_problem(site):
    site.install_guest()
    assert list(GAMES) == [*PRESENT, GUEST]
    assert GAMES.check() == []


def test_a_game_brings_its_own_pages_routes_and_bots(site, world):
    site.install_guest()
    get = browse(world)
    assert f"games/{GUEST}/referee.js" in get("/referee")
    assert "export function render" in get(f"/static/games/{GUEST}/referee.js")
    assert "Press first" in get(f"/{GUEST}/rules")
    get(f"/static/games/{GUEST}/../records.py", 404)
    get("/static/games/chess/board.js", 404)
    done = CliRunner().invoke(main, ["demo", "--game", "First-To-Three", "--headless", "--json"])
    assert max(json.loads(done.stdout)["scores"].values()) == 3


@pytest.mark.game("bounty-hunter")
def test_each_games_figures_and_tables_stay_its_own(site, world):
    site.install_guest()
    archive(world.table, short_script())
    archive(world.table, script("Ana", "Ben", "Ana", "Ana"))
    get = browse(world)
    heading, ana = get("/api/v1/history/players.csv").splitlines()[:2]
    ana = dict(zip(heading.split(","), ana.split(","), strict=True))
    assert (ana["captures"], ana[f"{GUEST}-captures"]) == ("1", "3")
    assert len(get(f"/api/v1/history/{GUEST}-rounds.csv").splitlines()) == 5
    assert len(get("/api/v1/history/rounds.csv").splitlines()) == 4
    assert "rounds" in get("/api/v1/history/round.csv", 404)
    assert "Points taken</dt><dd>3" in get("/history/player?name=Ana")
    assert "Last: Ana 3, Ben 1" in get("/history/2")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import not_installed", "No module named 'not_installed'"),
        ("def oops(:", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("", "has no attribute 'Odd'"),
        ("\n\nnope", "NameError: name 'nope' is not defined at odd.py, line 3"),
        ("Odd = 7", "names an int, but must name a subclass of handsup.Game"),
        (VARIANT + "    def view(self, state): ...", "def view(self, state, viewer, live)"),
        (VARIANT + "    def from_pad(state, player, signal, live): ...", "Odd.from_pad() takes"),
        (VARIANT + "    async def apply(self, state, action): ...", "apply() must not be async"),
        (VARIANT + "    players = ('Al',)", '"players" must be a method'),
        (VARIANT + "    def __init__(self, deck): ...", "def __init__(self)"),
        (VARIANT + "    class Go(Arm): to: 'Nope'\n    actions = Go,", "a field of Go cannot"),
        (VARIANT + "    class Go(Arm): to: slice\n    actions = Go,", "a field of Go cannot"),
        (VARIANT + "    actions = (Arm)", "has a comma"),
        (
            VARIANT + "    class Go(Action): do: str = 'arm'\n    actions = Arm, Go",
            "Arm and Go share",
        ),
        (VARIANT + "    @property\n    def winners(self, state): ...", "winners is a property"),
        (VARIANT + "    class Go(Action): do: str = 'Go'\n    actions = Go,", 'write "go"'),
        (VARIANT + "    class Go(Action): do: str = 'undo'\n    actions = Go,", "leave it out"),
        ("import handsup\nclass Odd(handsup.Game): name = 'odd'", "apply(), lights()"),
        (VARIANT + "    name = 'Even'", "same as its entry point"),
        (VARIANT + "    seats = 4", "(fewest, most)"),
        (VARIANT + "    title = None", "must be text"),
        (VARIANT + "    actions = ('go',)", "subclasses of handsup.Action"),
        (VARIANT + "    actions = (Action,)", "needs a verb"),
        (VARIANT + "    options = dict", "subclass of handsup.Model"),
        (VARIANT + "    class options(Model): laps: int", '"laps" needs a default'),
    ],
)
def test_a_game_that_does_not_load_is_named_and_the_rest_do(site, source, cause):
    site.install("odd-games", "odd = odd:Odd", {"odd.py": source})
    [problem] = GAMES.problems()
    assert '"odd"' in problem and cause in problem and "odd-games" in problem
    assert list(GAMES) == PRESENT


def test_a_game_that_extends_another_may_replace_an_action_with_its_subclass(site):
    source = VARIANT + "    class Slow(Arm): ms: int\n    actions = (*FirstToThree.actions, Slow)"
    site.install("odd-games", "odd = odd:Odd", {"odd.py": source})
    assert GAMES["odd"].parse({"do": "arm", "ms": 5}).ms == 5
    [form] = [form for form in forms_of(GAMES["odd"])["actions"] if form["do"] == "arm"]
    assert [field["name"] for field in form["fields"]] == ["ms"]


@pytest.mark.game("pursuit")
def test_a_game_cannot_take_the_name_of_another(site):
    site.install("aaa", "pursuit = odd:Odd", {"odd.py": VARIANT + "    name = 'pursuit'"})
    assert GAMES["pursuit"].title == "Pursuit"
    assert "another game has that name" in GAMES.problems()[0]


def test_the_host_hears_of_a_broken_game_at_the_start_from_the_doctor_and_as_referee(
    site, tmp_path, capsys
):
    site.install("odd-games", "odd = odd:Odd", {"odd.py": "1 / 0"})
    [problem] = GAMES.problems()
    with live_hub(tmp_path / "data") as hub:
        show_banner(hub.services)
        assert problem in capsys.readouterr().out
        assert problem in hub.ask("pads")["problems"]
        assert "ZeroDivisionError" in hub.send("matches", {"game": "odd", "players": ["Al"]})[1]
        doctor = ["doctor", "--json", "--data", str(tmp_path / "data")]
        findings = json.loads(CliRunner().invoke(main, doctor).stdout)["findings"]
    [found] = [each for each in findings if "odd" in each["detail"]]
    assert found["status"] == "fail" and "ZeroDivisionError" in found["detail"]


@pytest.mark.parametrize("source", ["1 / 0", "", "records = begin = blueprint = 7"])
def test_a_game_plays_without_the_parts_of_it_that_are_broken(site, world, source):
    parts = {f"odd/{part}.py": source for part in ("records", "demo", "routes")}
    site.install("odd-games", "odd = odd:Odd", {"odd/__init__.py": VARIANT, **parts})
    archive(world.table, script("Ana", "Ana", "Ana", game="odd"))
    assert "Ana took a point" in browse(world)("/history/1")
    assert len(GAMES.check()) == 3


def test_a_game_of_one_module_needs_no_folder_and_gets_the_stock_bots(site, world):
    site.install("odd-games", "odd = odd:Odd", {"odd.py": VARIANT})
    archive(world.table, script("Ana", "Ana", "Ana", game="odd"))
    get = browse(world)
    assert "games/odd" not in get("/") and "won 1 of 1" in get("/history/player?name=Ana")
    done = CliRunner().invoke(main, ["demo", "--game", "odd", "--headless", "--seed", "1"])
    assert done.stdout.count("took a point") >= 3


def test_a_result_of_a_shape_of_its_own_does_not_break_the_history(site, world):
    result = "{'players': 2, 'winners': ['Ana'], 'scores': [3, 0], 'tallies': {'all': 3}}"
    source = f"{VARIANT}    def result(self, state): return {result}"
    site.install("odd-games", "odd = odd:Odd", {"odd.py": source})
    archive(world.table, script("Ana", "Ana", "Ana", game="odd"))
    get = browse(world)
    for path in ("/history", "/history/1", "/api/v1/history/matches.csv"):
        assert "Ben" in get(path)


def test_the_matches_of_a_removed_game_stay_and_come_back_to_life_with_it(site, world):
    site.install_guest()
    archive(world.table, script("Ana", "Ben", "Ana", "Ana"))
    paths = ["/history", "/history/1", "/history/player?name=Ana", "/api/v1/history/matches.csv"]
    before = list(map(browse(world), paths))
    site.uninstall(GUEST)
    get = browse(world)
    assert "<bdi>Ana</bdi> won" in get("/history") and "not installed" in get("/history/1")
    assert f"{GUEST}: won 1 of 1" in get("/history/player?name=Ana")
    assert f",{GUEST},0,1,Ana,1,3" in get("/api/v1/history/matches.csv")
    assert get("/api/v1/history/1/script").count('"take"') == 4
    site.install_guest()
    assert list(map(browse(world), paths)) == before


def test_a_match_on_the_table_waits_for_its_game_to_come_back(site, tmp_path):
    site.install_guest()
    with live_hub(tmp_path / "data") as hub:
        hub.start(["Ana", "Ben"], GUEST)
        hub.act("arm")
        hub.act("take", by="Ben")
    site.uninstall(GUEST)
    with live_hub(tmp_path / "data") as hub:
        assert hub.state()["game"] is None
        assert any(GUEST in problem for problem in hub.ask("pads")["problems"])
        assert "give away a secret" in hub.send("history/1/script")[1]
    site.install_guest()
    with live_hub(tmp_path / "data") as hub:
        assert hub.state()["scores"] == {"Ana": 0, "Ben": 1}


def test_a_match_put_away_while_its_game_was_gone_is_in_the_history(site, tmp_path):
    site.install_guest()
    site.install("odd-games", "odd = odd:Odd", {"odd.py": VARIANT})
    with live_hub(tmp_path / "data") as hub:
        hub.start(["Ana", "Ben"], GUEST)
        hub.act("arm")
        hub.act("take", by="Ben")
    site.uninstall(GUEST)
    with live_hub(tmp_path / "data") as hub:
        hub.start(["Cy", "Di"], "odd")
        assert [match["players"] for match in hub.ask("history")["matches"]] == [["Ana", "Ben"]]
        assert hub.ask("history/1")["winners"] == []
    site.install_guest()
    with live_hub(tmp_path / "data") as hub:
        assert hub.ask("history/1")["scores"] == {"Ana": 0, "Ben": 1}


def test_the_public_names_are_all_there_and_cost_nothing_until_used():
    assert sorted(handsup.__all__) == sorted(sum(handsup._MODULES.values(), ()))
    assert all(getattr(handsup, name) for name in handsup.__all__)
    assert not hasattr(handsup, "Gmae")
    program = "import handsup, sys; print(*(name for name in sys.modules if 'handsup.' in name))"
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b""
