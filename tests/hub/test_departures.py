import pytest

from handsup.games.catalog import GAMES
from handsup.games.header import Header
from handsup.sim.world import World
from handsup.table.requests import Act, PutAway, Start
from tests.installing import GUEST


def test_a_last_match_that_no_longer_replays_is_logged_and_the_next_starts(site, caplog):
    site.install_guest()
    world, header = World(), Header(game=GUEST, players=("Ana", "Ben"))
    for request in Start(header), Act({"do": "arm"}), PutAway():
        world.table.ask(request)
    world.restart()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(GAMES[GUEST]), "apply", lambda *_: 1 / 0)
        assert world.table.ask(Start(header)).active.id == 2
    assert "Match 1 was deleted or did not replay" in caplog.text
    assert "ZeroDivisionError" in caplog.text
