"""Turns what is true at the table into events, each of them once."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from pydantic_core import to_json

from handsup.errors import HandsUpError, NotStored
from handsup.games.announcements import Announcement
from handsup.store import events as stored
from handsup.store import writes
from handsup.store.events import LAST_ID, PublicEvent
from handsup.store.journal import Journal
from handsup.store.writes import Write
from handsup.table.active_match import ActiveMatch
from handsup.table.event_log import EventLog
from handsup.table.faults import Faults
from handsup.table.recorder import Recorder
from handsup.table.snapshot import Snapshot
from handsup.text import file_size

MAX_DATA_BYTES = 16 * 1024
MAX_ANNOUNCEMENTS = 256
ID_GAP = 100_000
"""Left at each start, for events that went ahead of the disk before a crash."""

_NAME = re.compile(r"(?!(match|win)$)[a-z][a-z0-9_-]{0,39}")
_MATCH, _WIN = -1, -2
"""The rounds under which the hub remembers its own two events."""

_Subject = tuple[int, str]
_Said = tuple[Announcement, str]
"""With its gist, as JSON."""


class Announcer:
    """Compares what a game announces with what its match has told, and logs the difference.

    What was told is stored in one commit with the play that it tells of.
    """

    def __init__(
        self, journal: Journal, recorder: Recorder, faults: Faults, now_s: Callable[[], float]
    ) -> None:
        self.log = EventLog()
        self._journal, self._recorder, self._faults, self._now_s = journal, recorder, faults, now_s
        self._last_id = 0
        self._told: dict[int, dict[str, str]] = {}
        """For the match on the table: each gist, by round and subject."""
        self._noted: Snapshot | None = None
        """None at the start and in an outage, when only the journal knows what was told."""
        self._unstored: list[tuple[int, dict[_Subject, _Said], list[Write]]] = []

    def note(self, snapshot: Snapshot, from_pads: bool) -> None:
        """Call it on the table's thread, just before the recorder is flushed."""
        before, active = self._noted, snapshot.active
        if snapshot is before:
            return
        if snapshot.trouble or not self._journal.opened:
            self._noted = None
            return
        if not self._last_id:
            self._open_log()
        if active is None:
            self._noted = snapshot
            return
        is_quiet = is_resumed = False
        if before is None or before.active is None or before.active.id != active.id:
            is_resumed = bool(before and active.interruption)
            self._recall(active, is_new=bool(before) and not is_resumed)
            # Its record is gone, or it is older than events are. What stands is then no news.
            is_quiet = bool(active.interruption) and not self._told
        self._noted = snapshot
        changes = self._forget_win(active)
        news = self._news(self._standing(snapshot, active))
        changes += self._remember(active.id, news)
        telling = [] if is_quiet else [announcement for announcement, _ in news.values()]
        if is_resumed:
            arrival = {"players": active.match.players, "resumed": True}
            telling.insert(0, Announcement("match", arrival))
        events = [self._event(active, announcement) for announcement in telling]
        changes += [write for event in events for write in stored.event(event)]
        self._recorder.add(changes)
        if events:
            # What the disk refuses never happened, unless a pad will send it again.
            hurried = from_pads and before is not None and before.revision == snapshot.revision
            went_ahead = partial(self._unstored.append, (active.id, news, changes))
            self._recorder.when_stored(self.log.add(events, hurried, went_ahead))

    def _open_log(self) -> None:
        last_id = self._journal.kept().get(LAST_ID, 0)
        # By the date too, so that ids grow even on a new card or data folder.
        self._last_id = max(last_id + ID_GAP, int(self._now_s() * 1000))
        self.log.restore(self._journal.events(), self._last_id)

    def _recall(self, active: ActiveMatch, is_new: bool) -> None:
        if is_new:
            # A repaired database may hold the record of a lost match that had this number.
            self._told = {}
            self._recorder.add(writes.forget_events(active.id))
            return
        self._told = self._journal.told(active.id)
        # These went ahead of a disk that then failed. Their presses have been played again.
        for match_id, news, changes in tuple(self._unstored):
            if match_id == active.id:
                self._remember(match_id, news)
            self._recorder.add(changes)
        self._recorder.when_stored(self._note_stored)

    def _note_stored(self, failure: NotStored | None) -> None:
        if failure is None:
            self._unstored.clear()

    def _forget_win(self, active: ActiveMatch) -> list[Write]:
        """A win that was undone is news again, once play has gone on without it."""
        if _WIN not in self._told or active.won or active.match.undos:
            return []
        del self._told[_WIN]
        return [stored.untold(active.id, _WIN)]

    def _standing(self, snapshot: Snapshot, active: ActiveMatch) -> dict[_Subject, _Said]:
        match = active.match
        said = _by_subject(
            [Announcement("match", {"players": match.players}, round=_MATCH, gist=0)]
        )
        try:
            said |= _by_subject(_checked(match.game.announcements(match.state, snapshot.live)))
        except Exception as error:
            self._faults.report("The game's announcements()", error)
        if winners := match.game.winners(match.state):
            said |= _by_subject([Announcement("win", {"winners": list(winners)}, round=_WIN)])
        return said

    def _news(self, standing: dict[_Subject, _Said]) -> dict[_Subject, _Said]:
        changed = {
            (round_, subject)
            for (round_, subject), (_, gist) in standing.items()
            if self._told.get(round_, {}).get(subject) != gist
        }
        afresh = {key[0] for key in changed if standing[key][0].opens}
        return {key: said for key, said in standing.items() if key in changed or key[0] in afresh}

    def _remember(self, match_id: int, news: dict[_Subject, _Said]) -> list[Write]:
        afresh = {announcement.round for announcement, _ in news.values() if announcement.opens}
        changes = [stored.untold(match_id, round_) for round_ in afresh]
        self._told |= {round_: {} for round_ in afresh}
        for (round_, subject), (_, gist) in news.items():
            self._told.setdefault(round_, {})[subject] = gist
            changes.append(stored.told(match_id, round_, subject, gist))
        return changes

    def _event(self, active: ActiveMatch, announcement: Announcement) -> PublicEvent:
        self._last_id += 1
        ours = {"game": active.match.game.name, "match": active.id}
        data = _json({**ours, **announcement.data, **ours})
        return PublicEvent(self._last_id, active.id, announcement.name, data)


def _json(value: object) -> str:
    return to_json(value, inf_nan_mode="null").decode()


def _by_subject(announcements: Iterable[Announcement]) -> dict[_Subject, _Said]:
    return {
        (each.round, _json([each.name, each.about])): (
            each,
            _json(dict(each.data) if each.gist is None else each.gist),
        )
        for each in announcements
    }


def _checked(announcements: Iterable[Announcement]) -> Iterator[Announcement]:
    for count, each in enumerate(announcements, 1):
        if count > MAX_ANNOUNCEMENTS:
            cure = f"at most {MAX_ANNOUNCEMENTS}. Leave out those of earlier rounds"
        elif not isinstance(each, Announcement):
            cure = f"handsup.Announcement objects, not {type(each).__name__}"
        elif not _NAME.fullmatch(each.name):
            cure = f'names like "buzz" or "round-over", and not "match", "win" or {each.name!r}'
        elif not (isinstance(each.round, int) and 0 <= each.round < 2**63):
            cure = f"a round that is a whole number from 0, not {each.round!r}"
        elif len(to_json(dict(each.data))) > MAX_DATA_BYTES:
            cure = f"at most {file_size(MAX_DATA_BYTES)} of data in {each.name!r}"
        else:
            yield each
            continue
        raise HandsUpError(f"announcements() must give {cure}.")
