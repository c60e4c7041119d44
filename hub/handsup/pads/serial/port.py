"""Finding and opening serial ports, and reading and writing them without ever waiting."""

import errno
import os
import termios
from contextlib import suppress

import serial
from serial.tools import list_ports

from handsup.errors import HandsUpError

_USB_IDS = frozenset({(0x2E8A, 0x0005), (0x303A, 0x1001)})
"""MicroPython on a Pico or Pico 2, and the ESP32-C3 of a bridge."""
_BAUD = 115_200
_READ_BYTES = 4096
# pyserial's own errors are OSErrors, but it lets termios.error through, which is not one.
_PORT_ERRORS = (OSError, termios.error, ValueError)


class PortInUse(HandsUpError):
    """Another program holds the port."""


def find_ports() -> list[str]:
    """The ports of plugged-in boards that could be pads."""
    return sorted(port.device for port in list_ports.comports() if (port.vid, port.pid) in _USB_IDS)


class Port:
    """pyserial opens, locks and sets up the port. Its reads and writes can wait, so ours don't."""

    def __init__(self, path: str) -> None:
        try:
            self._serial = serial.Serial(path, _BAUD, timeout=0, exclusive=True)
        except _PORT_ERRORS as error:
            raise _refusal(path, error) from None
        self._fd = self._serial.fileno()
        self._cut_short = False

    def fileno(self) -> int:
        return self._fd

    def read(self) -> bytes | None:
        """Call when the port is readable. None means that it has hung up."""
        try:
            return os.read(self._fd, _READ_BYTES) or None
        except BlockingIOError:
            return b""
        except OSError:
            return None

    def write(self, line: bytes) -> None:
        """Drops what does not fit: every line is repeated. `read` notices a hang-up."""
        if self._cut_short:
            line = b"\n" + line
        with suppress(OSError):
            self._cut_short = os.write(self._fd, line) < len(line)

    def close(self) -> None:
        # Closing a port waits up to 30 s for unsent bytes, unless they are thrown away first.
        with suppress(*_PORT_ERRORS):
            self._serial.reset_output_buffer()
        with suppress(*_PORT_ERRORS):
            self._serial.close()


def _refusal(path: str, error: Exception) -> HandsUpError:
    code = getattr(error, "errno", None)
    if code in (errno.EAGAIN, errno.EBUSY):
        return PortInUse(
            f"{path} is in use by another program, perhaps another Hands Up hub. Stop that first."
        )
    if code in (errno.EACCES, errno.EPERM):
        return HandsUpError(
            f"You may not open {path}. Run: sudo usermod -aG dialout $USER, then log in again."
        )
    if code == errno.ENOENT:
        return HandsUpError(f"There is no {path}. Plug the pad in, or check the port's name.")
    cause = os.strerror(code) if code else "it does not act as a serial port"
    return HandsUpError(f"Cannot open {path}: {cause}. Check the name, or plug the pad in again.")
