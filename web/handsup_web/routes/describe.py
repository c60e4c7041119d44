"""The API's description of itself, and of each game's actions."""

from flask import Blueprint, Response, current_app

from handsup.games.catalog import GAMES
from handsup.games.forms import forms_of
from handsup_web.api import Who, api
from handsup_web.messages import reply

blueprint = Blueprint("describe", __name__, url_prefix="/api/v1")


@blueprint.get("/openapi.json")
@api(Who.ANYONE)
def openapi() -> Response:
    """This API, as an OpenAPI 3.1 document."""
    # Drawing it is slow enough to widen a pad's bound, so it is done once, and only if asked for.
    if "handsup.openapi" not in current_app.extensions:
        from handsup_web.openapi import document

        current_app.extensions["handsup.openapi"] = document(current_app)
    return reply(current_app.extensions["handsup.openapi"])


@blueprint.get("/games/<game>/forms")
@api(Who.ANYONE)
def forms(game: str) -> Response:
    """A game's actions and options, field by field, as the generic pages draw them."""
    return reply(forms_of(GAMES.need(game)))
