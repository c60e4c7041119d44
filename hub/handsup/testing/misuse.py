"""Mistakes in a test, kept apart from a game's refusals."""

from collections.abc import Collection, Iterable

from handsup.errors import HandsUpError, Refused
from handsup.games.actions import find_player
from handsup.games.base import AnyGame, Game
from handsup.games.catalog import GAMES
from handsup.games.vetting import vetted
from handsup.text import either, fold, quote

LONGEST_MS = 24 * 3600 * 1000


class Misuse(HandsUpError, ValueError):
    """A mistake in the test itself. It is no `Refused`, so it cannot pass for one."""


def need_game(game: str | type[AnyGame]) -> AnyGame:
    """An installed game by its name, or a class, checked as the hub checks a plug-in."""
    try:
        if isinstance(game, str):
            return GAMES.need(fold(game))
        if isinstance(game, type) and issubclass(game, Game):
            return vetted(getattr(game, "name", ""), game)
    except HandsUpError as error:
        cure = " For a game that is not installed, give its class." if isinstance(game, str) else ""
        raise Misuse(f"{error}{cure}") from None
    raise Misuse(f"Give a game's name or its subclass of handsup.Game, not {game!r}.")


def need_player(players: Iterable[str], name: str) -> str:
    try:
        return find_player(players, str(name))
    except Refused as refusal:
        raise Misuse(str(refusal)) from None


def need_word(what: str, word: object, known: Collection[str]) -> str:
    if not isinstance(word, str) or fold(word) not in known:
        raise Misuse(f"There is no {what} {quote(word)}. Use {either(map(quote, known))}.")
    return fold(word)


def need_number(name: str, value: object, least: float, most: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise Misuse(f"{name} must be a number from {least:,} to {most:,}, not {value!r}.")
    return value


def need_span_us(name: str, ms: object, least_ms: float = 0) -> int:
    return round(need_number(name, ms, least_ms, LONGEST_MS) * 1000)
