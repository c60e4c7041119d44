"""Pad health, and giving pads to players."""

import queue
from dataclasses import asdict
from typing import Annotated, Any

from flask import Blueprint, Response
from pydantic import Field

from handsup.errors import Refused
from handsup.games.live import REFEREE
from handsup.models import Line, Model, Name
from handsup.pads.base import Event
from handsup.pads.capabilities import PERSONAL, Updatable
from handsup.pads.guard import health_of
from handsup.table import Flash
from handsup.table.requests import Assign
from handsup.table.roster import PadStatus
from handsup.timing.stamp import to_ms
from handsup_web.api import Content, Who, api
from handsup_web.messages import conditions, reply, view_reply
from handsup_web.races import is_raced
from handsup_web.routes.play import PadIds
from handsup_web.services import services

blueprint = Blueprint("pads", __name__, url_prefix="/api/v1")

SLAP_WAIT_S = 5
CLAIM_FLASH_US = 1_500_000


class NewSeating(Model):
    player: Name
    pads: PadIds
    take: bool = True
    """With false, a pad that another player has is refused."""


class SlapWanted(Model):
    ignore: Annotated[tuple[Line, ...], Field(max_length=64)] = ()


@blueprint.get("/pads")
@api(Who.REFEREE)
def pads() -> Response:
    """Every pad met since the hub started, and what is wrong with any that do not work."""
    hub = services()
    active = hub.table.snapshot.active
    owners = {i: name for name, ids in (active.seated() if active else {}).items() for i in ids}
    listed = [
        _describe(known, owners.get(pad_id))
        for pad_id, known in hub.table.roster.known.items()
        if PERSONAL not in known.pad.caps or pad_id in owners
    ]
    unmet = [
        _describe_unmet(pad_id, player)
        for pad_id, player in owners.items()
        if pad_id not in hub.table.roster.known
    ]
    return reply({"pads": listed, "unmet": unmet, "problems": hub.problems()})


@blueprint.post("/seating")
@api(Who.REFEREE, gives=Content.VIEW, conditional=True)
def assign(body: NewSeating) -> Response:
    """Give a player exactly these pads."""
    snapshot = services().table.ask(
        Assign(body.player, body.pads, body.take, **conditions(REFEREE))
    )
    return view_reply(snapshot, REFEREE)


@blueprint.post("/pads/slap")
@api(Who.REFEREE)
def next_slap(body: SlapWanted) -> Response:
    """Wait a few seconds for a press on any pad but those in `ignore`, and flash that pad."""
    table, lobby = services().table, services().lobby
    slaps: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen(event: Event) -> None:
        # A die has no button, so a face stands for its slap, except while rolling is a secret.
        known, active = table.roster.known.get(event.pad_id), table.snapshot.active
        match = active.match if active else None
        secret = match and is_raced(match.game) and match.game.holds_secret(match.state)
        passed_over = event.pad_id in body.ignore or (known and PERSONAL in known.pad.caps)
        if lobby.wants_presses:
            return
        if event.signal.kind in ("press", None if secret else "face") and not passed_over:
            slaps.put(event.pad_id)

    with table.listening(listen):
        try:
            pad_id = slaps.get(timeout=SLAP_WAIT_S)
        except queue.Empty:
            return reply({"id": None})
    table.submit(Flash(pad_id, "claim", CLAIM_FLASH_US))
    return reply({"id": pad_id})


@blueprint.post("/pads/update")
@api(Who.REFEREE)
def update_pads() -> Response:
    """Begin to give the hub's firmware to every pad that is `outdated`."""
    table = services().table
    if table.snapshot.in_round:
        raise Refused("Pads cannot be updated during a round. Finish it first.")
    updating = []
    for pad in [known.pad for known in table.roster.known.values()]:
        if isinstance(pad, Updatable) and health_of(pad).outdated:
            pad.update_firmware()
            updating.append(pad.id)
    return reply({"updating": updating})


def _describe_unmet(pad_id: str, player: str) -> dict[str, Any]:
    """A seat keeps a pad that the hub has not met since it restarted."""
    personal = services().is_own_device(pad_id, player)
    cure = "Wake it, and open its page." if personal else "Plug it in."
    return {
        "id": pad_id,
        "ready": False,
        "caps": [PERSONAL] if personal else [],
        "player": player,
        "advice": f"It has not been seen since the hub started. {cure}",
    }


def _describe(known: PadStatus, player: str | None) -> dict[str, Any]:
    pad, health = known.pad, health_of(known.pad)
    advice = health.advice or known.advice
    if not advice and not known.attached:
        advice = "It is not connected. Plug it back in and it returns to its seat."
    elif not advice and known.silent:
        advice = "It is not answering. Check its cable or battery."
    ready = known.attached and not known.silent and health.ready
    return {
        "id": pad.id,
        "ready": ready,
        "error_ms": to_ms(health.error_us) if ready and health.error_us is not None else None,
        "kind": pad.kind,
        "caps": sorted(pad.caps),
        "player": player,
        "battery": health.battery,
        "outdated": health.outdated,
        "advice": advice,
        "sensor": asdict(standing) if (standing := services().table.checks.standing(pad)) else None,
    }
