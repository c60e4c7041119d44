import subprocess
import sys

import pytest
from filelock import FileLock

from tests.needs import ROOT
from tests.system.environment import Environment


@pytest.fixture(scope="session")
def wheel_site(tmp_path_factory):
    """The folder in which the built wheel is installed, once for all of a run's workers."""
    shared = tmp_path_factory.getbasetemp()
    folder = (shared.parent if shared.name.startswith("popen-") else shared) / "wheel"
    with FileLock(folder.with_suffix(".lock")):
        if not (note := folder / "site").exists():
            build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
            subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
            home = Environment(folder)
            home.install("--compile-bytecode", *folder.glob("*.whl"))
            note.symlink_to(home.site)
    return note.resolve()


@pytest.fixture
def environment(tmp_path, wheel_site):
    """A fresh virtual environment that has the built wheel, pytest and hatchling."""
    return Environment(tmp_path, wheel_site)
