"""Starting a match, acting in it and watching it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Annotated, Any

from flask import Blueprint, Response, request
from pydantic import BeforeValidator, Field, StrictBool, WithJsonSchema, field_validator

from handsup.errors import NotAllowed, NotStored, Refused, Stale
from handsup.games.catalog import GAMES
from handsup.games.header import Header, dated
from handsup.games.live import PUBLIC, REFEREE, Viewer
from handsup.games.script import write_script
from handsup.models import Line, Model, Name
from handsup.names import is_computer, name_key, new_name
from handsup.table.lobby.guests import GuestList
from handsup.table.requests import Act, Start
from handsup.table.seats import MAX_CLAIMS
from handsup.table.taps import Moment, Tap
from handsup.timing.stamp import Stamp
from handsup_web import auth, guards, messages, notices
from handsup_web.api import Content, Who, api
from handsup_web.edition import edition
from handsup_web.limits import STREAMS_A_SEAT, traffic
from handsup_web.messages import conditions, reply, view_reply
from handsup_web.routes.house import greet
from handsup_web.services import services

blueprint = Blueprint("play", __name__, url_prefix="/api/v1")

# The longest that a request is taken to have been on its way. Wi-Fi that saves power is slow.
NETWORK_US = 250_000
LOOPBACK_US = 25_000

_TAP = re.compile(r"(\d{1,12})\.(\d{1,12})\.(\d{1,12}) ([\w-]{1,40}) (\d{1,12})", re.ASCII)
_TEXT = {"type": "string"}
PadIds = Annotated[
    tuple[Line, ...],
    Field(max_length=4),
    BeforeValidator(lambda value: (value,) if isinstance(value, str) else value),
    WithJsonSchema({"anyOf": [_TEXT, {"type": "array", "items": _TEXT, "maxItems": 4}]}),
]


class NewMatch(Header):
    pads: dict[Name, PadIds] = {}  # noqa: RUF012
    keep: StrictBool = False
    """Keep the current match for later even if it holds a secret, which then stays hidden."""

    @field_validator("players", mode="before")
    @classmethod
    def _new_names(cls, players: object) -> object:
        if not isinstance(players, list | tuple) or not all(isinstance(p, str) for p in players):
            return players
        names: list[str] = []
        for typed in players:
            names.append(new_name(typed, names[:MAX_CLAIMS]))
        return names


class Rematch(Model):
    options: dict[str, Any] = {}  # noqa: RUF012
    """Those to change."""
    lobby: StrictBool = False
    """Seat the lobby's guests with their pads, where the rules allow that table."""


@blueprint.get("/games")
@api(Who.ANYONE)
def games() -> Response:
    """The games on offer, with their default options."""
    listed = [
        {
            "game": game.name,
            "title": game.title,
            "blurb": game.blurb,
            "seats": game.seats,
            "options": game.options().model_dump(mode="json"),
        }
        for game in GAMES.values()
    ]
    return reply({"games": listed})


@blueprint.get("/state")
@api(Who.VIEWER, gives=Content.VIEW)
def state() -> Response:
    """The current match, as the caller may see it."""
    return view_reply(services().table.snapshot, auth.viewer(), whole=True)


@blueprint.get("/stream")
@api(Who.VIEWER, gives=Content.EVENTS)
def stream() -> Response:
    """Server-Sent Events: the view on connecting, and on each change."""
    hub, viewer, device = services(), auth.viewer(default_public=True), auth.caller().device
    if viewer.role == "referee":
        return _events(viewer, auth.session_check())
    if viewer.player is None:
        return _events(viewer, guards.public_stream())
    seat = name_key(viewer.player)

    def shown() -> Viewer:
        # An onlooker is one of the crowd, and so cannot use up the places kept for players.
        names = (name for name in hub.table.snapshot.players if name_key(name) == seat)
        return next((Viewer("seat", name) for name in names), PUBLIC)

    opened_as, is_recent = shown(), traffic().open_stream(f"seat {seat}", STREAMS_A_SEAT)

    def wanted() -> bool:
        held = seat in map(name_key, hub.seats.held_by(device))
        return held and is_recent() and shown() == opened_as

    return _events(opened_as, wanted)


@blueprint.post("/matches")
@api(Who.REFEREE, gives=Content.VIEW, conditional=True)
def start_match(body: NewMatch) -> Response:
    """Put the current match away, and start another."""
    return _start(body)


