"""A virtual board behind a pseudo-terminal, which the hub opens as it would a real pad."""

import heapq
import os
import select
import selectors
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from handsup.errors import HandsUpError
from handsup.sim.cable import USB, Cable, LinkModel
from handsup.sim.clock import Job, RealTime
from handsup.sim.link import make_board

_SPIN_US = 150
"""Any longer, and on two cores the kernel finds none free to carry bytes across a pty."""


class PunctualTime(RealTime):
    """For measuring, in a process of its own: it spins through the last moments before a job.

    A sleeping thread wakes 0.1 ms late or worse, which would be added to every simulated delay.
    """

    def _next_job(self) -> Job | None:
        while True:
            with self._changed:
                if self._stopping:
                    return None
                wait_us = self._jobs[0][0] - self.now_us() if self._jobs else 1_000_000
                if wait_us <= 0:
                    return heapq.heappop(self._jobs)[2]
                if wait_us > _SPIN_US:
                    self._changed.wait((wait_us - _SPIN_US) / 1e6)
            # Lets the ports' threads run, without sleeping.
            select.select([], [], [], 0)


def _open_pty() -> tuple[int, int, str]:
    if sys.platform == "win32":
        raise HandsUpError("Windows has no pseudo-terminals. Use Linux or macOS.")
    import tty

    ours, hubs = os.openpty()
    tty.setraw(hubs)
    os.set_blocking(ours, False)
    return ours, hubs, os.ttyname(hubs)


class PtyPad:
    """Give `path` to `handsup serve --serial`, and play it through `board` from `time`'s jobs.

    With `symlink`, that is its path, and follows it from port to port as a udev name does.
    Further options go to `VirtualBoard`. Call `unplug` when done.
    """

    def __init__(
        self,
        time: RealTime,
        pad_id: str,
        *,
        seed: int = 0,
        model: LinkModel = USB,
        symlink: Path | None = None,
        **options: Any,
    ) -> None:
        self.id = pad_id
        self._time, self._symlink = time, symlink
        self._lock = threading.Lock()
        self._ends: tuple[int, int] | None = None
        self.cable = Cable(
            time, model, (pad_id, seed), self._write, lambda data: self.board.receive(data)
        )
        self.board = make_board(time, pad_id, self.cable.to_hub, seed, options)
        self._open()

    def unplug(self) -> None:
        """The board loses power and its port hangs up. Any thread may call this."""
        with self._lock:
            ends, self._ends = self._ends, None
        if ends is None:
            return
        self._time.after(0, self.board.power_off)
        if self._symlink:
            self._symlink.unlink(missing_ok=True)
        self._unplugged.set()
        self._reader.join()
        self.cable.cut()
        for end in ends:
            os.close(end)

    def plug_in(self) -> None:
        """It comes back with a new boot, on a new port. Any thread may call this."""
        self.unplug()
        self._time.after(0, self.board.reboot)
        self._open()

    def _open(self) -> None:
        # The hub's end stays open here too, or ours would report a hang-up between hubs.
        ours, hubs, self.path = _open_pty()
        if self._symlink:
            self._symlink.symlink_to(self.path)
            self.path = str(self._symlink)
        self._ends = (ours, hubs)
        self._unplugged = threading.Event()
        self._reader = threading.Thread(target=self._read, args=(ours,), name="pty", daemon=True)
        self._reader.start()

    def _read(self, end: int) -> None:
        with selectors.DefaultSelector() as selector:
            selector.register(end, selectors.EVENT_READ)
            while not self._unplugged.is_set():
                if selector.select(0.1):
                    with suppress(BlockingIOError):
                        self.cable.to_pad(os.read(end, 4096))

    def _write(self, data: bytes) -> None:
        # With no hub reading, the terminal fills up and the rest is lost, as on USB.
        with self._lock, suppress(BlockingIOError):
            if self._ends:
                os.write(self._ends[0], data)
