"""Shutting the Pi down, through logind."""

import os

from handsup.errors import HandsUpError, Refused
from handsup.maker.service import run

_LOGIND = ("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")


def may_shut_down() -> bool:
    # Only the service's unit sets this. logind would also let a hub turn off its owner's laptop.
    if os.environ.get("HANDSUP_SHUT_DOWN") != "1":
        return False
    try:
        return run("busctl", "call", *_LOGIND, "CanPowerOff", limit_s=10) == 's "yes"'
    except HandsUpError:
        return False


def shut_down() -> None:
    """systemd then stops the hub as Ctrl-C would, before it unmounts the card."""
    if not may_shut_down():
        raise Refused(
            "This hub may not shut its computer down. On a Pi, run: sudo handsup install-service"
        )
    try:
        run("systemctl", "--no-ask-password", "--no-wall", "poweroff", limit_s=20)
    except HandsUpError as error:
        raise Refused(f"The Pi is still on. {error} Log in to it, and run: sudo poweroff") from None
