"""What can happen at a table, one step at a time, and how a test would write it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from handsup.testing.tabletop import Tabletop


@dataclass(frozen=True)
class Send:
    """An action from a seat or, with none, from the referee."""

    action: Mapping[str, Any]
    seat: str | None = None

    def play(self, table: Tabletop) -> None:
        (table.seat(self.seat) if self.seat else table.referee).act(**self.action)

    def __str__(self) -> str:
        place = f"table.seat({self.seat!r})" if self.seat else "table"
        return f"{place}.act({', '.join(f'{k}={v!r}' for k, v in self.action.items())})"


@dataclass(frozen=True)
class Touch:
    """A call of one of a pad's methods."""

    player: str
    method: str
    argument: str | int | None = None
    after_ms: float = 0

    def play(self, table: Tabletop) -> None:
        given = () if self.argument is None else (self.argument,)
        getattr(table.pad(self.player), self.method)(*given, after_ms=self.after_ms)

    def __str__(self) -> str:
        given = [] if self.argument is None else [repr(self.argument)]
        given += [f"after_ms={self.after_ms}"] if self.after_ms else []
        return f"table.pad({self.player!r}).{self.method}({', '.join(given)})"


@dataclass(frozen=True)
class Advance:
    """Time passing."""

    ms: float

    def play(self, table: Tabletop) -> None:
        table.advance(self.ms)

    def __str__(self) -> str:
        return f"table.advance(ms={self.ms})"


Step = Send | Touch | Advance
