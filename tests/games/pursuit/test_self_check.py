import pytest

from handsup.games.pursuit import Pursuit
from handsup.games.pursuit.view import chase_view
from handsup.testing import CheckFailed, check_game


def moves(chase, chance):
    """The first verb that is due, and mostly a place where the Fugitive is not."""
    place = {"location": chance.choice(chase.shortcuts() or ["nowhere"])}
    return chase.due and {"do": chase.due, "by": chase.mover} | (
        place if chase.due != "draw" else {}
    )


@pytest.mark.parametrize("options", [{}, {"computer": ["Ana"]}])
def test_pursuit_keeps_every_promise(options, checking):
    report = check_game("pursuit", options=options, moves=moves, **checking)
    assert report.wins and not report.unplayed
    assert report.secrets == {"the deck", "the route"}


def test_its_marks_would_find_a_leak():
    class Leaky(Pursuit):
        def view(self, state, viewer, live):
            return dict(chase_view(state, with_route=viewer.role == "seat"))

    with pytest.raises(CheckFailed, match="Ben's seat gives away the route"):
        check_game(Leaky, moves=moves)
