"""Exactly which numbers each face-down hideout can still be.

A route is possible if it rises within reach, uses no card that is known to be elsewhere, takes
no more from a pile than the Fugitive had drawn from it by then, finds enough even cards for its
sprints, and agrees with every miss. One sweep out along the trail and one back settle all of that
but the misses of several numbers. Those tie distant hideouts together, so where there are any, each
remaining number must be shown on a whole route.
"""

from collections import defaultdict
from dataclasses import dataclass

from handsup.games.fugitive import cards
from handsup.games.fugitive.budget import UNSPENT, Bin, Budget, spend, unspend
from handsup.games.fugitive.cards import ESCAPE, STRIDE
from handsup.games.fugitive.sight import Sight

Ways = dict[int, int]
"""For each number on the way to 42, how the unseen cards may have been spent by there."""
Miss = tuple[frozenset[int], int]
"""Numbers that were not all hideouts, and how many hideouts had been placed at the time."""

PILE_OF = [cards.pile_of(card) for card in range(ESCAPE + 1)]


@dataclass(frozen=True, slots=True)
class Leg:
    """From one hideout to the next."""

    stride: int
    """How far it goes without its unseen sprint cards."""
    sprints: int
    """How many of those there are."""
    ends: dict[int, list[Bin] | None]
    """Each number that it may end on, and the bins that card may come from, unless it is seen."""
    allowed: int

    def land(self, ways: int, number: int) -> int:
        bins = self.ends[number]
        return (ways if bins is None else spend(ways, bins)) & self.allowed


def possible(sight: Sight) -> dict[int, list[int]]:
    """By place on the trail. Every list is empty if the facts contradict each other."""
    unseen = set(range(1, ESCAPE)) - sight.face_up() - set(sight.hand)
    limits, misses = _limits(sight), misses_of(sight)
    if any(limit < 0 for row in limits for limit in row):
        return {place: [] for place in sight.face_down}
    supply = [[card for card in unseen if PILE_OF[card] == pile] for pile in range(4)]
    wanted = sum((out.card is None) + out.sprint.count(None) for out in sight.trail)
    budget = Budget(
        [min(limit, len(pile), wanted) for limit, pile in zip(limits[-1], supply, strict=True)],
        [sum(card % 2 == 0 for card in pile) for pile in supply],
    )
    legs = []
    for place, out in enumerate(sight.trail[1:], 1):
        ends: dict[int, list[Bin] | None] = {out.card: None} if out.card else {}
        if not ends:
            missed = {min(miss) for miss, placed in misses if len(miss) == 1 and place <= placed}
            ends = {n: budget.bins_for(PILE_OF[n], n % 2 == 0) for n in sorted(unseen - missed)}
        stride = STRIDE + cards.boost(card for card in out.sprint if card)
        legs.append(Leg(stride, out.sprint.count(None), ends, budget.within(limits[place])))
    stops = _sweep(legs, budget)
    found = _Routes(legs, budget, stops, misses).numbers()
    return {place: sorted(found[place]) for place in sight.face_down}


def misses_of(sight: Sight) -> list[Miss]:
    """Each miss that still says something, less the numbers that have since proved right."""
    place_of = {out.card: place for place, out in enumerate(sight.trail) if out.revealed}
    misses, placed = set(), 0
    for note in sight.log:
        if note["do"] in ("hide", "escape"):
            placed += 1
        elif note["do"] == "guess" and not note["hit"]:
            numbers = frozenset(note["numbers"])
            # A number that was played after the guess explains the miss by itself.
            if all(place_of.get(number, 0) <= placed for number in numbers):
                misses.add((numbers - place_of.keys() or numbers, placed))
    return sorted(misses, key=lambda miss: (miss[1], sorted(miss[0])))


def _limits(sight: Sight) -> list[list[int]]:
    """For each place, the most unseen cards from each pile that the trail can hold up to there."""
    spare = [len(cards.FIRST_CARDS) - 1, *cards.OPENING_DRAWS]
    limits = [spare.copy()]
    for note in sight.log:
        if note["side"] != "fugitive":
            continue
        if note["do"] == "draw":
            spare[note["pile"]] += 1
        elif note["do"] == "discard":
            spare[PILE_OF[note["card"]]] -= 1
            limits[-1] = list(map(min, limits[-1], spare))
        elif note["do"] in ("hide", "escape"):
            out = sight.trail[note["hideout"]]
            for card in (out.card, *out.sprint):
                if card and card != ESCAPE:
                    spare[PILE_OF[card]] -= 1
            limits.append(spare.copy())
    for place in reversed(range(len(limits) - 1)):
        limits[place] = list(map(min, limits[place], limits[place + 1]))
    return limits


