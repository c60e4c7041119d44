"""The API's description of itself."""

from flask import Blueprint, Response, current_app

from handsup_web.messages import reply
from handsup_web.openapi import document

blueprint = Blueprint("describe", __name__, url_prefix="/api/v1")


@blueprint.get("/openapi.json")
def openapi() -> Response:
    """This API, as an OpenAPI 3.1 document."""
    # Drawing it is slow enough to widen a pad's bound, so it is done once.
    if "handsup.openapi" not in current_app.extensions:
        current_app.extensions["handsup.openapi"] = document(current_app)
    return reply(current_app.extensions["handsup.openapi"])
