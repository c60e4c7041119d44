"""Whether a game is a race between pads."""

from handsup.games.base import AnyGame


def is_raced(game: AnyGame) -> bool:
    """Whether the game takes a pad's presses as evidence of who was first."""
    verbs = "press", "buzz"
    return any(kind.model_fields["do"].default in verbs for kind in game.actions)
