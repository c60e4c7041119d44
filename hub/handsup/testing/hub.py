"""The hub under a `Tabletop`, with its pads and the players' fingers."""

from collections.abc import Callable, Mapping

from handsup.games.base import AnyGame
from handsup.games.header import borrowing
from handsup.sim.cable import LinkModel
from handsup.sim.clock import Job, Supply
from handsup.sim.gpio import VirtualGpioPad, attach_gpio_pads
from handsup.sim.link import VirtualPad
from handsup.sim.world import World
from handsup.store.journal import Journal
from handsup.store.writer import Writer
from handsup.table import Table
from handsup.table.active_match import ActiveMatch
from handsup.table.requests import Request
from handsup.testing.misuse import Misuse

SOUND_LINK = LinkModel(stall_every_us=None)
"""Up to 1 ms each way, like USB, but with no stall that the test did not ask for."""
REACTION_US = 2_000
"""A stamp this soon after a move might fall before it, so no finger lands sooner."""
SHORTEST_NAP_US = 100


class Hub:
    """A `World` that wakes on time, and raises what a real hub would survive."""

    def __init__(self, game: AnyGame, seed: int, second: str, faces: bool) -> None:
        self.game, self.second, self.faces = game, second, faces
        self.serial: dict[str, VirtualPad] = {}
        self.gpio: dict[str, VirtualGpioPad] = {}
        self.unplugged: set[str] = set()
        self._seed = seed
        self._bugs: list[BaseException] = []
        self._world = World(seed, on_fault=self._bugs.append)
        self.time = self._world.time
        self.time.followers.append(self._set_alarm)
        self._header_supply = Supply(self.time)
        self._alarm_us: int | None = None
        self._touches: list[tuple[int, int, Job]] = []
        self._is_closed = False

    @property
    def table(self) -> Table:
        return self._world.table

    @property
    def journal(self) -> Journal:
        self.check_open()
        return self._world.journal

    @property
    def active(self) -> ActiveMatch:
        if (active := self.table.snapshot.active) is None:
            raise AssertionError(" ".join(self.table.problems()))
        return active

    def plug_in(self, kinds: Mapping[str, str]) -> dict[str, str]:
        """A pad of the given kind for each player. Returns their ids."""
        self._attach_gpio(sum(kind == "gpio" for kind in kinds.values()))
        on_header = iter(self.gpio)
        return {
            player: next(on_header) if kind == "gpio" else self.plug_in_serial()
            for player, kind in kinds.items()
        }

    def plug_in_serial(self) -> str:
        pad_id = f"pad{len(self.serial) + 1}"
        self.serial[pad_id] = VirtualPad(
            self.time,
            self.table.submit,
            pad_id,
            seed=self._seed,
            model=SOUND_LINK,
            roll="call" if self.second == "call" else "button",
            faces=self.faces,
        )
        return pad_id

    def is_ready(self, pad_id: str) -> bool:
        known = self.table.roster.known.get(pad_id)
        return bool(known and not known.silent and known.pad.health().ready)

    def ask(self, request: Request) -> None:
        self.check_open()
        try:
            with borrowing(self.game):
                self.table.ask(request)
        finally:
            self._raise_bug()

    def touch(self, after_us: int, job: Job) -> None:
        """Have a player do something, `after_us` from now."""
        self.check_open()
        active = self.active
        moved_us = active.clock.origin_us + active.match.moved_us
        at_us = self.time.now_us() + after_us
        self._touches.append((at_us, moved_us + REACTION_US - at_us, job))

    def run_until(self, done: Callable[[], object], limit_us: int) -> bool:
        self.check_open()
        self._place_touches()
        came_true = self.time.run_until(lambda: self._bugs or done(), limit_us)
        self._raise_bug()
        return came_true

    def restart(self, down_us: int, reboot: bool) -> None:
        self.check_open()
        self._place_touches()
        self._header_supply.cut()
        for pad in self.serial.values():
            pad.attach(None)
        # The world ticks whatever table it has, so an empty one stands in for a dead hub.
        nowhere = Journal()
        self._world.table = Table(Writer(nowhere), self.time.now_us, boot="down")
        self.time.run_for(down_us)
        nowhere.close()
        with borrowing(self.game):
            self._world.restart(reboot)
        for pad_id, pad in self.serial.items():
            pad.attach(self.table.submit)
            if pad_id in self.unplugged:
                pad.unplug()
        self._attach_gpio(len(self.gpio))
        self._raise_bug()

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._world.journal.close()

    def check_open(self) -> None:
        if self._is_closed:
            raise Misuse("This Tabletop is closed. Play inside its `with` block.")

    def _attach_gpio(self, count: int) -> None:
        self._header_supply = supply = Supply(self.time)
        pads = attach_gpio_pads(
            supply, self.table.submit, count, second=self.second, seed=self._seed
        )
        self.gpio = {pad.id: pad for pad in pads}

    def _place_touches(self) -> None:
        # If one must wait they all do, so that the gaps between them stay as they were asked for.
        wait_us = max([0, *(early_us for _, early_us, _ in self._touches)])
        for at_us, _, job in self._touches:
            self.time.at(at_us + wait_us, job)
        self._touches.clear()

    def _set_alarm(self, next_us: int) -> None:
        """As the table's own thread does, so that a game's `Wait` ends when it says."""
        wake_us = self.table.wake_us
        if wake_us is not None and wake_us != self._alarm_us:
            due_us = max(wake_us, self.time.now_us() + SHORTEST_NAP_US)
            self.time.at(due_us, lambda: self.table.tick())
        self._alarm_us = wake_us

    def _raise_bug(self) -> None:
        if self._bugs:
            bug = self._bugs[0]
            self._bugs.clear()
            raise bug
