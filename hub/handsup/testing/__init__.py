"""Tests for any game: a whole table on virtual time, and a check of what every game must keep."""

from handsup.testing.check import CheckFailed, Report, check_game
from handsup.testing.misuse import Misuse
from handsup.testing.pad import TablePad
from handsup.testing.tabletop import Place, Tabletop

__all__ = ["CheckFailed", "Misuse", "Place", "Report", "TablePad", "Tabletop", "check_game"]
