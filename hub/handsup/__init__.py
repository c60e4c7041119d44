"""Hands Up: a referee for physical dice games."""
