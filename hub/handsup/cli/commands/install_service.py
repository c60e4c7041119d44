"""`handsup install-service`."""

import os
import sys
from pathlib import Path

import click

import handsup
from handsup.errors import HandsUpError
from handsup.maker import service
from handsup.maker.hotspot import ADDRESS, Hotspot
from handsup.maker.installer import PROFILE, Installer, out_of_reach

_BESIDE_THE_SERVICE = f"""
Its settings are in /{service.CONFIG}, and its matches in /{service.DATA}.

  Its log          journalctl -u handsup
  Stop, start      sudo systemctl stop handsup; sudo systemctl start handsup
  Export           sudo handsup export --data /{service.DATA} > match.jsonl
  Check the Pi     sudo handsup doctor

Stop it before these, and start it again afterwards:

  Check the pads   sudo handsup doctor
  Flash pads       handsup flash
  Restore          sudo -u handsup handsup restore --data /{service.DATA}"""


@click.command("install-service")
@click.option(
    "--hotspot/--no-hotspot",
    default=None,
    help="Have the Pi make its own Wi-Fi network, or stop. By default, as it was.",
)
@click.option("--hotspot-name", metavar="NAME", help='At first, "Hands Up".')
@click.option("--hotspot-password", metavar="WORDS", help="At first, a random one.")
@click.option("--dry-run", is_flag=True, help="Say what would be done, and do nothing.")
@click.option("--uninstall", is_flag=True, help="Remove the service. Matches and settings stay.")
@click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    default="/",
    metavar="DIR",
    help="Write the files under this folder, and run no command.",
)
def command(
    hotspot: bool | None,
    hotspot_name: str | None,
    hotspot_password: str | None,
    dry_run: bool,
    uninstall: bool,
    root: Path,
) -> None:
    """Start the hub whenever the Pi starts. Safe to repeat."""
    wanted = hotspot or hotspot_name is not None or hotspot_password is not None
    if wanted and (uninstall or hotspot is False):
        raise click.UsageError("That asks both for a hotspot and for none.")
    network = None if hotspot is False else Hotspot.saved_in(root / PROFILE)
    if wanted:
        network = Hotspot.choose(hotspot_name, hotspot_password, network)
    installer = Installer(root, click.echo, live=root == Path("/"), dry_run=dry_run)
    if installer.live and (obstacle := _obstacle(uninstall)):
        if not dry_run:
            raise HandsUpError(obstacle)
        click.echo(f"Warning: {obstacle}")
    if uninstall:
        installer.uninstall()
        closing = (
            f"The service is removed. Its matches stay in {root / service.DATA}, "
            f"and its settings in {root / service.CONFIG}."
        )
    else:
        port = installer.install().port
        # Unasked, leave the profile alone: it may be the only way in to the Pi.
        if wanted or hotspot is False:
            installer.set_hotspot(network)
        closing = _welcome(installer, port, network)
    click.echo("\nThat was a dry run. Nothing has changed." if dry_run else f"\n{closing}")


def _obstacle(uninstall: bool) -> str | None:
    if not Path("/run/systemd/system").is_dir():
        return "This computer does not run systemd. Start the hub with: handsup serve"
    if os.geteuid():
        return "Only root can change services. Run this with sudo."
    program = [Path(sys.executable), Path(handsup.__file__).parent]
    if hidden := not uninstall and out_of_reach(program):
        return (
            f"The service would not be allowed to read {hidden}. "
            "Install it in /opt instead. In the checkout, run: sudo hardware/pi/install.sh"
        )
    return None


def _welcome(installer: Installer, port: int, network: Hotspot | None) -> str:
    suffix = "" if port == 80 else f":{port}"
    address = f"http://{installer.host_name}.local{suffix}"
    pin = installer.pin() or f"made at the first start. Then run: sudo cat /{service.DATA}/pin"
    running = "is running, and " if installer.live else ""
    lines = [
        f"Hands Up {running}will start whenever the Pi does.\n",
        f"  Scoreboard  {address}/",
        f"  Referee     {address}/referee",
        f"  PIN         {pin}",
    ]
    if network:
        lines += [
            f"  Wi-Fi       {network.name}",
            f"  Password    {network.password}\n",
            "From its next start the Pi makes that network, and no longer joins yours.",
            f"On it, the hub is also at http://{ADDRESS}{suffix}/.",
        ]
    return "\n".join([*lines, _BESIDE_THE_SERVICE])
