"""Who is here for the next match, where they sit and which pad each has."""

from handsup.table.lobby.lobby import Lobby

__all__ = ["Lobby"]
