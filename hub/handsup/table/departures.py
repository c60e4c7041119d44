"""Which match of each game last left the table, so that its game can tell the next one."""

import logging
from collections.abc import Mapping
from typing import Any

from handsup.store import writes
from handsup.store.journal import Journal
from handsup.store.writes import Write
from handsup.table.active_match import ActiveMatch
from handsup.table.resuming import Replayed, replay_stored

log = logging.getLogger(__name__)

_KEY = "departures"
_UNREAD = "Match %d was deleted or did not replay, so the next match of %s is told nothing of it."


class Departures:
    """By game, the match that last left the table. After a restart it is replayed on demand."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._ids: dict[str, int] = {}
        self._at_hand: dict[str, ActiveMatch | Replayed] = {}

    def restore(self, kept: Mapping[str, Any]) -> None:
        self._ids = dict(kept.get(_KEY, {}))

    def note(self, left: ActiveMatch) -> Write:
        game = left.match.game.name
        self._ids[game], self._at_hand[game] = left.id, left
        return writes.keep(_KEY, self._ids)

    def latest(self, game: str) -> ActiveMatch | Replayed | None:
        if game in self._ids and game not in self._at_hand:
            match_id = self._ids[game]
            # One that was deleted, or no longer replays, must not keep another from starting.
            try:
                self._at_hand[game] = replay_stored(match_id, self._journal.match(match_id))
            except Exception:
                log.warning(_UNREAD, match_id, game, exc_info=True)
        return self._at_hand.get(game)
