"""Both examples, installed beside the built wheel and played outside the checkout."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.needs import ROOT
from tests.rig import wait_for

BUTTON = """
import sys, threading
from gpiozero import Device
from gpiozero.pins.mock import MockFactory
from handsup_wifi_button import device

Device.pin_factory = pins = MockFactory()
sys.argv[1:] = ["--port", "0"]
threading.Thread(target=device.main, daemon=True).start()
for line in sys.stdin:
    if line == "press\\n":
        pins.pin(17).drive_low()
    else:
        print(int(pins.pin(27).state), flush=True)
"""


@pytest.fixture
def examples(environment):
    folder = shutil.copytree(ROOT / "examples", environment.folder / "examples")
    environment.install(folder / "quiz", folder / "wifi-button")
    return folder


def test_the_quiz_is_played_with_a_wifi_button(environment, examples):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([environment.python, "-c", BUTTON], **pipes, **environment.away) as pi:

        def is_lit():
            print("look", file=pi.stdin)
            return pi.stdout.readline() == "1\n"

        host, port = pi.stdout.readline().split()[-1].split(":")
        assert host == "127.0.0.1"
        settings = environment.folder / "hub.toml"
        settings.write_text(f'[wifi-button]\nhosts = ["{host}"]\nport = {port}\n')
        with environment.hub("--config", settings) as hub:
            hub.wait_for_pads("wifi1")
            hub.start(["Owls", "Foxes"], "quiz", pads={"Foxes": "wifi1"})
            hub.act("ask")
            go_ms = hub.act("go")["now_ms"]
            wait_for(lambda: hub.state()["now_ms"] > go_ms + 300)
            assert not is_lit()
            print("press", file=pi.stdin)
            wait_for(is_lit)
            assert hub.act("right")["scores"] == {"Owls": 0, "Foxes": 1}
            hub.act("end")
            [past] = hub.ask("history")["matches"]
            assert (past["game"], past["winners"]) == ("quiz", ["Foxes"])


def test_the_quizs_bots_play_it_to_the_end(environment, examples):
    demo = ["demo", "--game", "quiz", "--headless", "--json", "--seed", "1"]
    result = json.loads(environment.run("-m", "handsup", *demo))
    assert result["scores"][result["winners"][0]] == 3


@pytest.mark.soak
def test_the_wheels_own_types_are_enough_for_strict_mypy(environment, examples):
    (environment.folder / "wrong.py").write_text("from handsup import Race\nRace((), 'one')\n")
    command = [sys.executable, "-m", "mypy", "--strict", "--python-executable", environment.python]
    command += [examples / "quiz" / "handsup_quiz", "wrong.py"]
    done = subprocess.run(command, capture_output=True, text=True, **environment.away)
    [error] = [line for line in done.stdout.splitlines() if ": error:" in line]
    assert error.startswith("wrong.py:2") and "arg-type" in error
