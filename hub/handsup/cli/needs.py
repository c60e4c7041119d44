"""For a command that cannot run without one particular game."""

from handsup.errors import HandsUpError
from handsup.games.base import AnyGame
from handsup.games.catalog import GAMES
from handsup.text import quote


def need_game(name: str, why: str) -> AnyGame:
    """`why` is what the command does with it. No other game is offered, since none would do."""
    if name not in GAMES:
        cause = f"This command {why}, and the game {quote(name)} is not installed."
        cure = "Put its folder back, or reinstall Hands Up."
        raise HandsUpError(" ".join([cause, *GAMES.problems(), cure]))
    return GAMES[name]
