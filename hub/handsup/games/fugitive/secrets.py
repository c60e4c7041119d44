"""What Fugitive's views must hide: the piles, both hands, the trail and the Marshal's pencil."""

from collections.abc import Iterator
from dataclasses import replace

from handsup.games.fugitive.cards import ESCAPE, OTHER, Side
from handsup.games.fugitive.state import Hideout, State
from handsup.games.secrets import Secret


def secrets_of(state: State) -> Iterator[Secret]:
    if state.phase == "over":
        return
    if state.piles:
        piles = tuple(pile[::-1] for pile in state.piles)
        yield Secret("the piles", otherwise=replace(state, piles=piles))
    if state.events[::-1] != state.events or any(state.event_marks):
        otherwise = replace(state, events=state.events[::-1], event_marks=((), (), ()))
        yield Secret("the events to come", otherwise=otherwise)
    for side in OTHER:
        holding = state.holding(side)
        if cards := tuple(map(_another, holding.cards)):
            drew = holding.drew and _another(holding.drew)
            otherwise = state.with_holding(side, cards=cards, drew=drew)
            yield Secret(f"the {side}'s hand", otherwise=otherwise, known_to=_people(state, side))
    if (trail := tuple(map(_elsewhere, state.trail))) != state.trail:
        otherwise = replace(state, trail=trail)
        yield Secret("the trail", otherwise=otherwise, known_to=_people(state, "fugitive"))
    if state.marks:
        otherwise = replace(state, marks={})
        yield Secret("the pencil marks", otherwise=otherwise, known_to=_people(state, "marshal"))


def _people(state: State, side: Side) -> tuple[str, ...]:
    """Anyone may take the computer's seat, so that one is shown nothing."""
    return () if state.is_computer(side) else state.team(side)


def _another(card: int) -> int:
    return card % (ESCAPE - 1) + 1


def _elsewhere(hideout: Hideout) -> Hideout:
    """With another number on each card that lies face down."""
    if hideout.card and not hideout.revealed:
        hideout = replace(hideout, card=_another(hideout.card))
    if not hideout.sprint_shown:
        hideout = replace(hideout, sprint=tuple(card and _another(card) for card in hideout.sprint))
    return hideout
