"""`handsup dice`."""

import importlib
import json
import shlex
import sys
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import click

from handsup.cli import options
from handsup.cli.needs import need_game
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
    """Find the rolls in a tray's sound file, or a die's CSV file of millis,x,y,z in g."""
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


@command.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--seconds", type=click.IntRange(1, 1800), default=30, show_default=True)
@click.option("--pad", "pad_id", metavar="ID", help="Which sensor, if there are several.")
@click.option("--serial", multiple=True, metavar="PATH", help="A port, in place of finding them.")
def record(file: Path, seconds: int, pad_id: str | None, serial: tuple[str, ...]) -> None:
    """Save a tray's signal to FILE.wav, or a die's to FILE.csv. Stop the hub first."""
    from handsup.dice.record import Recorder

    with Recorder(file, serial) as recorder:
        pad_id = recorder.find(pad_id)
        click.echo(f"Recording {pad_id} for {seconds} s. Ctrl-C stops sooner.")
        with suppress(KeyboardInterrupt):
            recorder.record(pad_id, seconds)
        recorder.save()
    click.echo(
        f"Saved {recorder.seconds:.1f} s. Next: handsup dice analyse {shlex.quote(str(file))}"
    )


@command.command()
@click.option("--rounds", type=click.IntRange(1, 100_000), default=1000, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--alone", is_flag=True, help="The baseline: do not compare the trays.")
@options.as_json
def bench(rounds: int, seed: int, alone: bool, as_json: bool) -> None:
    """Simulate the check and some rowdy rounds at eight trays, and count the wrong calls."""
    game = need_game("bounty-hunter", "judges its rolls by the rules of Bounty Hunter")
    trays = importlib.import_module("..demo.eight_trays", type(game).__module__)
    table = trays.EightTrays(seed, compare=not alone)
    with click.progressbar(range(rounds), label="Simulating", file=sys.stderr) as bar:
        for _ in bar:
            table.play_round()
    tally = table.tally
    click.echo(
        json.dumps(asdict(tally))
        if as_json
        else f"Simulated rounds: {tally.rounds:,}\n"
        f"Trays that passed the check: {tally.sure_trays} of 8\n"
        f"Rolls found: {tally.found:,} of {tally.rolls:,} ({tally.found / tally.rolls:.2%})\n"
        f"False or misdated rolls: {tally.false_rolls:,}\n"
        f"Early rolls forfeited: {tally.true_forfeits:,} of {tally.early_rolls:,}\n"
        f"Early rolls left to the table, as notes: {tally.early_notes:,}\n"
        f"False forfeits: {tally.false_forfeits:,}\n"
        f"False notes: {tally.false_notes:,}"
    )
