"""A virtual Pico: the real firmware loop on a simulated crystal, pins and USB port."""

import heapq
import itertools
import math
import threading
from collections import deque
from collections.abc import Callable
from random import Random

from handsup.sim.clock import Timetable
from handsup.sim.switch import Edges, press_edges, roll_edges
from handsup_pad import lights
from handsup_pad.capture import Switches
from handsup_pad.clock import TICKS, Uptime
from handsup_pad.pad import Pad
from handsup_pad.sensors import Reading, Sensor
from handsup_pad.settings import Settings
from handsup_pad.wire import Wire

USB_BUFFER = 256
PIXEL_US = 30


class VirtualBoard:
    """Powered up as it is made. Any thread may call it; `send` and `on_cue` run on `time`'s.

    Times are true ones, on `time`'s clock. The board's own clock reads `offset_us` now, and runs
    `ppm` fast. With `pixels`, each change of the light turns interrupts off, as NeoPixels do.
    `sensor` makes a sensor at each power-up, given the board's clock as a function of true time.
    """

    def __init__(
        self,
        time: Timetable,
        pad_id: str,
        send: Callable[[bytes], object],
        *,
        layout: str = "full",
        roll: str = "button",
        faces: bool = False,
        sensor: Callable[[Callable[[int], int]], Sensor] | None = None,
        pixels: int = 0,
        offset_us: int = 0,
        ppm: float = 0,
        seed: int = 0,
        on_cue: Callable[[str], object] = lambda cue: None,
    ) -> None:
        self.id = pad_id
        self.on_cue = on_cue
        self.cue = lights.OFFLINE
        self._time = time
        self._settings = Settings(f"layout={layout}\nroll={roll}\npixels={pixels}")
        self._names = [name for name, _ in self._settings.switches()]
        self._rng = Random(f"{pad_id} {seed}")
        self._rate = 1 + ppm / 1e6
        self._port = _Port(send)
        self._die = _Die() if faces else None
        self._make_sensor = sensor
        self._levels = [1] * len(self._names)
        self._lock = threading.Lock()
        self._order = itertools.count()
        self._edges: list[tuple[int, int, int, int]] = []
        self._read_us = 0
        self._wake_us: int | None = None
        self._paused_until_us = 0
        self._blind_until_us = 0
        self._switches: Switches | None = None
        self._power_up(offset_us)

    @property
    def boot(self) -> str:
        return self._pad.boot

    @property
    def light(self) -> tuple[int, int, int]:
        """The colour showing at this instant; black between flashes."""
        cue = lights.cue(self.cue)
        age_us = (
            self.pad_us(self._time.now_us()) - self._clock.origin_us - self._pad.display.since_us
        )
        return cue.colour if self._switches and cue.light(age_us // 1000)[0] else lights.DARK

    def pad_us(self, true_us: int) -> int:
        """What this boot's clock reads at a true time."""
        return self._offset_us + math.floor((true_us - self._powered_us) * self._rate)

    def receive(self, data: bytes) -> None:
        if self._switches:
            self._port.incoming.append(data)
            self._wake(self._time.now_us())

    def set_reading(self, reading: bool) -> None:
        """While the host does not read, the USB buffer fills and then takes no more."""
        self._port.reading = reading
        self._wake(self._time.now_us())

    def press(
        self,
        key: str,
        at_us: int | None = None,
        hold_us: int = 80_000,
        bounce_us: int | None = None,
    ) -> int:
        """Returns the true time of the first edge, as `drive` does."""
        return self.drive(key, press_edges(self._rng, hold_us, bounce_us), at_us)

    def roll(self, at_us: int | None = None) -> int:
        if self._settings.roll == "vibration":
            return self.drive("roll", roll_edges(self._rng), at_us)
        return self.press("roll", at_us)

    def drive(self, switch: str, edges: Edges, at_us: int | None = None) -> int:
        """Put edges on a switch's wire, from `at_us` or now, and return when they truly start.

        That is later than `at_us` only if the firmware has already lived through that moment.
        """
        if switch not in self._names:
            raise ValueError(f"Pad {self.id} has no {switch}. It has: {', '.join(self._names)}.")
        n = self._names.index(switch)
        with self._lock:
            start_us = max(self._time.now_us() if at_us is None else at_us, self._read_us)
            for after_us, down in edges:
                edge = (start_us + after_us, next(self._order), n, int(not down))
                heapq.heappush(self._edges, edge)
        self._wake(start_us)
        return start_us

    def face(self, face: int, at_us: int | None = None) -> None:
        """A sensed die comes to rest."""
        die = self._die
        if die is None:
            raise ValueError(f"Pad {self.id} senses no faces. Make it with faces=True.")
        rest_us = self._time.now_us() if at_us is None else at_us

        def rest() -> None:
            if self._switches:
                die.readings.append(Reading(self.pad_us(rest_us), face=face))
                self._wake(rest_us)

        self._time.at(rest_us, rest)

    def pause(self, span_us: int) -> None:
        """The loop stops from now, as for garbage collection. Interrupts go on."""
        self._paused_until_us = max(self._paused_until_us, self._time.now_us() + span_us)

    def drift(self, ppm: float) -> None:
        """From now on the clock runs this much fast, without a jump."""
        now_us = self._time.now_us()
        with self._lock:
            self._interrupt(now_us)
            self._offset_us, self._powered_us = self.pad_us(now_us), now_us
            self._rate = 1 + ppm / 1e6
        self._wake(now_us)

    def power_off(self) -> None:
        self._switches = None
        self._time.after(0, self._power_down)

    def reboot(self) -> None:
        """Power up afresh, whether on or off: a new boot, and a clock that starts from 0."""
        self._switches = None
        self._time.after(0, lambda: self._power_up(0))

    def _power_down(self) -> None:
        self._switches = None
        self._show(lights.OFFLINE)

    def _power_up(self, offset_us: int) -> None:
        self._switches = None
        self._offset_us = offset_us
        self._paused_until_us = self._blind_until_us = 0
        self._port.clear()
        with self._lock:
            self._powered_us = self._read_us = self._time.now_us()
            self._interrupt(self._powered_us - 1)
        clock = self._clock = Uptime(self._ticks_us, offset_us % TICKS, offset_us)
        vibration = self._settings.roll == "vibration"
        switches = self._switches = Switches(
            clock, self._names, self._levels.__getitem__, vibration
        )
        # Two simulations with one seed must not share a boot: a hub's journal may outlive both.
        boot = f"{Random(f'{self._rng.random()} {self._powered_us}').getrandbits(32):08x}"
        panel = _Pixels(self._write_pixels) if self._settings.pixels else None
        sensors: list[Sensor] = [self._die] if self._die else []
        if self._make_sensor:
            sensors.append(self._make_sensor(self.pad_us))
        caps = self._settings.caps()
        self._wire = Wire(self._port, clock)
        self._pad = Pad(self.id, boot, caps, clock, switches, self._wire, panel, sensors)
        self._wake(self._powered_us)

    def _ticks_us(self) -> int:
        """Interrupts come before the loop: no reading passes an edge that is not in the ring."""
        with self._lock:
            self._read_us = self._time.now_us()
            self._interrupt(self._read_us)
        return self.pad_us(max(self._read_us, self._blind_until_us)) % TICKS

    def _interrupt(self, until_us: int) -> None:
        switches = self._switches
        while self._edges and self._edges[0][0] <= until_us:
            at_us, _, n, level = heapq.heappop(self._edges)
            self._levels[n] = level
            if switches:
                switches.ring.put(self.pad_us(max(at_us, self._blind_until_us)) % TICKS, n, level)

    def _write_pixels(self) -> None:
        switches = self._switches
        if switches:
            from_us = self._clock.loop_us()
            # Time stands still in a step here, so the last write's edges have only now come.
            switches.drain()
            self._blind_until_us = self._read_us + PIXEL_US * self._settings.pixels
            self._paused_until_us = max(self._paused_until_us, self._blind_until_us)
            switches.blind(from_us, self._clock.loop_us())

    def _wake(self, due_us: int) -> None:
        with self._lock:
            if self._wake_us is not None and self._wake_us <= due_us:
                return
            self._wake_us = due_us
        self._time.at(due_us, lambda: self._step(due_us))

    def _step(self, woken_us: int) -> None:
        with self._lock:
            if woken_us != self._wake_us:
                return
            self._wake_us = None
        switches = self._switches
        if not switches:
            return
        if self._time.now_us() < self._paused_until_us:
            self._wake(self._paused_until_us)
            return
        self._port.flush()
        due_us = self._pad.step()
        self._show(self._pad.display.name)
        while self._wire.waiting() and self._read_us >= self._paused_until_us:
            due_us = self._pad.step()
            self._show(self._pad.display.name)
        due_us += self._clock.origin_us
        due_us = self._powered_us + math.ceil((due_us - self._offset_us) / self._rate)
        with self._lock:
            if (
                switches.ring.head != switches.ring.tail
                or self._wire.waiting()
                or self._port.incoming
            ):
                due_us = self._read_us
            elif self._edges:
                due_us = min(due_us, self._edges[0][0])
        self._wake(max(due_us, self._read_us + 1))

    def _show(self, cue: str) -> None:
        if cue != self.cue:
            self.cue = cue
            self.on_cue(cue)


class _Port:
    def __init__(self, send: Callable[[bytes], object]) -> None:
        self.incoming: deque[bytes] = deque()
        self.reading = True
        self._send = send
        self._waiting = b""

    def read(self) -> bytes:
        return b"".join([self.incoming.popleft() for _ in range(len(self.incoming))])

    def write(self, data: bytes) -> int:
        taken = data[: USB_BUFFER - len(self._waiting)]
        self._waiting += taken
        self.flush()
        return len(taken)

    def flush(self) -> None:
        if self.reading and self._waiting:
            data, self._waiting = self._waiting, b""
            self._send(data)

    def clear(self) -> None:
        self.incoming.clear()
        self._waiting = b""


class _Pixels:
    def __init__(self, write: Callable[[], None]) -> None:
        self._write = write

    def light(self, colour: tuple[int, int, int]) -> None:
        self._write()

    def tone(self, hz: int) -> None:
        """Nobody is listening."""


class _Die(Sensor):
    caps = ("face",)

    def __init__(self) -> None:
        self.readings: list[Reading] = []

    def poll(self, now_us: int) -> list[Reading]:
        readings, self.readings = self.readings, []
        return readings
