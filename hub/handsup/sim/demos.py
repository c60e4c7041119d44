"""Runs a game's demo: the `begin(stage)` of its `demo` module, or else the stock bots."""

import logging
from contextlib import nullcontext

from handsup.blame import PREFIX, blame
from handsup.errors import HandsUpError
from handsup.games.catalog import GAMES
from handsup.games.live import PUBLIC, REFEREE, Viewer
from handsup.games.match import Match
from handsup.sim import stock_demo
from handsup.sim.chip.process import Emulator
from handsup.sim.stage import LOOK_US, Cast, Stage
from handsup.sim.world import World
from handsup.table.snapshot import Snapshot
from handsup.text import quote

log = logging.getLogger(__name__)

LONGEST_MATCH_US = 4 * 3600 * 1_000_000
LONGEST_STOCK_US = 1800 * 1_000_000
REHEARSAL_US = 60_000_000
HASTY_US = 750_000


def begin(stage: Stage) -> None:
    (GAMES.part(stage.cast.game, "demo") or stock_demo.begin)(stage)


def play_headless(cast: Cast, world: World | None = None, picos: bool = False) -> Match:
    """One whole match, in virtual time. With `picos`, each pad is an emulated Pico."""
    world = world or World(cast.seed)
    table, bugs = world.table, list[str]()
    is_stock = GAMES.part(cast.game, "demo") is None
    world.time.every(LOOK_US, lambda: bugs.extend(p for p in table.problems() if PREFIX in p))
    with Emulator(world.time) if picos else nullcontext() as emulator:
        begin(Stage(world.time, table, cast, emulator))
        longest_us = LONGEST_STOCK_US if is_stock else LONGEST_MATCH_US
        world.time.run_until(
            lambda: bugs or ((now := table.snapshot.active) and now.won), longest_us
        )
    active = table.snapshot.active
    if bugs:
        raise HandsUpError(bugs[0])
    if active is None or not active.won:
        cure = "They play by chance: give the game a demo.py." if is_stock else None
        raise HandsUpError(
            f"The bots did not finish the match. {cure or f'Please report seed {cast.seed}.'}"
        )
    return active.match


def rehearse(game: str) -> list[str] | None:
    """The first bug, if any, that the stock bots meet in a virtual minute of a game.

    None if they cannot start a match: it may need more players, or options of its own.
    """
    errors: list[BaseException] = []
    world = World(on_fault=errors.append)

    def look(snapshot: Snapshot) -> None:
        for viewer in (PUBLIC, REFEREE, *(Viewer("seat", name) for name in snapshot.players)):
            snapshot.update(viewer)

    world.table.watchers.append(look)
    try:
        stock_demo.begin(Stage(world.time, world.table, Cast.of(game, None, 0)), HASTY_US)
        world.time.run_until(lambda: errors, REHEARSAL_US)
        if active := world.table.snapshot.active:
            active.match.result()
            active.match.game.account(active.match.state)
    except HandsUpError:
        return None
    except Exception as error:
        errors.append(error)
    if not errors:
        return [] if active else None
    bug = blame(errors[0]) or f"The game {quote(game)} hit a bug. The log has the traceback."
    log.error("%s", bug, exc_info=errors[0])
    return [bug]
