"""Tests for any game: a whole table on virtual time."""

from handsup.testing.misuse import Misuse
from handsup.testing.pad import TablePad
from handsup.testing.tabletop import Place, Tabletop

__all__ = ["Misuse", "Place", "TablePad", "Tabletop"]
