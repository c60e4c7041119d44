"""Checks that every request passes, and headers that every reply carries."""

from collections.abc import Callable
from urllib.parse import urlsplit

from flask import Response, request

from handsup.errors import NotAllowed, Refused
from handsup.text import quote
from handsup_web import auth
from handsup_web.address import parse_address
from handsup_web.limits import STREAMS_AN_ADDRESS, traffic
from handsup_web.services import services

# Nobody can point these at the hub from the public DNS, which is how a rebinding page gets in.
LOCAL_SUFFIXES = (
    ".local",
    ".localhost",
    ".localdomain",
    ".lan",
    ".home",
    ".home.arpa",
    ".internal",
)
READ_ONLY = ("GET", "HEAD", "OPTIONS")


class ForeignHost(Refused):
    """The request was addressed to a name that the hub does not answer to."""


def host_name() -> str:
    """The name or address in the `Host` header, in lower case and without its port."""
    try:
        return (urlsplit(f"//{request.headers.get('Host', 'localhost')}").hostname or "").rstrip(
            "."
        )
    except ValueError:
        return ""


def is_local_name(name: str) -> bool:
    return name.endswith(LOCAL_SUFFIXES) or bool(name and "." not in name)


def check_host() -> None:
    name, own_names = host_name(), map(str.lower, services().host_names)
    if not (is_local_name(name) or parse_address(name) or name in own_names):
        raise ForeignHost(
            f"The hub does not answer to {quote(request.headers['Host'])}. Use its address or its "
            '.local name, or add this name to "names" in the [hub] settings.'
        )


def check_origin() -> None:
    if request.method in READ_ONLY:
        return
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site")
    if site in ("cross-site", "same-site"):
        raise NotAllowed("This request came from another site's page.")
    # Where the browser itself vouches for the page, a proxy may have done what it likes to Host.
    if origin is not None and site != "same-origin" and _site(origin) != _site(request.host):
        raise NotAllowed(
            f"This request came from another site's page: its Origin header is {quote(origin)}, "
            f"but its Host header is {quote(request.host)}. If a proxy is in between, "
            "have it pass on the browser's Host header, with the port."
        )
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


def public_stream() -> Callable[[], bool]:
    """Counts a public stream against its address. Says whether the stream may go on."""
    if is_unlimited():
        return lambda: True
    return traffic().open_stream(f"{request.remote_addr}", STREAMS_AN_ADDRESS)


def is_unlimited() -> bool:
    return auth.caller().referee or from_this_machine()


def from_this_machine() -> bool:
    address = parse_address(request.remote_addr or "")
    return bool(address and address.is_loopback)


def content_policy(pictures_from: str | None = None) -> str:
    pictures = f"'self' data: {pictures_from or ''}".strip()
    return (
        f"default-src 'self'; img-src {pictures}; style-src 'self' 'unsafe-inline'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
    )


def add_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", content_policy())
    response.headers.setdefault("X-Content-Type-Options", "nosniff")
    response.headers.setdefault("Referrer-Policy", "same-origin")
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _site(origin: str) -> str:
    return origin.rpartition("://")[2].lower()
