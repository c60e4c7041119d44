"""A `RaceGame` that would stick, or call a race wrongly, is told why."""

import pytest

from handsup import Heard, Race, Refused
from handsup.blame import PluginBug
from handsup.testing import Misuse
from tests.hub.race.test_race_game import Dash, Next


def refuses_heard(self, state, action):
    if isinstance(action, Heard):
        raise Refused("Not now.")
    return Dash.apply(self, state, action)


def keeps_its_number(self, state, action):
    return Race(state.players, 1) if isinstance(action, Next) else Dash.apply(self, state, action)


@pytest.mark.parametrize(
    ("mistake", "cure"),
    [
        ({"actions": Dash.actions[:-1]}, "Odd.actions must list Heard"),
        ({"actions": (Next, Heard)}, "Odd.actions must list Buzz"),
        ({"apply": refuses_heard}, "must answer a Heard"),
        ({"apply": lambda self, state, action: state}, "must answer a Heard"),
        ({"prompt": lambda self, state, live: None}, "any answer of super"),
        ({"apply": keeps_its_number}, "Give each its own number"),
        ({"race": lambda self, state: state.view()}, "Return the Race itself"),
    ],
)
def test_a_mistake_is_named_with_its_cure(tabletop, mistake, cure):
    with pytest.raises((Misuse, PluginBug), match=cure):
        tabletop(type("Odd", (Dash,), mistake), ["Ana", "Ben"], pads=None).act(do="next")
