"""A match's settings, and the cards."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictBool

from handsup.games.bounty_hunter.shapes import Speed
from handsup.models import AnyCase, Millis, Model, Name, Whole
from handsup.names import name_key

FEWEST_PLAYERS = 4
MOST_PLAYERS = 8
DOLLARS_A_POINT = 1000
MOST_HANDICAP_MS = 3000
STAND_IN_DECK = (1000, 2000, 4000, 6000, 8000, 10000, 15000)
SPEED_CARDS: tuple[Speed, ...] = ("slow",) * 2 + ("medium",) * 3 + ("fast",) * 3
ESCAPES_ON: dict[Speed, tuple[int, ...]] = {"slow": (1,), "medium": (2, 3), "fast": (4, 5, 6)}


def _bounty(dollars: int) -> int:
    if dollars <= 0 or dollars % DOLLARS_A_POINT:
        raise ValueError(f"should be a positive multiple of 1,000 dollars, not {dollars:,}")
    return dollars


Bounty = Annotated[Whole, AfterValidator(_bounty)]
Handicap = Annotated[Millis, Field(le=MOST_HANDICAP_MS)]


class Options(Model):
    """A match's house rules."""

    target: Annotated[Whole, Field(ge=1)] = 50
    tie_ms: Millis = 0
    grace_ms: Millis = 0
    bait_ms: Millis = 2000
    deal: Annotated[Literal["cards", "hub"], AnyCase] = "cards"
    hunter_may_swap: StrictBool = True
    sensors: Annotated[Literal["rule", "flag"], AnyCase] = "rule"
    standoff: StrictBool = False
    deck: Annotated[tuple[Bounty, ...], Field(max_length=50)] = STAND_IN_DECK
    dealer: Name | None = None
    practice: StrictBool = False
    lesson: StrictBool = False
    """The match opens with the lesson, and a practice round that counts for nothing."""
    page_ms: Annotated[Millis, Field(ge=1000, le=60_000)] = 10_000
    """How long each page of the lesson is shown."""
    pace: Annotated[Literal["host", "table"], AnyCase] = "host"
    handicap_ms: Annotated[dict[Name, Handicap], Field(max_length=50)] = {}  # noqa: RUF012
    """Head starts, by player. One for somebody who is not at the table waits until they join."""

    @property
    def table_sets_pace(self) -> bool:
        """A practice waits for its teacher."""
        return self.pace == "table" and not self.practice

    def handicaps(self, players: tuple[str, ...]) -> dict[str, float]:
        """In ms, for those of these players who have one."""
        given = {name_key(name): ms for name, ms in self.handicap_ms.items()}
        return {player: ms for player in players if (ms := given.get(name_key(player)))}
