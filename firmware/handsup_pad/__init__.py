"""Pad firmware for MicroPython. The hub imports it too, so each piece exists once."""
