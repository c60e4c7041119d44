"""Pixels Bluetooth dice, through bleak."""

from handsup.pads.pixels.source import PixelsSource

__all__ = ["PixelsSource"]
