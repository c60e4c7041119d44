"""Hands Up: a referee for physical dice games.

These are the names for writing a game or a kind of pad. Each is imported when it is first used,
so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from handsup.errors import HandsUpError, NotAllowed, Refused
    from handsup.findings import Finding
    from handsup.games.actions import Action, Timed, find_player, stamp_fields
    from handsup.games.announcements import Announcement
    from handsup.games.base import Game, View
    from handsup.games.live import Live, Viewer, Wait
    from handsup.games.moves import Move
    from handsup.games.race import Buzz, Heard, Race
    from handsup.games.race_game import RaceGame
    from handsup.games.records import CsvTable, Honour, Records
    from handsup.games.script import replay
    from handsup.games.secrets import Secret
    from handsup.models import Model, Name, Whole
    from handsup.pads.base import Attached, Clear, Detached, Event, Health, Lost, Pad, Source
    from handsup.pads.kinds import SourceContext
    from handsup.sim.seats import wire_seats
    from handsup.sim.stage import Stage
    from handsup.timing.remote_clock import RemoteClock
    from handsup.timing.signal import Signal
    from handsup.timing.stamp import Stamp

__all__ = [
    "Action", "Announcement", "Attached", "Buzz", "Clear", "CsvTable", "Detached", "Event",
    "Finding", "Game", "HandsUpError", "Health", "Heard", "Honour", "Live", "Lost", "Model", "Move",
    "Name", "NotAllowed", "Pad", "Race", "RaceGame", "Records", "Refused", "RemoteClock", "Secret",
    "Signal", "Source", "SourceContext", "Stage", "Stamp", "Timed", "View", "Viewer", "Wait",
    "Whole", "find_player", "replay", "stamp_fields", "wire_seats",
]  # fmt: skip

_MODULES = {
    "errors": ("HandsUpError", "NotAllowed", "Refused"),
    "findings": ("Finding",),
    "games.actions": ("Action", "Timed", "find_player", "stamp_fields"),
    "games.announcements": ("Announcement",),
    "games.base": ("Game", "View"),
    "games.live": ("Live", "Viewer", "Wait"),
    "games.moves": ("Move",),
    "games.race": ("Buzz", "Heard", "Race"),
    "games.race_game": ("RaceGame",),
    "games.records": ("CsvTable", "Honour", "Records"),
    "games.script": ("replay",),
    "games.secrets": ("Secret",),
    "models": ("Model", "Name", "Whole"),
    "pads.base": ("Attached", "Clear", "Detached", "Event", "Health", "Lost", "Pad", "Source"),
    "pads.kinds": ("SourceContext",),
    "sim.seats": ("wire_seats",),
    "sim.stage": ("Stage",),
    "timing.remote_clock": ("RemoteClock",),
    "timing.signal": ("Signal",),
    "timing.stamp": ("Stamp",),
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name):
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"handsup.{module}"), name)
        raise AttributeError(f"module 'handsup' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
