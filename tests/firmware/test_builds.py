"""What a Pico asks of the code, checked without one."""

import subprocess
import sys
import zipfile

import pytest

from handsup.firmware import ROLES, board_files
from tests import needs
from tests.firmware.real import FAKES
from tests.firmware.speed import ROLLS, write_traces


def tool(*parts):
    path = needs.ROOT.joinpath(".tools", *parts)
    if not path.exists():
        needs.missing(f"needs .tools/{parts[0]}; .ci/micropython installs it")
    return path


def run(*command, cwd=needs.ROOT):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


def with_small_integers(script, **more_files):
    package = "node_modules/@micropython/micropython-webassembly-pyscript"
    build = tool("micropython-wasm", package, "micropython.mjs")
    files = board_files() | {"fake_machine.py": FAKES / "fake_machine.py"} | more_files
    pairs = [f"{name}={path}" for name, path in files.items()]
    return run(needs.program("node"), FAKES / "heap_lock.mjs", build, FAKES / script, *pairs)


def test_the_detectors_allocate_nothing_and_find_the_same_rolls_as_on_the_hub(tmp_path):
    write_traces(tmp_path / "traces.py")
    ran = with_small_integers("detectors.py", **{"traces.py": tmp_path / "traces.py"})
    assert ran.stdout.splitlines() == [
        f"tray: {ROLLS} rolls, no allocation",
        f"die: {ROLLS} rolls, no allocation",
        "control: allocates",
    ], ran.stderr


def test_interrupt_handlers_allocate_nothing_with_a_picos_small_integers():
    ran = with_small_integers("heap_lock.py")
    assert ran.stdout.splitlines() == [
        "handler allocates: False",
        "stamped: True overflowed: True",
        "a sum past 2**30 allocates: True",
        "an hour: 3600000000",
    ], ran.stderr


SOURCES = sorted({path for role in ROLES for path in board_files(role).values()})


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: "/".join(path.parts[-2:]))
def test_it_compiles_for_a_board(source, tmp_path):
    compiled = tmp_path / "out.mpy"
    ran = run(sys.executable, "-m", "mpy_cross", "-march=armv6m", "-o", compiled, source)
    assert compiled.exists(), ran.stderr


def test_it_passes_mypy_against_the_picos_stubs(tmp_path):
    tool("pico-stubs")
    control = tmp_path / "control.py"
    control.write_text("import machine\nmachine.WDT().stop()\n")
    options = ["--config-file", "tests/firmware/pico-mypy.ini", "--cache-dir", tmp_path]
    ran = run(sys.executable, "-m", "mypy", *options, *board_files().values(), control)
    errors = [line for line in ran.stdout.splitlines() if ": error:" in line]
    assert len(errors) == 1 and '"WDT" has no attribute "stop"' in errors[0], ran.stdout


def test_a_wheel_holds_every_file_for_the_board(tmp_path):
    built = run(tool("uv", "bin", "uv"), "build", "--wheel", "--out-dir", tmp_path)
    assert built.returncode == 0, built.stderr
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    listing = "from handsup.firmware import *\nfor pair in board_files().items(): print(*pair)"
    ran = run(sys.executable, "-S", "-c", listing, cwd=site)
    found = dict(line.split(" ", 1) for line in ran.stdout.splitlines())
    assert list(found) == list(board_files()), ran.stderr
    for name, source in board_files().items():
        assert found[name].startswith(str(site))
        assert (site / found[name]).read_bytes() == source.read_bytes()
