"""A night of several matches: putting one away, resuming one, the standings and the recap."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import date
from typing import Annotated, Any

from flask import Blueprint, Response, render_template
from pydantic import Field

from handsup.errors import Refused
from handsup.games.header import LAST_DATE_S
from handsup.games.live import REFEREE
from handsup.history.matches import title_of, uncounted_as
from handsup.history.standings import Season, recap, standings
from handsup.models import Model
from handsup.store.history import History, NoSuchMatch
from handsup.table.requests import PutAway, Resume, SetDate
from handsup.table.resuming import check_resumable, replay_stored
from handsup_web import auth
from handsup_web.api import Content, Who, api
from handsup_web.messages import conditions, reply, view_reply
from handsup_web.past import number_in_query, past, read_history
from handsup_web.services import services

blueprint = Blueprint("nights", __name__)

MOST_WAITING = 20


class Clock(Model):
    now_ms: Annotated[float, Field(ge=0, lt=LAST_DATE_S * 1000)]
    """Since 1970, as `Date.now()` gives it."""


@blueprint.post("/api/v1/clock")
@api(Who.REFEREE)
def set_clock(body: Clock) -> Response:
    """Tell the hub the date, for dating matches. The system's own clock is left alone."""
    services().table.ask(SetDate(body.now_ms / 1000))
    return reply({})


@blueprint.post("/api/v1/matches/put-away")
@api(Who.REFEREE, gives=Content.VIEW, conditional=True)
def put_away() -> Response:
    """Clear the table. An unfinished match is kept for later, and so are its secrets."""
    snapshot = services().table.ask(PutAway(**conditions(REFEREE)))
    services().review_seating()
    return view_reply(snapshot, REFEREE)


@blueprint.get("/api/v1/matches/waiting")
@api(Who.ANYONE)
def waiting() -> Response:
    """The latest matches that were put away unfinished, newest first."""
    with read_history() as history:
        return reply({"matches": list(_waiting(history))[:MOST_WAITING]})


@blueprint.post("/api/v1/matches/<int:match_id>/resume")
@api(Who.REFEREE, gives=Content.VIEW, conditional=True)
def resume(match_id: int) -> Response:
    """Keep the current match for later, and go on with one that was put away."""
    hub = services()
    with past().changing:
        active = hub.table.stored().active
        if active is None or active.id != match_id:
            with read_history() as history:
                history.date_s(match_id)  # Refuses a match that is not there.
            # It is replayed here, so that a long match does not hold the table up.
            played = replay_stored(match_id, hub.journal.match(match_id))
            check_resumable(played)
            hub.table.ask(Resume(played, **conditions(REFEREE)))
            hub.seats.release_absent()
    hub.review_seating()
    return view_reply(hub.table.stored(), REFEREE)


@blueprint.get("/api/v1/night")
@api(Who.ANYONE)
def night() -> Response:
    """The standings and honours of the latest night, or of the one in `?number=`."""
    with read_history() as history:
        return reply(_night(history, number_in_query("number")))


@blueprint.post("/api/v1/night/end")
@api(Who.REFEREE, conditional=True)
def end_night() -> Response:
    """Clear the table and put the recap on the TV. The next match begins a new night."""
    number = services().table.ask(PutAway(ends_night=True, **conditions(REFEREE))).recap
    services().review_seating()
    with read_history() as history:
        return reply(_night(history, number))


@blueprint.get("/api/v1/season")
@api(Who.ANYONE)
def season() -> Response:
    """The standings of the present season, or of the one in `?number=`."""
    return reply(_season(number_in_query("number")))


@blueprint.post("/api/v1/season")
@api(Who.REFEREE)
def begin_season() -> Response:
    """Begin a new season, with tonight as its first night."""
    hub = services()
    first = hub.table.tonight() or hub.journal.last_night()[0] + 1

    def begin(seasons: list[dict[str, Any]]) -> list[dict[str, Any]]:
        if seasons and seasons[-1]["first_night"] >= first:
            return seasons
        return [*seasons, asdict(Season(first, hub.table.now_s()))]

    hub.shelf.change("seasons", begin, [])
    return reply(_season(None))


@blueprint.get("/history/night")
def night_page() -> str:
    """One night: its recap, and its matches."""
    with read_history() as history:
        shown = _night(history, number_in_query("number"))
        matches = history.of_night(shown["number"])[::-1]
    referee = auth.caller().referee
    return render_template("history/night.html", night=shown, matches=matches, referee=referee)


@blueprint.get("/history/season")
def season_page() -> str:
    """One season's standings."""
    shown = _season(number_in_query("number"))
    return render_template("history/season.html", season=shown, referee=auth.caller().referee)


@blueprint.errorhandler(NoSuchMatch)
def _not_found(error: Refused) -> Response:
    return reply({"error": str(error)}, 404)


def _waiting(history: History) -> Iterator[dict[str, Any]]:
    for match in map(history.match, history.waiting()):
        if not uncounted_as(match):
            about = {"id": match.id, "game": match.game, "title": title_of(match.game)}
            yield about | {"started": match.started, "players": match.players}


def _night(history: History, number: int | None) -> dict[str, Any]:
    tonight = services().table.tonight()
    number = number or tonight or history.night_before() or 0
    about = {
        "number": number,
        "tonight": number == tonight,
        "earlier": history.night_before(number),
    }
    return about | asdict(recap(history.of_night(number)))


def _season(number: int | None) -> dict[str, Any]:
    seasons = [Season(), *(Season(**each) for each in services().shelf.get("seasons", []))]
    number = number or len(seasons)
    if number > len(seasons):
        raise Refused(f"There is no season {number}. The latest is {len(seasons)}.")
    this, following = seasons[number - 1], next(iter(seasons[number:]), None)
    with read_history() as history:
        records = past().season_book(this, following).read(history)
    return {
        "number": number,
        "latest": following is None,
        "since": date.fromtimestamp(this.since_s) if this.since_s else None,
        "standings": list(map(asdict, standings(records.values()))),
    }
