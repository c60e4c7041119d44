"""Signing in as the referee, and taking a seat."""

from flask import Blueprint, Response, request

from handsup.models import Line, Model, Name
from handsup_web import auth
from handsup_web.knock import door
from handsup_web.limits import traffic
from handsup_web.messages import body, reply
from handsup_web.phones import phones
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


@blueprint.get("/session/pin")
def pin() -> Response:
    """The PIN, for a referee who came in by holding a pad."""
    auth.require_referee()
    return reply({"pin": services().pin})


@blueprint.post("/session/knock")
def knock() -> Response:
    """Ask to be the referee: the pads flash, and holding one's button lets this browser in."""
    door().knock(auth.sign_in(auth.caller().referee), request.remote_addr or "")
    return knock_status()


@blueprint.get("/session/knock")
def knock_status() -> Response:
    """How this browser's request stands. Once it is answered, the reply signs the browser in."""
    status, left_us = door().status(auth.caller().device)
    if status == "answered":
        auth.sign_in(referee=True)
    elif status == "over" and auth.caller().referee:
        status = "answered"
    return reply({"status": status, "left_ms": left_us // 1000})


@blueprint.delete("/session/knock")
def withdraw_knock() -> Response:
    """Take this browser's request back."""
    door().withdraw(auth.caller().device)
    return knock_status()


@blueprint.post("/seats")
def claim_seat() -> Response:
    """Take a name's seat, if no other device has it. The referee's tablet may take several."""
    hub, name, referee = services(), SeatName.read(body()).player, auth.caller().referee
    if not referee:
        traffic().claims.spend(request.remote_addr or "")
    hub.seats.claim(name, auth.sign_in(referee), referee, hub.table.snapshot.players)
    phones().review()
    return session()


@blueprint.post("/seats/release")
def release_seat() -> Response:
    """Give up one's own seat, or as the referee free anyone's."""
    name = SeatName.read(body()).player
    if not auth.caller().referee:
        auth.require_seat(name)
    services().seats.release(name, services().table.snapshot.players)
    phones().review()
    return session()
