"""What a player did, and when: the one thing that pads and games both speak of."""

from dataclasses import dataclass
from typing import Literal

from handsup.timing.stamp import Stamp

SignalKind = Literal["press", "hold", "roll", "face"]


@dataclass(frozen=True, slots=True)
class Signal:
    """A `hold` follows the `press` of a key that then stayed down for two seconds."""

    kind: SignalKind
    stamp: Stamp
    key: str | None = None
    """For a press or hold: `solo`, `dome`, `call` or `seat1` to `seat8`."""
    face: int | None = None
