"""The least that a hub can do and still light only firm verdicts: a baseline for press to light.

On a race's first press it pings the pads that the real hub must hear from, and on their answers it
sends a light. It stamps, judges, stores and shows nothing.
"""

import selectors
import time
from contextlib import ExitStack, closing
from itertools import count

from handsup.bench import plan
from handsup.bench.rack import Pads, Rack
from handsup.bench.tally import Played
from handsup.pads.serial.port import Port
from handsup.timing.stamp import monotonic_us
from handsup_pad.protocol import Ack, Decoder, Event, Light, Message, Ping, Pong

_OWNERS: dict[str | None, str] = {key: player for player, key in plan.SEAT_KEYS.items()}
_QUIET_S = 0.005
"""Acknowledgements wait for a lull this long, so that none delays a light."""
_LAST_LIGHT_US = 70_000
"""A round goes on for this long after its last press, which outlasts a stall."""


def lights_us(rack: Rack, seed: int, seconds: float) -> list[int]:
    """From each race's first press to its light, over the rounds that the real hub plays."""
    spans_us, ends_s = list[int](), time.monotonic() + seconds
    with ExitStack() as stack:
        ports = [stack.enter_context(closing(Port(path))) for path in rack.call(Pads.paths)]
        selector = stack.enter_context(selectors.DefaultSelector())
        hub = _LeanHub(dict(zip(plan.PLAYERS, ports, strict=True)), selector)
        for planned in plan.rounds(seed, plan.APART_US):
            hub.arm(planned.hunter)
            truth = rack.call(Pads.play, planned)
            hub.serve_until(max(truth.presses.values()) + _LAST_LIGHT_US)
            played = Played(truth, {}, rack.call(Pads.take_cues))
            for fugitive in truth.fugitives:
                first_us = min(truth.presses[key] for key in truth.race(fugitive))
                spans_us += [at_us - first_us for at_us, _ in played.lights(fugitive)]
            if time.monotonic() > ends_s:
                break
    return spans_us


class _LeanHub:
    def __init__(self, ports: dict[str, Port], selector: selectors.BaseSelector) -> None:
        self._ports, self._selector = ports, selector
        for player, port in ports.items():
            selector.register(port, selectors.EVENT_READ, (player, Decoder()))
        self._hunter = ""
        self._numbers = map(str, count())
        self._unanswered: dict[str, set[str]] = {}
        """For each fugitive whose race has begun: the pings that their light waits for."""
        self._owed: dict[str, Ack] = {}

    def arm(self, hunter: str) -> None:
        self._hunter, self._unanswered = hunter, {hunter: set()}
        for player in self._ports:
            self._send(player, Light("race"))

    def serve_until(self, end_us: int) -> None:
        while monotonic_us() < end_us:
            ready = self._selector.select(_QUIET_S)
            for key, _ in ready:
                player, decoder = key.data
                for message in decoder.feed(self._ports[player].read() or b""):
                    self._take(player, message)
            while self._owed and not ready:
                self._send(*self._owed.popitem())

    def _take(self, player: str, message: Message) -> None:
        if isinstance(message, Event):
            self._owed[player] = Ack(message.boot, message.seq)
            fugitive = _OWNERS.get(message.key, player)
            if fugitive not in self._unanswered:
                asked = (fugitive, player) if player == self._hunter else (self._hunter,)
                self._unanswered[fugitive] = set(map(self._ping, asked))
        elif isinstance(message, Pong):
            for fugitive, numbers in self._unanswered.items():
                if numbers == {message.n}:
                    self._send(fugitive, Light("escaped"))
                numbers.discard(message.n)

    def _ping(self, player: str) -> str:
        self._send(player, Ping(number := next(self._numbers)))
        return number

    def _send(self, player: str, message: Message) -> None:
        self._ports[player].write(message.line())
