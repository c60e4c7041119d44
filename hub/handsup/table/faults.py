"""Keeps a bug in a game, an adapter or a screen from stopping anything else."""

import logging
import threading
from collections.abc import Callable
from typing import ParamSpec

from handsup.blame import blame
from handsup.timing.stamp import Clock

log = logging.getLogger(__name__)

SHOWN_US = 600_000_000
"""How long the host is shown a problem after it last happened."""
MAX_FAULTS = 16

Arguments = ParamSpec("Arguments")
Watcher = Callable[[BaseException], object]
"""Told of every exception that is survived, so that a test can fail on it."""


class Faults:
    """The exceptions that the hub has survived lately, as sentences. Any thread may use it."""

    def __init__(self, clock: Clock, watcher: Watcher | None = None) -> None:
        self._clock, self._watcher = clock, watcher
        self._lock = threading.Lock()
        self._raised_us: dict[str, int] = {}

    def report(self, where: str, error: BaseException) -> None:
        """`where` begins a sentence, as in "The pad 3f2a". A repeat is not logged again."""
        # The error's own words stay in the log: they could quote a secret, and the host plays too.
        sentence = blame(error) or (
            f"{where} hit a bug ({type(error).__name__}). The hub went on without that step; "
            "its log has the details."
        )
        with self._lock:
            is_new = sentence not in self._recent()
            self._raised_us.pop(sentence, None)
            self._raised_us[sentence] = self._clock()
            if len(self._raised_us) > MAX_FAULTS:
                del self._raised_us[next(iter(self._raised_us))]
        if self._watcher:
            self._watcher(error)
        elif is_new:
            log.error("%s", blame(error) or f"{where} hit a bug", exc_info=error)

    def call(
        self,
        where: str,
        function: Callable[Arguments, object],
        *args: Arguments.args,
        **named: Arguments.kwargs,
    ) -> None:
        """Call somebody else's code, and report what it raises."""
        try:
            function(*args, **named)
        except Exception as error:
            self.report(where, error)

    def recent(self) -> list[str]:
        with self._lock:
            return self._recent()

    def _recent(self) -> list[str]:
        since_us = self._clock() - SHOWN_US
        return [sentence for sentence, at_us in self._raised_us.items() if at_us >= since_us]
