"""Where the installed service keeps things, and how to speak to systemd about it."""

import subprocess
from pathlib import Path

from handsup.errors import HandsUpError

NAME = "handsup"
"""Of the unit, and of its user."""
UNIT = "etc/systemd/system/handsup.service"
CONFIG = "etc/handsup/hub.toml"
DATA = "var/lib/handsup"

STOP_THE_HUB = (
    "Stop the hub first: press Ctrl-C where it runs, or for the service run: "
    "sudo systemctl stop handsup"
)


def run(*command: str, limit_s: float = 60) -> str:
    """What a system program printed. Raises `HandsUpError` if it fails."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=limit_s,
        )
    except OSError as error:
        raise HandsUpError(f"Cannot run {command[0]}: {error.strerror}.") from None
    except subprocess.TimeoutExpired:
        raise HandsUpError(f"{command[0]} gave no answer in {limit_s:g} s.") from None
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2].rstrip(".") or f"status {done.returncode}"
        raise HandsUpError(f"`{' '.join(command)}` failed: {cause}.")
    return done.stdout.strip()


def is_installed(root: Path) -> bool:
    return (root / UNIT).exists()


def state() -> str:
    """`active`, `inactive`, `failed`, or `activating` while it keeps being restarted."""
    return run("systemctl", "show", "--property=ActiveState", "--value", NAME)
