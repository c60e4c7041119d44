import os
import subprocess
import sys
import sysconfig
import urllib.request
import venv
import zipfile

from tests.needs import ROOT
from tests.rig import hub_process


def test_the_wheel_runs_outside_the_checkout_with_its_pages_and_firmware(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    venv.create(tmp_path / "env", symlinks=True)
    [site] = (tmp_path / "env").glob("lib/*/site-packages")
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    # Lends the dependencies. A folder added this way does not bring its own link to the checkout.
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    python = tmp_path / "env" / "bin" / "python"
    away = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": ""}}

    listing = "from handsup.firmware import board_files; print(*board_files().values(), sep='\\n')"
    files = subprocess.check_output([python, "-c", listing], text=True, **away).splitlines()
    assert any(file.endswith("main.py") for file in files)
    assert all(file.startswith(str(site)) and os.access(file, os.R_OK) for file in files)

    static = ROOT / "web" / "handsup_web" / "static"
    paths = [f"/static/{file.relative_to(static)}" for file in static.rglob("*.*")]
    with hub_process(tmp_path / "data", command="demo", python=python, **away) as hub:
        for path in ["/", "/referee", *paths]:
            with urllib.request.urlopen(hub.url + path, timeout=60) as page:
                assert page.read(), path


def test_the_installer_will_not_fill_a_folder_that_holds_other_files(tmp_path):
    (tmp_path / "mine").touch()
    command = [ROOT / "hardware/pi/install.sh", "--prefix", tmp_path]
    done = subprocess.run(
        command, env={**os.environ, "PYTHON": sys.executable}, capture_output=True
    )
    assert done.returncode == 2
    assert b"holds other files" in done.stderr
