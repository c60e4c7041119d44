"""Pads on serial ports: `source` owns the ports, `link` speaks on one, `pad` is one pad."""

from handsup.pads.serial.source import SerialSource

__all__ = ["SerialSource"]
