"""The optional events. An effect that asks something of a side waits for that side's turn."""

from dataclasses import replace

from handsup.errors import Refused
from handsup.games.fugitive.actions import ApplyEffect
from handsup.games.fugitive.cards import OTHER, Side
from handsup.games.fugitive.options import MARSHAL_ONLY
from handsup.games.fugitive.state import State

LEVEL = 2
"""With this many hideouts face down, neither side is behind."""


def deal(state: State, drawer: Side) -> State:
    """Resolve the next house event, and put it under the deck."""
    deck = state.events
    if state.options.events == "placeholders":
        drawer = _behind(state) or drawer
        place = next((n for n, card in enumerate(deck) if card.helps in (drawer, "drawer")), None)
        if place is None:
            return state.noted("blank", drawer)
    else:
        place = 0
    event = deck[place]
    state = replace(state, events=(*deck[:place], *deck[place + 1 :], event))
    helps = drawer if event.helps == "drawer" else event.helps
    effect = ApplyEffect(effect=event.effect, helps=helps, count=event.count, name=event.name)
    return _resolve(state, effect, house=True)


def by_hand(state: State, effect: ApplyEffect) -> State:
    if state.options.events == "off":
        raise Refused("This match is played without events.")
    if state.phase == "manhunt":
        raise Refused("There are no events in a manhunt.")
    if effect.effect in MARSHAL_ONLY and effect.helps != "marshal":
        raise Refused(f'Only the Marshal can be helped by "{effect.effect}".')
    return _resolve(state, effect, house=False)


def _behind(state: State) -> Side | None:
    hidden = len(state.face_down)
    return None if hidden == LEVEL else "fugitive" if hidden < LEVEL else "marshal"


def _resolve(state: State, card: ApplyEffect, house: bool) -> State:
    side, count = card.helps, card.count
    other = OTHER[side]
    theirs = state.holding(other)
    places: list[int] = []
    if card.effect == "draw":
        state = state.with_holding(side, draws=state.holding(side).draws + count)
    elif card.effect == "discard":
        state = state.with_holding(other, discards=theirs.discards + count)
    elif card.effect == "skip_draw":
        now = min(count, theirs.draws)
        state = state.with_holding(
            other, draws=theirs.draws - now, skips=theirs.skips + count - now
        )
    elif card.effect == "extra_guess":
        state = replace(state, extra_guesses=state.extra_guesses + count)
    else:
        hidden = [n for n, out in enumerate(state.trail) if out.sprint and not out.sprint_shown]
        places = hidden[-count:]
        for place in places:
            state = state.with_hideout(place, sprint_shown=True)
    facts = {"name": card.name, "effect": card.effect, "count": count, "hideouts": places}
    return state.noted("event", side, house=house, **facts)