@blueprint.post("/matches/again")
@api(Who.REFEREE, gives=Content.VIEW, conditional=True)
def rematch(body: Rematch) -> Response:
    """Start another match with this one's players, pads and options. Chance is drawn afresh."""
    hub = services()
    active = hub.table.snapshot.active
    if active is None:
        raise Refused("No match has been started yet.")
    game, (match_id, options) = active.match.game.name, hub.shelf.get("asked options", [0, {}])
    if match_id != active.id:
        options = hub.shelf.get("rules", {}).get(game, {})
    # The hub seats phones by itself.
    pads = {
        player: [one for one in ids if not hub.is_own_device(one, player)]
        for player, ids in active.seated().items()
    }
    again = {"game": game, "options": options | body.options, "keep": True}
    if body.lobby:
        seated = _seated(hub.lobby.look().guests, active.match.players)
        with suppress(Refused):
            return _start(NewMatch.read(again | seated))
    return _start(NewMatch.read(again | {"players": active.match.players, "pads": pads}))


def _seated(guests: GuestList, before: Sequence[str]) -> dict[str, Any]:
    """The lobby's players and their pads, with the computer in the seats that it had."""
    players = [guest.name for guest in guests.players]
    for place, name in enumerate(before):
        if is_computer(name):
            players.insert(place, name)
    return {"players": players, "pads": {g.name: g.pads for g in guests.players if g.pads}}


def _start(body: NewMatch) -> Response:
    hub = services()
    before = hub.table.snapshot.active
    header = Header(game=body.game, players=body.players, options=body.options)
    snapshot = hub.table.ask(Start(header, body.pads, body.keep, **conditions(REFEREE)))
    # A repeated request starts nothing, and must not wipe the record of seats that moved.
    if snapshot.active and (before is None or before.id != snapshot.active.id):
        hub.seats.release_absent()
        # The match's own header has chance filled in, such as the order of a deck.
        asked = header.read_options().model_dump(mode="json", exclude_unset=True)
        kept = [snapshot.active.id, asked]
        hub.shelf.change("asked options", lambda _: kept)
    hub.review_seating()
    return view_reply(hub.table.stored(), REFEREE)


@blueprint.post("/actions")
@api(Who.MEMBER, takes=Content.ACTION, gives=Content.VIEW, conditional=True)
def act() -> Response:
    """One action: by the referee for any player, or by a seat for itself."""
    table = services().table
    arrived = Stamp(table.clock(), LOOPBACK_US if guards.from_this_machine() else NETWORK_US)
    sender, action = auth.actor(), messages.body()
    before = table.snapshot.players
    move = Act(action, sender, arrived, _tap(), **conditions(sender))
    try:
        snapshot = table.ask(move)
    except Refused as refusal:
        if sender == REFEREE and not isinstance(refusal, NotAllowed | Stale):
            notices.note_refusal(action)
        raise
    if joined := [player for player in snapshot.players if player not in before]:
        with suppress(NotStored):  # The action is on disk, and its reply must say so.
            greet(joined)
    return view_reply(snapshot, sender)


@blueprint.get("/script")
@api(Who.REFEREE, gives=Content.SCRIPT)
def script() -> Response:
    """The current match as a play script, unless that would give away a secret."""
    hub = services()
    active = hub.table.stored().active
    if active is None:
        raise Refused("No match has been started yet.")
    if active.match.game.holds_secret(active.match.state):
        raise Refused("The script would give away a secret just now. Ask again when it is out.")
    stored = hub.journal.match(active.id)
    actions = (written for _, written in stored.actions[: active.count])
    header = dated(stored.header, stored.date_s)
    return Response(write_script(header, actions), mimetype="application/x-ndjson")


def _tap() -> Tap | None:
    if (written := request.headers.get("Tap")) is None:
        return None
    if (found := _TAP.fullmatch(written)) is None:
        raise Refused(
            "The Tap header is the view's moment, a word that names the page, and the "
            'milliseconds since the tap, such as "3.2.17 kitchen 0".'
        )
    *moment, page, waited_ms = found.groups()
    return Tap(Moment(*map(int, moment)), page, 1000 * int(waited_ms))


def _events(viewer: Viewer, wanted: Callable[[], bool]) -> Response:
    headers = {"Edition": edition()}
    events = services().broadcaster.open(viewer, wanted)
    return Response(events, headers=headers, mimetype="text/event-stream")
