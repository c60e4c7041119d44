"""A match's settings, and the house deck of events."""

from random import Random
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, field_validator, model_validator

from handsup.games.fugitive.cards import PILE_SIZES, PILES, span
from handsup.models import AnyCase, Model, Name, Whole

MOST_PLAYERS = 8
MOST_EVENTS = 24
EVENTS_A_PILE = 2

Effect = Annotated[Literal["draw", "discard", "reveal_sprint", "extra_guess", "skip_draw"], AnyCase]
Count = Annotated[Whole, Field(ge=1, le=3)]
MARSHAL_ONLY = ("reveal_sprint", "extra_guess")


class Event(Model):
    """`discard`, `skip_draw` and `reveal_sprint` help a side by falling on the other."""

    name: Name
    helps: Annotated[Literal["fugitive", "marshal", "drawer"], AnyCase]
    effect: Effect
    count: Count = 1

    @model_validator(mode="after")
    def _can_help(self) -> Self:
        if self.effect in MARSHAL_ONLY and self.helps != "marshal":
            raise ValueError(f'Only the Marshal can be helped by "{self.effect}".')
        return self


HOUSE_DECK = (
    Event(name="Fresh horse", helps="fugitive", effect="draw"),
    Event(name="Cut telegraph", helps="fugitive", effect="skip_draw"),
    Event(name="Loose-lipped deputy", helps="fugitive", effect="discard"),
    Event(name="Hoofprints", helps="marshal", effect="reveal_sprint"),
    Event(name="Tip-off", helps="marshal", effect="extra_guess"),
    Event(name="Torn saddlebag", helps="marshal", effect="discard"),
    Event(name="Trading post", helps="drawer", effect="draw"),
    Event(name="Dust storm", helps="drawer", effect="skip_draw"),
)

Numbers = Annotated[tuple[Whole, ...], Field(max_length=50)]


class Options(Model):
    piles: tuple[Numbers, ...] | None = None
    opening_hideouts: Annotated[Whole, Field(ge=1, le=2)] = 1
    deal: Annotated[Literal["hub", "cards", "tracked"], AnyCase] = "hub"
    notepad: StrictBool = False
    shared_marshal: StrictBool = False
    computer: Annotated[Literal["nobody", "fugitive", "marshal", "both"], AnyCase] = "nobody"
    gentle_marshal: StrictBool = False
    turn_s: Annotated[Whole, Field(ge=0, le=3600)] = 0
    events: Annotated[Literal["off", "piles", "guesses", "placeholders", "by_hand"], AnyCase] = (
        "off"
    )
    event_side: Annotated[Literal["both", "fugitive", "marshal"], AnyCase] = "both"
    event_deck: Annotated[tuple[Event, ...], Field(max_length=MOST_EVENTS)] = HOUSE_DECK
    event_order: Numbers | None = None
    """Places in `event_deck`, counted from 1, top card first."""
    event_depths: tuple[Numbers, ...] | None = None
    """For each pile, how many cards lie above each event once the opening hand is drawn."""

    @field_validator("piles")
    @classmethod
    def _whole_piles(cls, piles: tuple[Numbers, ...] | None) -> tuple[Numbers, ...] | None:
        if piles is not None and len(piles) != len(PILES):
            raise ValueError("should be three lists, each with its top card first")
        for number, (given, cards) in enumerate(zip(piles or (), PILES, strict=False), 1):
            if sorted(given) != list(cards):
                raise ValueError(f"Pile {number} should hold each card from {span(number)} once.")
        return piles

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.deal != "hub" and (self.piles or self.event_depths):
            raise ValueError('The hub can order the piles only when "deal" is "hub".')
        if self.deal != "hub" and self.computer != "nobody":
            raise ValueError('The computer cannot hold real cards. Set "deal" to "hub".')
        places = list(range(1, len(self.event_deck) + 1))
        if self.event_order is not None and sorted(self.event_order) != places:
            raise ValueError(f'"event_order" should hold each of 1 to {len(places)} once.')
        if self.events not in ("off", "by_hand") and not self.dealt_events:
            raise ValueError('No event in "event_deck" can be dealt. Add one, or turn events off.')
        if self.event_depths is not None and not (
            len(self.event_depths) == len(PILES)
            and all(
                len(depths) <= EVENTS_A_PILE and all(0 <= depth < size for depth in depths)
                for depths, size in zip(self.event_depths, PILE_SIZES, strict=True)
            )
        ):
            raise ValueError('"event_depths" should be three lists of up to two depths in a pile.')
        return self

    @property
    def dealt_events(self) -> tuple[Event, ...]:
        order = self.event_order or range(1, len(self.event_deck) + 1)
        deck = (self.event_deck[place - 1] for place in order)
        return tuple(event for event in deck if self.event_side in ("both", event.helps))

    @property
    def events_in_piles(self) -> bool:
        return self.events in ("piles", "placeholders")

    def shuffled(self, chance: Random) -> Self:
        """With every order that was left out filled in."""
        filled: dict[str, object] = {}
        if self.deal == "hub" and self.piles is None:
            filled["piles"] = tuple(tuple(chance.sample(pile, len(pile))) for pile in PILES)
        if self.events not in ("off", "by_hand"):
            count = len(self.event_deck)
            # The deck goes on record too, so that a later house deck cannot rewrite this match.
            filled["event_deck"] = tuple(Event(**event.model_dump()) for event in self.event_deck)
            if self.event_order is None:
                filled["event_order"] = tuple(chance.sample(range(1, count + 1), count))
        if self.deal == "hub" and self.events_in_piles and self.event_depths is None:
            filled["event_depths"] = tuple(
                tuple(sorted(chance.choices(range(size), k=EVENTS_A_PILE))) for size in PILE_SIZES
            )
        return self.model_copy(update=filled)
