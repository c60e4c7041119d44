from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from handsup.games.fugitive import Fugitive, play
from handsup.games.fugitive.cards import boost, pile_of
from handsup.games.fugitive.notepad import possible
from handsup.games.fugitive.options import Options
from handsup.games.fugitive.sight import sight_of
from tests import soak
from tests.games.fugitive.chase import PLAYERS, Chase, any_game, any_move, piles


def notepad(chase):
    return possible(sight_of(chase.state, "marshal"))


def brute_force(sight):
    """Plays the log through with every choice of real cards for the hidden ones."""
    unseen = set(range(1, 42)) - sight.face_up() - set(sight.hand)
    found = {place: set() for place in sight.face_down}

    def go(log, route, spare, unseen):
        if min(spare.values()) < 0:
            return
        if not log:
            for place, numbers in found.items():
                numbers.add(route[place])
            return
        note, rest = log[0], log[1:]
        if note["do"] in ("hide", "escape"):
            out = sight.trail[note["hideout"]]
            for card in [out.card] if out.card else unseen:
                if not 0 < card - route[-1] <= 3 + 2 * len(out.sprint):
                    continue
                hidden = combinations(unseen - {card}, len(out.sprint))
                for sprint in hidden if None in out.sprint else [out.sprint]:
                    if card <= route[-1] + 3 + boost(sprint):
                        less = spare.copy()
                        less.subtract(pile_of(c) for c in (card, *sprint) if c != 42)
                        go(rest, [*route, card], less, unseen - {card, *sprint})
        elif note["do"] == "guess":
            if note["hit"] == set(route).issuperset(note["numbers"]):
                go(rest, route, spare, unseen)
        else:
            spare = spare.copy()
            if note["side"] == "fugitive" and note["do"] == "draw":
                spare[note["pile"]] += 1
            elif note["side"] == "fugitive" and note["do"] == "discard":
                spare[pile_of(note["card"])] -= 1
            go(rest, route, spare, unseen)

    go(sight.log, [0], Counter({0: 3, 1: 3, 2: 2, 3: 0}), unseen)
    return {place: sorted(numbers) for place, numbers in found.items()}


def test_it_matches_brute_force_on_small_positions():
    checked = 0
    for seed in range(100):
        for match in any_game(seed, events="piles" if seed % 2 else "off"):
            if match.state.turn > 14:
                break
            sight = sight_of(match.state, "marshal")
            sprints = sum(out.sprint.count(None) for out in sight.trail)
            if sight.step == "guess" and len(sight.face_down) + 3 * sprints <= 5:
                assert possible(sight) == brute_force(sight), seed
                checked += 1
    assert checked > 100


def test_it_matches_brute_force_when_few_cards_are_unseen():
    """Long sprints, with the Marshal holding most of the deck, so that even cards run short."""
    narrowed = 0
    for seed in range(80):
        chance = Random(seed)
        for match in any_game(seed):
            state = match.state
            hidden = [
                card
                for out in state.trail
                if not out.sprint_shown
                for card in (out.card, *out.sprint)
            ]
            if state.step == "guess" and 5 <= len(hidden) <= 6:
                sight = sight_of(state, "marshal")
                others = sorted(set(range(4, 42)) - sight.face_up() - set(hidden))
                sight = replace(sight, hand=tuple(chance.sample(others, len(others) - 3)))
                assert possible(sight) == brute_force(sight), seed
                narrowed += 1
                break
    assert narrowed > 30


@pytest.mark.parametrize("games", soak.sizes(120, 1000))
def test_the_truth_is_always_possible_in_random_games(games):
    game = Fugitive()
    for seed in range(games):
        chance = Random(seed)
        state = play.start(PLAYERS, Options(events="off" if seed % 4 else "piles").shuffled(chance))
        while state.mover:
            if state.step == "guess" and (state.phase == "manhunt" or chance.random() < 0.2):
                for place, numbers in possible(sight_of(state, "marshal")).items():
                    assert state.trail[place].card in numbers, seed
            state = play.apply(state, game.parse(any_move(state, chance)))


def test_a_number_that_missed_can_be_played_later():
    chase = Chase(piles=piles(4, 6, 10)).hide(3).do("pass", "Fay").draws().guess(2)
    assert notepad(chase) == {1: [1, 3]}
    assert notepad(chase.draws().hide(4)) == {1: [1, 3], 2: [2, 3, 4, 5, 6]}


def test_a_failed_guess_of_two_proves_only_that_one_was_wrong():
    chase = Chase(piles=piles(4, 6, 10)).hide(3).hide(4).draws().guess(3, 6)
    assert notepad(chase) == {1: [1, 2, 3], 2: [2, 3, 4, 5]}
    chase.draws().do("pass", "Fay").draws().guess(1, 4).draws().do("pass", "Fay").draws().guess(4)
    assert notepad(chase) == {1: [2, 3]}


def test_in_a_tracked_game_she_marks_her_own_cards():
    chase = Chase(deal="tracked").do("hide", "Fay").do("hide", "Fay").draws(1)
    assert notepad(chase.do("mark", "Max", number=5, mark="held"))[2] == [2, 3, 4, 6]


def test_facts_that_contradict_each_other_leave_nothing():
    chase = Chase(deal="tracked").do("hide", "Fay").do("pass", "Fay")
    for number in (1, 2, 3):
        chase.draws().do("guess", "Max", numbers=[number], hit=False).draws().do("pass", "Fay")
    assert notepad(chase) == {1: []}
