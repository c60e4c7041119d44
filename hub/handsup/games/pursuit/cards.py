"""The deck, the actions and a match's settings."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

from pydantic import AfterValidator

from handsup.games.actions import Action
from handsup.models import Line, Model, Name
from handsup.text import fold, quote, suggest

LOCATIONS = (
    "Fort",
    "Mine",
    "Peak",
    "Mill",
    "Ranch",
    "Saloon",
    "Depot",
    "Ferry",
    "Canyon",
    "Mission",
    "Wells",
    "Swamp",
    "Border",
)
SHORTCUT = "shortcut"
LIE_LOW = "lie low"
CARDS = (*LOCATIONS[:-1], SHORTCUT, LIE_LOW, LOCATIONS[-1])


def _one_of(known: Sequence[str], noun: str, written: str) -> str:
    wanted = fold(written).replace("-", " ").replace("_", " ")
    for card in known:
        if fold(card) == wanted:
            return card
    raise ValueError(f"There is no {noun} {quote(written)}. {suggest(written, known)}")


def _once_each(deck: tuple[str, ...]) -> tuple[str, ...]:
    for card in CARDS:
        if deck.count(card) > 1:
            raise ValueError(f"has {quote(card)} more than once")
    return deck


Location = Annotated[Line, AfterValidator(partial(_one_of, LOCATIONS, "location"))]
Card = Annotated[Line, AfterValidator(partial(_one_of, CARDS, "card"))]


class Options(Model):
    deck: Annotated[tuple[Card, ...], AfterValidator(_once_each)] = ()
    """Top card first. Any that are left out lie below these."""
    destination: Location = LOCATIONS[-1]
    computer: tuple[Name, ...] = ()
    """The players whom the hub plays."""


class Draw(Action):
    do: Literal["draw"] = "draw"
    by: Name


class Move(Action):
    do: Literal["move"] = "move"
    by: Name
    location: Location | None = None
    """At a live table the hub picks one, unseen, if this is left out."""


class Guess(Action):
    do: Literal["guess"] = "guess"
    by: Name
    location: Location
