"""Which of a Pico's GP pins does what. Switches go between their pin and ground."""

DOME = 2
"""On a solo pad, its one button."""
SEATS = (6, 7, 8, 9, 10, 11, 12, 13)
ROLL = 3
"""A roll button, a vibration switch or a `call` button."""
BUZZER = 14
LED = 15
PIXELS = 16
SOLO_STRAP = 22
"""Tied to ground, it makes a solo pad with no settings file."""
TRAY = 26
"""ADC0: a piezo disc under the tray, through a peak hold."""
TRAY_SAMPLE_US = 1000
TRAY_HOLD_US = 4000
"""The peak hold's time constant. From 2 to 8 ms works: it must outlast a sample, not a bounce."""
