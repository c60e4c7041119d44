"""Matches that were never finished, or never counted, in every figure that could count them."""

import pytest

from handsup.history.records import RecordBook
from handsup.store.history import reading
from tests.past import FOUR
from tests.web.test_nights import club, play, table_of  # noqa: F401

pytestmark = pytest.mark.game("bounty-hunter")


def test_only_finished_matches_give_points_and_places_but_every_scored_round_counts(club):  # noqa: F811
    play(club)
    club.start([*FOUR, "Eve"], lesson=True)
    club.referee.act("arm")
    play(club, target=500)
    play(club, practice=True)
    play(club)
    with reading(club.world.journal.path) as history:
        ben = RecordBook().read(history)["ben"]
        plots = {title: plot for (_, title), plot in ben.form(history).items()}
    assert {title: [match for _, match in plot.steps] for title, plot in plots.items()} == {
        "Points": ["1", "5"],
        "Escapes, % of races": ["1", "3", "5"],
        "Fastest hands, ms": ["1", "3", "5"],
    }
    assert ben.highlights()["bounty-hunter"]["Escapes"] == "3 of 3"
    expected = [(1, "Ben", 2, 2), (2, "Ana", 0, 2), (2, "Cy", 0, 2), (2, "Di", 0, 2)]
    for path in "night", "season":
        assert table_of(club.device().ask(path)) == expected
    assert "Ben,2,2,3," in club.referee.send("history/players.csv").text
