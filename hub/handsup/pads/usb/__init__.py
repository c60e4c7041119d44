"""Ready-made buttons through Linux's evdev: Buzz! handsets, keyboards and arcade encoders."""

from handsup.pads.usb.source import UsbSource

__all__ = ["UsbSource"]
