"""Make uses the lock as constraints, so a package left out of it would go unpinned, unnoticed."""

import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.needs import ROOT


def pins():
    text = (ROOT / "requirements.lock").read_text().replace("\\\n", "")
    for line in text.splitlines():
        if line[:1].isalnum():
            written, *hashes = line.split("--hash=")
            pin = Requirement(written.strip())
            [exactly] = pin.specifier
            assert exactly.operator == "==" and hashes, line
            yield pin, exactly.version


def applies(requirement):
    return not requirement.marker or requirement.marker.evaluate({"extra": ""})


def test_whatever_the_project_asks_for_is_pinned_with_hashes():
    toml = tomllib.loads((ROOT / "pyproject.toml").read_text())
    groups = [*toml["project"]["optional-dependencies"].values()]
    groups += [toml["project"]["dependencies"], *toml["dependency-groups"].values()]
    locked = {pin.name: version for pin, version in pins()}
    for wanted in (Requirement(w) for group in groups for w in group if isinstance(w, str)):
        version = locked.get(wanted.name)
        assert version and version in wanted.specifier, f"{wanted} is not locked. Run: make lock"


def test_so_is_whatever_the_program_needs_in_turn():
    locked = {pin.name for pin, _ in pins() if applies(pin)}
    found, waiting = set(), ["handsup"]
    while waiting:
        needs = filter(applies, map(Requirement, metadata.requires(waiting.pop()) or ()))
        new = {canonicalize_name(need.name) for need in needs} - found
        found |= new
        waiting += new
    assert {"flask", "werkzeug", "pydantic-core"} <= found <= locked


@pytest.mark.parametrize("python", ["3.11", "3.13"])
def test_a_pi_gets_exactly_one_lgpio(python):
    pi = {
        "python_version": python,
        "python_full_version": f"{python}.2",
        "sys_platform": "linux",
        "platform_machine": "aarch64",
    }
    names = {pin.name for pin, _ in pins() if not pin.marker or pin.marker.evaluate(pi)}
    assert {"flask", "pydantic-core", "dbus-fast"} <= names
    assert len({"lgpio", "adafruit-lgpio"} & names) == 1
