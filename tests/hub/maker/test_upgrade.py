"""The installer's script, with its paths moved to a scratch root, and nothing to download.

tests/system/test_blank_card.py runs it whole, as a soak.
"""

import os
import re
import subprocess

import pytest

from tests.needs import ROOT

# `python -m venv` makes an environment, in which `uv pip install` puts the release under test.
PYTHON = """[ "$2" = venv ] || exit 0
for folder; do :; done
mkdir -p "$folder/bin" && touch "$folder/pyvenv.cfg"
cp "$0" "$folder/bin/python" && cp "$(dirname "$0")/uv" "$folder/bin/uv"
"""
UV = """[ -z "$OFFLINE" ] || exit 1
while [ $# -gt 0 ] && [ "$1" != --python ]; do shift; done
case $2 in */opt/*)
    printf '#!/bin/sh\\n# %s\\n[ $1 = --version ] && exit\\n%s\\n' "$2" "$RELEASE" \\
        > "${2%/*}/handsup"
    chmod +x "${2%/*}/handsup"
esac
"""
GOOD = "echo one > etc/systemd/system/handsup.service"
NEWER = "echo two > etc/systemd/system/handsup.service"
BAD = f"{NEWER}; touch etc/handsup.new; echo ruined | tee var/lib/handsup/db var/lib/handsup/x"


class Card:
    def __init__(self, folder, programs, path):
        self.root, self._programs = folder / "root", programs
        for place in ("etc/systemd/system", "opt", "run", "usr/local/bin", "var/lib/handsup"):
            (self.root / place).mkdir(parents=True)
        (self.root / "var/lib/handsup/db").write_text("matches")
        script = (ROOT / "hardware/pi/install.sh").read_text()
        self._script = folder / "install.sh"
        places = r"(?<=[ =>])/(etc|opt|run|usr/local|var)\b"
        self._script.write_text(re.sub(places, rf"{self.root}\g<0>", script))
        for name in ("apt-get", "journalctl", "sync", "systemctl"):
            programs.add(name)
        for name, script in {"id": "echo 0", "python": PYTHON, "uv": UV}.items():
            programs.add(name, script)
        self._environment = {
            "PATH": f"{folder}/bin:{path}",
            "PYTHON": f"{folder}/bin/python",
            "TMPDIR": str(folder),
        }

    def install(self, release, status=0, **more):
        done = subprocess.run(
            # Under nohup the script would inherit an ignored SIGHUP, which bash cannot trap.
            ["env", "--default-signal=HUP", "bash", self._script],
            cwd=self.root,
            env={**self._environment, "RELEASE": release, **more},
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def files(self):
        found = (path for path in self.root.rglob("*") if path.is_file())
        return {str(p): p.read_text() for p in found if p.parent.parent.name != "backups"}

    def backups(self):
        return sorted(path.name for path in (self.root / "var/backups/handsup").iterdir())


@pytest.fixture
def card(tmp_path, programs):
    card = Card(tmp_path, programs, os.defpath)
    card.install(GOOD)
    return card


def test_an_upgrade_keeps_added_games_and_the_last_three_backups(card):
    (card.root / "opt/handsup/my_game.py").touch()
    for _ in range(4):
        assert "backed up" in card.install(NEWER)
    assert card.backups() == ["0002.tar", "0003.tar", "0004.tar"]
    assert [path.name for path in (card.root / "opt").iterdir()] == ["handsup"]
    assert (card.root / "opt/handsup/my_game.py").exists()
    command = (card.root / "usr/local/bin/handsup").read_text()
    assert NEWER in command and "opt/handsup/bin/python" in command


@pytest.mark.parametrize(
    ("ending", "status"), [("exit 2", 2), ("kill -HUP $PPID", 130)], ids=["crash", "login drops"]
)
def test_a_hub_that_does_not_start_is_taken_back_with_its_data(card, ending, status):
    before = card.files()
    assert "the old hub is back" in card.install(f"{BAD}; {ending}", status)
    assert card.files() == before


def test_after_a_power_cut_in_an_upgrade_the_proven_hub_is_the_one_to_go_back_to(card):
    before = card.files()
    card.install("kill -KILL $PPID", -9)
    card.install("exit 2", 2)
    assert card.files() == before


def test_with_no_internet_the_running_hub_is_never_stopped(card, programs):
    before = card.files()
    assert "needs the internet" in card.install(NEWER, 1, OFFLINE="1")
    assert card.files() == before
    assert "systemctl stop handsup" not in programs.ran()


def test_with_no_room_for_a_backup_nothing_is_upgraded(card, programs):
    before = card.files()
    programs.add("tar", "exit 2")
    assert "nothing was upgraded" in card.install(NEWER, 2)
    assert card.files() == before
    assert programs.ran()[-1] == "systemctl start handsup"
