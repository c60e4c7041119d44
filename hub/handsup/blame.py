"""Says which method of a plug-in went wrong, and the cure, in words that any screen may show.

They name code and types, and never a value: a value could be a secret of the game.
"""

import inspect
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from handsup.text import quote

PREFIX = "Plug-in bug: "
"""The referee's page shows a problem that begins with this as a banner."""


class PluginBug(Exception):
    """A plug-in's method gave the hub something that it cannot use."""


class _Blame(str):
    """The hub's own note on an exception, told from any other by its class."""


def blame(error: BaseException) -> str | None:
    """What to tell the host, if this error is known to be a plug-in's."""
    if isinstance(error, PluginBug):
        return f"{PREFIX}{error}"
    notes = getattr(error, "__notes__", ())
    return next((str(note) for note in notes if isinstance(note, _Blame)), None)


def note_blame(error: BaseException, sentence: str) -> None:
    """The exception keeps its type, so the plug-in's own code and tests can still catch it."""
    if blame(error) is None:
        error.add_note(_Blame(PREFIX + sentence))


def is_ours(thing: object) -> bool:
    """Whether a class or function is the hub's own."""
    return str(getattr(thing, "__module__", "")).partition(".")[0] == "handsup"


def place_in(module: str, error: BaseException) -> str:
    """Such as " at rules.py, line 12": the last line of this module's package that was running."""
    package = module.partition(".")[0]
    places = [
        f" at {Path(frame.f_code.co_filename).name}, line {line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] == package
    ]
    return places[-1] if places else ""


def kind_of(value: object) -> str:
    """Such as "a list" or "None"."""
    if value is None:
        return "None"
    if inspect.isclass(value):
        return f"the class {value.__name__}"
    name = type(value).__name__
    return f"{'an' if name[0].lower() in 'aeio' else 'a'} {name}"


def misfit(owner: str, name: str, method: Callable[..., Any], takes: Sequence[str]) -> str | None:
    """Why the hub cannot call a bound method with the arguments named in `takes`, if it cannot."""
    cure = f"define it as def {name}({', '.join(['self', *takes])})"
    if not callable(method):
        return f"{owner}.{name} is {kind_of(method)}, but {quote(name)} must be a method: {cure}"
    if inspect.iscoroutinefunction(method):
        return f"{owner}.{name}() must not be async: {cure}"
    try:
        inspect.signature(method).bind(*takes)
    except (TypeError, ValueError):
        return f"{owner}.{name}() takes the wrong arguments: {cure}"
    return None
