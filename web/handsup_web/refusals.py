"""Turns errors into replies: JSON for a program, and a page for a person."""

from flask import Response, render_template, request
from werkzeug.exceptions import HTTPException

from handsup.blame import blame
from handsup.errors import HandsUpError, NotAllowed, NotStored, Stale
from handsup_web.auth import SignedOut
from handsup_web.guards import ForeignHost
from handsup_web.limits import TooMany
from handsup_web.messages import reply, too_large
from handsup_web.services import services
from handsup_web.streams import Full

STATUSES = {SignedOut: 401, NotAllowed: 403, Stale: 409, TooMany: 429, Full: 503, NotStored: 507}


def refusal(error: HandsUpError) -> Response:
    status = next((code for kind, code in STATUSES.items() if isinstance(error, kind)), 400)
    home = services().address if isinstance(error, ForeignHost) else ""
    response = _explain(str(error), status, home)
    if isinstance(error, TooMany | Full):
        response.headers["Retry-After"] = str(getattr(error, "wait_s", 5))
    elif status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def http_error(error: HTTPException) -> Response:
    words = {
        404: "There is nothing at this address. The scoreboard is at /.",
        405: f"This address does not take {request.method}.",
        413: too_large(request.max_content_length or 0),
        500: "The hub hit a fault of its own. Its log has the details.",
    }
    status = error.code or 500
    if (cause := getattr(error, "original_exception", None)) and (bug := blame(cause)):
        services().table.report_fault("The game", cause)
        words[500] = bug
    response = _explain(words.get(status, error.description or error.name), status)
    response.headers.extend(pair for pair in error.get_headers() if pair[0] == "Allow")
    return response


def _explain(words: str, status: int, home: str = "") -> Response:
    """`home` is where the page's links lead, if this address will not do."""
    wanted = request.accept_mimetypes.best_match(["application/json", "text/html"])
    is_page = request.method in ("GET", "HEAD") and not request.path.startswith("/api/")
    if wanted == "text/html" or is_page:
        return Response(render_template("refused.html", words=words, home=home), status)
    return reply({"error": words}, status)
