"""`handsup demo`."""

import json
import secrets
import tempfile
import threading
import webbrowser
from pathlib import Path
from random import Random

import click

from handsup.cli import options
from handsup.cli.banner import show_banner
from handsup.cli.hub import Plan, running, stop_signal
from handsup.errors import HandsUpError
from handsup.games.catalog import GAMES
from handsup.settings import HubSettings
from handsup.sim import demos
from handsup.sim.clock import RealTime
from handsup.sim.stage import Cast, Stage
from handsup.text import either, fold
from handsup_web.server import listen


@click.command("demo")
@options.host
@options.port
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Keep the matches here. By default they are thrown away.",
)
@options.pin
@click.option("--game", metavar="NAME", help="The game to play. By default, the first in the menu.")
@click.option("--players", type=int, metavar="N", help="How many bots play.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same dice.")
@click.option("--sensors", is_flag=True, help="Sense rolls with simulated trays and dice.")
@click.option("--open", "open_browser", is_flag=True, help="Open the scoreboard in a browser.")
@click.option("--headless", is_flag=True, help="Play one match in virtual time, and print it.")
@click.option("--picos", is_flag=True, help="With --headless: make each pad an emulated Pico.")
@options.as_json
def command(
    host: str | None,
    port: int | None,
    data: Path | None,
    pin: str | None,
    game: str | None,
    players: int | None,
    seed: int | None,
    sensors: bool,
    open_browser: bool,
    headless: bool,
    picos: bool,
    as_json: bool,
) -> None:
    """Run the hub with simulated pads and players."""
    game = fold(game or next(iter(GAMES), ""))
    cast = Cast.of(game, players, secrets.randbelow(10**6) if seed is None else seed, sensors)
    if picos and (sensors or not headless):
        raise click.UsageError("--picos goes with --headless, and not with --sensors.")
    if headless:
        match = demos.play_headless(cast, picos=picos)
        account = "\n".join(match.game.account(match.state))
        account = account or f"Won by {either(list(match.game.winners(match.state)), 'and')}."
        click.echo(json.dumps(match.result()) if as_json else account)
        return
    if as_json:
        raise click.UsageError("--json goes with --headless.")
    host = host or "127.0.0.1"
    port = _free_port(host) if port is None else port
    wait_for_stop = stop_signal()
    with (
        tempfile.TemporaryDirectory(prefix="handsup-demo-") as scratch,
        running(Plan(data or Path(scratch), host, port, pin, chance=Random(cast.seed))) as hub,
    ):
        time = RealTime()
        stage = hub.parts[Stage] = Stage(time, hub.table, cast, lobby=hub.lobby)
        time.after(0, lambda: demos.begin(stage))
        time.start()
        show_banner(hub)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(hub.address,), daemon=True).start()
        wait_for_stop()
        time.stop()


def _free_port(host: str) -> int:
    """The usual port if nobody has it; a demo should never fail for want of one."""
    try:
        with listen(host, HubSettings().port):
            return HubSettings().port
    except HandsUpError:
        return 0
