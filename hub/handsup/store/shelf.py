"""Small things that outlive a match: regulars, house rules, who holds which seat."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from handsup.errors import NotStored
from handsup.store import writes
from handsup.store.writer import Writer

_PREFIX = "shelf."


class Shelf:
    """JSON values by name. Reads come from memory; a change returns once it is on disk."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._lock = threading.Lock()
        self._loaded: dict[str, Any] | None = None

    @property
    def _values(self) -> dict[str, Any]:
        journal = self._writer.journal
        if self._loaded is None and journal.opened:
            self._loaded = journal.kept()
        return self._loaded if self._loaded is not None else {}

    def get(self, name: str, default: Any = None) -> Any:
        return self._values.get(_PREFIX + name, default)

    def change(self, name: str, edit: Callable[[Any], Any], default: Any = None) -> Any:
        """Store `edit(the present value)`. It returns a new value and leaves the old one alone."""
        with self._lock:
            old = self.get(name, default)
            new = edit(old)
            if new != old:
                stored: Future[NotStored | None] = Future()
                self._writer.record([writes.keep(_PREFIX + name, new)], stored.set_result)
                if failure := stored.result():
                    raise NotStored(*failure.args)
                self._values[_PREFIX + name] = new
            return new
