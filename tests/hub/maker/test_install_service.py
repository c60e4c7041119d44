"""`handsup install-service`, always against a scratch root."""

import configparser
import json
import os
import shlex
import signal
import socket
import stat
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from handsup.cli import main
from handsup.errors import HandsUpError
from handsup.maker.hotspot import PROFILE
from handsup.maker.installer import Installer, out_of_reach
from handsup.maker.service import CONFIG, DATA, UNIT
from handsup.pads.serial.port import _USB_IDS
from tests import needs
from tests.rig import Client


@pytest.fixture
def root(tmp_path):
    (tmp_path / "root/etc").mkdir(parents=True)
    (tmp_path / "root/etc/hostname").write_text("saloon\n")
    return tmp_path / "root"


def install(root, *options, exit_code=0):
    arguments = ["install-service", "--root", str(root), *options]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result.output


def contents(root):
    paths = [path for path in root.rglob("*") if not path.is_dir()]
    return {str(path.relative_to(root)): path.lstat().st_mtime_ns for path in paths}


def put(root, place, text):
    (root / place).parent.mkdir(parents=True, exist_ok=True)
    (root / place).write_text(text)


def ini(path):
    parser = configparser.ConfigParser(interpolation=None)
    parser.optionxform = str
    parser.read(path)
    return parser


def test_systemd_accepts_the_unit_and_finds_it_enabled_and_hardened(root):
    analyze, systemctl = needs.program("systemd-analyze"), needs.program("systemctl")
    install(root)
    verified = subprocess.run([analyze, "verify", root / UNIT], capture_output=True, text=True)
    assert verified.returncode == 0
    assert "handsup" not in verified.stdout + verified.stderr
    asked = [systemctl, f"--root={root}", "is-enabled", "handsup"]
    assert subprocess.check_output(asked, text=True) == "enabled\n"

    def is_hardened():
        command = [analyze, "security", "--offline=true", "--threshold=30", root / UNIT]
        return subprocess.run(command, capture_output=True).returncode == 0

    assert is_hardened()
    (root / UNIT).write_text("[Service]\nExecStart=/bin/true\nUser=handsup\n")
    assert not is_hardened()


def test_the_user_is_made_with_the_groups_that_pads_need(root):
    install(root)
    subprocess.run([needs.program("systemd-sysusers"), f"--root={root}"], check=True)
    groups = [line.split(":") for line in (root / "etc/group").read_text().splitlines()]
    joined = {name for name, *_, members in groups if members == "handsup"}
    assert joined == {"bluetooth", "dialout", "gpio", "input"}
    assert "nologin" in (root / "etc/passwd").read_text()


def test_modem_manager_is_kept_off_every_board_that_the_hub_looks_for(root):
    install(root)
    rules = (root / "etc/udev/rules.d/70-handsup.rules").read_text().splitlines()
    for vendor, product in _USB_IDS:
        [rule] = [rule for rule in rules if f'"{vendor:04x}"' in rule]
        assert f'"{product:04x}"' in rule and 'ENV{ID_MM_DEVICE_IGNORE}="1"' in rule


def test_the_polkit_rule_lets_the_service_power_off_and_nothing_else(root):
    install(root)
    rule = (root / "etc/polkit-1/rules.d/50-handsup.rules").read_text()
    asked = [["handsup", "power-off"], ["handsup", "reboot"], ["guest", "power-off"]]
    script = f"""let rule; const polkit = {{addRule: (r) => rule = r, Result: {{YES: true}}}};
        {rule}
        console.log(JSON.stringify({json.dumps(asked)}.map(
            ([user, id]) => rule({{id: "org.freedesktop.login1." + id}}, {{user}}))))"""
    answers = subprocess.check_output([needs.program("node"), "-e", script])
    assert json.loads(answers) == [True, None, None]


def test_a_dry_run_says_the_same_and_changes_nothing(root, programs):
    before = contents(root)
    planned = install(root, "--hotspot", "--dry-run").partition("\n\n")[0]
    assert contents(root) == before
    assert install(root, "--hotspot").partition("\n\n")[0] == planned


def test_repeating_changes_nothing_and_uninstalling_keeps_what_is_the_hosts(root, programs):
    put(root, f"{DATA}/pin", "135790\n")
    put(root, CONFIG, "[hub]\nport = 80\n")
    own = contents(root)
    said = install(root, "--hotspot")
    assert "http://saloon.local/referee" in said and "135790" in said
    assert ini(root / UNIT)["Service"]["AmbientCapabilities"] == "CAP_NET_BIND_SERVICE"
    assert (
        ElementTree.parse(root / "etc/avahi/services/handsup.service").findtext(".//port") == "80"
    )
    installed = contents(root)
    install(root)
    install(root, "--hotspot")
    install(root, "--uninstall", "--dry-run")
    assert contents(root) == installed
    for _ in range(2):
        install(root, "--uninstall")
        assert contents(root) == own


