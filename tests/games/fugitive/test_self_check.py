from pathlib import Path

import pytest

from handsup import Viewer
from handsup.games.fugitive import Fugitive, computer
from handsup.games.fugitive.sight import sight_of
from handsup.testing import CheckFailed, check_game

SCRIPTS = sorted((Path(__file__).parent / "scripts").glob("*.jsonl"))


def moves(state, chance):
    if side := state.mover:
        return computer.SHARP[side](sight_of(state, side), state.team(side)[0], chance)
    return None


def test_fugitive_keeps_every_promise(checking):
    options = {"events": "piles", "shared_marshal": True, "turn_s": 8}
    report = check_game("fugitive", options=options, moves=moves, **checking | {"turns": 90})
    assert report.accepted["hide"] > 10 and report.wins
    assert report.secrets == {
        *("the piles", "the events to come", "the trail", "the pencil marks"),
        *("the fugitive's hand", "the marshal's hand"),
    }


def test_so_it_does_in_a_manhunt_and_with_events():
    assert "manhunt" in check_game("fugitive", scripts=SCRIPTS, matches=0, turns=5).phases


@pytest.mark.parametrize("options", [{"deal": "tracked"}, {"computer": "fugitive"}])
def test_so_it_does_with_real_cards_and_against_the_computer(options, checking):
    assert check_game("fugitive", options=options, **checking).accepted["guess"]


def test_its_marks_would_find_a_leak():
    class Leaky(Fugitive):
        def view(self, state, viewer, live):
            is_referee = viewer.role == "referee"
            return super().view(state, Viewer("seat", "Ben") if is_referee else viewer, live)

    with pytest.raises(CheckFailed, match=r"the referee gives away the (marshal's hand|pencil)"):
        check_game(Leaky, moves=moves)
