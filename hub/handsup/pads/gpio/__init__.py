"""Pads wired straight to the Raspberry Pi's header."""

from handsup.pads.gpio.source import GpioSource

__all__ = ["GpioSource"]
