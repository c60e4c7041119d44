"""The same evening is played twice with different secrets, and all that others get is compared."""

import json
from contextlib import contextmanager

import pytest

from handsup.games.live import PUBLIC, REFEREE, Viewer
from handsup.pads.base import Event
from handsup.timing.signal import Signal
from handsup.timing.stamp import Stamp
from tests.web.club import NAMES, Club, Phone
from tests.web.test_roles import ROUTES

SPEEDS = {"Ana": "slow", "Ben": "fast", "Cy": "medium", "Di": "fast"}
TRIES = [
    {"do": "look", "by": "Cy", "target": "Di"},
    {"do": "swap", "by": "Di"},
    {"do": "keep", "by": "Ana"},
    {"do": "hunter", "player": "Cy"},
    {"do": "rule", "player": "Di", "outcome": "escaped"},
    {"do": "score"},
    {"do": "name", "capture": 1, "target": "Di"},
]


class Evening:
    """Ana, the referee and the room are watched. Cy and Di have real pads."""

    def __init__(self, **options):
        self.club = club = Club()
        self.pads = {name: club.plug_in(name).board for name in ("Cy", "Di")}
        self.phones = {name: Phone(club, name) for name in ("Ana", "Ben")}
        self.ana = self.phones["Ana"].device
        self.others = [club.device(), club.referee, self.ana]
        club.start(pads={"Cy": "Cy", "Di": "Di"}, dealer="Di", **options)
        club.wait(2000)
        self.received = []
        self.streams = {viewer: [] for viewer in (PUBLIC, REFEREE, Viewer("seat", "Ana"))}
        club.world.table.watchers.append(self._stream)

    def _stream(self, snapshot):
        for viewer, views in self.streams.items():
            if views[-1:] != [snapshot.view(viewer)]:
                views.append(snapshot.view(viewer))

    def send(self, device, path, body=None):
        response = device.send(path, body)
        self.received.append((path, response.status_code, response.text))

    def look_around(self):
        self.club.wait(1500)
        for device in self.others:
            for method, path in map(str.split, ROUTES):
                if method == "GET" and path.startswith("/api/") and not path.endswith(STREAMS):
                    self.send(device, path)
            for action in TRIES:
                self.send(device, "actions", action)
        self.received.append({k: v for k, v in self.phones["Ana"].reply.items() if k in PAD_FIELDS})
        self.received.append([each[1:] for each in self.club.world.table.events.after(0)])
        self.received.append([pad.cue for pad in self.pads.values()])

    def seen(self):
        return [_less_jitter(item) for item in self.received], self.streams


STREAMS = ("/stream", "/events")
PAD_FIELDS = ("cue", "pad", "ready", "done", "notices", "advice")


def _less_jitter(item):
    """A pad's bound follows the luck of its pings, which any extra traffic reshuffles."""
    if not (isinstance(item, tuple) and item[0] in ("/api/v1/pads", "/api/v1/seats")):
        return item
    return json.loads(item[2], object_hook=lambda fields: fields | {"error_ms": None})


def dealt(cards, **options):
    evening = Evening(deal="hub", **options)
    referee = evening.club.referee
    identities = dict(zip(NAMES, cards, strict=True))
    evening.send(referee, "actions", {"do": "arm", "speeds": SPEEDS, "identities": identities})
    evening.look_around()
    evening.send(evening.ana, "actions", {"do": "look", "by": "Ana", "target": "Ben"})
    evening.look_around()
    evening.send(evening.ana, "actions", {"do": "swap", "by": "Ana"})
    evening.look_around()
    assert evening.club.state()["discovery"]["turn"] == "Ben"
    return evening


@pytest.mark.parametrize("may_swap", [True, False])
def test_nobody_learns_a_card_that_they_have_not_looked_at(may_swap):
    first = dealt([1000, 2000, 0, 4000], hunter_may_swap=may_swap)
    second = dealt([1000, 2000, 15000, 0], hunter_may_swap=may_swap)
    assert first.seen() == second.seen()


def test_the_comparison_notices_a_card_that_was_looked_at_and_only_in_that_seat():
    first, second = dealt([1000, 2000, 0, 4000]), dealt([1000, 8000, 0, 4000])
    differ = [viewer for viewer, views in first.streams.items() if views != second.streams[viewer]]
    assert differ == [Viewer("seat", "Ana")]
    assert first.seen()[0] != second.seen()[0]


def test_nobody_learns_who_has_rolled_or_fidgeted_in_discovery():
    def played(fidgets):
        evening = Evening()
        evening.send(evening.club.referee, "actions", {"do": "arm"})
        evening.club.wait(500)
        if fidgets:
            evening.pads["Cy"].roll()
            evening.pads["Di"].press("dome")
            evening.phones["Ben"].press("dome")
        evening.look_around()
        evening.send(evening.club.referee, "actions", {"do": "pardon", "player": "Cy"})
        evening.look_around()
        assert len(evening.club.stored("roll") + evening.club.stored("press")) == 3 * fidgets
        return evening.seen()

    assert played(True) == played(False)


@pytest.mark.parametrize(("armed", "heard"), [(False, "die"), (True, None)])
def test_waiting_for_a_slap_does_not_overhear_a_die_in_discovery(club, monkeypatch, armed, heard):
    table = club.world.table
    listening = table.listening

    @contextmanager
    def with_a_die_landing(listener):
        with listening(listener):
            table.submit(Event("die", Signal("face", Stamp(club.time.now_us()), face=3)))
            yield

    monkeypatch.setattr(table, "listening", with_a_die_landing)
    monkeypatch.setattr("handsup_web.routes.pads.SLAP_WAIT_S", 0)
    club.start()
    if armed:
        club.referee.act("arm")
    assert club.referee.ask("pads/slap", {}) == {"id": heard}
