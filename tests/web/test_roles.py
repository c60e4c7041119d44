"""Who may do what. The URL map is walked, so a new route is closed until it is listed here."""

import re

import pytest

from tests.rig import PIN, virtual_app

OPEN = {
    "GET /",
    "GET /referee",
    "GET /seat",
    "GET /overlay",
    "GET /cards",
    "GET /sensors",
    "GET /qr/seat.svg",
    "GET /qr/wifi.svg",
    "GET /static/1",
    "GET /history",
    "GET /history/1",
    "GET /history/player",
    "GET /history/night",
    "GET /history/season",
    "GET /api/v1/night",
    "GET /api/v1/season",
    "GET /api/v1/matches/waiting",
    "GET /api/v1/history",
    "GET /api/v1/history/1",
    "GET /api/v1/demo",
    "POST /api/v1/demo",
    "POST /api/v1/newcomers",
    "GET /api/v1/events",
    "GET /api/v1/games",
    "GET /api/v1/games/1/forms",
    "GET /api/v1/lobby",
    "GET /api/v1/portraits",
    "GET /api/v1/notices",
    "GET /api/v1/openapi.json",
    "GET /api/v1/state",
    "GET /api/v1/stream",
    "POST /api/v1/seats",
    "DELETE /api/v1/seats/request",
    "GET /api/v1/session",
    "POST /api/v1/session",
    "DELETE /api/v1/session",
    "GET /api/v1/session/knock",
    "POST /api/v1/session/knock",
    "DELETE /api/v1/session/knock",
}
FOR_SEATS = {"POST /api/v1/actions", "POST /api/v1/phone", "GET /api/v1/fugitive/notepad"}


def routes():
    for rule in virtual_app()[0].url_map.iter_rules():
        path = re.sub(r"<any\(\W*(\w+)[^>]*>", r"\1", rule.rule)
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield f"{method} {re.sub('<[^>]*>', '1', path)}"


ROUTES = sorted(routes())


def send(device, route, query=""):
    method, path = route.split()
    body = None if method == "GET" else {"player": "Ben"}
    with device.send(path + query, body, method=method) as response:
        return response.status_code


@pytest.mark.game("bounty-hunter", "fugitive")
def test_every_listed_route_exists():
    assert {*ROUTES} >= OPEN | FOR_SEATS


@pytest.mark.parametrize("route", [route for route in ROUTES if route not in OPEN])
def test_a_route_is_closed_to_strangers_and_to_seats_unless_it_is_listed(club, route):
    club.start()
    ana, _ = club.seat("Ana"), club.seat("Ben")
    assert send(club.device(), route) in (401, 403)
    assert send(club.device({"Authorization": "Bearer 000000"}), route) == 401
    assert send(ana, route, "?seat=Ben") == 403
    if route not in FOR_SEATS:
        assert send(ana, route) == 403


@pytest.mark.parametrize("path", ["state", "stream"])
def test_a_view_cannot_be_borrowed(club, path):
    club.start()
    ana, _ = club.seat("Ana"), club.seat("Ben")
    ana.refusal(403, f"{path}?as=referee")
    club.device().refusal(401, f"{path}?as=referee")
    for device in (ana, club.device(), club.referee, club.tablet()):
        device.refusal(403, f"{path}?seat=Ben")


@pytest.mark.parametrize(
    "action",
    [
        {"do": "hands", "by": "Cy"},
        {"do": "press", "by": "Cy", "key": "dome"},
        {"do": "capture", "by": "Ana", "target": "Cy"},
        {"do": "silent", "by": "Ben"},
        {"do": "heard", "by": "Ben"},
        {"do": "rule", "player": "Ben", "outcome": "escaped"},
        {"do": "sweep", "players": ["Cy"]},
        {"do": "pardon", "player": "Ben"},
        {"do": "hunter", "player": "Ben"},
        {"do": "name", "capture": 1, "target": "Cy"},
        {"do": "leave", "player": "Ben"},
        *({"do": verb} for verb in ("arm", "score", "redo", "undo", "go", "settle")),
    ],
)
def test_a_seat_acts_only_for_itself(club, action):
    club.start()
    club.race()
    ben = club.seat("ben")
    before = club.state()
    ben.refusal(403, "actions", action)
    assert club.state() == before
    assert ben.act("hands", by="BEN")["rounds"][0]["verdicts"]["Ben"]["outcome"] == "escaped"


def test_a_new_pin_signs_referees_out_and_keeps_their_seats(club, monkeypatch):
    tablet = club.tablet()
    tablet.ask("seats", {"player": "Ana"})
    club.restart()
    assert tablet.ask("session")["referee"]
    monkeypatch.setattr("tests.rig.PIN", "135790")
    club.restart()
    assert tablet.ask("session") == {"referee": False, "seats": ["Ana"], "taken": ["Ana"]}


def test_a_cookie_that_the_hub_did_not_sign_is_nobodys(club):
    tablet, seat = club.tablet(), club.seat("Ana")
    seat.cookie = f"{tablet.cookie.rpartition('.')[0]}.{seat.cookie.rpartition('.')[2]}"
    seat.refusal(401, "pads")


def test_the_cookie_is_hidden_from_scripts_and_other_sites(club):
    cookie = club.device().send("session", {"pin": PIN}).headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie
    assert PIN not in cookie


def test_signing_out_keeps_the_seat(club):
    tablet = club.tablet()
    tablet.ask("seats", {"player": "Ana"})
    session = tablet.send("session", method="DELETE").json
    assert (session["referee"], session["seats"]) == (False, ["Ana"])
    tablet.refusal(403, "pads")
