"""The demo's keyboard seat. A real hub has no such seat."""

from typing import Annotated

from flask import Blueprint, Response
from pydantic import Field

from handsup.errors import Refused
from handsup.models import Model
from handsup.sim.stage import Stage
from handsup_web.messages import body, reply
from handsup_web.services import services

blueprint = Blueprint("demo", __name__, url_prefix="/api/v1")


class Keystroke(Model):
    key: Annotated[str, Field(pattern=r"^(sit|stand|roll|declare|dome|seat[1-8])$")]


@blueprint.get("/demo")
def visitor() -> Response:
    """The visitor's seat, or null outside a demo that has one."""
    stage = services().part(Stage)
    return reply({"visitor": stage.visitor.status() if stage and stage.visitor else None})


@blueprint.post("/demo")
def keystroke() -> Response:
    """Take or leave the visitor's seat, roll its die or press a key of its pad."""
    stage = services().part(Stage)
    if stage is None or stage.visitor is None:
        raise Refused("Only `handsup demo` has a keyboard seat.")
    seat, key = stage.visitor, Keystroke.read(body()).key
    stage.time.after(0, lambda: seat.key(key))
    return visitor()
