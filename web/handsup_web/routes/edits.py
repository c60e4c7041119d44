"""Changing the past. Without `"confirm": true`, each route only says what it would do."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response
from pydantic import StrictBool

from handsup.errors import Refused
from handsup.games.live import REFEREE
from handsup.history import edits
from handsup.history.renaming import MatchText, renamed
from handsup.models import Model, Name
from handsup.names import name_key
from handsup.store.history import History, NoSuchMatch
from handsup.table.requests import Amend
from handsup_web import portraits
from handsup_web.api import Who, api
from handsup_web.messages import conditions, reply
from handsup_web.past import past, read_history
from handsup_web.services import services

blueprint = Blueprint("edits", __name__, url_prefix="/api/v1/history")


class Confirmation(Model):
    confirm: StrictBool = False


class OfPlayer(Confirmation):
    player: Name


class NewName(OfPlayer):
    to: Name


@blueprint.post("/<int:match_id>/delete")
@api(Who.REFEREE)
def delete_match(match_id: int, body: Confirmation) -> Response:
    """Delete a past match."""
    return _carry_out(body, lambda history: edits.delete_match(history, match_id))


@blueprint.post("/<int:match_id>/give-up")
@api(Who.REFEREE)
def give_up(match_id: int, body: Confirmation) -> Response:
    """Stop keeping an unfinished match for later, and open its secrets."""
    return _carry_out(body, lambda history: edits.give_up(history, match_id))


@blueprint.post("/players/rename")
@api(Who.REFEREE)
def rename_player(body: NewName) -> Response:
    """Rename a player in every match. If the new name has a record, the two are merged."""
    return _carry_out(
        body,
        lambda history: edits.rename_player(history, body.player, body.to),
        lambda: _tell_the_house(body.player, body.to),
    )


@blueprint.post("/players/delete")
@api(Who.REFEREE)
def delete_player(body: OfPlayer) -> Response:
    """Delete a person's record, and take their name out of every match."""
    return _carry_out(
        body,
        lambda history: edits.delete_player(history, body.player),
        lambda: _tell_the_house(body.player, None),
    )


@blueprint.errorhandler(NoSuchMatch)
@blueprint.errorhandler(edits.NoSuchPlayer)
def _not_found(error: Refused) -> Response:
    return reply({"error": str(error)}, 404)


def _carry_out(
    body: Confirmation,
    plan: Callable[[History], edits.Edit],
    afterwards: Callable[[], object] = lambda: None,
) -> Response:
    hub, once = services(), conditions(REFEREE)["once"]
    with past().changing, read_history() as history:
        # Sent again, an edit that was made would be refused, since its subject is gone.
        if once and once == past().latest_edit[0]:
            return reply(past().latest_edit[1])
        seen = hub.table.stored().revision
        edit = plan(history)
        said = {"question": edit.question, "consequences": edit.consequences, "done": body.confirm}
        if body.confirm:
            seen_if = seen if edit.clears_table else None
            hub.table.ask(Amend(edit.match_ids, edit.writes(), edit.clears_table, seen=seen_if))
            hub.table.events.forget(edit.match_ids)
            afterwards()
            # Recovery starts from the newest backup, which must not be from before this.
            hub.back_up()
            past().latest_edit = once, said
    return reply(said)


def _tell_the_house(old: str, new: str | None) -> None:
    """The regulars, the house rules, the lobby and the seats know people by name too."""
    hub = services()
    known = hub.shelf.get("regulars", [])

    def in_regulars(regulars: list[str]) -> list[str]:
        others = [name_key(name) for name in regulars if name_key(name) != name_key(old)]
        heir = None if new is None or name_key(new) in others else new
        names = (heir if name_key(name) == name_key(old) else name for name in regulars)
        return [name for name in names if name]

    def in_rules(rules: dict[str, Any]) -> dict[str, Any]:
        def rewritten(game: str, options: dict[str, Any]) -> dict[str, Any]:
            text = MatchText({"game": game, "options": options}, [])
            after = renamed(text, [*known, old], old, new or "(deleted)").header["options"]
            return after if new else {k: v for k, v in options.items() if after.get(k) == v}

        return {game: rewritten(game, options) for game, options in rules.items()}

    hub.shelf.change("regulars", in_regulars, [])
    hub.shelf.change("rules", in_rules, {})
    if hub.table.snapshot.active is None:
        hub.shelf.change("asked options", lambda _: [0, {}])
    portraits.rename(hub.shelf, old, new)
    hub.lobby.rename(old, new)
    if name_key(old) != name_key(new or ""):
        holder = hub.seats.holder(old)
        hub.seats.release(old)
        if new and holder and not hub.seats.holder(new):
            hub.claim_seat(new, holder, several=True)
        hub.review_seating()
