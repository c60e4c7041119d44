"""The button's end. Copy this one file to a Raspberry Pi, and run it there.

It reads the pin in a loop, so a press is known to lie between two readings, however late Linux runs
the loop. A pause long enough to hide a whole press is reported too.
"""

import argparse
import json
import secrets
import socket
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

SHORTEST_PRESS_US = 20_000
LIT = ("escaped", "winner")


def clock_us() -> int:
    """Unlike `time.monotonic`, time sync never changes this clock's rate."""
    return time.clock_gettime_ns(time.CLOCK_MONOTONIC_RAW) // 1000


class Device:
    """A button's recent presses, on its own clock."""

    def __init__(self, is_down: Callable[[], bool], clock: Callable[[], int] = clock_us) -> None:
        self.cue = "idle"
        self._is_down, self._clock, self._boot = is_down, clock, secrets.token_hex(4)
        self._notes: deque[tuple[int, str, int, int]] = deque(maxlen=16)
        self._read_us = self._down_us = clock()

    def read_pin(self) -> None:
        before_us, is_down, after_us = self._clock(), self._is_down(), self._clock()
        # Contacts bounce, so a press counts only once the button has been seen up for a while.
        if is_down and self._read_us - self._down_us >= SHORTEST_PRESS_US:
            self._note("press", after_us)
        elif after_us - self._read_us > SHORTEST_PRESS_US:
            self._note("blind", after_us)
        self._read_us = before_us
        if is_down:
            self._down_us = before_us

    def answer(self, poll: bytes) -> bytes:
        token, _, self.cue = poll.decode(errors="replace").partition(" ")
        self.read_pin()
        said = {"token": token, "boot": self._boot, "now_us": self._read_us}
        return json.dumps(said | {"notes": list(self._notes)}).encode()

    def serve_a_moment(self, link: socket.socket) -> None:
        link.settimeout(0.001)
        with suppress(OSError):
            poll, hub = link.recvfrom(64)
            link.sendto(self.answer(poll), hub)
        self.read_pin()

    def _note(self, what: str, until_us: int) -> None:
        number = self._notes[-1][0] + 1 if self._notes else 1
        self._notes.append((number, what, self._read_us, until_us))


def main() -> None:
    from gpiozero import LED, InputDevice  # Only the button's own Pi needs it.

    parser = argparse.ArgumentParser(description="A button on GPIO 17, and an LED on GPIO 27.")
    parser.add_argument("--host", default="127.0.0.1", help="this Pi's address on the Wi-Fi")
    parser.add_argument("--port", default=9750, type=int)
    given = parser.parse_args()
    button, led = InputDevice(17, pull_up=True), LED(27)
    device = Device(lambda: bool(button.is_active))
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as link:
        link.bind((given.host, given.port))
        print("Answering at {}:{}".format(*link.getsockname()), flush=True)
        while True:
            device.serve_a_moment(link)
            led.value = device.cue in LIT


if __name__ == "__main__":
    main()
