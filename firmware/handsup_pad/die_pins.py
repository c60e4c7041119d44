"""The die's wiring, by GPIO number. Its bridge is the same board, with nothing wired to it."""

BOARD = "Seeed Studio XIAO ESP32C3"
SDA = 6
"""Marked D4. The LIS3DH's SDO goes to ground and its CS to 3V3, for I2C at address 0x18."""
SCL = 7
"""Marked D5."""
BATTERY = 3
"""Marked D1. The middle of two equal resistors across the cell, after its switch."""
BATTERY_DIVIDER = 2
