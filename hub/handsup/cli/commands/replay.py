"""`handsup replay`."""

import io
import json
import sys
from pathlib import Path

import click

from handsup.cli import options
from handsup.errors import HandsUpError
from handsup.games.script import MAX_SCRIPT_BYTES, BadScript, replay
from handsup.text import read_text


@click.command("replay")
@click.argument("file", type=click.Path(path_type=Path))
@options.as_json
def command(file: Path, as_json: bool) -> None:
    """Judge a play script.

    Exits with 1 if any action was refused, and with 2 if the script cannot be read.
    """
    try:
        played = replay(read_text(file, MAX_SCRIPT_BYTES))
    except BadScript as error:
        raise HandsUpError(f"{file}, line {error.line}: {error.cause}") from None
    if as_json:
        click.echo(json.dumps(played.result()))
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # Not every terminal can show every name.
        click.echo("\n".join(played.match.game.account(played.match.state)))
        for refusal in played.refused:
            click.echo(f"Refused, line {refusal['line']}: {refusal['error']}")
    sys.exit(1 if played.refused else 0)
