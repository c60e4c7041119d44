"""A game that goes wrong in play is told which method, and the cure, with none of its secrets."""

import json
import logging
from urllib.request import urlopen

import pytest
from click.testing import CliRunner

from handsup.cli import main
from handsup.cli.log_format import LogFormat
from handsup.games.catalog import GAMES
from handsup.sim.demos import rehearse
from tests.installing import GUEST
from tests.rig import live_hub, wait_for

SECRET = "the butler"
ODD = f"""
from first_to_three import *
SECRET = {SECRET!r}
class Stray(Action): do: str = "stray"
class Odd(FirstToThree):
    name = "odd"
    def plain(self, state): return FirstToThree.view(self, state, None, None)
    def """
VIEW = "view(self, state, viewer, live): return "


def install(site, method):
    site.install("odd-games", "odd = odd:Odd", {"odd.py": ODD + method})


@pytest.mark.parametrize(
    ("method", "words"),
    [
        ("start(self, players, options): pass", "Odd.start() returned None. Return the state"),
        ("apply(self, state, action): pass", "Odd.apply() returned None. Return the state"),
        ("apply(self, state, action): {}[SECRET]", "apply() raised KeyError at odd.py, line 8"),
        (VIEW + "[SECRET]", "Odd.view() returned a list. Return a dict"),
        (VIEW + "{'phase': SECRET}", 'without "players" or "winners"'),
        (VIEW + "self.plain(state) | {'winners': SECRET}", 'a str as "winners"'),
        (VIEW + "self.plain(state) | {'hand': {SECRET: [slice(1)]}}", '"hand" holds a slice'),
        (VIEW + "self.plain(state) | {'odds': float('nan')}", "not finite"),
        (VIEW + "self.plain(state) | {'at': {(1, 2): 3}}", "a key that is not a string"),
        (VIEW + "state if viewer.player else self.plain(state)", "view() returned a State"),
        ("lights(self, state, live): return [SECRET]", "Odd.lights() returned a list. Return a"),
        ("lights(self, state, live): return {SECRET: 1}", "maps a str to an int"),
        ("players(self, state): return SECRET", "Odd.players() returned a str. Return a tuple"),
        ("winners(self, state): pass", "Odd.winners() returned None. Return a list"),
        ("from_pad(self, *_): return {'do': SECRET}", "Odd.from_pad() returned a dict"),
        ("from_pad(self, *_): return Stray()", "Add Stray to its actions"),
        ("prompt(self, state, live): return Arm", "Odd.prompt() returned the class Arm"),
        ("admit(self, *_): pass", "Odd.admit() returned None. Return the action"),
        ("scope(self): pass", "define it as def scope(self, state)"),
    ],
)
def test_a_rehearsal_finds_it(site, method, words):
    install(site, method)
    [bug] = rehearse("odd")
    assert words in bug and SECRET not in bug


def test_a_sound_game_has_no_bug_and_our_own_are_called_directly(site):
    site.install_guest()
    assert rehearse(GUEST) == []
    assert [name for name, game in GAMES.items() if "apply" in vars(game)] == [GUEST]


def test_sets_dataclasses_and_models_in_a_view_become_json(site):
    odd = "{'hand': {10, 9, 2}, 'seen': [frozenset('ba')], 'at': Stamp(5), 'move': Arm()}"
    install(site, f"{VIEW}self.plain(state) | {odd}\nfrom handsup import Stamp")
    game = GAMES["odd"]
    result = game.result(game.start(("Ana", "Ben"), game.options()))
    assert (result["hand"], result["seen"]) == ([2, 9, 10], [["a", "b"]])
    assert (result["at"], result["move"]) == ({"at_us": 5, "error_us": 0}, {"do": "arm"})


@pytest.mark.parametrize("has_secrets", [True, False])
def test_the_log_has_an_errors_words_unless_the_game_keeps_secrets(site, caplog, has_secrets):
    keeps = "\n    def holds_secret(self, state): return True" * has_secrets
    install(site, "apply(self, state, action): {}[SECRET]" + keeps)
    rehearse("odd")
    logged = LogFormat().format(logging.makeLogRecord(vars(caplog.records[0]) | {"exc_text": None}))
    assert 'odd.py", line 8' in logged and "\nKeyError" in logged
    assert (SECRET in logged) != has_secrets


def test_a_game_can_still_catch_what_its_own_methods_raise(site):
    install(site, "winners(self, state): return {}[SECRET]")
    with pytest.raises(KeyError):
        GAMES["odd"].winners(None)


def test_it_reaches_the_tap_the_referee_the_log_the_doctor_and_the_demo(site, tmp_path, caplog):
    install(site, "apply(self, state, action): pass")
    with live_hub(tmp_path / "data") as hub:
        before = hub.start(["Ana", "Ben"], "odd")["revision"]
        bug = json.loads(hub.send("actions", {"do": "arm"})[1])["error"]
        assert "Odd.apply() returned None" in bug
        assert hub.state()["revision"] == before
        assert bug in hub.ask("pads")["problems"] and bug in caplog.text
        doctor = CliRunner().invoke(main, ["doctor", "--data", str(tmp_path / "data")])
    assert doctor.exit_code == 1 and "Odd.apply() returned None" in doctor.stdout
    assert bug in CliRunner().invoke(main, ["demo", "--game", "odd", "--headless"]).stderr


def test_a_view_that_fails_only_on_the_tv_is_told_to_the_referee(site, tmp_path):
    install(site, VIEW + "self.plain(state) if viewer.role == 'referee' else None")
    with live_hub(tmp_path / "data") as hub, urlopen(f"{hub.url}/api/v1/stream"):
        hub.start(["Ana", "Ben"], "odd")
        wait_for(lambda: "Odd.view() returned None" in str(hub.ask("pads")["problems"]))
