"""Reading events as a subscriber would."""

import http.client
import json
from contextlib import closing, contextmanager
from typing import NamedTuple


class Heard(NamedTuple):
    id: int
    name: str
    data: dict

    @property
    def brief(self):
        """Such as "verdict Ben escaped"."""
        words = (self.data.get(key) for key in ("hunter", "player", "outcome"))
        return " ".join([self.name, *filter(None, words), *self.data.get("winners", ())])


def parse(lines):
    fields = {}
    for line in lines:
        if line := line.decode().rstrip("\n"):
            key, _, value = line.partition(": ")
            fields[key] = value
            continue
        if "data" in fields:
            yield Heard(int(fields["id"]), fields["event"], json.loads(fields["data"]))
        fields = {}


class Ear:
    """Follows a virtual hub's events across its restarts, by the last id."""

    def __init__(self, world):
        self.world, self.heard = world, []

    def news(self):
        last_id = self.heard[-1].id if self.heard else 0
        events = self.world.table.events.after(last_id)
        new = [Heard(each.id, each.name, json.loads(each.data)) for each in events]
        self.heard += new
        return [each.brief for each in new]


@contextmanager
def subscribed(hub, last_id=None):
    """The events of a real hub, over HTTP."""
    with closing(http.client.HTTPConnection("127.0.0.1", hub.port, timeout=30)) as connection:
        headers = {} if last_id is None else {"Last-Event-ID": str(last_id)}
        connection.request("GET", "/api/v1/events", headers=headers)
        with connection.getresponse() as response:
            assert response.status == 200
            yield parse(line for _, line in zip(range(200), response, strict=False))
