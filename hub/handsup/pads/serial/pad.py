"""One boot of one pad: when to ping it, what it shows, and how it is doing."""

import math
import secrets
import threading
from collections.abc import Callable

from handsup.pads import base
from handsup.pads.base import Health, Sink
from handsup.pads.serial.events import EventStream
from handsup.pads.serial.scope import Scope
from handsup.pads.serial.trays import Trays
from handsup.timing.remote_clock import RemoteClock
from handsup.timing.signal import Signal
from handsup.timing.stamp import Clock
from handsup_pad import FIRMWARE_VERSION
from handsup_pad.protocol import Ack, Event, Hits, Identity, Light, Message, News, Ping, Pong

Send = Callable[[Message], int]
"""Writes one line, and returns the hub's time just before the write."""

_SILENT_US = 1_000_000
_PING_US = 240_000
_VOLLEY = 3
"""Pings go in volleys: the first wakes both processors, so the rest make quicker trips."""
_AFTER_PROBE_US = 10_000
"""The rest of a volley that a probe began keeps out of the way of the verdict's light."""
_LIGHT_US = 1_000_000
_BURST_PINGS = 60
_SETTLING_PINGS = 6
_RETRY_US = 20_000
_MOST_UNANSWERED = 64
_POOR_ERROR_US = 5_000
_POOR_DRIFT_PPM = 1_000
_LOW_BATTERY = 15


