"""`handsup dice`."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from handsup.cli import options
from handsup.dice.analysis import find_rolls, read_trace
from handsup.dice.plot import save_plot


@click.group("dice")
def command() -> None:
    """Record and analyse the signals of sensed trays and dice."""


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--plot",
    type=click.Path(path_type=Path),
    is_flag=False,
    flag_value="rolls.png",
    metavar="[PICTURE]",
    help="Draw the signal and its rolls, as PNG, SVG or PDF. By default to rolls.png.",
)
@options.as_json
def analyse(file: Path, plot: Path | None, as_json: bool) -> None:
    """Find the rolls in a tray's WAV file, or a die's CSV file of millis,x,y,z in g."""
    trace = read_trace(file)
    rolls = find_rolls(trace)
    if plot:
        save_plot(trace, rolls, file.name, plot)
        click.echo(f"Drew {plot}.", err=True)
    if as_json:
        click.echo(json.dumps({"rolls": [asdict(roll) for roll in rolls]}))
        return
    for number, roll in enumerate(rolls, 1):
        click.echo(f"Roll {number} at {roll.at_ms:,.0f} ms, give or take {roll.error_ms:.0f}")
    click.echo(f"{len(rolls) or 'No'} roll{'' if len(rolls) == 1 else 's'} in {file.name}.")
