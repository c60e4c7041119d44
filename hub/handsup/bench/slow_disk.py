"""Runs the `handsup` command on a disk as slow as an SD card: `python -m handsup.bench.slow_disk`.

Each commit that wrote something keeps its thread and its locks for `FSYNC_S` longer.
"""

import runpy
import sqlite3
import time
from functools import partial
from typing import Any, Literal

FSYNC_S = 0.15


class SlowConnection(sqlite3.Connection):
    def commit(self) -> None:
        self._wait()
        super().commit()

    def __exit__(self, *failure: Any) -> Literal[False]:
        self._wait()
        return super().__exit__(*failure)

    def _wait(self) -> None:
        if self.in_transaction:
            time.sleep(FSYNC_S)


if __name__ == "__main__":
    vars(sqlite3)["connect"] = partial(sqlite3.connect, factory=SlowConnection)
    runpy.run_module("handsup", run_name="__main__")
