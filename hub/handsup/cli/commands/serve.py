"""`handsup serve`."""

from functools import partial
from pathlib import Path

import click

from handsup.cli import options
from handsup.cli.banner import show_banner
from handsup.cli.hub import Plan, running, stop_signal
from handsup.cli.sources import read_settings, real_sources


@click.command("serve")
@options.host
@options.port
@options.data
@options.pin
@options.config
@click.option(
    "--serial",
    multiple=True,
    metavar="PATH",
    help="A pad's port, in place of finding pads. Repeat it for each pad.",
)
def command(
    host: str | None,
    port: int | None,
    data: Path,
    pin: str | None,
    config: Path | None,
    serial: tuple[str, ...],
) -> None:
    """Run the hub."""
    settings = read_settings(config, serial)
    plan = Plan(
        data,
        host or settings.hub.host,
        settings.hub.port if port is None else port,
        pin,
        settings.hub.names,
        partial(real_sources, settings),
        mqtt=settings.mqtt,
    )
    wait_for_stop = stop_signal()
    with running(plan) as hub:
        show_banner(hub)
        wait_for_stop()
