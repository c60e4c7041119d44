from pathlib import Path

import pytest

from handsup import Viewer
from handsup.games.fugitive import Fugitive, computer
from handsup.games.fugitive.cards import PILES
from handsup.games.fugitive.sight import sight_of
from handsup.testing import CheckFailed, check_game

SCRIPTS = sorted((Path(__file__).parent / "scripts").glob("*.jsonl"))


def moves(state, chance):
    """The computer's choice. With real cards, it is told which came up."""
    if (side := state.mover) is None:
        return None
    by = state.team(side)[0]
    if state.step == "hand":
        return {"do": "hand", "by": by, "cards": [4, 6, 9, 16, 20]}
    if state.step == "guess" and state.options.deal == "cards":
        return {"do": "guess", "by": by, "numbers": [chance.randint(1, 41)]}
    move = computer.SHARP[side](sight_of(state, side), by, chance).to_json()
    if move["do"] == "draw" and state.options.deal == "cards":
        return [move | {"card": card} for card in PILES[move["pile"] - 1]]
    return move


def test_fugitive_keeps_every_promise(checking):
    options = {"events": "piles", "shared_marshal": True, "turn_s": 8}
    report = check_game("fugitive", options=options, moves=moves, **checking | {"turns": 90})
    assert report.accepted["hide"] > 5 and report.wins
    assert report.secrets == {
        *("the piles", "the events to come", "the trail", "the pencil marks"),
        *("the fugitive's hand", "the marshal's hand"),
    }


def test_so_it_does_in_a_manhunt_and_with_events():
    assert "manhunt" in check_game("fugitive", scripts=SCRIPTS, matches=0, turns=5).phases


@pytest.mark.parametrize(
    ("options", "help_"),
    [({"deal": "cards"}, moves), ({"deal": "tracked"}, ()), ({"computer": "fugitive"}, ())],
    ids=["cards", "tracked", "computer"],
)
def test_so_it_does_with_real_cards_and_against_the_computer(options, help_, checking):
    assert check_game("fugitive", options=options, moves=help_, **checking).accepted["guess"]


def test_its_marks_would_find_a_leak():
    class Leaky(Fugitive):
        def view(self, state, viewer, live):
            is_referee = viewer.role == "referee"
            return super().view(state, Viewer("seat", "Ben") if is_referee else viewer, live)

    with pytest.raises(CheckFailed, match=r"the referee gives away the (marshal's hand|pencil)"):
        check_game(Leaky, moves=moves)
