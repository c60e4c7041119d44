"""A computer opponent for either side. It is handed its side's `Sight`, and nothing else."""

from collections import Counter
from collections.abc import Callable
from random import Random

from handsup.games.actions import Action
from handsup.games.fugitive import actions, cards, notepad
from handsup.games.fugitive.cards import ESCAPE, PILES, STRIDE, Side
from handsup.games.fugitive.sight import Sight

Player = Callable[[Sight, str, Random], Action]

SPRINT_COST = 0.95
LIVE_CARD_COST = 0.3
HIDEOUT_WORTH = 2.0
BLUFF = 0.05
LOOK_AHEAD = 5
ROUTES = 60
"""How many likely routes the Marshal imagines before a guess."""


def fugitive(sight: Sight, name: str, chance: Random) -> Action:
    if sight.step == "draw":
        return actions.Draw(by=name, pile=_pile_ahead(sight, _end_of_run(sight) + LOOK_AHEAD))
    if sight.step == "discard":
        spare = [card for card in sight.hand if card != ESCAPE]
        return actions.Discard(
            by=name, card=min(spare, key=lambda c: (c > sight.last, -(c % 2), -c))
        )
    reach = sight.reach()
    if ESCAPE in reach:
        return actions.Hide(by=name, card=ESCAPE, sprint=reach[ESCAPE])
    worth = {card: _worth(sight, card, sprint) + chance.random() for card, sprint in reach.items()}
    card = max(worth, key=worth.__getitem__, default=None)
    if card is None or (worth[card] < 0 and len(sight.face_down) > 1):
        return actions.Pass(by=name)
    sprint = reach[card]
    passed = [c for c in sight.hand if c < card and c % 2 and c not in sprint]
    if passed and not sprint and not sight.hideouts_owed and chance.random() < BLUFF:
        sprint = (passed[0],)
    return actions.Hide(by=name, card=card, sprint=sprint)


def _worth(sight: Sight, card: int, sprint: tuple[int, ...]) -> float:
    """Each hideout is one more to find, so a step is worth more than the ground that it gains."""
    skipped = sum(sight.last < held < card for held in sight.hand)
    spoilt = skipped + sum(spent > card for spent in sprint)
    gain = HIDEOUT_WORTH + (card - sight.last) / 2
    return gain - SPRINT_COST * cards.boost(sprint) - LIVE_CARD_COST * spoilt


def _end_of_run(sight: Sight) -> int:
    """How far the hand goes with little sprinting."""
    at = sight.last
    for card in sight.hand:
        if at < card <= at + LOOK_AHEAD:
            at = card
    return at


def _pile_ahead(sight: Sight, number: int) -> int:
    stocked = [pile for pile, left in enumerate(sight.left, 1) if left]
    return next((pile for pile in stocked if PILES[pile - 1][-1] > number), stocked[-1])


def marshal(sight: Sight, name: str, chance: Random) -> Action:
    if sight.step == "discard":
        return actions.Discard(by=name, card=sight.hand[0])
    numbers = notepad.possible(sight)
    if sight.step == "draw":
        newest = numbers.get(len(sight.trail) - 1) or [sight.last]
        return actions.Draw(by=name, pile=_pile_ahead(sight, newest[len(newest) // 2]))
    routes = _likely_routes(sight, numbers, chance)
    times = Counter(number for route in routes for number in route)
    ranked = [number for number, _ in times.most_common()]
    if sight.manhunt:
        return actions.Guess(by=name, numbers=(ranked[0],))
    route, count = Counter(routes).most_common(1)[0]
    if 3 * count > len(routes):
        return actions.Guess(by=name, numbers=route)
    # A sure number rides along for nothing. A high one is left, since it would cost the manhunt.
    sure = [only[0] for only in numbers.values() if len(only) == 1]
    unsure = [number for number in ranked if number not in sure]
    best = next((number for number in unsure if number < cards.NO_MANHUNT_FROM), unsure[0])
    low = [number for number in sure if number < cards.NO_MANHUNT_FROM]
    return actions.Guess(by=name, numbers=tuple(sorted({best, *low})))


def gentle_marshal(sight: Sight, name: str, chance: Random) -> Action:
    """For a beginner to run from: until the manhunt, she tries any one number that is possible."""
    if sight.step != "guess" or sight.manhunt:
        return marshal(sight, name, chance)
    numbers = sorted({number for each in notepad.possible(sight).values() for number in each})
    return actions.Guess(by=name, numbers=(chance.choice(numbers),))


def _likely_routes(
    sight: Sight, numbers: dict[int, list[int]], chance: Random
) -> list[tuple[int, ...]]:
    """Samples of the face-down numbers, supposing that a sprint is seldom a bluff."""
    weights: list[dict[int, float]] = [{0: 1.0}]
    links: list[dict[int, list[float]]] = []
    for place, out in enumerate(sight.trail[1:], 1):
        longest = STRIDE + cards.boost(card or 2 for card in out.sprint)
        needed = STRIDE + len(out.sprint) if out.sprint else 1
        links.append(
            {
                number: [
                    weight * (0 < number - at <= longest) * (1 if number - at >= needed else BLUFF)
                    for at, weight in weights[-1].items()
                ]
                for number in ([out.card] if out.card else numbers[place])
            }
        )
        weights.append({number: sum(link) for number, link in links[-1].items()})
    misses, places, routes = notepad.misses_of(sight), sight.face_down, []
    for _ in range(ROUTES):
        route = chance.choices(list(weights[-1]), list(weights[-1].values()))
        for place in reversed(range(len(links))):
            route[:0] = chance.choices(list(weights[place]), links[place][route[0]])
        agrees = not any(miss <= set(route[: placed + 1]) for miss, placed in misses)
        routes.append((agrees, tuple(route[place] for place in places)))
    return [route for agrees, route in routes if agrees] or [route for _, route in routes]


SHARP: dict[Side, Player] = {"fugitive": fugitive, "marshal": marshal}
GENTLE: dict[Side, Player] = {"fugitive": fugitive, "marshal": gentle_marshal}
