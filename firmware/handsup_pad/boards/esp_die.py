"""A die on an ESP32-C3. It is copied to the board as main.py."""

import binascii
import os
from time import sleep_ms, ticks_us

import machine
from machine import ADC, I2C, Pin

from handsup_pad import die_pins
from handsup_pad.boards.esp_radio import EspRadio
from handsup_pad.boards.tuning import TuningFile
from handsup_pad.capture import Switches, Uptime
from handsup_pad.pad import Pad
from handsup_pad.radio import RadioPort
from handsup_pad.sensors.die import Die

RESTART_MS = 3000


def run() -> None:
    """Ends at Ctrl-C, which only a USB cable can send."""
    bus = I2C(0, sda=Pin(die_pins.SDA), scl=Pin(die_pins.SCL), freq=400_000)
    cell = ADC(Pin(die_pins.BATTERY), atten=ADC.ATTN_11DB)
    die = Die(bus, TuningFile(), lambda: cell.read_uv() * die_pins.BATTERY_DIVIDER // 1000)
    radio = EspRadio()
    clock = Uptime(ticks_us, ticks_us())  # type: ignore[arg-type]
    die_id = "die-" + binascii.hexlify(machine.unique_id()).decode()
    boot = binascii.hexlify(os.urandom(4)).decode()
    no_switches = Switches(clock, [], lambda n: 1)
    pad = Pad(die_id, boot, [], clock, no_switches, RadioPort(radio, clock.now_us), None, [die])
    while True:
        due_us = pad.step()
        while not radio.any() and clock.now_us() < due_us:
            sleep_ms(1)


if __name__ == "__main__":
    try:
        run()
    except Exception:
        # The pause leaves time for Ctrl-C, so that broken firmware can be replaced.
        sleep_ms(RESTART_MS)
        machine.reset()
