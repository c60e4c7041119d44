"""Pursuit: one Fugitive moves in secret, and up to seven Pursuers take turns to guess where."""

from handsup.games.pursuit.game import Pursuit

__all__ = ["Pursuit"]
