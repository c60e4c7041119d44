"""The hub's end of a bridge: one port, and behind it a link to each die."""

from collections.abc import Callable
from typing import Protocol

from handsup_pad.radio import MOST_DICE, Lines, addressed, unaddressed

_FORGET_US = 10_000_000
"""A die that is heard from again after this is met afresh."""
_IDLE_US = 1_000_000

Write = Callable[[bytes], object]


class Channel(Protocol):
    def receive(self, data: bytes, received_us: int) -> None: ...

    def tick(self) -> int: ...

    def close(self) -> None: ...

    def problems(self) -> list[str]: ...


class Dice:
    """`connect` makes the link to a die, given its name and how to write to it."""

    def __init__(self, write: Write, connect: Callable[[str, Write], Channel]) -> None:
        self._write, self._connect = write, connect
        self._lines = Lines()
        self._channels: dict[bytes, Channel] = {}
        self._heard_us: dict[bytes, int] = {}

    def receive(self, data: bytes, received_us: int) -> None:
        for line in self._lines.feed(data):
            if parts := unaddressed(line):
                self._pass_on(*parts, received_us)

    def tick(self, now_us: int) -> int:
        for address, heard_us in list(self._heard_us.items()):
            if now_us - heard_us > _FORGET_US:
                self._forget(address)
        return min([now_us + _IDLE_US, *(channel.tick() for channel in self._channels.values())])

    def close(self) -> None:
        for address in list(self._channels):
            self._forget(address)

    def problems(self) -> list[str]:
        if not self._channels:
            return ["The bridge hears no dice. Switch them on, or charge them."]
        return [problem for channel in self._channels.values() for problem in channel.problems()]

    def _pass_on(self, address: bytes, line: bytes, received_us: int) -> None:
        if address not in self._channels:
            if len(self._channels) >= MOST_DICE:
                return
            self._channels[address] = self._connect(
                address.hex(), lambda data: self._write(addressed(address, data))
            )
        self._heard_us[address] = received_us
        self._channels[address].receive(line, received_us)

    def _forget(self, address: bytes) -> None:
        del self._heard_us[address]
        self._channels.pop(address).close()
