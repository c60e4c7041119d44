"""What Pursuit's views must hide: the deck from everybody, and the route from the Pursuers."""

from collections.abc import Iterator
from dataclasses import replace

from handsup.games.pursuit.cards import LOCATIONS
from handsup.games.pursuit.chase import Chase
from handsup.games.secrets import Secret


def secrets_of(chase: Chase) -> Iterator[Secret]:
    if chase.due is None:
        return
    if len(chase.deck) > 1:
        yield Secret("the deck", otherwise=replace(chase, deck=(*chase.deck[1:], chase.deck[0])))
    if chase.route:
        places = [place for place in LOCATIONS if place != chase.destination]
        moved = dict(zip(places, (*places[1:], places[0]), strict=True))
        turns = (replace(turn, location=moved.get(turn.location or "")) for turn in chase.turns)
        deck = tuple(moved.get(card, card) for card in chase.deck)
        # Anyone may take the computer's seat.
        knower = () if chase.fugitive in chase.computer else chase.fugitive
        otherwise = replace(chase, turns=tuple(turns), deck=deck)
        yield Secret("the route", otherwise=otherwise, known_to=knower)
