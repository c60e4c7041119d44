"""The `handsup` command. Each module in `commands` is one subcommand, loaded when it is used."""

import gc
import importlib
import pkgutil
from functools import cache
from typing import Any

import click

from handsup.cli import commands
from handsup.errors import HandsUpError


class BadInput(click.ClickException):
    exit_code = 2


@cache
def _load(module: str) -> click.Command:
    # What is imported stays, so looking for garbage in it slows the start and every later search.
    gc.disable()
    try:
        command: click.Command = importlib.import_module(f"{commands.__name__}.{module}").command
    finally:
        gc.freeze()
        gc.enable()
    return command


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return _load(cmd_name.replace("-", "_"))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HandsUpError as error:
            raise BadInput(str(error)) from None


@click.group("handsup", cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="handsup")
def main() -> None:
    """Hands Up: a referee for physical dice games."""
