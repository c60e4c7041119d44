"""Time for simulations: the same timetable runs on a virtual clock or on the real one."""

import heapq
import itertools
import threading
from collections.abc import Callable

from handsup.timing.stamp import monotonic_us

Job = Callable[[], object]


class Timetable:
    """Jobs by due time, on the hub's clock. Jobs due together run in the order given."""

    def __init__(self) -> None:
        self._jobs: list[tuple[int, int, Job]] = []
        self._order = itertools.count()

    def now_us(self) -> int:
        raise NotImplementedError

    def at(self, due_us: int, job: Job) -> None:
        heapq.heappush(self._jobs, (due_us, next(self._order), job))

    def after(self, delay_us: int, job: Job) -> None:
        self.at(self.now_us() + delay_us, job)

    def every(self, period_us: int, job: Job) -> None:
        def repeat() -> None:
            job()
            self.after(period_us, repeat)

        self.after(period_us, repeat)


class VirtualTime(Timetable):
    """Time passes only when asked to, and jumps from one job to the next."""

    def __init__(self, start_us: int = 1_000_000_000) -> None:
        super().__init__()
        self._now_us = start_us
        self.followers: list[Callable[[int], object]] = []
        """Simulations of their own, each told to run up to the time that the clock is about to
        reach. One that stops short adds a job at the time that it got to."""

    def now_us(self) -> int:
        return self._now_us

    def run_for(self, span_us: int) -> None:
        self.run_until(lambda: False, span_us)

    def run_until(self, done: Callable[[], object], limit_us: int) -> bool:
        """Run jobs until `done()`, for at most `limit_us`. Says whether it came true."""
        end_us = self._now_us + limit_us
        while not done():
            for follow in self.followers:
                follow(min(self._jobs[0][0], end_us) if self._jobs else end_us)
            if not self._jobs or self._jobs[0][0] > end_us:
                self._now_us = end_us
                return False
            due_us, _, job = heapq.heappop(self._jobs)
            self._now_us = max(self._now_us, due_us)
            job()
        return True


class Supply(Timetable):
    """The jobs of one device on another timetable. After `cut`, none of them runs."""

    def __init__(self, time: Timetable) -> None:
        super().__init__()
        self._time = time
        self._is_on = True

    def now_us(self) -> int:
        return self._time.now_us()

    def at(self, due_us: int, job: Job) -> None:
        self._time.at(due_us, lambda: self._is_on and job())

    def cut(self) -> None:
        self._is_on = False


class RealTime(Timetable):
    """Runs its jobs on one thread of its own. Any thread may add one."""

    def __init__(self) -> None:
        super().__init__()
        self._changed = threading.Condition()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="simulation", daemon=True)

    def now_us(self) -> int:
        return monotonic_us()

    def at(self, due_us: int, job: Job) -> None:
        with self._changed:
            super().at(due_us, job)
            self._changed.notify()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify()
        if self._thread.is_alive():
            self._thread.join(timeout=1)

    def _run(self) -> None:
        while job := self._next_job():
            job()

    def _next_job(self) -> Job | None:
        with self._changed:
            while not self._stopping:
                wait_us = self._jobs[0][0] - self.now_us() if self._jobs else 1_000_000
                if wait_us <= 0:
                    return heapq.heappop(self._jobs)[2]
                self._changed.wait(wait_us / 1e6)
            return None
