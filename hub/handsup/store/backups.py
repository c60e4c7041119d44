"""Rolling copies of the database, and putting one back."""

import os
import shutil
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from handsup.errors import HandsUpError
from handsup.store.damage import find_damage, is_damage, note_damage, read_only, set_aside
from handsup.store.folder import DataFolder
from handsup.store.schema import VERSION

KEPT = 5
FIRST_S = 15
EVERY_S = 600
HEADROOM_BYTES = 32 * 1024 * 1024
"""A backup must never take the space that the journal needs."""


def backups_in(folder: Path) -> list[Path]:
    """Oldest first. They are numbered, not dated, because a Pi's wall clock jumps."""
    return sorted((folder / "backups").glob("handsup-[0-9][0-9][0-9][0-9][0-9][0-9].sqlite3"))


class Backups:
    """Copies the database soon after starting, and then whenever `progress` has changed."""

    def __init__(self, folder: DataFolder, progress: Callable[[], object]) -> None:
        self.problem: str | None = None
        self._folder, self._progress = folder, progress
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(0.3)

    def take(self) -> None:
        try:
            self._copy()
            self.problem = None
        except (sqlite3.Error, OSError) as error:
            self.problem = f"The last backup failed: {error}. Check the disk."
            if isinstance(error, sqlite3.Error) and is_damage(error):
                note_damage(self._folder.database)
                self.problem = "The database is damaged. Restart the hub, and it offers a backup."

    def _run(self) -> None:
        wait_s, copied = FIRST_S, None
        while not self._stopping.wait(wait_s):
            wait_s = EVERY_S
            if (progress := self._progress()) != copied or self.problem:
                copied = progress
                self.take()

    def _copy(self) -> None:
        database, older = self._folder.database, backups_in(self._folder.path)
        if shutil.disk_usage(database.parent).free < database.stat().st_size + HEADROOM_BYTES:
            raise OSError("there is too little free space")
        draft = self._folder.path / "backups" / "draft"
        draft.parent.mkdir(exist_ok=True)
        draft.unlink(missing_ok=True)
        try:
            with closing(read_only(database)) as db:
                db.set_progress_handler(self._stopping.is_set, 200_000)
                # Unlike a page copy this reads every row, so damage is not copied into a backup.
                db.execute("VACUUM INTO ?", (str(draft),))
            number = int(older[-1].stem[-6:]) + 1 if older else 1
            _put_in_place(draft, draft.with_name(f"handsup-{number:06d}.sqlite3"))
        finally:
            draft.unlink(missing_ok=True)
        for backup in older[: 1 - KEPT]:
            backup.unlink()


def restore(folder: DataFolder, backup: Path) -> Path | None:
    """Make `backup` the database. Returns where the one that it replaces was put."""
    draft = folder.path / "restoring"
    try:
        _copy_whole(backup, draft)
        if damage := find_damage(draft, thorough=True):
            raise HandsUpError(f"{backup} is damaged too ({damage}). Try an older backup.")
        with closing(read_only(draft)) as db:
            if not 0 < db.execute("PRAGMA user_version").fetchone()[0] <= VERSION:
                raise HandsUpError(f"{backup} is not a database that this hub can read.")
        replaced = set_aside(folder.database, "replaced") if folder.database.exists() else None
        _put_in_place(draft, folder.database)
    except OSError as error:
        raise HandsUpError(f"Cannot restore {backup}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
    return replaced


def _copy_whole(database: Path, copy: Path) -> None:
    """One that was set aside after a crash has its latest commits in the log beside it."""
    shutil.copyfile(database, copy)
    log, log_copy = (path.with_name(path.name + "-wal") for path in (database, copy))
    log_copy.unlink(missing_ok=True)
    if log.exists():
        shutil.copyfile(log, log_copy)
    with suppress(sqlite3.Error), closing(sqlite3.connect(copy)) as db:
        db.execute("PRAGMA journal_mode = DELETE")


def _put_in_place(draft: Path, path: Path) -> None:
    with draft.open("rb") as file:
        os.fsync(file.fileno())
    draft.replace(path)
