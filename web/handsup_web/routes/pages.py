"""The three shells. Each finds the games' pages and the add-ons by looking in `static/`."""

import io
from pathlib import Path

import segno
from flask import Blueprint, Response, render_template, request

from handsup_web.services import services

blueprint = Blueprint("pages", __name__)

STATIC = Path(__file__).parent.parent / "static"


@blueprint.get("/")
def board() -> str:
    """The scoreboard, for a TV."""
    return _shell("board", "Scoreboard")


@blueprint.get("/referee")
def referee() -> str:
    """The referee view, for a tablet."""
    return _shell("referee", "Referee")


@blueprint.get("/seat")
def seat() -> str:
    """One player's page, for a phone."""
    return _shell("seat", "Your seat")


@blueprint.get("/qr/<any(seat, referee):page>.svg")
def qr_code(page: str) -> Response:
    """A QR code that leads to a page. It never holds the PIN."""
    drawing = io.BytesIO()
    segno.make_qr(f"{_address()}/{page}").save(
        drawing, kind="svg", border=3, dark="#24160c", light="#fbf1d7", omitsize=True
    )
    return Response(drawing.getvalue(), mimetype="image/svg+xml")


def _address() -> str:
    return (services().address or request.host_url).rstrip("/")


def _shell(role: str, title: str) -> str:
    found = (path for folder in ("games", "addons") for path in STATIC.glob(f"{folder}/*/*.*"))
    files = sorted(path.relative_to(STATIC).as_posix() for path in found)
    site = {"address": _address(), "files": files}
    return render_template("shell.html", role=role, title=title, site=site)
