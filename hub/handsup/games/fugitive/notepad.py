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
Step = tuple[int, int, int]
"""A next number, the open misses that forbid it, and those that it leaves open."""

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
                misses.add((numbers.difference(place_of) or numbers, placed))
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

    A miss is open, as one bit of an int, while a route could yet stop on every one of its numbers.
    """

    def __init__(self, legs: list[Leg], budget: Budget, stops: list[Ways], misses: list[Miss]):
        self._legs, self._budget, self._stops = legs, budget, stops
        self._steps: list[dict[int, list[Step]]] = [{} for _ in legs]
        self._open = self._chart(misses)
        self._found: list[set[int]] = [set() for _ in stops]
        self._choices = [set(stop) for stop in stops]
        self._leads: list[dict[tuple[int, int], bool]] = [{} for _ in stops]
        self._dead: list[dict[tuple[int, int], int]] = [{} for _ in stops]

    def numbers(self) -> list[set[int]]:
        left = self._choices
        if not self._open:
            return left
        for place in reversed(range(1, len(left))):
            for number in sorted(left[place] - self._found[place]):
                if number not in self._found[place] and not self._route(left, place, number):
                    left[place].remove(number)
        return self._found

    def _chart(self, misses: list[Miss]) -> int:
        """Fills in the steps, from the far end, and gives the misses that are open at the start."""
        naming, ending = [0] * (ESCAPE + 1), [0] * (ESCAPE + 1)
        for bit, (numbers, _) in enumerate(misses):
            ending[max(numbers)] |= 1 << bit
            for number in numbers:
                naming[number] |= 1 << bit
        ahead = dict.fromkeys(self._stops[-1], 0)
        for place, leg in reversed(list(enumerate(self._legs))):
            current = sum(1 << bit for bit, (_, placed) in enumerate(misses) if placed > place)
            threats = dict.fromkeys(self._stops[place], 0)
            for at in threats:
                kept, steps = current, self._steps[place].setdefault(at, [])
                for number in range(at + 1, min(ESCAPE, at + leg.stride + 2 * leg.sprints) + 1):
                    if number in ahead:
                        steps.append((number, kept & ending[number], kept & ahead[number]))
                        threats[at] |= kept & (ending[number] | ahead[number])
                    kept &= ~naming[number]
            ahead = threats
        return ahead.get(0, 0)

    def _route(self, left: list[set[int]], place: int, number: int) -> bool:
        """Whether a route has this number at this place."""
        self._choices = choices = [*left[:place], {number}, *left[place + 1 :]]
        for before in reversed(range(place)):
            steps, ends = self._steps[before], choices[before + 1]
            choices[before] = {at for at in left[before] if any(s[0] in ends for s in steps[at])}
        found = self._go_on(0, 0, self._open, UNSPENT)
        # What was learnt short of this place holds only for routes through this number.
        for before in range(place):
            self._leads[before], self._dead[before] = {}, {}
        return found

    def _may_lead_on(self, place: int, at: int, open_misses: int) -> bool:
        """As `_go_on`, but with cards to spare. It is far cheaper, and rules most routes out."""
        if place == len(self._legs):
            return True
        known = self._leads[place].get((at, open_misses))
        if known is None:
            known, choices = False, self._choices[place + 1]
            for number, completed, kept in self._steps[place][at]:
                fits = number in choices and not open_misses & completed
                if fits and (known := self._may_lead_on(place + 1, number, open_misses & kept)):
                    break
            self._leads[place][at, open_misses] = known
        return known

    def _go_on(self, place: int, at: int, open_misses: int, ways: int) -> bool:
        if place == len(self._legs):
            return True
        failed = self._dead[place].get((at, open_misses), 0)
        if not (ways := ways ^ (ways & failed)):
            return False
        leg, found, stop = self._legs[place], self._found[place + 1], self._stops[place + 1]
        sprinted: dict[int, int] = {}
        for number, completed, kept in sorted(self._steps[place][at], key=lambda s: s[0] in found):
            if number not in self._choices[place + 1] or open_misses & completed:
                continue
            if not self._may_lead_on(place + 1, number, open_misses & kept):
                continue
            evens = max(0, number - at - leg.stride - leg.sprints)
            if evens not in sprinted:
                sprinted[evens] = self._sprinted(ways, leg.sprints, evens)
            after = leg.land(sprinted[evens], number) & stop[number]
            if after and self._go_on(place + 1, number, open_misses & kept, after):
                found.add(number)
                return True
        self._dead[place][at, open_misses] = failed | ways
        return False

    def _sprinted(self, ways: int, sprints: int, evens: int) -> int:
        for count in range(sprints):
            ways = spend(ways, self._budget.even if count < evens else self._budget.all)
        return ways
