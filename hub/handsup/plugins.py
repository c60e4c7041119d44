"""Loads games and kinds of pad, ours and other people's, from their entry points."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.metadata import EntryPoint, entry_points
from typing import Any, Generic, TypeVar

from handsup.blame import PluginBug, place_in
from handsup.errors import HandsUpError
from handsup.text import quote

Plugin = TypeVar("Plugin")

log = logging.getLogger(__name__)


@dataclass
class Plugins(Generic[Plugin]):
    """What one group of entry points gave: the plug-ins that loaded, and why the others did not."""

    loaded: dict[str, Plugin] = field(default_factory=dict)
    """By the entry point's name. The hub's own come first."""
    problems: list[str] = field(default_factory=list)
    """A message for the host about each one that was left out."""


def load_plugins(group: str, noun: str, adopt: Callable[[str, Any], Plugin]) -> Plugins[Plugin]:
    """Import every entry point of `group`. One that fails is named, and the rest still load.

    `adopt` is given the entry point's name and the object that it names. It checks the object and
    returns the plug-in, or raises. `noun` is what a message calls one, such as "game".
    """
    found: Plugins[Plugin] = Plugins()
    for entry in sorted(entry_points(group=group), key=lambda e: (not _is_ours(e), e.name)):
        try:
            if entry.name in found.loaded:
                raise HandsUpError(f"another {noun} has that name")
            found.loaded[entry.name] = adopt(entry.name, entry.load())
        # A module that calls sys.exit() as it is imported must not take the hub with it.
        except (Exception, SystemExit) as error:
            if not _was_deleted(entry, error):
                log.debug("%s did not load", entry.value, exc_info=True)
                found.problems.append(
                    f"The {noun} {quote(entry.name)} did not load, so the hub goes without it: "
                    f"{describe_failure(error)}{_place(entry, error)}. "
                    f"Mend, update or uninstall the package {_package(entry)}."
                )
    return found


def describe_failure(error: BaseException) -> str:
    """An error from a plug-in's code, as one line without a full stop."""
    kind = "" if isinstance(error, HandsUpError | PluginBug) else f"{type(error).__name__}: "
    return " ".join(f"{kind}{error}".split()).rstrip(".:")


def _place(entry: EntryPoint, error: BaseException) -> str:
    return "" if isinstance(error, HandsUpError) else place_in(entry.module, error)


def _package(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else entry.module


def _is_ours(entry: EntryPoint) -> bool:
    return _package(entry) == "handsup"


def _was_deleted(entry: EntryPoint, error: BaseException) -> bool:
    """Deleting one of the hub's own folders removes that plug-in, though its entry point stays."""
    missing = error.name if isinstance(error, ModuleNotFoundError) else None
    return _is_ours(entry) and f"{entry.module}.".startswith(f"{missing}.")