class SerialPad:
    """Implements `Pad`. Its port calls `take_*` and `tick` with `lock` held."""

    kind = "serial"
    patience_us = _SILENT_US

    def __init__(
        self,
        identity: Identity,
        send: Send,
        sink: Sink,
        clock: Clock,
        lock: threading.RLock,
        trays: Trays,
    ) -> None:
        self.id, self.boot, self.caps = identity.id, identity.boot, frozenset(identity.caps)
        self.firmware = identity.firmware
        self._send, self._now_us, self._lock = send, clock, lock
        self._sink = sink
        self._clock = RemoteClock()
        self._answered_us = self._ping_due_us = self._light_due_us = now_us = clock()
        self._trays = trays if "tray" in self.caps else None
        self._events = EventStream(self.id, self.boot, self._clock, sink, now_us, self._trays)
        self._is_die = "die" in self.caps
        self.scope: Scope | None = None
        if self._trays or self._is_die:
            self.scope = Scope("die" if self._is_die else "tray", self._send_if_here, clock, lock)
        # Random, as no counter or clock of the hub's outlives a restart. Fits a double exactly.
        self._number = 10**14 + secrets.randbelow(8 * 10**14)
        self._pings = 0
        self._unanswered: dict[int, int] = {}
        self._last_pong: Pong | None = None
        self._settling_since_us = now_us
        self._answers = 0
        self._probe_until_us: int | None = None
        self._probe_tries = 0
        self._cue = "idle"
        self._gone = False
        self._reused_boot = False
        """It started again without saying so, and its numbers now clash with stored ones."""

    def health(self) -> Health:
        with self._lock:
            advice = self._fault()
            if advice or self._answers < _SETTLING_PINGS:
                return Health(False, None, advice)
            error_us = self._clock.error_us()
            battery = self._last_pong.battery if self._last_pong and self._is_die else None
            advice = self._die_weakness(battery) or self._weakness(error_us or 0)
            return Health(True, error_us, advice, None if battery is None else min(battery, 100))

    def show(self, cue: str) -> None:
        with self._lock:
            if cue != self._cue and not self._gone:
                self._cue = cue
                self._light()

    def probe(self, until_us: int) -> None:
        with self._lock:
            if self._gone or (self._probe_until_us or 0) >= until_us or self._is_clear(until_us):
                return
            self._probe_until_us, self._probe_tries = until_us, 0
            newest_us = next(reversed(self._unanswered.values()), None)
            if newest_us is None or newest_us < until_us + self._events.margin_us:
                self._ping()

    def acknowledge(self, boot: str, seq: int) -> None:
        with self._lock:
            if boot == self.boot and not self._gone:
                self._events.stored(seq)
                self._ack()

    def is_silent(self) -> bool:
        return self._now_us() - self._answered_us > _SILENT_US

    def retire(self) -> None:
        """It is unplugged or has restarted: what it had not yet reported is lost."""
        self._gone = True
        if self._trays:
            self._trays.leave(self.id)
        self._events.lose(self._now_us())

    def tick(self, now_us: int) -> int:
        """Send what is due, and say when to call again."""
        if now_us >= self._ping_due_us:
            self._ping()
        if now_us >= self._light_due_us:
            self._light()
        return min(self._ping_due_us, self._light_due_us)

    def take_event(self, event: Event, received_us: int) -> None:
        if self._reused_boot:
            return
        if self._events.take_event(event, received_us):
            self._ack()
        self._notice_silence(received_us)
        self._release(received_us)

    def take_news(self, news: News, received_us: int) -> None:
        if not isinstance(news, Hits):
            if self.scope:
                self.scope.take(news)
        elif self._trays and self._clock.mapped:
            start = self._clock.stamp(news.pad_us)
            if start.earliest_us + news.span_ms * 1000 <= received_us:
                for pad_id, stamp in self._trays.hear(self.id, start, news, received_us):
                    self._sink(base.Event(pad_id, Signal("roll", stamp)))

    def take_pong(self, pong: Pong, received_us: int) -> None:
        number = int(pong.n) if pong.n.isdecimal() else 0
        sent_us = self._unanswered.get(number)
        # Bytes read before the ping went out cannot answer it, whatever number they carry.
        if sent_us is None or sent_us > pong.began_us or self._reused_boot:
            return
        self._unanswered = {n: at_us for n, at_us in self._unanswered.items() if n > number}
        last, self._last_pong = self._last_pong, pong
        if last and pong.seq < last.seq:
            self._reused_boot = True
            self._events.lose(received_us)
            return
        self._notice_silence(received_us)
        self._answered_us = received_us
        if not self._clock.observe(sent_us, pong.pad_us, self._read_by(pong, sent_us, received_us)):
            self._settle(received_us)
            self._events.distrust_clock(received_us)
        if sent_us >= self._settling_since_us:
            self._answers += 1
        probed = self._probe_until_us is not None
        self._events.take_pong(pong)
        self._release(received_us)
        if not self._unanswered:
            self._hurry(received_us, probed)

    def _read_by(self, pong: Pong, sent_us: int, received_us: int) -> int:
        """The latest hub time at which the pad can have read its clock."""
        if not self.firmware:
            # It may have begun the line before reading its clock, or mean something else by held=.
            return received_us
        held_us = math.floor(pong.held_us * (1 - self._clock.drift_ppm / 1e6))
        return max(sent_us, pong.began_us - held_us)

    def _notice_silence(self, now_us: int) -> None:
        if now_us - max(self._answered_us, self._settling_since_us) > _SILENT_US:
            self._settle(now_us)

    def _settle(self, now_us: int) -> None:
        """Hold events for a few fresh pings, which give them a far narrower bound."""
        self._answers = 0
        self._settling_since_us = self._ping_due_us = now_us

    def _release(self, now_us: int) -> None:
        probed = self._probe_until_us is not None
        if self._answers >= _SETTLING_PINGS and self._events.release(now_us, probed):
            self._ack()
        if self._probe_until_us is not None and self._is_clear(self._probe_until_us):
            self._probe_until_us = None

    def _hurry(self, now_us: int, probed: bool) -> None:
        """Each quick ping waits for the last answer, so a slow pad is never flooded."""
        if self._answers < _BURST_PINGS:
            gap_us = 0 if self._answers % _VOLLEY else self._dither_us()
        elif self._probe_until_us is not None and not self._events.has_gap:
            self._probe_tries += 1
            wait_us = self._probe_until_us + self._events.margin_us - now_us
            gap_us = max(wait_us, 250 * (self._probe_tries - 3), 0)
        elif self._answers % _VOLLEY:
            gap_us = _AFTER_PROBE_US if probed else 0
        else:
            return
        self._ping_due_us = min(self._ping_due_us, now_us + gap_us)

    def _dither_us(self) -> int:
        # USB moves data in 1 ms frames. Pings at every phase of a frame find its quickest trips.
        return self._pings * 617 % 1000

    def _is_clear(self, until_us: int) -> bool:
        clear_us = self._events.clear_until_us
        return clear_us is not None and clear_us > until_us

    def _ping(self) -> None:
        self._number += 1
        self._pings += 1
        sent_us = self._unanswered[self._number] = self._send(Ping(self._number))
        if len(self._unanswered) > _MOST_UNANSWERED:
            del self._unanswered[next(iter(self._unanswered))]
        probing = self._probe_until_us is not None and self._probe_tries < 100
        urgent = probing or self._answers < _SETTLING_PINGS
        gap_us = _RETRY_US if urgent and len(self._unanswered) < 4 else _PING_US
        self._ping_due_us = sent_us + gap_us + self._dither_us()

    def _light(self) -> None:
        self._light_due_us = self._send(Light(self._cue)) + _LIGHT_US

    def _send_if_here(self, message: Message) -> None:
        if not self._gone:
            self._send(message)

    def _ack(self) -> None:
        if seq := self._events.safe_seq:
            self._send(Ack(self.boot, seq))

    def _fault(self) -> str:
        if "nosensor" in self.caps:
            return "It cannot find its accelerometer. Check the wiring, and switch it off and on."
        if self._is_die and (self._gone or self.is_silent()):
            return "It is out of reach. Switch it on, charge it, or bring the bridge nearer."
        if self._gone:
            return "It is unplugged. Plug it back in."
        if self._reused_boot:
            return "It restarted with the same boot word. Its firmware must choose a new one."
        if not self.is_silent():
            return ""
        if self._last_pong is None:
            return "It answers no ping. Its firmware must repeat each ping's number in full."
        return "It has stopped answering. Check its cable, or unplug it and plug it back in."

    def _die_weakness(self, battery: int | None) -> str:
        if battery is not None and battery <= _LOW_BATTERY:
            return "Its battery is low. Charge it."
        if self._is_die and self.scope and self.scope.tuning == []:
            return "It reports no faces until it is calibrated. Open Sensors in the menu."
        return ""

    def _weakness(self, error_us: int) -> str:
        if self._clock.drift_ppm > _POOR_DRIFT_PPM:
            return "Its clock is unsteady, so bounds are wider. Use a board with a crystal."
        if error_us > _POOR_ERROR_US and not self._is_die:
            return "Its link is slow, so close races will be dead heats. Try another port."
        if "badsettings" in self.caps:
            return "It could not read its pad.txt, and is using defaults. Run: handsup flash."
        if self.firmware not in ("", FIRMWARE_VERSION):
            return (
                f"Its firmware is not this hub's version, {FIRMWARE_VERSION}. Run: handsup flash."
            )
        return ""
