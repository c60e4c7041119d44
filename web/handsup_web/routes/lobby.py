"""The lobby: who is here for the next match, their portraits, their pads and their seats."""

from typing import Annotated, Any

from flask import Blueprint, Response
from pydantic import Field

from handsup.history.records import Record
from handsup.models import Line, Model, Name, Newcomer, Whole
from handsup.names import is_computer, name_key, tidy_name
from handsup.table.lobby.lobby import Scene, most_seats
from handsup_web import auth, portraits
from handsup_web.api import Who, api
from handsup_web.invitation import guest_wifi
from handsup_web.limits import traffic
from handsup_web.messages import reply
from handsup_web.past import past, read_history
from handsup_web.routes.play import PadIds
from handsup_web.services import services

blueprint = Blueprint("lobby", __name__, url_prefix="/api/v1")

MOST_NAMES = 64


class GuestName(Model):
    player: Newcomer


class GuestPad(GuestName):
    pad: Line = ""


class GuestPads(GuestName):
    pads: PadIds = ()


class GuestFace(GuestName):
    face: Annotated[Whole, Field(ge=0, lt=2**32)] = 0
    """0 is the face that the name itself gives."""


class Sender(Model):
    player: Name | None = None
    """A guest's own name. The referee needs none."""


class SeatOrder(Model):
    players: Annotated[tuple[Name, ...], Field(max_length=MOST_NAMES)]


@blueprint.get("/lobby")
@api(Who.ANYONE)
def lobby() -> Response:
    """The guests in seat order, the regulars, and any pad that is being claimed."""
    hub = services()
    scene, records = hub.lobby.look(auth.held_seats()), _records()
    placed, turn, wifi = scene.guests.placed, scene.turn, guest_wifi()
    guests = [
        {
            "player": guest.name,
            "playing": guest.playing,
            "pads": guest.pads,
            "phone": hub.seats.holder(guest.name) is not None,
            "scanned": guest.scanned,
            "placed": guest.key in (placed or ()),
            "record": _summary(records.get(guest.key)),
        }
        for guest in scene.guests.guests
    ]
    # The house's list is the host's own. Guests are offered only names that the history shows.
    regulars = [name for name in hub.shelf.get("regulars", []) if name_key(name) in records]
    return reply(
        {
            "open": scene.is_open,
            "past_recap": scene.guests.recap if guests else None,
            "guests": guests,
            "most_seats": most_seats(),
            "in_turn": placed is not None,
            "spare_pads": scene.spare_pads,
            "claim": turn
            and {"player": turn.player, "pad": turn.pad, "clash": len(turn.pressed) > 1},
            "waiting": scene.waiting,
            "regulars": [name for name in regulars if not is_computer(name)],
            "wifi": wifi and {"name": wifi.name, "password": wifi.password},
            "portraits": portraits.faces(hub.shelf, _public_names(scene, records)),
        }
    )


@blueprint.post("/lobby/open")
@api(Who.REFEREE)
def open_lobby() -> Response:
    """Bring the lobby back to the screens now, if the match on the table is won."""
    services().lobby.open()
    return lobby()


@blueprint.post("/lobby/arrive")
@api(Who.MEMBER)
def arrive(body: GuestName) -> Response:
    """Enter the lobby under a name that this device still holds from another night."""
    auth.require_seat(name := _own(body))
    services().lobby.arrive(name, unasked=True)
    return lobby()


@blueprint.post("/lobby/add")
@api(Who.MEMBER)
def add_player(body: GuestName) -> Response:
    """Give the next seat to oneself, or as the referee to any name."""
    services().lobby.add(_own(body))
    return lobby()


@blueprint.post("/lobby/remove")
@api(Who.MEMBER)
def remove_player(body: GuestName) -> Response:
    """Sit the next match out. A name with no phone leaves the lobby."""
    services().lobby.bench(_own(body))
    return lobby()


@blueprint.post("/lobby/order")
@api(Who.REFEREE)
def order_seats(body: SeatOrder) -> Response:
    """Seat these guests first, in this order."""
    services().lobby.order(body.players)
    return lobby()


@blueprint.post("/lobby/pads")
@api(Who.MEMBER)
def give_pads(body: GuestPads) -> Response:
    """As the referee, give a guest exactly these pads. A guest can only give theirs up."""
    if body.pads:
        auth.require_referee()
    services().lobby.give(_own(body), body.pads)
    return lobby()


@blueprint.post("/lobby/claim")
@api(Who.MEMBER)
def ask_for_pad(body: GuestName) -> Response:
    """Queue for a turn to press a spare pad, or begin one's turn again."""
    services().lobby.ask_for_pad(_own(body))
    return lobby()


@blueprint.post("/lobby/claim/confirm")
@api(Who.MEMBER)
def confirm_pad(body: GuestPad) -> Response:
    """Take the pad that was pressed in one's turn."""
    services().lobby.confirm_pad(_own(body), body.pad)
    return lobby()


@blueprint.post("/lobby/claim/withdraw")
@api(Who.MEMBER)
def withdraw_claim(body: GuestName) -> Response:
    """Stop asking for a pad."""
    services().lobby.withdraw_claim(_own(body))
    return lobby()


@blueprint.post("/lobby/turns")
@api(Who.MEMBER)
def begin_turns(body: Sender) -> Response:
    """Set the seat order by pressing: each guest who presses takes the next seat."""
    _admit(body.player or "")
    services().lobby.begin_turns()
    return lobby()


@blueprint.post("/lobby/turns/take")
@api(Who.MEMBER)
def take_turn(body: GuestName) -> Response:
    """Take the next seat, as a press on one's pad would."""
    services().lobby.take_turn(_own(body))
    return lobby()


@blueprint.post("/lobby/turns/end")
@api(Who.MEMBER)
def end_turns(body: Sender) -> Response:
    """Keep the order as it stands. Those who have not pressed sit last."""
    _admit(body.player or "")
    services().lobby.end_turns()
    return lobby()


@blueprint.get("/portraits")
@api(Who.ANYONE)
def chosen_portraits() -> Response:
    """The portraits that the people in the lobby and the history have chosen, by name."""
    hub = services()
    names = _public_names(hub.lobby.look(), _records()) if hub.shelf.get("portraits") else ()
    return reply({"portraits": portraits.faces(hub.shelf, names)})


@blueprint.post("/portraits")
@api(Who.MEMBER)
def choose_portrait(body: GuestFace) -> Response:
    """Choose one's own portrait, or as the referee anyone's. The reply is the lobby."""
    hub, name = services(), _own(body)
    portraits.choose(hub.shelf, name, body.face, _public_names(hub.lobby.look(), _records()))
    return lobby()


def _own(body: GuestName) -> str:
    """The name, if the caller may speak for it."""
    _admit(body.player)
    return tidy_name(body.player)


def _admit(name: str) -> None:
    if not auth.caller().referee:
        auth.require_seat(name)
        traffic().lobby.spend(auth.caller().device or "")


def _records() -> dict[str, Record]:
    with read_history() as history:
        return past().book.read(history)


def _summary(record: Record | None) -> dict[str, Any] | None:
    if record is None or not record.played:
        return None
    return {"matches": record.played.total(), "wins": record.won.total()}


def _public_names(scene: Scene, records: dict[str, Record]) -> set[str]:
    hub = services()
    present = [*hub.seats.taken(), *hub.table.snapshot.players]
    return {*records, *map(name_key, present), *(guest.key for guest in scene.guests.guests)}
