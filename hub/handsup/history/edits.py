"""The host's changes to the past: what each would do, in words and as writes."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from handsup.errors import Refused
from handsup.history.matches import is_deleted, title_of
from handsup.history.records import record_key
from handsup.history.renaming import MatchText, renamed
from handsup.names import check_person, name_key, tidy_name
from handsup.store import writes
from handsup.store.history import History, PastMatch
from handsup.store.writes import Write
from handsup.text import either, fold, quote

BACKUPS = (
    "The hub takes a new backup at once, and will not bring this back by itself. Older backups "
    "still hold it until they are replaced, which takes up to six months of play, and so do any "
    "exports and set-aside databases."
)


class NoSuchPlayer(Refused):
    """Nobody in the history has that name."""


@dataclass(frozen=True)
class Edit:
    """A change to stored matches that has not been made yet."""

    question: str
    consequences: list[str]
    match_ids: list[int]
    clears_table: bool
    writes: Callable[[], list[Write]]


def delete_match(history: History, match_id: int) -> Edit:
    match = history.match(match_id)
    day = f"{match.started.day} {match.started:%b %Y}"
    ending = f"won by {either(match.winners, 'and')}" if match.winners else "unfinished"
    goes = (
        f"{title_of(match.game)} of {day}, {ending}, goes with every move in it. It leaves the "
        f"standings, and the records of {either(match.players, 'and')}."
    )
    do = partial(writes.deletion, match_id)
    return _edit(history, f"Delete match {match_id}?", [goes, BACKUPS], [match], do)


def give_up(history: History, match_id: int) -> Edit:
    match = history.match(match_id)
    if match.winners:
        raise Refused(f"Match {match_id} is over, so there is nothing to give up.")
    stays = "It stays in the history as unfinished, and is no longer offered for resuming."
    opens = ["Its secrets are opened to all, so it can never go on."] * match.sealed
    changes = [writes.bookmark(match_id, None), writes.new_edition(match_id)]
    return _edit(history, f"Give up match {match_id}?", [stays, *opens], [match], lambda: changes)


def rename_player(history: History, old: str, new: str) -> Edit:
    """If `new` has a record too, the two become one."""
    check_person(new := tidy_name(new))
    if is_deleted(new):
        raise Refused(f"{quote(new)} stands for a deleted player. Choose another name.")
    matches, old = _matches_of(history, old)
    others = [m for m in history.rosters() if _seat(m, new) not in (None, _seat(m, old))]
    if both := next((match for match in matches if match in others), None):
        raise Refused(
            f"{old} and {new} both played in match {both.id}, so they are two people. "
            "Choose another name, or delete that match first."
        )
    question = f"Rename {old} to {new}?"
    said = [f"{old} becomes {new} in {_count(history, matches)}. No result changes."]
    if others:
        new = _seat(others[-1], new) or new
        question = f"Merge {old} into {new}?"
        said.append(
            f"{new} already has {_count(history, others)}. The two records become one, and "
            "cannot be split again."
        )

    def rewrite() -> list[Write]:
        return [write for match in matches for write in _renaming(history, match, old, new)]

    return _edit(history, question, said, matches, rewrite)


def delete_player(history: History, name: str) -> Edit:
    """The others keep their matches, so the seat stays in those, with no name."""
    matches, name = _matches_of(history, name)
    alone = [m for m in matches if all(is_deleted(p) or p == _seat(m, name) for p in m.players)]
    said = [
        f"{name}'s record goes: their wins, their figures and their place in every standing.",
        f'Their name is taken out of {_count(history, matches)}, which will say "(deleted)" in '
        "its place. The other players keep their results.",
    ]
    if alone:
        said.append(f"With nobody else left in it, this goes whole: {_count(history, alone)}.")
    said.append(BACKUPS)

    def erase() -> Iterator[Write]:
        for match in matches:
            blanks = itertools.chain(["(deleted)"], (f"(deleted {n})" for n in itertools.count(2)))
            blank = next(each for each in blanks if not _seat(match, each))
            is_empty = match in alone
            yield from (
                writes.deletion(match.id) if is_empty else _renaming(history, match, name, blank)
            )

    return _edit(history, f"Delete {name}'s record?", said, matches, lambda: list(erase()))


def _edit(
    history: History,
    question: str,
    said: list[str],
    matches: list[PastMatch],
    changes: Callable[[], list[Write]],
) -> Edit:
    on_table = history.on_table()
    current = next((match for match in matches if match.id == on_table), None)
    if current and not current.winners:
        raise Refused(
            f"That would change match {on_table}, which is being played. Finish it or put it away "
            "for later, then try again."
        )
    if current:
        said = [said[0], f"Match {on_table}, which is over, leaves the table.", *said[1:]]
    return Edit(question, said, [match.id for match in matches], current is not None, changes)


def _seat(match: PastMatch, name: str) -> str | None:
    """The name as this match spells it."""
    keys = fold(name), name_key(name)
    found = (p for key in keys for p in match.players if record_key(p, match) == key)
    return next(found, None)


def _matches_of(history: History, name: str) -> tuple[list[PastMatch], str]:
    matches = [match for match in history.rosters() if _seat(match, name)]
    if not matches or is_deleted(name):
        raise NoSuchPlayer(f"{quote(name)} has no record.")
    return matches, _seat(matches[-1], name) or name


def _count(history: History, matches: list[PastMatch]) -> str:
    listed = sum(history.is_past(match.id) for match in matches)
    return f"{listed:,} match{'es' * (listed != 1)}"


def _renaming(history: History, match: PastMatch, old: str, new: str) -> Iterator[Write]:
    before = MatchText(*history.journal(match.id), *history.notes(match.id))
    after = renamed(before, match.players, _seat(match, old) or old, new)
    yield writes.header(match.id, after.header)
    for n, (was, now) in enumerate(zip(before.actions, after.actions, strict=True), 1):
        if was != now:
            yield writes.reworded(match.id, n, now)
    yield writes.result(match.id, after.result)
    yield writes.bookmark(match.id, after.bookmark)
    yield from writes.forget_events(match.id)
    yield writes.new_edition(match.id)
