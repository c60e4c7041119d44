"""What the terminal shows when the hub starts."""

import io
import socket
import sys
from contextlib import suppress

import click
import segno

from handsup_web.services import Services

# Reserved for documentation. Connecting a UDP socket only picks a route; it sends nothing.
_ANYWHERE = ("192.0.2.1", 9)


def reachable_url(host: str, port: int) -> str:
    """The address to give to other devices."""
    if host in ("0.0.0.0", "::"):
        host = socket.gethostname().partition(".")[0] + ".local"
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(_ANYWHERE)
            host = probe.getsockname()[0]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def show_banner(hub: Services) -> None:
    click.echo(f"Hands Up is running.\n\n  Scoreboard  {hub.address}/")
    click.echo(f"  Referee     {hub.address}/referee\n  PIN         {hub.pin}\n")
    code = io.StringIO()
    # In the fragment, the PIN stays out of requests and logs.
    link = segno.make(f"{hub.address}/referee#pin={hub.pin}", micro=False)
    link.terminal(code, compact="utf" in (sys.stdout.encoding or "").lower(), border=2)
    click.echo(f"Scan this with the referee's tablet:\n{code.getvalue()}", color=True)
    for problem in hub.problems():
        click.echo(f"Note: {problem}")
    click.echo("Press Ctrl-C to stop.")
