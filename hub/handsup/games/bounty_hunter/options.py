"""A match's settings, and the cards."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictBool

from handsup.games.bounty_hunter.shapes import Speed
from handsup.models import AnyCase, Millis, Model, Name, Whole

FEWEST_PLAYERS = 4
MOST_PLAYERS = 8
DOLLARS_A_POINT = 1000
STAND_IN_DECK = (1000, 2000, 4000, 6000, 8000, 10000, 15000)
SPEED_CARDS: tuple[Speed, ...] = ("slow",) * 2 + ("medium",) * 3 + ("fast",) * 3
ESCAPES_ON: dict[Speed, tuple[int, ...]] = {"slow": (1,), "medium": (2, 3), "fast": (4, 5, 6)}


def _bounty(dollars: int) -> int:
    if dollars <= 0 or dollars % DOLLARS_A_POINT:
        raise ValueError(f"should be a positive multiple of 1,000 dollars, not {dollars:,}")
    return dollars


Bounty = Annotated[Whole, AfterValidator(_bounty)]


class Options(Model):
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
