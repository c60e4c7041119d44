"""Fugitive, by Tim Fowers: a hidden trail of numbers, and a Marshal who deduces it."""

from handsup.games.fugitive.game import Fugitive

__all__ = ["Fugitive"]
