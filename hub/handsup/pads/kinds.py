"""The kinds of pad that are installed: each is a `Source` class in the `handsup.pads` group."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import entry_points
from inspect import getattr_static
from pathlib import Path
from types import FunctionType
from typing import Any, Protocol

from handsup.blame import PluginBug, kind_of, misfit
from handsup.errors import HandsUpError
from handsup.findings import Finding
from handsup.models import Model
from handsup.pads.base import Sink, Source
from handsup.plugins import Plugins, load_plugins
from handsup.text import either, fold
from handsup.timing.stamp import Clock

GROUP = "handsup.pads"
_HUB_TABLES = {"hub", "mqtt"}
_CLASS_HOOKS = {
    "build": ("context",),
    "checks": ("settings", "root"),
    "device_files": ("settings", "root"),
}


class Memory(Protocol):
    """JSON values by name, kept across restarts."""

    def get(self, name: str, default: Any = None) -> Any: ...

    def change(self, name: str, edit: Callable[[Any], Any], default: Any = None) -> Any:
        """Store `edit(the present value)`. Waits for the disk, and may raise `NotStored`."""


@dataclass(frozen=True)
class SourceContext:
    """What the hub gives to a source class's `build`."""

    sink: Sink
    clock: Clock
    settings: Any
    """An instance of its `settings_model`, or None."""
    memory: Memory


@dataclass(frozen=True)
class PadKind:
    """One entry point's `Source` class, with a default for each hook that it leaves out."""

    name: str
    source_class: Any

    @property
    def title(self) -> str:
        return str(getattr(self.source_class, "title", self.name))

    @property
    def instructions(self) -> str:
        """How a host connects one. With these, the kind is on the referee's devices sheet."""
        return str(getattr(self.source_class, "instructions", ""))

    @property
    def settings_model(self) -> type[Model] | None:
        """The model of its table in the settings file."""
        return getattr(self.source_class, "settings_model", None)

    def build(self, context: SourceContext) -> Source:
        build = getattr(self.source_class, "build", None)
        source: Source = build(context) if build else self.source_class(context.sink, context.clock)
        if not hasattr(source, "problems"):
            owner = self.source_class.__name__
            raise PluginBug(f"{owner}.build() returned {kind_of(source)}. Return the new source")
        return source

    def checks(self, settings: Any, root: Path) -> list[Finding]:
        """The doctor's findings. They change nothing, since a hub may be running."""
        return self._ask("checks", (Finding,), settings, root)

    def device_files(self, settings: Any, root: Path) -> list[Path]:
        """The files that the hub must be allowed to read and write."""
        return self._ask("device_files", (Path, str), settings, root)

    def _ask(self, hook: str, kinds: tuple[type, ...], settings: Any, root: Path) -> list[Any]:
        method = getattr(self.source_class, hook, None)
        answer = method(settings, root) if method else ()
        listed = list(answer) if isinstance(answer, Iterable) else [None]
        if not all(isinstance(each, kinds) for each in listed):
            where, wanted = f"{self.source_class.__name__}.{hook}()", kinds[0].__name__
            raise PluginBug(f"{where} returned {kind_of(answer)}. Return a list of {wanted}")
        return listed


@cache
def installed() -> Plugins[PadKind]:
    return load_plugins(GROUP, "kind of pad", _adopt)


def left_out() -> set[str]:
    """The names of the kinds that did not load."""
    names = entry_points(group=GROUP).names - installed().loaded.keys()
    return {fold(name) for name in names} - _HUB_TABLES


def _adopt(name: str, source_class: Any) -> PadKind:
    lacking = [each for each in ("start", "stop", "problems") if not hasattr(source_class, each)]
    if not isinstance(source_class, type) or lacking:
        methods = either(lacking or ["start", "stop", "problems"], "and")
        raise HandsUpError(f"its entry point should name a Source class, which has {methods}")
    _check_signatures(source_class)
    kind = PadKind(name, source_class)
    if model := kind.settings_model:
        if (
            name in _HUB_TABLES
            or hasattr(Model, name)
            or not re.fullmatch(r"[a-z][a-z0-9_-]*", name)
        ):
            raise HandsUpError(
                "its name cannot head a table of settings: use another lower-case word"
            )
        if not (isinstance(model, type) and issubclass(model, Model)):
            raise HandsUpError("its settings_model should be a subclass of handsup.models.Model")
        model.read({}, where="its settings need a default for every key")
    return kind


def _check_signatures(source_class: Any) -> None:
    owner = source_class.__name__
    for name, takes in _CLASS_HOOKS.items():
        if (hook := getattr(source_class, name, None)) and misfit(owner, name, hook, takes):
            raise HandsUpError(
                f"{owner}.{name}() takes the wrong arguments: define it as a @classmethod, "
                f"def {name}(cls, {', '.join(takes)})"
            )
    calls: list[tuple[str, Any, tuple[str, ...]]] = [
        (name, partial(method, None), ())
        for name in ("start", "stop", "problems")
        if isinstance(method := getattr_static(source_class, name), FunctionType)
    ]
    if not hasattr(source_class, "build"):
        calls.append(("__init__", source_class, ("sink", "clock")))
    for call in calls:
        if wrong := misfit(owner, *call):
            raise HandsUpError(wrong)
