"""Contracts: Nick Antonelli's bounty format for multiplayer Magic, with a life counter."""

from handsup.games.contracts.game import Contracts

__all__ = ["Contracts"]
