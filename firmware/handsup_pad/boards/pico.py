"""A pad on a Raspberry Pi Pico or Pico 2."""

import binascii
import os
import sys
from time import sleep_ms, ticks_add, ticks_diff, ticks_us

import machine
from machine import PWM, WDT, Pin

from handsup_pad import lights, pins, settings
from handsup_pad.boards.tuning import TuningFile
from handsup_pad.boards.usb import UsbPort
from handsup_pad.capture import EdgeRing, Switches, Uptime
from handsup_pad.pad import Pad

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from handsup_pad.sensors import Sensor

INTERRUPT_US = 100
"""Allowed for an interrupt to reach its clock reading. An estimate, not a measurement."""
WATCHDOG_MS = 3000
FEED_US = 100_000
KNOCK_QUIET_US = 500_000
"""mpremote's greeting is taken for noise if a hub has spoken within this time."""
PIXEL_TIMING_NS = (400, 850, 800, 450)
PIXEL_DIMMING = 4
"""Sixteen pixels at full white would draw more than a USB port gives."""


class PicoPanel:
    def __init__(self, chosen: settings.Settings) -> None:
        self._led = Pin(pins.LED, Pin.OUT)
        self._pixels = Pin(pins.PIXELS, Pin.OUT)
        self._count = chosen.pixels
        self._buzzer = PWM(Pin(pins.BUZZER)) if chosen.buzzer else None

    def light(self, colour: "tuple[int, int, int]") -> bool:
        self._led.value(colour != lights.DARK)
        if not self._count:
            return False
        red, green, blue = (part // PIXEL_DIMMING for part in colour)
        machine.bitstream(self._pixels, 0, PIXEL_TIMING_NS, bytes((green, red, blue)) * self._count)
        return True

    def tone(self, hz: int) -> None:
        if self._buzzer:
            if hz:
                self._buzzer.freq(hz)
            self._buzzer.duty_u16(32768 if hz else 0)


class PicoTuning(TuningFile):
    def __init__(self, clock: Uptime, switches: Switches) -> None:
        self._clock = clock
        self._switches = switches

    def save(self, values: "list[int]") -> None:
        # Writing to flash turns interrupts off.
        from_us = self._clock.now_us()
        try:
            super().save(values)
        finally:
            self._switches.blind(from_us, self._clock.now_us())


def stamper(ring: EdgeRing, switch: int) -> "Callable[[Pin], None]":
    def stamp(pin: Pin) -> None:
        ring.put(ticks_us(), switch, pin.value())  # type: ignore[arg-type]

    return stamp


def run(sensors: "Sequence[Sensor]" = ()) -> None:
    """Returns when the host asks for the prompt. After a crash, the watchdog restarts the board."""
    chosen, caps = _read_settings()
    names = [name for name, _ in chosen.switches()]
    inputs = [_pulled_up(number) for _, number in chosen.switches()]
    panel = PicoPanel(chosen)
    port = UsbPort()
    clock = Uptime(ticks_us, ticks_us())  # type: ignore[arg-type]
    vibration = chosen.roll == "vibration"
    switches = Switches(clock, names, lambda n: inputs[n].value(), vibration, INTERRUPT_US)
    for n, pin in enumerate(inputs):
        pin.irq(stamper(switches.ring, n), Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)
    switches.listening()
    pad_id = "pico-" + binascii.hexlify(machine.unique_id()).decode()
    boot = binascii.hexlify(os.urandom(4)).decode()
    if chosen.tray:
        # Imported only now, since a board compiles whatever it imports.
        from handsup_pad.boards.adc import AdcSampler
        from handsup_pad.sensors.tray import Tray

        sensors = [Tray(AdcSampler(clock), PicoTuning(clock, switches))] + list(sensors)
    pad = Pad(pad_id, boot, caps, clock, switches, port, panel, sensors)
    try:
        _loop(pad, clock, switches.ring, port)
    finally:
        panel.tone(0)
        panel.light(lights.DARK)
    _stop_watchdog()


def _loop(pad: Pad, clock: Uptime, ring: EdgeRing, port: UsbPort) -> None:
    # Firmware too broken for one step must not restart for ever: it could not be replaced.
    due_us = pad.step()
    watchdog = WDT(timeout=WATCHDOG_MS)
    while not pad.stopped:
        watchdog.feed()
        now_us = clock.now_us()
        if port.knocked and (pad.heard_us is None or now_us - pad.heard_us > KNOCK_QUIET_US):
            return
        deadline = ticks_add(ticks_us(), max(0, min(due_us - now_us, FEED_US)))
        while ring.head == ring.tail and not port.readable():
            left_us = ticks_diff(deadline, ticks_us())
            if left_us <= 0:
                break
            if left_us > 1000:
                # Sleeps until an interrupt, or for a millisecond.
                machine.idle()
        due_us = pad.step()


def _pulled_up(number: int) -> Pin:
    pin = Pin(number, Pin.IN, Pin.PULL_UP)
    # A long wire takes a moment to rise.
    sleep_ms(1)
    return pin


def _read_settings() -> "tuple[settings.Settings, list[str]]":
    solo = not _pulled_up(pins.SOLO_STRAP).value()
    try:
        with open(settings.FILE, "rb") as file:
            chosen = settings.Settings(file.read(settings.MAX_BYTES + 1).decode(), solo)
    except OSError:
        chosen = settings.Settings("", solo)
    except ValueError:
        # A pad that stayed dark could tell nobody why. This one works, and the hub can say.
        chosen = settings.Settings("", solo)
        return chosen, chosen.caps() + ["badsettings"]
    return chosen, chosen.caps()


def _stop_watchdog() -> None:
    # MicroPython cannot, and it would reset the board in mid-flash. Clear CTRL's ENABLE bit.
    chip = getattr(sys.implementation, "_machine", "")
    ctrl = 0x400D8000 if "RP2350" in chip else 0x40058000
    machine.mem32[ctrl] &= ~(1 << 30)
