"""A kind of pad: a button across the network, which the hub polls. `device.py` is the far end.

Each poll brackets a reading of the device's clock between two of the hub's, so nothing is assumed
about the network: slow Wi-Fi only widens the bound on a press.
"""

import json
import secrets
import socket
import threading
from ipaddress import IPv4Address
from typing import Annotated, Literal

from pydantic import Field

from handsup import (
    Attached,
    Clear,
    Event,
    Health,
    Lost,
    Model,
    Refused,
    RemoteClock,
    Signal,
    SourceContext,
    Stamp,
)

POLL_S = 0.03
ANSWER_S = 0.25
Micros = Annotated[int, Field(ge=0, lt=2**53)]


class Settings(Model):
    hosts: Annotated[tuple[IPv4Address, ...], Field(max_length=16)] = ()
    port: Annotated[int, Field(ge=1, le=65535)] = 9750
    bounce_ms: Annotated[int, Field(ge=0, le=20)] = 5
    """A button may read as up for this long after its contacts first touch."""


class Answer(Model):
    token: str
    boot: str
    now_us: Micros
    """The pin was read at this time, and every press seen by then is in the notes."""
    notes: tuple[tuple[int, Literal["press", "blind"], Micros, Micros], ...]
    """The latest few, numbered from 1, each with the span in which it happened."""


class WifiPad:
    """One button. It does no I/O: its source passes it each answer."""

    kind, caps, patience_us = "wifi", frozenset({"solo"}), 1_000_000

    def __init__(self, pad_id: str, context: SourceContext) -> None:
        self.id, self.cue, self.hurry = pad_id, "idle", threading.Event()
        self._sink, self._clock, self._remote = context.sink, context.clock, RemoteClock()
        self._bounce_us = context.settings.bounce_ms * 1000
        self._boot: str | None = None
        self._error_us: int | None = None
        self._taken = self._clear_us = self._heard_us = 0

    def take(self, answer: Answer, sent_us: int, received_us: int) -> None:
        ping = sent_us, answer.now_us, received_us
        if answer.boot != self._boot or not self._remote.observe(*ping):
            # It restarted, or its clock jumped. Attaching it afresh leaves the gap unheard.
            self._boot, self._remote = answer.boot, RemoteClock()
            self._remote.observe(*ping)
            self._taken = max((note[0] for note in answer.notes), default=0)
            self._sink(Attached(self, since_us=received_us))
        for number, what, from_us, to_us in answer.notes:
            if number > self._taken:
                stamp = self._stamp(from_us, to_us)
                if number > self._taken + 1:
                    self._sink(Lost(self.id, self._clear_us, stamp.latest_us))
                if what == "press":
                    self._sink(Event(self.id, Signal("press", stamp, "solo")))
                else:
                    self._sink(Lost(self.id, stamp.earliest_us, stamp.latest_us, deaf=True))
                self._taken = number
        now = self._stamp(answer.now_us, answer.now_us)
        self._clear_us, self._error_us, self._heard_us = now.earliest_us, now.error_us, received_us
        self._sink(Clear(self.id, self._clear_us))

    def _stamp(self, from_us: int, to_us: int) -> Stamp:
        # The last `Clear` promised that nothing would be stamped before it.
        earliest_us = max(self._remote.stamp(from_us - self._bounce_us).earliest_us, self._clear_us)
        return Stamp.between(earliest_us, max(earliest_us, self._remote.stamp(to_us).latest_us))

    def health(self) -> Health:
        if self._error_us is None or self._clock() - self._heard_us > self.patience_us:
            return Health(False, None, "It does not answer. Check its power and its Wi-Fi.")
        return Health(True, self._error_us)

    def show(self, cue: str) -> None:
        self.cue = cue
        self.hurry.set()

    def probe(self, until_us: int) -> None:
        self.hurry.set()

    def acknowledge(self, boot: str, seq: int) -> None:
        """Its events carry no `boot`, since `take` passes each one on only once."""


class WifiSource:
    """Polls each button in the settings, on a thread of its own. It opens no port to listen on."""

    settings_model = Settings

    def __init__(self, context: SourceContext) -> None:
        self._clock, self._stopping = context.clock, threading.Event()
        self._pads = {
            (str(host), context.settings.port): WifiPad(f"wifi{number}", context)
            for number, host in enumerate(dict.fromkeys(context.settings.hosts), 1)
        }

    @classmethod
    def build(cls, context: SourceContext) -> "WifiSource":
        return cls(context)

    def start(self) -> None:
        for address, pad in self._pads.items():
            threading.Thread(target=self._keep_polling, args=(address, pad), daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def problems(self) -> list[str]:
        return [
            f"The Wi-Fi button at {host} does not answer. Check that device.py is running there."
            for (host, _), pad in self._pads.items()
            if not pad.health().ready
        ]

    def _keep_polling(self, address: tuple[str, int], pad: WifiPad) -> None:
        while not self._stopping.is_set():
            pad.hurry.clear()
            try:
                self._poll(address, pad)
            except (OSError, ValueError, RecursionError, Refused):
                self._stopping.wait(POLL_S)  # Nothing is lost: the next answer repeats the notes.
            else:
                pad.hurry.wait(POLL_S)

    def _poll(self, address: tuple[str, int], pad: WifiPad) -> None:
        # A new socket and token each time, so that a late answer is never taken for a quick one.
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as link:
            link.settimeout(ANSWER_S)
            link.connect(address)
            token, sent_us = secrets.token_hex(8), self._clock()
            link.send(f"{token} {pad.cue}".encode())
            data, received_us = link.recv(2048), self._clock()
        answer = Answer.read(json.loads(data))
        if answer.token == token and not self._stopping.is_set():
            pad.take(answer, sent_us, received_us)
