"""MicroPython's USB console as a port that never waits."""

import select
import sys

KNOCKS = (b"\r\x03\r", b"\r\x03\x03\r")
"""How mpremote opens, new and old. Its next byte, 0x01, must be left for the prompt to read."""
LONGEST_READ = 128


class UsbPort:
    """Goes byte by byte, because `poll` promises only one: a longer write can block for 500 ms."""

    def __init__(self) -> None:
        self.knocked = False
        """The latest read ended as mpremote's greeting does."""
        self._in = sys.stdin.buffer
        self._out = sys.stdout.buffer
        self._readable = select.poll()
        self._readable.register(self._in, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(self._out, select.POLLOUT)
        self._recent = b"\n"

    def readable(self) -> bool:
        return _ready(self._readable, select.POLLIN)

    def read(self) -> bytes:
        # A line's first byte goes up alone, so that a ping is dated before the rest is read.
        limit = 1 if self._recent.endswith(b"\n") else LONGEST_READ
        data = b""
        while len(data) < limit and self.readable():
            byte = self._in.read(1)
            data += byte
            if byte in b"\r\n":
                break
        self._recent = (self._recent + data)[-4:]
        self.knocked = data.endswith(b"\r") and any(self._recent.endswith(k) for k in KNOCKS)
        return data

    def write(self, data: bytes) -> int:
        taken = 0
        while taken < len(data) and _ready(self._writable, select.POLLOUT):
            self._out.write(data[taken : taken + 1])
            taken += 1
        return taken


def _ready(poller: "select.poll", event: int) -> bool:
    # `ipoll` allocates nothing, so an idle pad gives the garbage collector no work.
    for found in poller.ipoll(0):
        return bool(found[1] & event)
    return False
