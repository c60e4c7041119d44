"""Makes a backup the database, and works out what that leaves behind."""

import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from handsup.errors import HandsUpError
from handsup.store.backups import (
    add_backup,
    draft_in,
    every_backup,
    flaw_in,
    put_in_place,
)
from handsup.store.contents import Contents
from handsup.store.damage import find_damage, set_aside
from handsup.store.events import LAST_ID
from handsup.store.reader import log_of, read_only
from handsup.store.recovery import last_good_backup, rebuild

_RAISE_KEPT = """INSERT INTO kept VALUES (?, ?)
    ON CONFLICT (key) DO UPDATE SET value = max(value + 0, excluded.value + 0)"""


@dataclass(frozen=True)
class Restored:
    """What a restore did."""

    backup: Path
    holds: Contents
    replaced: Path | None
    """The folder that keeps the database as it was."""
    left_out: dict[Path, Contents]
    """The play that the replaced database and the fullest backup hold, and this one lacks."""


def restore(database: Path, backup: Path | None = None) -> Restored:
    """Without `backup`: the last good one, and what a damaged database can still add to it."""
    folder = database.parent
    chosen = backup or last_good_backup(folder)
    if chosen is None:
        which = "no sound backup" if every_backup(folder) else "no backup"
        raise HandsUpError(f"There is {which} in {folder / 'backups'}. Name a file.")
    try:
        with draft_in(folder) as draft:
            if backup is None and database.exists() and find_damage(database):
                rebuild(draft, folder, database)
            else:
                _copy_whole(chosen, draft)
            _carry_last_event(database, draft)
            holds, copy = Contents.of_file(draft), draft.with_name("restored")
            shutil.copyfile(draft, copy)
            # As the newest backup, it tells the next start that no play has gone missing.
            add_backup(folder, draft)
            replaced = set_aside(database, "replaced")
            put_in_place(copy, database)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise HandsUpError(f"Cannot restore {chosen}: {cause}.") from None
    return Restored(chosen, holds, replaced, _left_out(database, replaced, holds))


def _copy_whole(database: Path, copy: Path) -> None:
    """After a crash the latest commits are in the log beside the file, but a log may be stale."""
    shutil.copyfile(database, copy)
    flaw = flaw_in(copy)
    if log_of(database).exists():
        alone = Contents() if flaw else Contents.of_file(copy)
        shutil.copyfile(log_of(database), log_of(copy))
        _stand_alone(copy)
        if not flaw_in(copy) and not alone.beyond(Contents.of_file(copy)):
            return
        log_of(copy).unlink(missing_ok=True)
        shutil.copyfile(database, copy)
    if flaw:
        raise HandsUpError(
            f"{database} cannot be restored: {flaw}. For the others, run: handsup restore --list"
        )
    _stand_alone(copy)


def _carry_last_event(database: Path, draft: Path) -> None:
    """Subscribers have seen ids that the backup has not, and the date may be wrong."""
    with suppress(sqlite3.Error), closing(read_only(database)) as old:
        for (last_id,) in old.execute("SELECT value FROM kept WHERE key = ?", (LAST_ID,)):
            with closing(sqlite3.connect(draft)) as db, db:
                db.execute(_RAISE_KEPT, (LAST_ID, last_id))


def _stand_alone(copy: Path) -> None:
    with suppress(sqlite3.Error), closing(sqlite3.connect(copy)) as db:
        db.execute("PRAGMA journal_mode = DELETE")


def _left_out(database: Path, replaced: Path | None, holds: Contents) -> dict[Path, Contents]:
    extra = {path: Contents.of_file(path).beyond(holds) for path in every_backup(database.parent)}
    fullest = max(reversed(extra), key=lambda path: extra[path].size)
    left_out = {fullest: extra[fullest]}
    if replaced:
        old = replaced / database.name
        left_out[old] = Contents.of_file(old).beyond(holds)
    return {path: play for path, play in left_out.items() if play}
