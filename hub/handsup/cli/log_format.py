"""How a running hub writes its log."""

import logging
import traceback
from typing import Any

from handsup.games.base import Game

_WITHHELD = (
    "(its words are left out, since they could give away a secret of the game. "
    "handsup doctor and the game's tests show them)"
)


class LogFormat(logging.Formatter):
    """Leaves out the words of an error from a game that keeps secrets: the host plays too."""

    def __init__(self) -> None:
        super().__init__("%(levelname)s: %(message)s")

    def formatException(self, ei: Any) -> str:
        kind, _, trace = ei
        owners = (type(frame.f_locals.get("self")) for frame, _ in traceback.walk_tb(trace))
        if not any(map(_keeps_secrets, owners)):
            return super().formatException(ei)
        frames = "".join(traceback.format_tb(trace))
        return f"Traceback (most recent call last):\n{frames}{kind.__name__} {_WITHHELD}"


def _keeps_secrets(kind: type) -> bool:
    return issubclass(kind, Game) and kind.holds_secret is not Game.holds_secret
