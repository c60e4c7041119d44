"""`handsup bench`."""

import json
import signal
import sys
from dataclasses import replace
from pathlib import Path

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from handsup.bench import figures, publish
from handsup.bench.live import Advance
from handsup.bench.row import Row
from handsup.bench.run import PARTS, SIZES, Findings, Size, run
from handsup.cli import options
from handsup.cli.needs import need_game
from handsup.errors import HandsUpError

_COLOURS = {"met": "green", "missed": "bold red"}


@click.command("bench")
@click.option(
    "--length",
    type=click.Choice(list(SIZES)),
    default="normal",
    help="About a minute, three (the default), or eight with 100,000 virtual races.",
)
@click.option(
    "--only", type=click.Choice(PARTS), multiple=True, help="Run this part. It may be repeated."
)
@click.option(
    "--seconds", type=click.IntRange(1, 1800), metavar="N", help="How long to race in real time."
)
@click.option(
    "--races", type=click.IntRange(1, 10**6), metavar="N", help="How many races in virtual time."
)
@click.option("--seed", type=int, default=1, metavar="N", help="Chooses races, clocks and stalls.")
@click.option("--own-core", is_flag=True, help="Keep one core for the simulated pads alone.")
@click.option(
    "--write",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="PAGE",
    help="Put the figures and a plot into a page, such as docs/timing.md.",
)
@options.as_json
def command(
    length: str,
    only: tuple[str, ...],
    seconds: int | None,
    races: int | None,
    seed: int,
    own_core: bool,
    write: Path | None,
    as_json: bool,
) -> None:
    """Measure the firmware on an emulated Pico, and this machine as a hub.

    It uses no real pad or stored match. Exits with 1 if a verdict, bound or light was wrong.
    """
    need_game("bounty-hunter", "times rounds of Bounty Hunter")
    if sys.platform == "win32" and only != ("virtual",):
        raise HandsUpError(
            "Measuring in real time needs Linux or macOS. Here, run: handsup bench --only virtual"
        )
    if write:
        publish.check(write)
    size = replace(SIZES[length], own_core=own_core)
    size = replace(size, race_s=seconds or size.race_s, virtual_races=races or size.virtual_races)
    # Leave as on Ctrl-C, so that no hub or scratch folder is left behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    found = _run_showing_progress(only or PARTS, size, seed)
    if as_json:
        click.echo(json.dumps(figures.as_json(found)))
    else:
        _show(found)
    if write:
        flags = [f"--length {length}", *(f"--only {part}" for part in only)]
        given = {"--seconds": seconds, "--races": races, "--seed": None if seed == 1 else seed}
        flags += [f"{flag} {value}" for flag, value in given.items() if value is not None]
        flags += ["--own-core"] * own_core
        publish.publish(found, write, " ".join(["handsup bench", *flags]))
    sys.exit(1 if found.faults else 0)


def _run_showing_progress(parts: tuple[str, ...], size: Size, seed: int) -> Findings:
    console = Console(stderr=True)
    columns = ("{task.description}", BarColumn(), TimeElapsedColumn())
    # Drawn only between measurements: a thread that redrew it would hold up the viewers.
    progress = Progress(
        *columns, console=console, auto_refresh=False, disable=not console.is_terminal
    )

    def step(name: str) -> Advance:
        if not console.is_terminal:
            click.echo(f"{name}...", err=True)
        task, drawn = progress.add_task(name, total=20), 0

        def advance(share: float) -> None:
            nonlocal drawn
            if (done := int(20 * min(share, 1))) > drawn:
                drawn = done
                progress.update(task, completed=done, refresh=True)

        return advance

    with progress:
        return run(parts, size, seed, step)


def _show(found: Findings) -> None:
    console, busy = Console(), "Other work on the machine blurs the times."
    if chip := figures.chip_rows(found):
        console.print(_table(chip, "Emulated Picos, in the chip's own time."))
    for note in figures.notes(found):
        console.print(note)
    if hub := figures.hub_rows(found):
        console.print(_table(hub, f"Simulated pads, on {figures.machine()}. {busy}"))


def _table(rows: list[Row], caption: str) -> Table:
    table = Table("Measure", "Figure", "Target", "", caption=caption)
    for row in rows:
        status = Text(row.status, _COLOURS.get(row.status, "yellow"))
        table.add_row(row.measure, row.figure, row.target, status)
    return table