def _sweep(legs: list[Leg], budget: Budget) -> list[Ways]:
    """For each place, the numbers and spendings that lie on a route from one end to the other."""
    stops: list[Ways] = [{0: UNSPENT}]
    runs: list[list[Ways]] = []
    for leg in legs:
        run = [stops[-1]]
        for _ in range(leg.sprints):
            run.append(_sprint(run[-1], budget))
        runs.append(run)
        landed = {n: _gather(run[-1], n - leg.stride, n - 1) for n in leg.ends}
        stops.append(
            {n: after for n, ways in landed.items() if ways and (after := leg.land(ways, n))}
        )
    for place in reversed(range(len(legs))):
        leg, run = legs[place], runs[place]
        leaving = {
            n: ways if (bins := leg.ends[n]) is None else unspend(ways, bins)
            for n, ways in stops[place + 1].items()
        }
        ahead = {n: ways & _gather(leaving, n + 1, n + leg.stride) for n, ways in run.pop().items()}
        while run:
            ahead = {n: ways & _unsprint(ahead, n, budget) for n, ways in run.pop().items()}
        stops[place] = {n: ways for n, ways in ahead.items() if ways}
    return stops


def _sprint(before: Ways, budget: Budget) -> Ways:
    """Any card carries 0 or 1, since a sprint may be a bluff. Only an even one carries 2."""
    after: Ways = defaultdict(int)
    for number, ways in before.items():
        even = spend(ways, budget.even)
        either = even | spend(ways, budget.odd)
        for to, spent in ((number, either), (number + 1, either), (number + 2, even)):
            if spent and to < ESCAPE:
                after[to] |= spent
    return after


def _unsprint(after: Ways, number: int, budget: Budget) -> int:
    near = _gather(after, number, number + 1)
    return unspend(near, budget.odd) | unspend(near | after.get(number + 2, 0), budget.even)


def _gather(ways: Ways, first: int, last: int) -> int:
    gathered = 0
    for number in range(first, last + 1):
        if number in ways:
            gathered |= ways[number]
    return gathered


class _Routes:
    """Finds whole routes that agree with the misses of several numbers.

    A miss is open, as one bit of an int, while the route so far has stopped on each of its numbers.
    """

    def __init__(self, legs: list[Leg], budget: Budget, stops: list[Ways], misses: list[Miss]):
        self._legs, self._budget, self._stops = legs, budget, stops
        self._naming, self._ending = [0] * (ESCAPE + 1), [0] * (ESCAPE + 1)
        self._current = [0] * (len(stops) + 1)
        self._all = 0
        for bit, (numbers, placed) in enumerate(misses):
            if numbers <= {number for stop in stops[: placed + 1] for number in stop}:
                self._all |= 1 << bit
                self._ending[max(numbers)] |= 1 << bit
                for number in numbers:
                    self._naming[number] |= 1 << bit
                for place in range(placed + 1):
                    self._current[place] |= 1 << bit
        self._found: list[set[int]] = [set() for _ in stops]
        self._choices: list[set[int]] = []
        self._dead: list[dict[int, dict[int, int]]] = [{} for _ in stops]
        """By place, number and open misses: the ways from which no route goes on."""

    def numbers(self) -> list[set[int]]:
        stops = self._stops
        if not self._all:
            return [set(stop) for stop in stops]
        left = [set(stop) for stop in stops]
        for place in reversed(range(1, len(stops))):
            for number in stops[place]:
                if number in self._found[place]:
                    continue
                self._choices = self._through(left, place, number)
                self._dead[: place + 1] = [{} for _ in range(place + 1)]
                if not self._go_on(0, 0, self._all, UNSPENT):
                    left[place].remove(number)
            self._dead[place] = {}
        return self._found

    def _through(self, left: list[set[int]], place: int, number: int) -> list[set[int]]:
        choices = [*left[:place], {number}, *left[place + 1 :]]
        for before in reversed(range(place)):
            leg = self._legs[before]
            longest = leg.stride + 2 * leg.sprints
            near = {end - step for end in choices[before + 1] for step in range(1, longest + 1)}
            choices[before] = choices[before] & near
        return choices

    def _go_on(self, place: int, at: int, open_misses: int, ways: int) -> bool:
        if place == len(self._legs):
            return True
        open_misses &= self._current[place + 1]
        dead = self._dead[place].setdefault(at, {})
        for fewer, failed in dead.items():
            if not fewer & ~open_misses and not (ways := ways & ~failed):
                return False
        leg, found, stop = self._legs[place], self._found[place + 1], self._stops[place + 1]
        steps, still_open = [], open_misses
        for number in range(at + 1, min(ESCAPE, at + leg.stride + 2 * leg.sprints) + 1):
            if number in self._choices[place + 1] and not still_open & self._ending[number]:
                steps.append((number in found, still_open.bit_count(), number, still_open))
            still_open &= ~self._naming[number]
        sprinted: dict[int, int] = {}
        for _, _, number, still_open in sorted(steps):
            evens = max(0, number - at - leg.stride - leg.sprints)
            if evens not in sprinted:
                sprinted[evens] = self._sprinted(ways, leg.sprints, evens)
            after = leg.land(sprinted[evens], number) & stop[number]
            if after and self._go_on(place + 1, number, still_open, after):
                found.add(number)
                return True
        dead[open_misses] = dead.get(open_misses, 0) | ways
        return False

    def _sprinted(self, ways: int, sprints: int, evens: int) -> int:
        for count in range(sprints):
            ways = spend(ways, self._budget.even if count < evens else self._budget.all)
        return ways
