"""The cards, and how far they carry."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Literal

Side = Literal["fugitive", "marshal"]
OTHER: dict[Side, Side] = {"fugitive": "marshal", "marshal": "fugitive"}

ESCAPE = 42
STRIDE = 3
"""How far the Fugitive gets without a sprint."""
NO_MANHUNT_FROM = 30
FIRST_CARDS = (1, 2, 3, ESCAPE)
PILES = (range(4, 15), range(15, 29), range(29, 42))
OPENING_DRAWS = (3, 2, 0)
PILE_SIZES = tuple(len(pile) - dealt for pile, dealt in zip(PILES, OPENING_DRAWS, strict=True))
"""Once the opening hand is drawn."""


def pile_of(card: int) -> int:
    """1 to 3, or 0 for a card that the Fugitive starts with."""
    return next((number for number, pile in enumerate(PILES, 1) if card in pile), 0)


def span(pile: int) -> str:
    return f"{PILES[pile - 1][0]} to {PILES[pile - 1][-1]}"


def boost(sprint: Iterable[int]) -> int:
    return sum(2 - card % 2 for card in sprint)


def can_move(last: int, hand: Iterable[int]) -> bool:
    hand = tuple(hand)
    return any(
        last < card <= last + STRIDE + boost(c for c in hand if c not in (card, ESCAPE))
        for card in hand
    )


def cheapest_sprint(last: int, card: int, hand: Iterable[int]) -> tuple[int, ...] | None:
    """The sprint that reaches `card` and spoils the hand least, if any does."""

    def worth(spare: int) -> float:
        # A card that the trail has passed is good only for sprinting. The nearer ones ahead are
        # the next hideouts.
        return boost([spare]) + (4 + 1 / (spare - card) if spare > card else 0)

    need = card - last - STRIDE
    spares = sorted((c for c in hand if c not in (card, ESCAPE)), key=worth)
    evens, odds = ([c for c in spares if c % 2 == parity] for parity in (0, 1))
    mixes = (evens[:n] + odds[: max(0, need - 2 * n)] for n in range(len(evens) + 1))
    enough = [tuple(sorted(mix)) for mix in mixes if boost(mix) >= need]
    return min(enough, key=lambda mix: sum(map(worth, mix)), default=None)


def reachable(
    last: int, hand: tuple[int, ...], then_another: bool = False
) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each card that can be the next hideout, lowest first, with a sprint that gets there."""
    for card in hand:
        if card <= last or (sprint := cheapest_sprint(last, card, hand)) is None:
            continue
        if not then_another:
            yield card, sprint
            continue
        spares = [c for c in hand if c not in (card, ESCAPE)]
        others = (mix for n in range(len(spares) + 1) for mix in combinations(spares, n))
        for mix in (sprint, *others):
            if card <= last + STRIDE + boost(mix) and can_move(card, set(hand) - {card, *mix}):
                yield card, mix
                break
