"""The database's shape. A change is a new step at the end; released steps never change."""

import sqlite3

from handsup.errors import HandsUpError

STEPS = (
    """
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        header TEXT NOT NULL,
        started_at REAL NOT NULL,  -- wall clock, as a label only
        result TEXT                -- set when won or put away; later rules never rewrite it
    );
    CREATE TABLE actions (
        match_id INTEGER NOT NULL REFERENCES matches (id),
        n INTEGER NOT NULL,
        taken_us INTEGER NOT NULL,  -- when the table took it, on the match's clock
        action TEXT NOT NULL,
        PRIMARY KEY (match_id, n)
    ) WITHOUT ROWID;
    CREATE TABLE pad_cursors (
        pad_id TEXT NOT NULL,
        boot TEXT NOT NULL,
        seq INTEGER NOT NULL,
        UNIQUE (pad_id, boot)
    );
    CREATE TABLE requests (key TEXT NOT NULL UNIQUE, digest TEXT NOT NULL);
    CREATE TABLE kept (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
    """
    ALTER TABLE matches ADD COLUMN played_at REAL;  -- the date that an imported script gave
    ALTER TABLE matches ADD COLUMN night INTEGER;   -- null for an import
    ALTER TABLE matches ADD COLUMN bookmark TEXT;   -- set while it is put away unfinished
    ALTER TABLE matches ADD COLUMN edition INTEGER NOT NULL DEFAULT 0;  -- counts the host's edits
    CREATE TABLE deleted (
        started_at REAL NOT NULL,
        game TEXT NOT NULL,
        id INTEGER NOT NULL,
        UNIQUE (started_at, game)
    );
    UPDATE matches SET night = nights.number FROM (
        SELECT id, sum(is_first) OVER (ORDER BY id) AS number FROM (
            SELECT id,
                coalesce(abs(started_at - lag(started_at) OVER (ORDER BY id)) > 8 * 3600, 1)
                AS is_first
            FROM matches
            WHERE NOT EXISTS (  -- An import's actions were all taken at time 0.
                SELECT 1 FROM actions WHERE match_id = matches.id AND n = 1 AND taken_us = 0
            )
        )
    ) AS nights WHERE nights.id = matches.id;
    CREATE INDEX matches_by_night ON matches (night);
    CREATE INDEX matches_waiting ON matches (id) WHERE bookmark IS NOT NULL;
    CREATE INDEX matches_by_start ON matches (started_at, game, edition);
    CREATE TABLE events (  -- the latest, for subscribers that resume
        id INTEGER PRIMARY KEY,
        match_id INTEGER NOT NULL,
        name TEXT NOT NULL,
        data TEXT NOT NULL
    );
    CREATE TABLE told (  -- what each match has announced, so that it says nothing twice
        match_id INTEGER NOT NULL,
        round INTEGER NOT NULL,
        subject TEXT NOT NULL,
        gist TEXT NOT NULL,
        PRIMARY KEY (match_id, round, subject)
    ) WITHOUT ROWID
    """,
)
VERSION = len(STEPS)

_FORMAT_1_AS_LATEST = """
    PRAGMA temp_store = MEMORY;
    CREATE TEMP VIEW IF NOT EXISTS matches AS
        SELECT *, NULL AS played_at, NULL AS night, NULL AS bookmark, 0 AS edition
        FROM main.matches;
    CREATE TEMP TABLE IF NOT EXISTS deleted (started_at, game, id);
"""


def read_as_latest(db: sqlite3.Connection) -> None:
    """Let this connection query an older file, such as a backup, without changing the file."""
    if db.execute("PRAGMA user_version").fetchone()[0] == 1:
        db.executescript(_FORMAT_1_AS_LATEST)


def refuse_newer(db: sqlite3.Connection, name: str) -> int:
    """Returns the database's format, if this hub knows it."""
    found = int(db.execute("PRAGMA user_version").fetchone()[0])
    if found > VERSION:
        raise HandsUpError(
            f"{name} is in format {found}, but this hub knows only {VERSION}. "
            "Update the hub, or choose another folder with --data."
        )
    return found


def migrate(db: sqlite3.Connection, name: str) -> None:
    found = refuse_newer(db, name)
    for version, step in enumerate(STEPS[found:], found + 1):
        db.executescript(f"BEGIN; {step}; PRAGMA user_version = {version}; COMMIT;")
