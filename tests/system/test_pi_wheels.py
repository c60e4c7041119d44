"""The Pi's installer takes only locked wheels, so each must exist for both of its systems."""

import os
import subprocess
import sys
import tomllib

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

from tests.needs import ROOT

SYSTEMS = {"Bookworm": ((3, 11), 36), "Trixie": ((3, 13), 41)}
"""Python's version, and the minor version of glibc 2."""
LOCKED = tomllib.loads((ROOT / "uv.lock").read_text())["package"]


def needed(python, extras):
    version = "{}.{}".format(*python)
    pi = {
        "python_version": version,
        "python_full_version": f"{version}.2",
        "os_name": "posix",
        "sys_platform": "linux",
        "platform_system": "Linux",
        "platform_machine": "aarch64",
    }
    found, waiting = {}, [{"name": "handsup", "extra": extras}]
    while waiting:
        wanted = waiting.pop()
        if "marker" in wanted and not Marker(wanted["marker"]).evaluate(pi):
            continue
        [package] = [
            each
            for each in LOCKED
            if each["name"] == wanted["name"] and wanted.get("version") in (None, each["version"])
        ]
        found[package["name"]] = package
        waiting += package.get("dependencies", [])
        for extra in wanted.get("extra", []):
            waiting += package["optional-dependencies"][extra]
    del found["handsup"]
    return found


def without_wheels(packages, python, glibc):
    platforms = [f"manylinux_2_{minor}_aarch64" for minor in range(17, glibc + 1)]
    platforms.append("manylinux2014_aarch64")
    abi = "cp{}{}".format(*python)
    fitting = {*tags.cpython_tags(python, [abi], platforms)}
    fitting |= {*tags.compatible_tags(python, abi, platforms)}

    def fits(wheel):
        return fitting & parse_wheel_filename(wheel["url"].rpartition("/")[2])[3]

    return {name for name, each in packages.items() if not any(map(fits, each.get("wheels", [])))}


@pytest.mark.parametrize("system", SYSTEMS)
def test_everything_that_the_installer_takes_has_a_wheel(system):
    python, glibc = SYSTEMS[system]
    packages = needed(python, ["pixels"])
    assert {"flask", "pydantic-core", "dbus-fast"} <= {*packages}
    assert len({"lgpio", "adafruit-lgpio"} & {*packages}) == 1
    assert not without_wheels(packages, python, glibc)


def test_evdev_has_none_and_so_comes_from_the_system():
    python, glibc = SYSTEMS["Bookworm"]
    assert without_wheels(needed(python, ["buttons"]), python, glibc) == {"evdev"}


def test_the_installer_will_not_fill_a_folder_that_holds_other_files(tmp_path):
    (tmp_path / "mine").touch()
    command = [ROOT / "hardware/pi/install.sh", "--prefix", tmp_path]
    done = subprocess.run(
        command, env={**os.environ, "PYTHON": sys.executable}, capture_output=True
    )
    assert done.returncode == 2
    assert b"holds other files" in done.stderr
