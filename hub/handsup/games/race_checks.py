"""Mistakes in a `RaceGame` that would otherwise show only as a stuck race or a wrong verdict."""

from handsup.blame import kind_of
from handsup.errors import HandsUpError
from handsup.games.base import AnyGame
from handsup.games.race import Buzz, Heard, Race
from handsup.games.race_game import RaceGame


def check_listed(game: AnyGame) -> None:
    for needed in (Buzz, Heard) if isinstance(game, RaceGame) else ():
        if not any(issubclass(action, needed) for action in game.actions):
            raise HandsUpError(f"{type(game).__name__}.actions must list {needed.__name__}")


def not_a_race(game: AnyGame, race: object) -> str | None:
    fits = race is None or isinstance(race, Race)
    return None if fits else f"{kind_of(race)}. Return the Race itself, or None"


def reused_number(game: AnyGame, before: object, after: object) -> str | None:
    """A press from the race before, still on its way, would win the new one."""
    if not isinstance(game, RaceGame):
        return None
    was, now = game.race(before), game.race(after)
    is_new = was and now and was.heard_us is not None and now.heard_us is None
    if is_new and game.scope(before) == game.scope(after):
        return "a new Race with the number of the one before. Give each its own number"
    return None
