"""Deleting a game's folder deletes the game, and nothing else. See also `make without`."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from handsup.cli import main
from handsup.games.catalog import GAMES
from tests.installing import OURS
from tests.needs import ROOT, is_deleted
from tests.released.folder import WON, released_folder

PROGRAM = """
import importlib, json, pkgutil, sys, urllib.request
from pathlib import Path
import handsup, handsup_web
from handsup.games.catalog import GAMES
from tests.rig import live_hub

for package in (handsup.games, handsup_web, importlib.import_module("handsup.cli")):
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        importlib.import_module(module.name)
with live_hub(Path(sys.argv[1])) as hub:
    past = {match["id"]: match["game"] for match in hub.ask("history")["matches"]}
    for path in ["/", "/referee", "/history/player?name=Ana", *(f"/history/{n}" for n in past)]:
        urllib.request.urlopen(hub.url + path, timeout=60).close()
    for path in ["openapi.json", "history/matches.csv", "history/players.csv"]:
        assert hub.send(path)[0] == 200, path
    menu = [game["game"] for game in hub.ask("games")["games"]]
    for game in menu:
        hub.start(["Ana", "Ben", "Cy", "Di"][: GAMES[game].usual_players], game)
print(json.dumps({"menu": menu, "past": sorted(past.values()), "problems": GAMES.check()}))
"""


@pytest.mark.parametrize("game", [game for game in OURS if not is_deleted(game)])
def test_the_hub_runs_without_it_and_keeps_its_matches(tmp_path, game):
    shutil.copytree(ROOT / "hub", tmp_path / "hub")
    shutil.rmtree(tmp_path / "hub/handsup/games" / game.replace("-", "_"))
    command = [sys.executable, "-c", PROGRAM, released_folder(tmp_path / "data")]
    path = os.pathsep.join([str(tmp_path / "hub"), os.environ.get("PYTHONPATH", "")])
    found = subprocess.check_output(command, cwd=ROOT, env={**os.environ, "PYTHONPATH": path})
    rest = [other for other in OURS if other != game and not is_deleted(other)]
    assert json.loads(found) == {"menu": rest, "past": sorted(WON.values()), "problems": []}


@pytest.mark.parametrize("command", [["bench"], ["dice", "bench"]])
def test_a_command_that_needs_bounty_hunter_says_that_it_is_gone(command, monkeypatch):
    monkeypatch.setattr(GAMES, "data", {k: v for k, v in GAMES.items() if k != "bounty-hunter"})
    result = CliRunner().invoke(main, command, catch_exceptions=False)
    assert result.exit_code == 2
    assert 'Bounty Hunter, and the game "bounty-hunter" is not installed. Put' in result.output


def test_no_page_reaches_into_a_games_folder_but_its_own():
    homes = {game: ROOT / "hub/handsup/games" / game.replace("-", "_") for game in OURS}
    for top in (ROOT / "web", ROOT / "hub"):
        for file in (file for kind in ("js", "css", "html") for file in top.rglob(f"*.{kind}")):
            text = file.read_text("utf-8")
            for game, home in homes.items():
                assert file.is_relative_to(home) or f"/{game}/" not in text, file
