"""What the examples promise about their own source."""

import ast
import subprocess
import sys

import pytest

import handsup
import handsup.testing
from tests.needs import ROOT

EXAMPLES = ROOT / "examples"
PUBLIC = {"handsup": handsup.__all__, "handsup.testing": handsup.testing.__all__}


def names_used(source):
    """Each name taken from the hub, with its module, and any other object's `_private` names."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names=names):
                yield from (("", each.name) for each in names if is_inner(each.name))
            case ast.ImportFrom(module=str(module)) if module == "handsup" or is_inner(module):
                yield from ((module, each.name) for each in node.names)
            case ast.Attribute(value=ast.Name(id="handsup")):
                yield "handsup", node.attr
            case ast.Attribute(value=ast.Name(id="self")):
                pass
            case ast.Attribute(attr=name) if name.startswith("_") and not name.startswith("__"):
                yield "", name


def is_inner(module):
    return module.startswith("handsup.") or module.split(".")[0] in ("handsup_web", "handsup_pad")


def private_names(source):
    return [name for module, name in names_used(source) if name not in PUBLIC.get(module, ())]


@pytest.mark.parametrize("example", ["quiz", "wifi-button"])
def test_an_example_and_its_tests_use_only_public_names(example):
    files = list((EXAMPLES / example).glob("*/*.py"))
    assert len(files) >= 3
    assert [name for file in files for name in private_names(file.read_text())] == []


@pytest.mark.parametrize(
    "line",
    [
        "import handsup.table",
        "from handsup.games.race import Race",
        "from handsup import table",
        "handsup.table.Table",
        "race._find",
    ],
)
def test_that_check_sees_a_private_name(line):
    assert private_names(line)


def test_the_quiz_with_its_demo_is_under_150_lines_as_ruff_formats_them():
    files = list((EXAMPLES / "quiz" / "handsup_quiz").rglob("*.py"))
    source = "".join(file.read_text() for file in files)
    assert source.count("\n") < 150
    assert not any(escape in source for escape in ("fmt:", "noqa", "type: ignore"))
    for command in ("format", "--check"), ("check",):
        subprocess.run([sys.executable, "-m", "ruff", *command, *files], cwd=ROOT, check=True)
