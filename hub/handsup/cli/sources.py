"""Builds a source for each kind of pad that is installed."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from handsup.blame import is_ours
from handsup.pads import kinds
from handsup.pads.base import Sink, Source
from handsup.pads.guard import AbsentSource, bug_message
from handsup.pads.kinds import Memory, SourceContext
from handsup.pads.vetting import WatchedSink
from handsup.settings import Settings, load
from handsup.text import quote
from handsup.timing.stamp import Clock

log = logging.getLogger(__name__)


def read_settings(config: Path | None, serial: Sequence[str]) -> Settings:
    """The settings that `--config` and `--serial` give together."""
    settings = load(config)
    return settings.with_table("serial", {"ports": serial}, "--serial") if serial else settings


def real_sources(settings: Settings, sink: Sink, clock: Clock, memory: Memory) -> Iterator[Source]:
    """A kind that cannot be loaded or built gives a source that only says so."""
    installed = kinds.installed()
    yield from map(AbsentSource, installed.problems)
    for kind in installed.loaded.values():
        own_sink = sink
        if not is_ours(kind.source_class):
            own_sink = watched = WatchedSink(kind.source_class.__name__, sink, clock)
            yield watched
        try:
            yield kind.build(SourceContext(own_sink, clock, settings.of(kind), memory))
        except Exception as error:
            log.debug("%s could not be built", kind.name, exc_info=True)
            maker = "build()" if hasattr(kind.source_class, "build") else "__init__()"
            yield AbsentSource(bug_message(f"{maker} of the kind of pad {quote(kind.name)}", error))
