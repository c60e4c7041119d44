"""Checks that every request passes, and headers that every reply carries."""

import ipaddress
from urllib.parse import urlsplit

from flask import Response, request

from handsup.errors import NotAllowed, Refused
from handsup.text import quote
from handsup_web import auth
from handsup_web.limits import traffic
from handsup_web.services import services

# Nobody can point these at the hub from the public DNS, which is how a rebinding page gets in.
LOCAL_SUFFIXES = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal")
READ_ONLY = ("GET", "HEAD", "OPTIONS")
POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)


def check_host() -> None:
    written = request.headers.get("Host", "localhost")
    try:
        name = (urlsplit(f"//{written}").hostname or "").rstrip(".")
    except ValueError:
        name = ""
    local = name.endswith(LOCAL_SUFFIXES) or (name and "." not in name) or _is_address(name)
    if not local and name not in map(str.lower, services().host_names):
        raise Refused(
            f"The hub does not answer to {quote(written)}. Use its address or its .local name, "
            "or add this name to the [hub] settings."
        )


def check_origin() -> None:
    if request.method in READ_ONLY:
        return
    origin = request.headers.get("Origin")
    foreign = origin is not None and origin.partition("://")[2].lower() != request.host.lower()
    if foreign or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise NotAllowed("This request came from another site's page.")
    # A form on another site can send these types without asking, and an old browser no Origin.
    simple = ("application/x-www-form-urlencoded", "multipart/form-data", "text/plain")
    if request.mimetype in simple and "Authorization" not in request.headers and request.cookies:
        raise NotAllowed("Send this as Content-Type: application/json.")


def check_rate() -> None:
    """Seats are counted by device and strangers by address."""
    if request.endpoint == "static" or is_unlimited():
        return
    sender = auth.caller().device if auth.held_seats() else request.remote_addr
    traffic().requests.spend(sender or "")


def is_unlimited() -> bool:
    return auth.caller().referee or from_this_machine()


def from_this_machine() -> bool:
    try:
        return ipaddress.ip_address(request.remote_addr or "").is_loopback
    except ValueError:
        return False


def add_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", POLICY)
    response.headers.setdefault("X-Content-Type-Options", "nosniff")
    response.headers.setdefault("Referrer-Policy", "same-origin")
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
