"""`handsup new`."""

import os
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import click

from handsup.cli.starter import Starter


@click.group("new")
def command() -> None:
    """Start a game of your own."""


@command.command("game")
@click.argument("name", nargs=-1, required=True)
def game(name: tuple[str, ...]) -> None:
    """Write a small, working game and its test, in a new folder here.

    NAME is its title, such as "Quick Draw", which gives the folder quick-draw.
    """
    starter = Starter.called(" ".join(name))
    click.echo(f"Wrote {starter.title}. Its rules are in {starter.write()[0]}\n\nNext:\n")
    steps = [
        # Without the "./", pip would look for a package of that name on PyPI.
        (f"pip install -e ./{starter.name} pytest", "install it beside the hub"),
        (f"pytest {starter.name}", "run its test"),
        (f"handsup demo --game {starter.name} --open", "watch bots play it"),
        ("handsup serve", "play it, with phones as pads"),
    ]
    if find_spec("pip") is None:  # As in the environment that `make` sets up.
        steps.insert(0, ("ensurepip", "get pip"))
    for module, why in steps:
        click.echo(f"  To {why}:\n    {_python()} -m {module}")


def _python() -> str:
    """What to type for the Python that has the hub."""
    found = shutil.which("python")
    if found and sys.prefix != sys.base_prefix and Path(found).is_relative_to(sys.prefix):
        return "python"
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([sys.executable])
