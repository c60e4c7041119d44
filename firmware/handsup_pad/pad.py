"""The pad's loop. Its clock, pins and port are passed in, so a simulation runs it unchanged."""

from handsup_pad import FIRMWARE_VERSION, lights, protocol

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    from handsup_pad.capture import Switches, Uptime
    from handsup_pad.sensors import Sensor

    class Port(Protocol):
        def read(self) -> bytes:
            """Some of what has come, or nothing. Never waits."""

        def write(self, data: bytes) -> int:
            """How many bytes it took. Never waits."""

    class Panel(Protocol):
        def light(self, colour: tuple[int, int, int]) -> bool:
            """Says whether that turned interrupts off."""

        def tone(self, hz: int) -> None:
            """0 is silence."""


RESEND_US = 200_000
BUFFER = 64
"""Events kept for a hub that has not acknowledged them. Past this the oldest is given up."""
PINGS = 8
"""Unanswered pings kept, likewise."""
NEWS = 12
"""Sensors' unnumbered lines kept, likewise."""
OFFLINE_US = 3_500_000
RETRY_US = 10_000
"""How often to try a port that is taking nothing."""
LONGEST_SLEEP_US = 60_000_000


class Pad:
    def __init__(
        self,
        id: str,
        boot: str,
        caps: "list[str]",
        clock: "Uptime",
        switches: "Switches",
        port: "Port",
        panel: "Panel | None" = None,
        sensors: "Sequence[Sensor]" = (),
    ) -> None:
        for sensor in sensors:
            caps = caps + [cap for cap in sensor.caps if cap not in caps]
        self.boot = boot
        self.cue = lights.OFFLINE
        self.cue_since_us = clock.now_us()
        self.heard_us: int | None = None
        """When a hub last spoke. None while offline."""
        self.stopped = False
        """The host asked for MicroPython's prompt."""
        self._identity = protocol.Identity(id, boot, caps, FIRMWARE_VERSION).line()
        self._clock = clock
        self._switches = switches
        self._port = port
        self._panel = panel
        self._sensors = sensors
        self._decoder = protocol.Decoder()
        self._greeted = False
        self._pings: list[protocol.Ping] = []
        self._news: list[protocol.News] = []
        self._seq = 0
        self._sent = 0
        self._done = 0
        self._events: list[bytes] = []
        """The lines of events `_done + 1` to `_seq`."""
        self._resend_us: list[int] = []
        self._unwritten = b""
        self._colour: tuple[int, int, int] | None = None
        self._hz = 0

    def step(self) -> int:
        """Do what is due. Returns when to step again, unless an edge or a byte comes first."""
        data = self._port.read()
        now_us = self._clock.now_us()
        if data:
            for message in self._decoder.feed(data, now_us):
                self._obey(message, now_us)
        self._collect(now_us)
        self._send(now_us)
        # After the sending, so that no press or ping waits for a sensor's arithmetic.
        if self._sensors:
            self._sense(now_us)
            self._send(now_us)

        due = self._switches.due_us() + [sensor.due_us() for sensor in self._sensors]
        if self._unwritten:
            due.append(now_us + RETRY_US)
        elif self._resend_us:
            due.append(min(self._resend_us))
        if self.heard_us is not None:
            if now_us - self.heard_us >= OFFLINE_US:
                self.heard_us = None
                self._show(lights.OFFLINE, now_us)
            else:
                due.append(self.heard_us + OFFLINE_US)
        if self._panel:
            due += self._render(self._panel, now_us)
        return min([at_us for at_us in due if at_us is not None] + [now_us + LONGEST_SLEEP_US])

    def _obey(self, message: protocol.Message, now_us: int) -> None:
        if isinstance(message, protocol.Ping):
            if len(message.n) <= protocol.MAX_WORD:
                self._pings = self._pings[1 - PINGS :] + [message]
        elif isinstance(message, protocol.Ack):
            if message.boot == self.boot:
                self._forget(min(message.seq, self._sent))
        elif isinstance(message, protocol.Light):
            self._show(message.cue, now_us)
        elif isinstance(message, (protocol.Hello, protocol.Watch, protocol.Tune)):
            self._greeted = self._greeted or isinstance(message, protocol.Hello)
            for sensor in self._sensors:
                sensor.obey(message, now_us)
        elif isinstance(message, protocol.Repl):
            self.stopped = True
        else:
            # A pad's own line, echoed by a port that nobody has set up, is no sign of a hub.
            return
        self.heard_us = now_us
        if self.cue == lights.OFFLINE:
            self._show("idle", now_us)

    def _show(self, cue: str, now_us: int) -> None:
        if cue != self.cue:
            self.cue = cue
            self.cue_since_us = now_us

    def _collect(self, now_us: int) -> None:
        for kind, at_us, key, err_us in self._switches.poll(now_us):
            self._record(at_us, kind, key, None, err_us)
            if kind == "press":
                for sensor in self._sensors:
                    sensor.mask(at_us)

    def _sense(self, now_us: int) -> None:
        for sensor in self._sensors:
            readings = sensor.poll(now_us)
            while news := sensor.news():
                if self.heard_us is not None:
                    news.boot = self.boot
                    self._news = self._news[1 - NEWS :] + [news]
            for seen in readings:
                kind = "face" if seen.face else "roll"
                self._record(seen.at_us, kind, None, seen.face, seen.err_us, seen.level)

    def _record(
        self,
        at_us: int,
        kind: str,
        key: "str | None",
        face: "int | None",
        err_us: int,
        level: int = 0,
    ) -> None:
        self._seq += 1
        event = protocol.Event(self.boot, self._seq, max(0, at_us), kind, key, face, err_us, level)
        self._events.append(event.line())
        self._resend_us.append(0)
        self._forget(self._seq - BUFFER)

    def _forget(self, seq: int) -> None:
        if seq > self._done:
            self._events = self._events[seq - self._done :]
            self._resend_us = self._resend_us[seq - self._done :]
            self._done = seq
            self._sent = max(self._sent, seq)

    def _send(self, now_us: int) -> None:
        # Lines are made only when the port can take them, so nothing piles up behind a deaf host.
        while True:
            self._unwritten = self._unwritten or self._next_line(now_us)
            if not self._unwritten:
                return
            self._unwritten = self._unwritten[self._port.write(self._unwritten) :]
            if self._unwritten:
                return

    def _next_line(self, now_us: int) -> bytes:
        if self._greeted:
            self._greeted = False
            return self._identity
        # New events go before a PONG that counts them, so that it can settle a verdict at once.
        if self._sent < self._seq:
            self._sent += 1
            return self._event_line(self._sent - self._done - 1, now_us)
        if self._pings:
            ping = self._pings.pop(0)
            read_us = ping.began_us
            clear_us = min(read_us, self._switches.clear_us(now_us))
            held_us = self._clock.now_us() - read_us
            battery = self._sensors[0].battery if self._sensors else None
            return protocol.Pong(
                self.boot, ping.n, read_us, self._seq, clear_us, self._done, held_us, battery
            ).line()
        if self._news:
            return self._news.pop(0).line()
        for index, due_us in enumerate(self._resend_us):
            if due_us <= now_us:
                return self._event_line(index, now_us)
        return b""

    def _event_line(self, index: int, now_us: int) -> bytes:
        self._resend_us[index] = now_us + RESEND_US
        return self._events[index]

    def _render(self, panel: "Panel", now_us: int) -> "list[int | None]":
        cue = lights.cue(self.cue)
        age_ms = (now_us - self.cue_since_us) // 1000
        lit, light_ms = cue.light(age_ms)
        hz, tone_ms = cue.tone(age_ms)
        if hz != self._hz:
            self._hz = hz
            panel.tone(hz)
        colour = cue.colour if lit else lights.DARK
        if colour != self._colour:
            self._colour = colour
            from_us = self._clock.now_us()
            if panel.light(colour):
                self._switches.blind(from_us, self._clock.now_us())
        return [self.cue_since_us + ms * 1000 for ms in (light_ms, tone_ms) if ms is not None]
