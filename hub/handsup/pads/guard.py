"""Keeps a bug in one source from stopping the hub."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from handsup.blame import PREFIX, PluginBug, kind_of
from handsup.errors import HandsUpError
from handsup.pads.base import Health, Pad, Source
from handsup.pads.capabilities import Advises, KeepsQuiet
from handsup.plugins import describe_failure

log = logging.getLogger(__name__)


def bug_message(what: str, error: BaseException) -> str:
    """What the host is told when an adapter's code raises."""
    failure = describe_failure(error)
    if isinstance(error, PluginBug):
        return f"{PREFIX}{failure}."
    return f"{what} failed with {failure}. Please report this, with the hub's log."


def health_of(pad: Pad) -> Health:
    """The pad's own word, or else that it is not ready, and why."""
    where = f"{type(pad).__name__}.health()"
    try:
        health: object = pad.health()
        if not isinstance(health, Health):
            raise PluginBug(f"{where} returned {kind_of(health)}. Return a handsup.Health")
    except Exception as error:
        return Health(False, None, bug_message(where, error))
    return health


class GuardedSource:
    """A `Source` that shows another's unexpected errors among its problems, and raises none."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._keep_quiet = source.keep_quiet if isinstance(source, KeepsQuiet) else None
        self._failures: dict[str, str] = {}

    def start(self) -> None:
        """A `HandsUpError` still stops the hub: it is how a source refuses, as for a busy port."""
        with self._guard("start", passing=HandsUpError):
            self.source.start()

    def stop(self) -> None:
        with self._guard("stop"):
            self.source.stop()

    def problems(self) -> list[str]:
        found = []
        with self._guard("problems"):
            answer: object = self.source.problems()
            if not isinstance(answer, Iterable) or (answer and isinstance(answer, str)):
                where = f"{type(self.source).__name__}.problems()"
                raise PluginBug(f"{where} returned {kind_of(answer)}. Return a list of sentences")
            found = [str(problem) for problem in answer]
        return [*self._failures.copy().values(), *found]

    def advice(self) -> str:
        with self._guard("advice"):
            return self.source.advice() if isinstance(self.source, Advises) else ""
        return self._failures["advice"]

    def keep_quiet(self, in_round: bool) -> None:
        if self._keep_quiet:
            with self._guard("keep_quiet"):
                self._keep_quiet(in_round)

    @contextmanager
    def _guard(self, method: str, passing: type[Exception] | tuple[()] = ()) -> Iterator[None]:
        try:
            yield
        except passing:
            raise
        except (Exception, SystemExit) as error:
            what = f"{type(self.source).__name__}.{method}()"
            if method not in self._failures:
                log.exception("%s failed", what)
            self._failures[method] = bug_message(what, error)


class AbsentSource:
    """A `Source` that stands in for one that could not be made, and says why."""

    def __init__(self, problem: str) -> None:
        self._problem = problem

    def start(self) -> None:
        log.warning("%s", self._problem)

    def stop(self) -> None:
        """Nothing was started."""

    def problems(self) -> list[str]:
        return [self._problem]
