import os
import shutil
import subprocess
import sys
import urllib.request

import pytest

from handsup.games.catalog import GAMES
from tests import needs
from tests.installing import GUEST, OUTSIDE
from tests.needs import ROOT
from tests.past import FOUR, one_round
from tests.rig import wait_for
from tests.system.environment import Environment

SOURCES = ("firmware", "hub", "web", "pyproject.toml", "README.md", "LICENSE", ".gitignore")


def fetch(hub, path):
    with urllib.request.urlopen(hub.url + path, timeout=60) as page:
        return page.read()


def static_paths():
    folders = {f"/static/games/{game}": GAMES.folder(game) / "static" for game in GAMES}
    for address, folder in {"/static": ROOT / "web/handsup_web/static", **folders}.items():
        files = (file for file in folder.rglob("*.*") if not file.name.endswith(".d.ts"))
        yield from (f"{address}/{file.relative_to(folder)}" for file in files)


def test_the_wheel_runs_outside_the_checkout_and_plays_a_guest_game(environment, wheel_site):
    environment.install(OUTSIDE)

    listing = "from handsup.firmware import board_files; print(*board_files().values(), sep='\\n')"
    files = environment.run("-c", listing).splitlines()
    assert any(file.endswith("main.py") for file in files)
    assert all(file.startswith(str(wheel_site)) and os.access(file, os.R_OK) for file in files)

    assert (wheel_site / "handsup" / "py.typed").exists()

    with environment.hub() as hub:
        for path in ["/", "/referee", f"/static/games/{GUEST}/referee.js", *static_paths()]:
            assert fetch(hub, path), path
        assert [game["game"] for game in hub.ask("games")["games"]] == [*GAMES, GUEST]
        hub.start(["Ana", "Ben"], GUEST)
        for name in ("Ben", "Ana", "Ben", "Ben"):
            hub.act("arm")
            hub.act("take", by=name)
        [past] = hub.ask("history")["matches"]
        assert (past["game"], past["winners"]) == (GUEST, ["Ben"])
        assert b"First to Three" in fetch(hub, "/history")
        assert b"Ana took a point" in fetch(hub, "/history/1")


@pytest.mark.game("bounty-hunter")
def test_the_hub_installs_from_a_git_url_and_plays(tmp_path):
    environment = Environment(tmp_path)
    repository = tmp_path / "repository"
    repository.mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, repository / name)
    git = [needs.program("git"), "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Everything"]):
        subprocess.run([*git, *step], cwd=repository, check=True, capture_output=True)
    environment.install(f"git+{repository.as_uri()}")
    assert str(environment.site) in environment.run("-c", "import handsup; print(handsup.__file__)")

    with environment.hub(command="demo") as hub:
        wait_for(lambda: hub.state()["game"] == "bounty-hunter")
        assert fetch(hub, "/cards") and fetch(hub, "/static/games/bounty-hunter/board.js")
        hub.start(FOUR, options={"target": 10})
        for action in one_round():
            hub.ask("actions", action)
        assert b"The race to 10" in fetch(hub, f"/history/{hub.state()['match']}")
        assert hub.state()["winners"] == ["Ben"]


def test_the_installer_will_not_fill_a_folder_that_holds_other_files(tmp_path):
    (tmp_path / "mine").touch()
    command = [ROOT / "hardware/pi/install.sh", "--prefix", tmp_path]
    done = subprocess.run(
        command, env={**os.environ, "PYTHON": sys.executable}, capture_output=True
    )
    assert done.returncode == 2
    assert b"holds other files" in done.stderr
