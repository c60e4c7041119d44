"""The first line of a play script: which game, who plays, and under which options."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from random import Random
from typing import Annotated, Any, Self

from pydantic import Field, field_validator

from handsup.errors import Refused
from handsup.games.base import AnyGame
from handsup.games.catalog import GAMES
from handsup.models import AnyCase, Model, Name, Whole
from handsup.text import fold, quote

SCRIPT_VERSION = 1
LAST_DATE_S = datetime(3000, 1, 1, tzinfo=UTC).timestamp()

_borrowed: ContextVar[AnyGame | None] = ContextVar("borrowed", default=None)


@contextmanager
def borrowing(game: AnyGame) -> Iterator[None]:
    """Meanwhile, on this thread, a header with this game's name means it, installed or not."""
    token = _borrowed.set(game)
    try:
        yield
    finally:
        _borrowed.reset(token)


def _find_game(name: str) -> AnyGame:
    game = _borrowed.get()
    return game if game and game.name == name else GAMES.need(name)


class Header(Model):
    handsup: Whole = SCRIPT_VERSION
    game: Annotated[str, AnyCase]
    players: tuple[Name, ...]
    options: dict[str, Any] = Field(default_factory=dict)
    started: str | None = None
    """When the match began, in ISO 8601. Only an import reads it."""

    @field_validator("handsup")
    @classmethod
    def _known_version(cls, version: int) -> int:
        if version != SCRIPT_VERSION:
            raise ValueError(
                f"is {version}, but this hub reads only version {SCRIPT_VERSION}. Update the hub."
            )
        return version

    @field_validator("game")
    @classmethod
    def _known_game(cls, game: str) -> str:
        try:
            return _find_game(game).name
        except Refused as refusal:
            raise ValueError(str(refusal)) from None

    @field_validator("players")
    @classmethod
    def _distinct(cls, players: tuple[str, ...]) -> tuple[str, ...]:
        seen: set[str] = set()
        for player in players:
            if fold(player) in seen:
                raise ValueError(f"Two players are called {quote(player)}. Give each their own.")
            seen.add(fold(player))
        return players

    @field_validator("started")
    @classmethod
    def _is_date(cls, started: str | None) -> str | None:
        if started is not None:
            _read_date(started)
        return started

    @property
    def started_s(self) -> float | None:
        return None if self.started is None else _read_date(self.started)

    @property
    def rules(self) -> AnyGame:
        return _find_game(self.game)

    def prepared(self, chance: Random) -> Self:
        """This header with chance filled in, as the journal keeps it."""
        options = self.rules.prepare(self.players, self.read_options(), chance)
        written = options.model_dump(mode="json", exclude_unset=True)
        return self.model_copy(update={"options": written})

    def read_options(self) -> Any:
        return self.rules.options.read(self.options, where="options")

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", include=set(Header.model_fields) - {"started"})


def dated(header: dict[str, Any], date_s: float) -> dict[str, Any]:
    """A stored header, as an exported script has it."""
    return header | {"started": datetime.fromtimestamp(int(date_s), UTC).astimezone().isoformat()}


def _read_date(written: str) -> float:
    """A date with no time zone is in the hub's."""
    try:
        date_s = datetime.fromisoformat(written.strip().upper()).timestamp()
    except (ValueError, OverflowError, OSError):
        date_s = -1
    if not 0 <= date_s < LAST_DATE_S:
        raise ValueError(
            f'should be a date from 1970 on, year first, such as "2026-03-14 20:30", '
            f"not {quote(written)}"
        )
    return date_s
