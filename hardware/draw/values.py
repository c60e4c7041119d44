"""Component values and board pinouts. The drawings and the simulation both read them here."""

from typing import NamedTuple

LED_OHMS = 330
BUZZER_OHMS = 330
PIXEL_OHMS = 330
PIXEL_DIODE = "1N4001"
DIVIDER_OHMS = 220e3
DIVIDER_FARADS = 100e-9


class TrayInput(NamedTuple):
    """What lies between the piezo disc and the Pico's pin."""

    disc_farads: float = 16e-9
    bleed_ohms: float = 1e6
    series_ohms: float = 10e3
    hold_farads: float = 10e-9
    # These two empty the hold, and divide it so that a clamped spike stays near the rail.
    pin_ohms: float = 33e3
    decay_ohms: float = 330e3


TRAY = TrayInput()
TRAY_DIODE = "BAT85"

PICO_POSITION = {
    "GP0": 1, "GP1": 2, "GP2": 4, "GP3": 5, "GP4": 6, "GP5": 7, "GP6": 9, "GP7": 10, "GP8": 11,
    "GP9": 12, "GP10": 14, "GP11": 15, "GP12": 16, "GP13": 17, "GP14": 19, "GP15": 20, "GP16": 21,
    "GP17": 22, "GP18": 24, "GP19": 25, "GP20": 26, "GP21": 27, "GP22": 29, "GP26": 31, "GP27": 32,
    "GP28": 34, "AGND": 33, "3V3": 36, "VBUS": 40,
}  # fmt: skip
PICO_GROUNDS = (3, 8, 13, 18, 23, 28, 38)
XIAO_NAME = {
    2: "D0", 3: "D1", 4: "D2", 5: "D3", 6: "D4", 7: "D5", 21: "D6", 20: "D7", 8: "D8", 9: "D9",
    10: "D10",
}  # fmt: skip
"""What a XIAO ESP32-C3 prints beside each GPIO."""


def ohms(value: float) -> str:
    for scale, prefix in ((1e6, "M"), (1e3, "k")):
        if value >= scale:
            return f"{value / scale:g} {prefix}Ω"
    return f"{value:g} Ω"


def farads(value: float) -> str:
    return f"{value * 1e9:g} nF"
