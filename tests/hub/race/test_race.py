"""A race's verdicts, held against the true times of its presses."""

from itertools import permutations
from random import Random

import pytest

from handsup import Buzz, Heard, Race, Refused, Stamp

NAMES = ("Ana", "Ben", "Cy", "Di")


def raced(*presses, race=None, **heard):
    race = (race or Race(NAMES, 1)).after(Heard(**heard))
    for player, at_ms, error_ms in presses:
        race = race.after(Buzz(player=player, at_ms=at_ms, error_ms=error_ms))
    return race


def test_a_chain_of_overlaps_is_no_three_way_tie():
    chain = ("Ana", 105, 5), ("Ben", 114, 6), ("Cy", 124, 6)
    for arrival in permutations(chain):
        race = raced(*arrival)
        assert (race.status, race.first, race.contenders) == ("dead heat", None, ("Ana", "Ben"))
        assert [(place.best, place.worst) for place in race.places] == [(1, 2), (1, 3), (2, 3)]
        assert race.without("Ana").contenders == ("Ben", "Cy")
        assert race.without("Ben").first == "Ana"


def test_a_wide_press_ties_with_the_best_of_the_sharp_ones_only():
    race = raced(("Ana", 150, 60), ("Ben", 100, 1), ("Cy", 110, 1))
    assert race.leaders == ("Ana", "Ben")


def test_bounds_that_only_touch_are_a_dead_heat():
    assert raced(("Ana", 100, 1), ("Ben", 102, 1)).status == "dead heat"
    assert raced(("Ana", 100, 1), ("Ben", 102.001, 1)).first == "Ana"


def test_nobody_leads_until_every_rival_is_heard_past_the_press():
    def with_ben(until_ms, **more):
        return raced(("Ana", 100, 1), until_ms={"Ben": until_ms}, **more)

    assert Race(NAMES, 1).after(Buzz(player="Ana", at_ms=100)).status == "settling"
    assert (with_ben(101).status, with_ben(101).leaders) == ("settling", ())
    assert with_ben(101.001).first == "Ana"
    silent = with_ben(101, deaf=["Ben"])
    assert (silent.first, silent.unheard, silent.contenders) == (None, ("Ben",), ("Ana", "Ben"))
    assert silent.give("ben").first == "Ben"
    assert silent.without("Ben").first == with_ben(102, deaf=["Ben"]).first == "Ana"


def test_only_a_press_surely_before_the_start_is_a_false_start():
    held = raced(("Ana", 98, 1), ("Ben", 99.5, 1), ("Ana", 100, 0), race=Race(NAMES, 1, held=True))
    assert (held.status, held.false_starts) == ("held", ("Ana", "Ben"))
    race = held.go(Stamp(100_000))
    assert (race.false_starts, race.first) == (("Ana",), "Ben")
    with pytest.raises(Refused, match="Ana is out of this race"):
        race.give("Ana")
    with pytest.raises(Refused, match="started already"):
        race.go(Stamp(0))


def test_the_runner_up_is_offered_while_the_leader_could_be_hiding_a_false_start():
    def with_ana_heard_to(ms):
        race = Race(NAMES, 1, held=True).go(Stamp(100_000))
        presses = ("Ana", 200, 1), ("Ben", 300, 1), ("Cy", 400, 1)
        return raced(*presses, race=race, until_ms={"Ana": ms}, deaf=["Ana"])

    assert (with_ana_heard_to(99).first, with_ana_heard_to(99).contenders) == (None, ("Ana", "Ben"))
    assert with_ana_heard_to(100).first == "Ana"


def test_the_view_times_presses_from_the_start_and_gives_only_firm_places():
    race = Race(NAMES, 7, held=True).go(Stamp(1_000_000))
    presses = ("Cy", 1900, 2), ("Ana", 1250.5, 0.5), ("Di", 900, 1)
    view = raced(*presses, race=race, until_ms={"Ben": 1500}).view()
    assert (view["number"], view["first"], view["false_starts"]) == (7, "Ana", ["Di"])
    assert view["presses"] == [
        {"player": "Di", "ms": -100, "error_ms": 1, "places": None},
        {"player": "Ana", "ms": 250.5, "error_ms": 0.5, "places": [1, 1]},
        {"player": "Cy", "ms": 900, "error_ms": 2, "places": None},
    ]


@pytest.mark.parametrize("races", [600, pytest.param(30_000, marks=pytest.mark.soak)])
def test_what_is_firm_is_true_and_stays_so_however_the_reports_arrive(races):
    chance, seen = Random(1), set()
    for _ in range(races):
        go_ms, race = 40, Race(NAMES, 1, held=True).go(Stamp(40_000))
        true_ms, coming = {}, {name: [] for name in NAMES}
        for name in NAMES:
            for _ in range(chance.choice([0, 1, 1, 2])):
                at_ms, error_ms = chance.randint(30, 80), chance.choice([0, 1, 3, 12])
                claimed_ms = at_ms + chance.randint(-error_ms, error_ms)
                coming[name].append(Buzz(player=name, at_ms=claimed_ms, error_ms=error_ms))
                true_ms[name] = min(at_ms, true_ms.get(name, at_ms))
        if chance.random() < 0.3:
            race = race.without(chance.choice(NAMES))
        deaf, steps = chance.sample(NAMES, chance.choice([0, 0, 1])), []
        while True:
            until_ms = {
                name: min((buzz.at_ms - buzz.error_ms for buzz in buzzes), default=1000)
                for name, buzzes in coming.items()
            }
            race = race.after(Heard(until_ms=until_ms, deaf=deaf))
            steps.append(race)
            if not (holding := [name for name in NAMES if coming[name]]):
                break
            race = race.after(coming[chance.choice(holding)].pop())
        assert all(true_ms[name] < go_ms for name in race.false_starts)
        fair = {name: ms for name, ms in true_ms.items() if name not in race.false_starts}
        running = {name: ms for name, ms in fair.items() if name not in race.out}
        quickest = {name for name, ms in running.items() if ms == min(running.values())}
        for step in steps:
            seen.add(step.status)
            if step.status in ("first", "dead heat"):
                assert quickest <= set(step.leaders)
                assert step.leaders == race.leaders
            if step.status == "unheard":
                assert step.first is None
                assert set(step.unheard) == set(deaf)
                assert quickest <= set(step.contenders)
            for place in (place for place in step.places if place.firm):
                ahead = sum(ms < fair[place.player] for ms in fair.values())
                assert place.best <= ahead + 1 <= place.worst
                assert place in race.places
    assert seen == {"open", "settling", "first", "dead heat", "unheard"}