def test_the_hotspot_keeps_its_password_private_and_steady(root):
    said = install(root, "--hotspot")
    password = ini(root / PROFILE)["wifi-security"]["psk"]
    assert password in said
    assert stat.S_IMODE((root / PROFILE).stat().st_mode) == 0o600
    install(root, "--hotspot-name", "Zoë's @name $5")
    profile = ini(root / PROFILE)
    assert (profile["wifi"]["ssid"], profile["wifi-security"]["psk"]) == (
        "Zoë's @name $5",
        password,
    )
    (root / PROFILE).write_text("as nmcli rewrote it")
    install(root)
    assert (root / PROFILE).read_text() == "as nmcli rewrote it"
    install(root, "--no-hotspot")
    assert not [name for name in contents(root) if "hotspot" in name or "dnsmasq" in name]


@pytest.mark.parametrize(
    "options",
    [
        ["--hotspot-name", "two\nlines"],
        ["--hotspot-name", "李" * 11],
        ["--hotspot-name", ""],
        ["--hotspot-password", "short"],
        ["--hotspot-password", "back\\slash"],
        ["--hotspot", "--uninstall"],
    ],
)
def test_a_bad_hotspot_is_refused_before_anything_is_written(root, options):
    assert "hotspot" in install(root, *options, exit_code=2)
    assert [*contents(root)] == ["etc/hostname"]


def test_the_address_and_pin_are_shown_again_without_a_change(root):
    assert "no service yet" in install(root, "--show", exit_code=2)
    install(root, "--hotspot-password", "open sesame")
    put(root, f"{DATA}/pin", "135790\n")
    put(root, UNIT, "as its owner left it")
    before, said = contents(root), install(root, "--show")
    assert all(words in said for words in ("saloon.local:8080/referee", "135790", "open sesame"))
    assert contents(root) == before


def test_a_mistake_in_the_settings_stops_the_install(root):
    put(root, CONFIG, "[hub]\nprot = 80\n")
    assert 'Did you mean "port"?' in install(root, exit_code=2)
    assert not (root / UNIT).exists()


def test_the_settings_are_readable_whatever_the_installers_mask(root):
    mask = os.umask(0o077)
    try:
        install(root)
    finally:
        os.umask(mask)
    assert (root / CONFIG).stat().st_mode & (root / CONFIG).parent.stat().st_mode & stat.S_IROTH


def test_settings_that_hold_a_password_are_not_left_for_all_to_read(root):
    install(root)
    put(root, CONFIG, '[mqtt]\nhost = "127.0.0.1"\nusername = "hub"\npassword = "hunter2"\n')
    assert "hunter2" not in install(root)
    assert stat.S_IMODE((root / CONFIG).stat().st_mode) == 0o640


def test_a_program_that_the_service_could_not_read_is_noticed(tmp_path):
    assert out_of_reach([Path("/usr/bin")]) is None
    assert out_of_reach([Path("/usr/bin"), tmp_path]) == tmp_path


def test_the_wheel_carries_the_system_files(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=needs.ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        shipped = {Path(name).name for name in wheel.namelist() if "/maker/system/" in name}
    assert shipped == {path.name for path in (needs.ROOT / "hub/handsup/maker/system").iterdir()}


@pytest.fixture
def system(root, programs):
    """An installer that runs its commands, on stand-ins, with a listener on the hub's port."""
    for name in ("systemd-sysusers", "udevadm"):
        programs.add(name)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        put(root, CONFIG, f'[hub]\nhost = "127.0.0.1"\nport = {taken.getsockname()[1]}\n')
        yield Installer(root, print, live=True), taken


def test_the_units_own_command_starts_a_hub_whose_pin_is_shown(root, programs, system, tmp_path):
    installer, taken = system
    taken.close()
    install(root)
    words = shlex.split(ini(root / UNIT)["Service"]["ExecStart"])
    assert words[0] == sys.executable
    start = shlex.join([words[0], *(f"{root}{w}" if w[0] == "/" else w for w in words[1:])])
    programs.add(
        "systemctl",
        f"case $1 in start) {start} >/dev/null 2>&1 & echo $! > {tmp_path}/pid;; "
        "show) echo active;; esac",
    )
    try:
        hub = installer.install()
        referee = {"Authorization": f"Bearer {installer.pin()}"}
        assert Client(f"http://127.0.0.1:{hub.port}").send("pads", headers=referee)[0] == 200
    finally:
        os.kill(int((tmp_path / "pid").read_text()), signal.SIGKILL)
    ran = programs.ran()
    assert ran[0].startswith("systemd-sysusers")
    assert ran.index("systemctl daemon-reload") < ran.index("systemctl start handsup")
    installer.uninstall()
    assert programs.ran()[len(ran)] == "systemctl stop handsup"


def test_a_service_that_cannot_start_is_not_called_running(programs, system):
    installer, taken = system
    programs.add("systemctl", "echo activating")
    with pytest.raises(HandsUpError, match="Another program is using port"):
        installer.install()
    taken.close()
    with pytest.raises(HandsUpError, match="journalctl -u handsup"):
        installer.install()
    programs.add("udevadm", "echo 'No such thing' >&2; exit 1")
    with pytest.raises(HandsUpError, match="`udevadm control --reload` failed: No such thing"):
        installer.install()
