"""All that the table says to pads: lights, probes and acknowledgements."""

from collections.abc import Iterable, Mapping

from handsup.pads.base import Clear, Event
from handsup.table.faults import Faults
from handsup.table.roster import BUTTON_CAPS, Roster

PROBE_AHEAD_US = 1_000_000
"""A pad is not hurried for a time that lies further ahead than this."""


class PadOutputs:
    """What each pad should show, and which pads a verdict waits on. Times are the hub's."""

    def __init__(self, roster: Roster, faults: Faults) -> None:
        self._roster, self._faults = roster, faults
        self._cues: Mapping[str, str] = {}
        self._flashes: dict[str, tuple[str, int]] = {}
        self.awaited_us: Mapping[str, int] = {}

    def is_answer(self, clear: Clear) -> bool:
        """Whether this is the word that a verdict was waiting for."""
        return clear.pad_id in self.awaited_us and clear.until_us >= self.awaited_us[clear.pad_id]

    def probe_early(self, pad_ids: Iterable[str], until_us: int) -> None:
        """Ask before the verdict is known, so that the round trip and the judging overlap."""
        for known in self._roster.attached(pad_ids):
            if known.clear_us < until_us and known.caps & BUTTON_CAPS:
                self._call(known.id, "probe", until_us)

    def probe(self, until_us: Mapping[str, int], hub_us: int) -> None:
        """Wait for these pads, and no others, to report clear past these times."""
        self.awaited_us = until_us
        for pad_id, needed_us in until_us.items():
            if needed_us < hub_us + PROBE_AHEAD_US:
                self._call(pad_id, "probe", needed_us)

    def flash(self, pad_id: str, cue: str, until_us: int) -> None:
        self._flashes[pad_id] = (cue, until_us)

    def light(self, cues: Mapping[str, str] | None, hub_us: int) -> int | None:
        """Show each pad its cue, or its flash; None keeps the cues. Says when a flash ends."""
        self._cues = cues = self._cues if cues is None else cues
        self._flashes = {i: flash for i, flash in self._flashes.items() if flash[1] > hub_us}
        for pad_id, known in self._roster.known.items():
            cue = self._flashes[pad_id][0] if pad_id in self._flashes else cues.get(pad_id, "idle")
            if known.attached and cue != known.cue:
                known.cue = cue
                self._call(pad_id, "show", cue)
        return min((until_us for _, until_us in self._flashes.values()), default=None)

    def acknowledge(self, event: Event) -> None:
        if event.boot is not None and self._roster.attached([event.pad_id]):
            self._call(event.pad_id, "acknowledge", event.boot, event.seq)

    def _call(self, pad_id: str, method: str, *args: object) -> None:
        try:
            getattr(self._roster.known[pad_id].pad, method)(*args)
        except Exception as error:
            self._faults.report(f"The adapter of pad {pad_id}, in {method}(),", error)
