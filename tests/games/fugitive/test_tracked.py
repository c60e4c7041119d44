"""A game with the cards, of which the tablet is told the public facts, and sometimes wrongly."""

from dataclasses import replace
from itertools import pairwise

import pytest

from handsup.errors import Refused
from handsup.games.fugitive import tracked
from handsup.games.fugitive.sight import sight_of
from handsup.testing import Tabletop
from tests.games.fugitive.chase import PLAYERS, Chase, any_game


class Tablet(Tabletop):
    """Two hideouts lie face down. Entries 3 and 4 are Max's draws."""

    def __init__(self):
        super().__init__("fugitive", PLAYERS, pads=None, options={"deal": "tracked"})
        self.enter("hide")
        self.enter("hide")
        self.enter("draw", pile=3)
        self.enter("draw", pile=3)

    def enter(self, do, **fields):
        by = self.view()["players"][self.view()["mover"] == "marshal"]
        return self.act(do, by=by, **fields)

    def miss(self, *numbers, then="pass"):
        self.enter("guess", numbers=numbers, hit=False)
        self.next_guess(then)

    def hit(self, number, place):
        return self.enter("guess", numbers=[number], hit=True, hideouts=[place])

    def next_guess(self, then="pass"):
        self.enter("draw", pile=1)
        self.enter(then)
        self.enter("draw", pile=3)


def test_a_hit_that_contradicts_a_miss_names_both_and_the_miss_can_be_corrected():
    tablet = Tablet()
    tablet.miss(3)
    with pytest.raises(Refused) as refusal:
        tablet.hit(3, 2)
    assert "Max guessed 3: a hit, on the 2nd hideout" in str(refusal.value)
    assert "Max guessed 3: a miss\u201d after the 2nd hideout" in str(refusal.value)
    tablet.enter("correct", entry=5, numbers=[5])
    assert tablet.hit(3, 2)["trail"][2]["card"] == 3
    assert tablet.replay()["log"] == tablet.view()["log"]


def test_a_number_that_missed_can_be_played_later():
    tablet = Tablet()
    tablet.miss(7, then="hide")
    assert tablet.hit(7, 3)["trail"][3]["card"] == 7


def test_only_the_misses_that_leave_no_route_are_named():
    tablet = Tablet()
    tablet.miss(6)
    tablet.miss(1)
    with pytest.raises(Refused, match=r"fit .Max guessed 1: a miss. after the 2nd hideout\. "):
        tablet.hit(2, 2)


def test_a_miss_of_several_cannot_all_prove_right():
    tablet = Tablet()
    tablet.miss(2, 4)
    tablet.hit(2, 1)
    tablet.next_guess()
    with pytest.raises(Refused, match="2 and 4: a miss"):
        tablet.hit(4, 2)


def test_a_stored_contradiction_keeps_its_result():
    chase = Chase(deal="tracked").do("hide", "Fay").do("pass", "Fay").draws()
    chase.do("guess", "Max", numbers=[3], hit=False).draws().do("pass", "Fay").draws()
    assert chase.do("guess", "Max", numbers=[3], hit=True).result["winners"] == ["Max"]


def test_true_entries_are_never_refused_and_the_spans_hold_the_true_route():
    for seed in range(20):
        states = [match.state for match in any_game(seed)]
        for before, after in pairwise(states):
            public = sight_of(after, None).trail
            tracked.check_misses(before, replace(after, trail=public))
            for out, (lowest, highest) in zip(after.trail, tracked.spans(public), strict=True):
                assert lowest <= out.card <= highest


def test_a_wrong_sprint_count_is_corrected_without_losing_later_moves():
    tablet = Tablet()
    tablet.miss(1)
    with pytest.raises(Refused, match="does not fit the trail"):
        tablet.hit(8, 2)
    view = tablet.enter("correct", entry=2, sprints=1)
    assert view["entries"][1]["text"] == "Fay placed the 2nd hideout with 1 sprint card."
    assert (view["step"], view["hand_sizes"]["fugitive"]) == ("guess", 7)
    tablet.hit(8, 2)
    with pytest.raises(Refused, match=r"later entry: .Max guessed 8"):
        tablet.enter("correct", entry=2, sprints=0)


def test_a_miss_is_corrected_to_a_hit_and_one_tap_takes_that_back():
    tablet = Tablet()
    tablet.miss(3)
    assert tablet.enter("correct", entry=5, hit=True, hideouts=[1])["trail"][1]["card"] == 3
    assert tablet.act("undo")["trail"][1]["card"] is None


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"entry": 9, "pile": 1}, "no entry 9"),
        ({"entry": 3}, 'give its "pile"'),
        ({"entry": 3, "sprints": 1}, 'give its "pile"'),
        ({"entry": 3, "pile": 4}, "no pile 4"),
    ],
)
def test_a_bad_correction_is_explained(fields, why):
    with pytest.raises(Refused, match=why):
        Tablet().enter("correct", **fields)


def test_a_hideout_that_never_turned_up_is_given_as_a_span():
    tablet = Tablet()
    tablet.hit(5, 2)
    assert tablet.enter("resign")["spans"] == [[0, 0], [2, 3], [5, 5]]
