"""What all games' actions share."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, StrictBool

from handsup.errors import Refused
from handsup.models import Millis, Model, Name
from handsup.names import name_key
from handsup.text import fold, quote, suggest
from handsup.timing.stamp import Stamp, to_ms, to_us


class Action(Model):
    """A subclass names itself with `do: Literal["arm"] = "arm"`."""

    do: str

    aside: ClassVar[bool] = False
    """Not a move: `undo` passes over it, and it makes nobody's view stale."""
    has_button: ClassVar[bool] = True
    """False keeps it off the generic pages, as for one that only `prompt` or a pad gives."""
    asks_first: ClassVar[str | None] = None
    """A question, such as "End the quiz now?", that the generic pages ask before they send it."""

    def to_json(self) -> dict[str, Any]:
        return {"do": self.do} | self.model_dump(mode="json", exclude_defaults=True)


class Timed(Action):
    """Evidence. It always has its `at_ms` by the time a game applies it."""

    at_ms: Millis | None = None
    error_ms: Millis = 0

    aside: ClassVar[bool] = True

    @property
    def stamp(self) -> Stamp:
        if self.at_ms is None:
            raise Refused(f'{quote(self.do)} needs "at_ms", its time on the match\'s clock.')
        return Stamp(to_us(self.at_ms), to_us(self.error_ms))


class Undo(Action):
    """Takes back the latest move that still stands."""

    do: Literal["undo"] = "undo"
    agreed: Annotated[tuple[Name, ...] | None, Field(exclude=True)] = None
    """From the referee, where consent is needed: the players who have given it. Never stored."""


class Reinstate(Action):
    """Puts back what the latest `undo` took, unless a move has been made since."""

    do: Literal["reinstate"] = "reinstate"


class AnswerUndo(Action):
    """A player's word on an `undo` or `reinstate` that needs consent. It is never stored."""

    do: Literal["answer-undo"] = "answer-undo"
    by: Name | None = None
    agree: StrictBool = True


def stamp_fields(stamp: Stamp) -> dict[str, Any]:
    return {"at_ms": to_ms(stamp.at_us), "error_ms": to_ms(stamp.error_us)}


def find_player(players: Iterable[str], name: str) -> str:
    """The name as the table spells it."""
    players = tuple(players)
    if name in players:
        return name
    # Letter case comes first: a stored match may have two players whose names only look alike.
    for key in (fold, name_key):
        wanted = key(name)
        for player in players:
            if key(player) == wanted:
                return player
    raise Refused(f"Nobody here is called {quote(name)}. {suggest(name, players)}")
