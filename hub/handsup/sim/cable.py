"""A simulated serial cable: late, sometimes stalled, sometimes faulty, but never out of order."""

import random
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from handsup.sim.clock import Timetable


@dataclass(frozen=True, slots=True)
class LinkModel:
    """The defaults are a USB port on a busy host. Spans are drawn evenly from their range."""

    delay_us: tuple[int, int] = (0, 1000)
    stall_us: tuple[int, int] = (20_000, 50_000)
    stall_every_us: int | None = 5_000_000
    """The mean time between stalls, which hold both directions. None for no stalls."""
    drop: float = 0
    """The chance, for each write, that it is lost. `damage` and `repeat` are chances too."""
    damage: float = 0
    repeat: float = 0


USB = LinkModel()


class Trip(NamedTuple):
    to_hub: bool
    data: bytes
    sent_us: int
    arrived_us: int


class Cable:
    """Any thread may send. Bytes are delivered by the timetable."""

    def __init__(
        self,
        time: Timetable,
        model: LinkModel,
        seed: object,
        at_hub: Callable[[bytes], object],
        at_pad: Callable[[bytes], object],
    ) -> None:
        self.model = model
        self.log: list[Trip] | None = None
        """Set it to a list, and each delivery is added to it."""
        self._time = time
        self._random = random.Random(f"cable {seed}")
        self._lock = threading.Lock()
        self._ends = (at_hub, at_pad)
        self._free_at_us = [0, 0]
        self._cuts = 0
        self._next_stall_us = time.now_us() + self._calm_us()

    def to_hub(self, data: bytes) -> None:
        self._carry(0, data)

    def to_pad(self, data: bytes) -> None:
        self._carry(1, data)

    def stall(self, span_us: int) -> None:
        """Hold what is sent from now on, both ways, for this long."""
        with self._lock:
            self._hold_until(self._time.now_us() + span_us)

    def cut(self) -> None:
        """Lose whatever is on its way."""
        with self._lock:
            self._cuts += 1
            self._free_at_us = [0, 0]

    def _carry(self, end: int, data: bytes) -> None:
        with self._lock:
            now_us, cuts = self._time.now_us(), self._cuts
            while self.model.stall_every_us and self._next_stall_us <= now_us:
                self._hold_until(self._next_stall_us + self._random.randint(*self.model.stall_us))
                self._next_stall_us += self._calm_us()
            data = self._spoil(data)
            due_us = now_us + self._random.randint(*self.model.delay_us)
            due_us = self._free_at_us[end] = max(due_us, self._free_at_us[end])
            if data:
                self._time.at(due_us, lambda: self._arrive(end, data, now_us, cuts))

    def _arrive(self, end: int, data: bytes, sent_us: int, cuts: int) -> None:
        if cuts != self._cuts:
            return
        if self.log is not None:
            self.log.append(Trip(end == 0, data, sent_us, self._time.now_us()))
        self._ends[end](data)

    def _spoil(self, data: bytes) -> bytes:
        chance = self._random.random
        if not data or chance() < self.model.drop:
            return b""
        if chance() < self.model.damage:
            at = self._random.randrange(len(data))
            data = data[:at] + self._random.randbytes(self._random.randint(0, 2)) + data[at + 1 :]
        return data * 2 if chance() < self.model.repeat else data

    def _hold_until(self, until_us: int) -> None:
        self._free_at_us = [max(at_us, until_us) for at_us in self._free_at_us]

    def _calm_us(self) -> int:
        return round((self.model.stall_every_us or 0) * self._random.uniform(0.5, 1.5))
