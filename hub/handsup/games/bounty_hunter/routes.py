"""Cards to print, who needs the lesson, and the keyboard seat that only the demo has."""

from collections import Counter
from typing import Annotated

from flask import Blueprint, Response, render_template
from pydantic import Field

from handsup.errors import Refused
from handsup.games.bounty_hunter import BountyHunter
from handsup.games.bounty_hunter.options import ESCAPES_ON, SPEED_CARDS, STAND_IN_DECK
from handsup.games.bounty_hunter.view import GAME
from handsup.games.live import PUBLIC
from handsup.models import Model, Name
from handsup.names import name_key
from handsup.sim.stage import Stage
from handsup_web.api import Who, api
from handsup_web.messages import reply
from handsup_web.past import past, read_history
from handsup_web.services import services

blueprint = Blueprint("bounty-hunter", __name__)


class Guests(Model):
    players: Annotated[tuple[Name, ...], Field(max_length=50)]


class Keystroke(Model):
    key: Annotated[str, Field(pattern=r"^(sit|stand|skip|roll|declare|dome|seat[1-8])$")]


@blueprint.get("/api/v1/demo")
@api(Who.ANYONE)
def visitor() -> Response:
    """The visitor's seat, or null outside a demo that has one."""
    stage = services().part(Stage)
    return reply({"visitor": stage.visitor.status() if stage and stage.visitor else None})


@blueprint.post("/api/v1/demo")
@api(Who.ANYONE)
def keystroke(body: Keystroke) -> Response:
    """Take or leave the visitor's seat, roll its die, press a key of its pad or skip the lesson."""
    stage = services().part(Stage)
    if stage is None or stage.visitor is None:
        raise Refused("Only `handsup demo` has a keyboard seat.")
    seat, key = stage.visitor, body.key
    stage.time.after(0, lambda: seat.key(key))
    return visitor()


@blueprint.post("/api/v1/newcomers")
@api(Who.ANYONE)
def newcomers(body: Guests) -> Response:
    """Those of these players who have no scored round of Bounty Hunter on this hub."""
    with read_history() as history:
        records = past().book.read(history)
    known = {key for key, record in records.items() if record.figures.get(GAME, {}).get("rounds")}
    view = services().table.snapshot.view(PUBLIC)
    if view["game"] == GAME:
        known |= {name_key(name) for name, tally in view["tallies"].items() if tally["rounds"]}
    return reply({"newcomers": [name for name in body.players if name_key(name) not in known]})


@blueprint.get("/cards")
def cards() -> str:
    """Bounty Hunter's cards to print, with the bounties of the match on the table."""
    active, deck = services().table.snapshot.active, STAND_IN_DECK
    if active and isinstance(active.match.game, BountyHunter):
        deck = active.match.header.read_options().deck
    speeds = [
        {"speed": speed, "faces": ESCAPES_ON[speed], "count": count}
        for speed, count in Counter(SPEED_CARDS).items()
    ]
    stand_in = tuple(sorted(deck)) == STAND_IN_DECK
    cards = {"deck": sorted(deck), "speeds": speeds}
    return render_template(
        "games/bounty-hunter/cards.html", title="Cards", cards=cards, stand_in=stand_in
    )
