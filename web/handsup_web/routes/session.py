"""Signing in as the referee, and taking a seat."""

from flask import Blueprint, Response, request

from handsup.models import Line, Model, Name
from handsup_web import auth
from handsup_web.messages import body, reply
from handsup_web.services import services

blueprint = Blueprint("session", __name__, url_prefix="/api/v1")


class SignIn(Model):
    pin: Line


class SeatName(Model):
    player: Name


@blueprint.get("/session")
def session() -> Response:
    """What this browser may do, and which seats are taken."""
    taken = services().seats.taken()
    return reply({"referee": auth.caller().referee, "seats": auth.held_seats(), "taken": taken})


@blueprint.post("/session")
def sign_in() -> Response:
    """Become the referee."""
    auth.gate().check_pin(SignIn.read(body()).pin, request.remote_addr or "")
    auth.sign_in(referee=True)
    return session()


@blueprint.delete("/session")
def sign_out() -> Response:
    """Stop being the referee. Seats are kept."""
    auth.sign_in(referee=False)
    return session()


@blueprint.post("/seats")
def claim_seat() -> Response:
    """Take a name's seat, if no other device has it. The referee's tablet may take several."""
    name, referee = SeatName.read(body()).player, auth.caller().referee
    services().seats.claim(name, auth.sign_in(referee), several=referee)
    return session()


@blueprint.post("/seats/release")
def release_seat() -> Response:
    """Give up one's own seat, or as the referee free anyone's."""
    name = SeatName.read(body()).player
    if not auth.caller().referee:
        auth.require_seat(name)
    services().seats.release(name)
    return session()
