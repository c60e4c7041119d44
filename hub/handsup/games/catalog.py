"""The installed games, found through the `handsup.games` entry points."""

import importlib
import importlib.util
import inspect
import sys
from collections import UserDict
from functools import cached_property
from pathlib import Path
from types import FunctionType
from typing import Any

from handsup.errors import HandsUpError, Refused
from handsup.games.base import AnyGame
from handsup.games.records import Records
from handsup.games.vetting import vetted
from handsup.plugins import Plugins, describe_failure, load_plugins
from handsup.text import quote, suggest

GROUP = "handsup.games"

PARTS: dict[str, tuple[str, type]] = {
    "records": ("records", Records),
    "demo": ("begin", FunctionType),
    "routes": ("blueprint", object),
}
"""The modules that a game may have beside its rules: the name that each defines, and its type."""


class Catalog(UserDict[str, AnyGame]):
    """The games by name, in the menu's order.

    They load at first use, since a game's own module may import this one.
    """

    def __init__(self) -> None:
        self._parts: dict[tuple[str, str], Any] = {}
        self._broken_parts: dict[tuple[str, str], str] = {}

    @cached_property
    def _plugins(self) -> Plugins[AnyGame]:
        return load_plugins(GROUP, "game", vetted)

    @cached_property
    def data(self) -> dict[str, AnyGame]:  # type: ignore[override]
        games = sorted(self._plugins.loaded.values(), key=lambda g: (g.menu_order, g.title))
        return {game.name: game for game in games}

    def need(self, name: str) -> AnyGame:
        """The game, or a refusal that says what is installed."""
        if name not in self:
            hint = suggest(name, self) if self else "No game is installed."
            raise Refused(" ".join([f"There is no game {quote(name)}.", hint, *self.problems()]))
        return self[name]

    def part(self, name: str, part: str) -> Any:
        """What one of a game's `PARTS` defines. None if it has no such module, or a broken one."""
        if (name, part) not in self._parts:
            try:
                self._parts[name, part] = _load_part(self[name], part) if name in self else None
            except (Exception, SystemExit) as error:
                self.reject_part(name, part, error)
        return self._parts[name, part]

    def reject_part(self, name: str, part: str, error: BaseException) -> None:
        """Go on without one of a game's `PARTS`, and list it among the `problems`."""
        self._parts[name, part] = None
        self._broken_parts[name, part] = (
            f"The game {quote(name)} goes without its {part}, which did not load: "
            f"{describe_failure(error)}. Update the game, or tell its author."
        )

    def folder(self, name: str) -> Path | None:
        """Where a game keeps `static/` and `templates/`. A game in a lone module has none."""
        if name not in self or _package(self[name]) is None:
            return None
        return Path(inspect.getfile(type(self[name]))).parent

    def problems(self) -> list[str]:
        """What the host should know about games, and parts of games, that did not load."""
        return [*self._plugins.problems, *self._broken_parts.values()]

    def check(self) -> list[str]:
        """The `problems`, once every part of every game has been tried."""
        for name in self:
            for part in PARTS:
                self.part(name, part)
        return self.problems()


def _load_part(game: AnyGame, part: str) -> Any:
    module, (name, kind) = f"{_package(game)}.{part}", PARTS[part]
    if _package(game) is None or importlib.util.find_spec(module) is None:
        return None
    found = getattr(importlib.import_module(module), name)
    if not isinstance(found, kind):
        raise HandsUpError(f"{module}.{name} must be a {kind.__name__}")
    return found


def _package(game: AnyGame) -> str | None:
    return sys.modules[type(game).__module__].__package__ or None


GAMES = Catalog()
