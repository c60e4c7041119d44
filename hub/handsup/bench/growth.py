"""Whether the hub slows down as a match, or its history, grows."""

import json
import sqlite3
import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from handsup.bench import plan
from handsup.bench.hub_process import HubProcess
from handsup.bench.live import Advance
from handsup.timing.stamp import monotonic_us, to_ms

EARLY_ROUND, LATE_ROUND = 10, 100


@dataclass(frozen=True)
class Pair:
    """One measure, taken turn about on a small case and a large one."""

    small_ms: float
    large_ms: float

    @property
    def ratio(self) -> float:
        return self.large_ms / self.small_ms


def _round_actions(round_: plan.Round) -> Iterator[dict[str, Any]]:
    yield {"do": "arm"}
    for (player, key), at_us in round_.presses.items():
        yield {"do": "press", "by": player, "key": key, "at_ms": to_ms(at_us), "error_ms": 0.2}


def _play(hub: HubProcess, rounds: int, seed: int) -> None:
    for round_ in islice(plan.rounds(seed, (0, 1_000_000)), rounds):
        for action in (*_round_actions(round_), round_.score):
            hub.send("actions", action)


def action_cost(
    folder: Path, repeats: int, seed: int, advance: Advance
) -> tuple[Pair, Pair | None]:
    """The median time from a POST to its reply, which holds the whole view; and the mean CPU."""
    with ExitStack() as stack:
        spans_us: dict[HubProcess, list[int]] = {}
        for number in EARLY_ROUND, LATE_ROUND:
            hub = stack.enter_context(closing(HubProcess(folder / f"round-{number}")))
            hub.send("matches", plan.endless_match())
            _play(hub, number - 1, seed)
            spans_us[hub] = []
            advance(number / LATE_ROUND / 2)
        before_s = {hub: hub.cpu_s() or 0 for hub in spans_us}
        for n, round_ in enumerate(islice(plan.rounds(seed, (0, 1_000_000)), repeats), 1):
            for action in (*_round_actions(round_), round_.score, {"do": "undo"}, {"do": "redo"}):
                for hub, spans in spans_us.items():
                    sent_us = monotonic_us()
                    hub.send("actions", action)
                    spans.append(monotonic_us() - sent_us)
            advance((1 + n / repeats) / 2)
        cpu_ms = [
            1000 * ((hub.cpu_s() or 0) - before_s[hub]) / len(spans)
            for hub, spans in spans_us.items()
        ]
    waited = Pair(*(statistics.median(spans) / 1000 for spans in spans_us.values()))
    return waited, Pair(*cpu_ms) if all(cpu_ms) else None


def make_history(data: Path, matches: int, seed: int) -> None:
    """Plays one short match through a hub, and copies it until the folder holds this many."""
    with closing(HubProcess(data)) as hub:
        hub.send("matches", plan.endless_match())
        _play(hub, 2, seed)
        hub.send("matches", plan.endless_match())
    with closing(sqlite3.connect(hub.database)) as db, db:
        db.execute("DELETE FROM kept WHERE key = 'sitting'")
        db.execute("DELETE FROM matches WHERE id = 2")
        copies = json.dumps(list(range(2, matches + 1)))
        for table, key in ("matches", "id"), ("actions", "match_id"):
            names = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]
            columns = ", ".join("copy.value" if name == key else f"old.{name}" for name in names)
            db.execute(
                f"INSERT INTO {table} SELECT {columns}"
                f" FROM json_each(?) AS copy CROSS JOIN {table} AS old WHERE old.{key} = 1",
                (copies,),
            )


def start_up(empty: Path, full: Path, repeats: int, advance: Advance) -> Pair:
    """The median time from starting the process to its first answer."""
    spans_ms: dict[Path, list[float]] = {empty: [], full: []}
    for n in range(repeats):
        for data, spans in spans_ms.items():
            began_s = time.monotonic()
            with closing(HubProcess(data)) as hub:
                hub.send("state")
                spans.append((time.monotonic() - began_s) * 1000)
        advance((n + 1) / repeats)
    return Pair(*map(statistics.median, spans_ms.values()))
