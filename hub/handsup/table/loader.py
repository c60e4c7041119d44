"""Brings the match on the table back from the journal, after a restart or a failed write."""

import logging
import sqlite3
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from handsup.blame import blame
from handsup.errors import HandsUpError
from handsup.games.live import PUBLIC, REFEREE
from handsup.store.journal import Journal
from handsup.table.active_match import BOOKMARK, LOSSES, ActiveMatch, Interruption
from handsup.table.nights import Night
from handsup.table.resuming import replay_stored
from handsup.table.roster import Roster
from handsup.table.runner import Change, MatchRunner
from handsup.table.snapshot import Snapshot
from handsup.timing.match_clock import MatchClock
from handsup.timing.stamp import Clock

log = logging.getLogger(__name__)


class MatchLoader:
    """Replays the journal into the runner. A match that will not resume is put aside.

    Its rows are left as they are, so it comes back if its game is mended before another starts.
    """

    def __init__(
        self, journal: Journal, runner: MatchRunner, roster: Roster, clock: Clock, boot: str
    ) -> None:
        self.stored_until_us = clock()
        """On the hub's clock: no event that an earlier run played was made after this."""
        self._journal, self._runner, self._roster = journal, runner, roster
        self._clock, self._boot = clock, boot
        self._is_restart = True
        self._put_aside: str | None = None

    def load(self) -> None:
        journal, runner = self._journal, self._runner
        kept, runner.last_match_id = journal.kept(), journal.last_match_id()
        runner.night = Night.stored(kept, *journal.last_night())
        runner.departures.restore(kept)
        bookmark, active = kept.get(BOOKMARK), None
        try:
            if bookmark and bookmark["match"]:
                active = self._resume(bookmark, kept.get(LOSSES))
        except sqlite3.Error:
            raise
        except Exception as error:
            self._put_aside = _why_put_aside(error)
            log.error("%s", self._put_aside, exc_info=not isinstance(error, HandsUpError))
        runner.active = active
        # A journal that could not be opened reads as empty, and the restart is still to be met.
        self._is_restart &= not journal.opened

    def notice(self) -> str | None:
        """What the host must be told about the match that was on the table."""
        active = self._runner.active
        if active is None:
            return self._put_aside
        if active.skipped:
            return (
                f"The rules now refuse {active.skipped} of this match's stored actions, so it went"
                " on without them. Check the scores; the hub's log names each one."
            )
        return None

    def _resume(self, bookmark: Mapping[str, Any], lost: Mapping[str, Any] | None) -> ActiveMatch:
        active = self._replay(bookmark)
        match, clock, before = active.match, active.clock, self._runner.active
        if not self._is_restart:
            same = before is not None and before.id == active.id
            return replace(active, interruption=before.interruption if before and same else None)
        cut = Interruption(match.scope, match.opened_us, clock.read_us(self._clock()))
        active = replace(active, interruption=cut)
        self._roster.restore(active, lost["spans"] if lost and lost["match"] == active.id else {})
        self.stored_until_us = clock.origin_us + max(active.taken_us, clock.floor_us)
        # A trial, whose result is thrown away: a game that raises should do so now.
        match.game.winners(match.state)
        step = self._runner.judge(Change(active))
        for viewer in PUBLIC, REFEREE:
            Snapshot(step.active, step.live).view(viewer)
        return active

    def _replay(self, bookmark: Mapping[str, Any]) -> ActiveMatch:
        match_id = bookmark["match"]
        played = replay_stored(match_id, self._journal.match(match_id))
        clock = MatchClock(**bookmark["clock"])
        if self._boot != clock.boot:
            clock = replace(clock, lease_us=max(clock.lease_us, played.stamped_us))
        return ActiveMatch(
            match_id,
            played.match,
            clock.resumed(self._boot, self._clock(), played.taken_us),
            {player: tuple(ids) for player, ids in bookmark["seating"].items()},
            count=played.count,
            taken_us=played.taken_us,
            clear_us=dict(bookmark.get("clear_us", {})),
            caps={i: frozenset(caps) for i, caps in bookmark.get("caps", {}).items()},
            skipped=played.skipped,
        )


def _why_put_aside(error: Exception) -> str:
    if isinstance(error, HandsUpError):
        cause = str(error)
    else:
        unknown = f"Its game hit a bug ({type(error).__name__}); the hub's log has the details."
        cause = blame(error) or unknown
    return (
        f"The match that was on the table could not resume, and is put aside. {cause} Its play is"
        " kept: mend the game and restart the hub to go on with it, or start another match."
    )
