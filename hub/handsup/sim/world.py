"""A whole hub on a virtual clock, with no threads."""

from random import Random

from handsup.sim.clock import VirtualTime
from handsup.store.journal import Journal
from handsup.store.writer import Writer
from handsup.table import Table
from handsup.table.faults import Watcher
from handsup.table.inbox import TICK_US


class World:
    """Plug virtual pads into `table.submit`, and let `time` run."""

    def __init__(
        self, seed: int = 0, journal: Journal | None = None, on_fault: Watcher | None = None
    ) -> None:
        self._on_fault = on_fault
        self.time = VirtualTime()
        self.journal = journal or Journal()
        self._chance = Random(seed)
        self._boots = 0
        self.restart()
        self.time.every(TICK_US, lambda: self.table.tick())

    def restart(self, reboot: bool = False) -> None:
        """A new hub on the same journal. After a reboot it cannot trust its old clock."""
        self._boots += reboot
        self.writer = Writer(self.journal)
        boot = f"boot {self._boots}"
        self.table = Table(self.writer, self.time.now_us, self._chance, boot, self._on_fault)
