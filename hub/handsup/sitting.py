"""The match on the table: its fold, clock and seating, and how they come back after a restart."""

import logging
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from handsup.errors import Refused
from handsup.games.actions import Action, Timed
from handsup.games.header import Header
from handsup.games.match import Match
from handsup.store import writes
from handsup.store.journal import Journal
from handsup.store.writes import Write
from handsup.timing.match_clock import MatchClock

log = logging.getLogger(__name__)

Seating = Mapping[str, tuple[str, ...]]
"""Each player's pads and sensors, by id."""

_KEY = "sitting"


@dataclass(frozen=True, slots=True)
class Sitting:
    id: int
    match: Match
    clock: MatchClock
    seating: Seating
    count: int = 0
    """How many actions the journal holds."""
    taken_us: int = 0
    """When the latest of them was taken."""

    def then(self, action: Action, now_us: int) -> tuple["Sitting", list[Write]]:
        """The sitting after `action`, and what the journal must hold for that to be true."""
        match, count = self.match.then(action, now_us), self.count + 1
        after = replace(self, match=match, count=count, taken_us=now_us)
        changes = [writes.action(self.id, count, now_us, action.to_json())]
        if after.won or self.won:
            changes.append(writes.result(self.id, match.result() if after.won else None))
        return after, changes

    @property
    def won(self) -> bool:
        return bool(self.match.game.winners(self.match.state))

    def seated(self) -> Seating:
        """A player who left keeps an entry in `seating`, in case the leaving is undone."""
        return {name: self.seating[name] for name in self.match.players if self.seating.get(name)}

    def bookmark(self) -> Write:
        value = {"match": self.id, "clock": asdict(self.clock), "seating": dict(self.seating)}
        return writes.keep(_KEY, value)

    def put_away(self) -> list[Write]:
        return [] if self.won else [writes.result(self.id, self.match.result())]

    @classmethod
    def resume(cls, journal: Journal, boot: str, hub_us: int) -> "Sitting | None":
        bookmark: dict[str, Any] | None = journal.kept().get(_KEY)
        if bookmark is None:
            return None
        stored = journal.match(bookmark["match"])
        match = Match.start(Header.read(stored.header))
        taken_us = stamped_us = 0
        for taken_us, written in stored.actions:
            try:
                action = match.game.parse(written)
                match = match.then(action, taken_us)
            except Refused as refusal:
                log.warning("The rules now refuse a stored %s: %s", written.get("do"), refusal)
                continue
            if isinstance(action, Timed):
                stamped_us = max(stamped_us, action.stamp.at_us)
        clock = MatchClock(**bookmark["clock"])
        if boot != clock.boot:
            clock = replace(clock, lease_us=max(clock.lease_us, stamped_us))
        seating = {player: tuple(ids) for player, ids in bookmark["seating"].items()}
        clock = clock.resumed(boot, hub_us, taken_us)
        return cls(bookmark["match"], match, clock, seating, len(stored.actions), taken_us)
