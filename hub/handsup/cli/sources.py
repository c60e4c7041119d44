"""The kinds of pad that a real hub looks for."""

from collections.abc import Iterator

from handsup.pads.base import Sink, Source
from handsup.pads.gpio import GpioSource
from handsup.pads.pixels import PixelsSource
from handsup.pads.serial import SerialSource
from handsup.pads.usb import UsbSource
from handsup.settings import Settings
from handsup.store.shelf import Shelf
from handsup.timing.stamp import Clock


def real_sources(settings: Settings, sink: Sink, clock: Clock, shelf: Shelf) -> Iterator[Source]:
    yield GpioSource(sink, clock, settings.gpio)
    yield SerialSource(sink, clock, settings.serial.ports)
    yield UsbSource(sink, clock, shelf)
    yield PixelsSource(sink, clock)
