"""The stream of what has happened, for other programs."""

from flask import Blueprint, Response, request
from pydantic import BaseModel, Field

from handsup.games.live import PUBLIC
from handsup_web import guards
from handsup_web.api import Content, Who, api
from handsup_web.services import services
from handsup_web.subscription import Subscription

blueprint = Blueprint("events", __name__)


class Resuming(BaseModel):
    last_seen: str = Field("", alias="Last-Event-ID", description="Send the events after this one.")


@blueprint.get("/api/v1/events")
@api(Who.ANYONE, gives=Content.EVENTS, header=Resuming)
def events() -> Response:
    """Server-Sent Events: each public thing that happens, once, when it is firm.

    Each has a name, an id that grows, and JSON with `game` and `match`. Every game sends `match`
    and `win`, and may add its own.
    """
    hub = services()
    subscription = Subscription(hub.table.events, request.headers.get("Last-Event-ID", "").strip())
    stream = hub.broadcaster.open(PUBLIC, guards.public_stream(), subscription)
    return Response(stream, mimetype="text/event-stream")
