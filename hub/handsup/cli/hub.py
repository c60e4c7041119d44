"""Assembles a running hub: the journal, the table, the pads and the web server."""

import logging
import queue
import signal
import socket
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Protocol

from handsup.cli.log_format import LogFormat
from handsup.games.catalog import GAMES
from handsup.maker.hotspot import Hotspot
from handsup.mqtt.publisher import Publisher
from handsup.pads.base import Sink, Source
from handsup.pads.guard import GuardedSource
from handsup.settings import MqttSettings
from handsup.store.folder import DataFolder
from handsup.store.recovery import open_journal
from handsup.store.shelf import Shelf
from handsup.store.upkeep import Upkeep
from handsup.store.writer import Writer
from handsup.table import Table
from handsup.table.snapshot import Snapshot
from handsup.timing.stamp import Clock
from handsup_web.address import HubAddress
from handsup_web.plugins import installed_routes
from handsup_web.server import WebServer, listen
from handsup_web.services import Services

FindSources = Callable[[Sink, Clock, Shelf], Iterable[Source]]

# A busy thread may keep the others waiting this long, and that wait widens every pad's bound.
SWITCH_INTERVAL_S = 0.0005


class Worker(Protocol):
    def start(self) -> None: ...

    def stop(self) -> None: ...


@dataclass(frozen=True)
class Plan:
    data: Path
    host: str = "127.0.0.1"
    port: int = 0
    pin: str | None = None
    host_names: tuple[str, ...] = ()
    sources: FindSources = lambda sink, clock, shelf: ()
    chance: Random | None = None
    mqtt: MqttSettings | None = None


@contextmanager
def running(plan: Plan) -> Iterator[Services]:
    """Each source is also a part of the services, under its class."""
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    with ExitStack() as stack:
        folder = DataFolder(plan.data.expanduser().absolute())
        stack.callback(folder.close)
        listener = stack.enter_context(listen(plan.host, plan.port))
        journal, notices = open_journal(folder.database)
        stack.callback(journal.close)
        writer = Writer(journal)
        table, shelf = Table(writer, chance=plan.chance), Shelf(writer)
        sources = list(map(GuardedSource, plan.sources(table.submit, table.clock, shelf)))
        upkeep = Upkeep(journal, folder.database)
        publishers = [Publisher(plan.mqtt, table.events)] if plan.mqtt else []

        for source in sources:
            source.keep_quiet(table.snapshot.in_round)
            table.watchers.append(partial(_hush, source))

        def problems() -> list[str]:
            found = [*notices, *table.problems(), upkeep.problem, *GAMES.problems()]
            found += [problem for source in sources for problem in source.problems()]
            found += [*folder.notices, *installed_routes().problems, hub.broadcaster.problem]
            found += [publisher.problem for publisher in publishers]
            return [problem for problem in found if problem]

        hub = Services(
            table,
            journal,
            shelf,
            pin=plan.pin or folder.pin(),
            signing_key=folder.signing_key(),
            host_names=(*plan.host_names, socket.gethostname()),
            problems=problems,
            back_up=upkeep.back_up,
            location=HubAddress(plan.host, listener.getsockname()[1]),
            pin_file=None if plan.pin else folder.pin_file,
            hotspot=Hotspot.of_service(),
            parts={type(each.source): each.source for each in sources},
        )
        # They stop in the opposite order, so the last backup holds the last commit.
        workers: list[Worker] = [upkeep, *publishers, table.events, writer, table, *sources]
        for part in (*workers, WebServer(hub, listener.dup())):
            part.start()
            stack.callback(part.stop)
        yield hub


def _hush(source: GuardedSource, snapshot: Snapshot) -> None:
    source.keep_quiet(snapshot.in_round)


def stop_signal() -> Callable[[], int]:
    """Gives a function that waits for Ctrl-C or SIGTERM. Also sends the log to the terminal."""
    terminal = logging.StreamHandler()
    terminal.setFormatter(LogFormat())
    logging.basicConfig(level=logging.WARNING, handlers=[terminal])
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # Setting an Event would deadlock if the signal came while this thread held the Event's lock.
    caught: queue.SimpleQueue[int] = queue.SimpleQueue()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda which, _: caught.put(which))

    def wait() -> int:
        # Windows delivers no signal during a wait that has no time limit.
        while True:
            with suppress(queue.Empty):
                return caught.get(timeout=0.5)

    return wait
