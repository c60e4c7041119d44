"""Starts a pad. MicroPython runs this at power-up."""

import micropython

# First of all: the imports take a while, and until this line a stray 0x03 would end the program.
micropython.kbd_intr(-1)

from handsup_pad.boards import pico  # noqa: E402

pico.run()
