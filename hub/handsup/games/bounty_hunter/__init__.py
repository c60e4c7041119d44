"""Bounty Hunter: a hidden hunter, one shout, and a race of dice."""

from handsup.games.bounty_hunter.game import BountyHunter

__all__ = ["BountyHunter"]
