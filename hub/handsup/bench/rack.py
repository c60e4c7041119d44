"""Eight pads on ptys, in a process of their own, so that their timing owes nothing to ours."""

import gc
import multiprocessing
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from handsup.bench import plan
from handsup.errors import HandsUpError
from handsup.sim.cable import Trip
from handsup.sim.pty import PtyPad, PunctualTime

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class Pads:
    """Lives in the other process. Reach its methods through `Rack.call`."""

    def __init__(self, folder: Path, seed: int) -> None:
        self._time = PunctualTime()
        self._pads = {
            player: PtyPad(self._time, pad_id, seed=seed, symlink=folder / pad_id)
            for player, pad_id in plan.SEATING.items()
        }
        self._fingers = plan.Fingers(self._time, [pad.board for pad in self._pads.values()])
        self.take_trips()
        self._time.start()

    def paths(self) -> list[str]:
        return [pad.path for pad in self._pads.values()]

    def play(self, planned: plan.Round) -> plan.Round:
        return self._fingers.play(planned)

    def all_lit(self) -> bool:
        return self._fingers.all_lit()

    def take_cues(self) -> plan.Cues:
        return self._fingers.take_cues()

    def take_trips(self) -> dict[str, list[Trip]]:
        trips = {}
        for player, pad in self._pads.items():
            trips[player], pad.cable.log = pad.cable.log or [], []
        return trips

    def unplug(self, player: str) -> None:
        self._pads[player].unplug()

    def plug_in(self, player: str) -> int:
        plugged_us = self._time.now_us()
        self._pads[player].plug_in()
        return plugged_us


class Rack:
    def __init__(self, folder: Path, seed: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, folder, seed), daemon=True)
        self._process.start()
        theirs.close()

    def call(
        self,
        method: Callable[Concatenate[Pads, Arguments], Answer],
        *args: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Answer:
        try:
            self._pipe.send((method, args, named))
            answer: Answer = self._pipe.recv()
        except (EOFError, OSError):
            raise HandsUpError("The process that simulates the pads has ended.") from None
        return answer

    def close(self) -> None:
        self._pipe.close()
        self._process.kill()
        self._process.join()


def _serve(pipe: Connection, folder: Path, seed: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A collection would stall all eight links at once, which the link model does not call for.
    gc.disable()
    pads = Pads(folder, seed)
    with suppress(EOFError, OSError):
        while True:
            method, args, named = pipe.recv()
            pipe.send(method(pads, *args, **named))
