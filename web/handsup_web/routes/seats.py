"""Taking seats, asking for them, and freeing them."""

from flask import Blueprint, Response, request
from pydantic import StrictBool

from handsup.errors import NotAllowed, Refused
from handsup.games.actions import find_player
from handsup.games.live import PUBLIC
from handsup.models import Model, Name, Whole
from handsup.names import check_person, is_computer, name_key, tidy_name
from handsup_web import auth, returning
from handsup_web.api import Who, api
from handsup_web.limits import traffic
from handsup_web.routes.session import session
from handsup_web.services import services

blueprint = Blueprint("seats", __name__, url_prefix="/api/v1")


class WantedSeat(Model):
    player: str


class SeatName(Model):
    player: Name


class SeatAnswer(Model):
    ticket: Whole
    allow: StrictBool


@blueprint.post("/seats")
@api(Who.ANYONE)
def claim_seat(body: WantedSeat) -> Response:
    """Take a name's seat. If that needs the referee, the reply is 403 and the referee is asked."""
    hub, name = services(), _spelt(body.player)
    device = auth.device(repeatable=name)
    if auth.caller().referee:
        holder = hub.seats.holder(name)
        if not (holder and holder != device and _take_back(name, device)):
            hub.claim_seat(name, device, several=True)
    else:
        traffic().claims.spend(request.remote_addr or "")
        check_person(name)
        if not _take_back(name, device):
            _claim_or_ask(name, device)
    hub.seat_requests.withdraw(device)
    returning.remember(device)
    if not is_computer(name):
        hub.lobby.arrive(name)
    hub.review_seating()
    return session()


@blueprint.delete("/seats/request")
@api(Who.ANYONE)
def withdraw_request() -> Response:
    """Stop asking for a seat."""
    services().seat_requests.withdraw(auth.caller().device)
    return session()


@blueprint.post("/seats/answer")
@api(Who.REFEREE)
def answer_request(body: SeatAnswer) -> Response:
    """Let the device with this ticket into the seat that it asks for, or turn it down."""
    hub = services()
    asked = hub.seat_requests.find(body.ticket)
    if body.allow:
        hub.claim_seat(asked.player, asked.device, replacing=hub.seats.holder(asked.player))
        hub.seat_requests.withdraw(asked.device)
        hub.review_seating()
    else:
        asked.declined = True
    return session()


@blueprint.post("/seats/release")
@api(Who.MEMBER)
def release_seat(body: SeatName) -> Response:
    """Give up one's own seat, or as the referee free anyone's."""
    hub, caller = services(), auth.caller()
    if not caller.referee:
        auth.require_seat(body.player)
    holder = hub.seats.holder(body.player)
    is_anothers = holder not in (None, caller.device)
    hub.seats.release(body.player, hub.table.snapshot.players, offer=is_anothers)
    if holder and not is_anothers:
        hub.lobby.leave(body.player)
    hub.review_seating()
    return session()


def _spelt(typed: str) -> str:
    """The name as the match spells it, or else tidied."""
    try:
        return find_player(services().table.snapshot.players, typed)
    except Refused:
        return tidy_name(typed)


def _take_back(name: str, device: str) -> bool:
    """Whether the seat was this phone's at the hub's old address. If so it is again."""
    seats = services().seats
    old = seats.holder(name)
    if old is None or name_key(name) not in map(name_key, returning.lost_seats()):
        return False
    seats.hand_over(old, device)
    return True


def _claim_or_ask(name: str, device: str) -> None:
    hub = services()
    snapshot = hub.table.snapshot
    playing = () if snapshot.view(PUBLIC).get("winners") else snapshot.players
    has_begun = bool(snapshot.active and snapshot.active.match.revision)
    if not hub.seats.needs_approval(name, device, playing, has_begun):
        hub.claim_seat(name, device)
        return
    asked = hub.seat_requests.ask(name, device, hub.seats.came_from(name, device, playing))
    returning.remember(device)
    why = f"{name}'s seat is on another device" if hub.seats.holder(name) else "The match is on"
    raise NotAllowed(f"{why}, so the referee has been asked. Your ticket is {asked.ticket}.")
