"""Options that several commands share."""

import re
from pathlib import Path

import click

from handsup.store.folder import default_folder


def _pin(context: click.Context, parameter: click.Parameter, pin: str | None) -> str | None:
    if pin is not None and not re.fullmatch(r"[0-9]{4,12}", pin):
        raise click.BadParameter("A PIN is 4 to 12 digits.")
    return pin


host = click.option("--host", metavar="H", help="The address to listen on.")
port = click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="0 picks a free port."
)
pin = click.option("--pin", metavar="DIGITS", callback=_pin, help="The referee's PIN for this run.")
data = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=default_folder,
    metavar="DIR",
    help="Where matches are kept. By default, your user's data folder.",
)
config = click.option(
    "--config", type=click.Path(path_type=Path), metavar="FILE", help="A TOML settings file."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
