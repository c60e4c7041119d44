"""When each verdict reaches a TV, and subscribers to the events, in the same races."""

import json
import socket
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from handsup.bench.hub_process import HubProcess, wait_until
from handsup.bench.live import Advance, Races, Venue
from handsup.bench.mosquitto import Mosquitto, find_mosquitto, subscriber
from handsup.bench.row import Row, status_of
from handsup.bench.tally import percentile_ms
from handsup.errors import HandsUpError
from handsup.timing.stamp import monotonic_us

BEHIND_TV_MS = 25
VERDICTS_FOR_P99 = 100
_LAST_WORD_S = 5

Arrivals = list[tuple[int, bytes]]
"""Messages with when they came. They are parsed afterwards, so that no reader holds up another."""
_Verdict = tuple[int, int, str, str]
"""Its match, round, player and outcome."""


@dataclass(frozen=True)
class Delivery:
    """One subscriber's verdicts, beside those that the TV showed as firm."""

    behind_us: list[int]
    missed: int
    extra: int
    """Repeated, or never shown."""

    @classmethod
    def of(cls, views: Arrivals, events: Arrivals) -> "Delivery":
        shown_us: dict[_Verdict, int] = {}
        for at_us, text in views:
            for verdict in _firm_in(json.loads(text)):
                shown_us.setdefault(verdict, at_us)
        told_us: defaultdict[_Verdict, list[int]] = defaultdict(list)
        for at_us, text in events:
            if "outcome" in (event := json.loads(text)):
                told = event["match"], event["round"], event["player"], event["outcome"]
                told_us[told].append(at_us)
        behind_us = [told_us[each][0] - us for each, us in shown_us.items() if each in told_us]
        count = len(behind_us)
        return cls(behind_us, len(shown_us) - count, sum(map(len, told_us.values())) - count)


@dataclass(frozen=True)
class Subscribed:
    """Races that had subscribers."""

    races: Races
    stream: Delivery
    mqtt: Delivery | None
    """None without Mosquitto or paho-mqtt."""

    @property
    def faults(self) -> int:
        lapses = sum(each.missed + each.extra for each in (self.stream, self.mqtt) if each)
        return self.races.tally.faults + lapses


def run_subscribed(
    folder: Path,
    venue_with: Callable[[str], AbstractContextManager[Venue]],
    seconds: float,
    advance: Advance,
) -> Subscribed:
    """`venue_with` gives a hub that has these further settings."""
    published: Arrivals = []
    statuses: list[bytes] = []
    has_mqtt = bool(find_mosquitto() and find_spec("paho"))

    def take(message: Any) -> None:
        if message.topic.endswith("/status"):
            statuses.append(message.payload)
        else:
            published.append((monotonic_us(), message.payload))

    with ExitStack() as stack:
        settings = ""
        if has_mqtt:
            broker = stack.enter_context(closing(Mosquitto(folder)))
            stack.enter_context(subscriber(broker.port, "handsup/#", take))
            settings = f'[mqtt]\nhost = "127.0.0.1"\nport = {broker.port}\n'
        place = stack.enter_context(venue_with(settings))
        if has_mqtt and not wait_until(lambda: b"online" in statuses):
            raise HandsUpError("The hub did not connect to Mosquitto.")
        views = stack.enter_context(_following(place.hub, "stream"))
        events = stack.enter_context(_following(place.hub, "events"))
        races = place.run_races(seconds, advance)
        # Whoever has heard of this match has had all that came before it.
        place.hub.send("matches/again", {})
        last = place.hub.ask("state")["match"]
        heard = [views, events, *[published] * has_mqtt]
        wait_until(lambda: all(_has_reached(each, last) for each in heard), _LAST_WORD_S)
    mqtt = Delivery.of(views, published) if has_mqtt else None
    return Subscribed(races, Delivery.of(views, events), mqtt)


def rows(found: Subscribed) -> Iterator[Row]:
    for key, who, got in (("events", "A subscriber", found.stream), ("mqtt", "MQTT", found.mqtt)):
        once, behind = f"{who}: verdicts missed or repeated", f"{who}: behind the TV, p99"
        target = f"{BEHIND_TV_MS} ms or less"
        if got is None:
            yield Row(f"{key}_once", once, None, "needs Mosquitto and paho-mqtt", "0", "unproved")
            continue
        lapses, count = got.missed + got.extra, len(got.behind_us)
        figure = f"{got.missed} missed and {got.extra} extra, of {count + got.missed:,}"
        yield Row(f"{key}_once", once, lapses, figure, "0", status_of(not lapses, count > 0))
        if count:
            p99_ms, median_ms = (percentile_ms(got.behind_us, percent) for percent in (99, 50))
            status = status_of(p99_ms <= BEHIND_TV_MS, count >= VERDICTS_FOR_P99)
            figure = f"{p99_ms:.1f} ms (median {median_ms:.1f} ms)"
            yield Row(f"{key}_p99", behind, p99_ms, figure, target, status)


def _firm_in(view: dict[str, Any]) -> Iterator[_Verdict]:
    for round_ in view.get("rounds", [])[-2:]:
        for player, verdict in round_["verdicts"].items():
            if verdict["firm"]:
                yield view["match"], round_["number"], player, verdict["outcome"]


def _has_reached(arrivals: Arrivals, match_id: int) -> bool:
    return any(json.loads(text).get("match") == match_id for _, text in arrivals[-1:])


@contextmanager
def _following(hub: HubProcess, path: str) -> Iterator[Arrivals]:
    """Each `data:` line of a stream, read on a thread of its own."""
    arrivals: Arrivals = []
    with closing(hub.connect()) as connection:
        connection.request("GET", f"/api/v1/{path}")
        link = connection.sock.dup()
        response = connection.getresponse()

        def read() -> None:
            with suppress(OSError):
                for line in response:
                    if line.startswith(b"data: ") and line.endswith(b"\n"):
                        arrivals.append((monotonic_us(), line[6:]))

        reader = threading.Thread(target=read, name=path, daemon=True)
        reader.start()
        try:
            yield arrivals
        finally:
            with link, suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)
            reader.join()
