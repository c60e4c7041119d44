"""The table: each message goes in, is judged, lit, shown and stored."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random, SystemRandom

from handsup.errors import HandsUpError, NotStored, Refused, Stale
from handsup.games.live import REFEREE
from handsup.pads.base import Clear, Event, Lost, Report
from handsup.store import writes
from handsup.store.shelf import Shelf
from handsup.store.writer import STOPPING, Writer
from handsup.table.announcer import Announcer
from handsup.table.chatter import ChatterFilter
from handsup.table.departures import Departures
from handsup.table.faults import Faults, Watcher
from handsup.table.inbox import TICK_US, Inbox
from handsup.table.loader import MatchLoader
from handsup.table.losses import Span
from handsup.table.outputs import PadOutputs
from handsup.table.overtaking import Overtaking
from handsup.table.recorder import Recorder
from handsup.table.requests import Act, Request, Resume, Start
from handsup.table.roster import DICE_CAPS, Roster
from handsup.table.runner import Change, MatchRunner, OutOfRound, Step
from handsup.table.sensor_checks import SensorChecks
from handsup.table.snapshot import Snapshot
from handsup.timing.match_clock import boot_name
from handsup.timing.stamp import Clock, monotonic_us

AFTER_FAULT_US = 1_000_000
"""A game that raised while nothing was being applied is asked again after this."""
LIGHT_FIRST_US = 8_000
"""The longest that the screens and the disk wait for a light that waits for a pad."""
REUSED_BOOT = "It restarted with the same boot word. Its firmware must choose a new one."


@dataclass(frozen=True, slots=True)
class Flash:
    """Show a cue on one pad for a moment, whatever the game says."""

    pad_id: str
    cue: str
    for_us: int


Message = Report | Request | Flash | Callable[[], object]


class Table:
    """The only owner of live state. Pads and pages send it messages, and read its snapshots.

    `handle` and `tick` are synchronous. `start` runs them on a thread, fed by `submit`.
    """

    def __init__(
        self,
        writer: Writer,
        clock: Clock = monotonic_us,
        chance: Random | None = None,
        boot: str | None = None,
        on_fault: Watcher | None = None,
    ) -> None:
        self.clock = clock
        self.snapshot = Snapshot()
        self.watchers: list[Callable[[Snapshot], object]] = []
        """Told of each snapshot, on the table's thread, so they must be quick."""
        self._listeners: list[Callable[[Event], object]] = []
        self._shown = self.snapshot
        self._show_by_us: int | None = None
        self._catching_up = False
        self._faults = Faults(clock, on_fault)
        self.report_fault = writer.on_fault = self._faults.report
        """From any thread: log an exception that was survived, and list it among `problems`."""
        boot = boot or boot_name()
        self.roster = Roster(clock())
        self.checks = SensorChecks(Shelf(writer))
        self._inbox = Inbox[Message](clock, self._receive, self._tick, _turn_away, self._faults)
        self._chatter = ChatterFilter()
        self._overtaking = Overtaking()
        self._runner = MatchRunner(
            self.roster,
            Departures(writer.journal),
            self._faults,
            clock,
            chance or SystemRandom(),
            boot,
        )
        self._outputs = PadOutputs(self.roster, self._faults)
        self._recorder = Recorder(writer)
        self._announcer = Announcer(writer.journal, self._recorder, self._faults, self.now_s)
        self.events = self._announcer.log
        self._loader = MatchLoader(writer.journal, self._runner, self.roster, clock, boot)
        self._loader.load()
        writer.on_failure = lambda failure: self.submit(lambda: self._hold_play(failure))
        self.submit(self._begin)

    def submit(self, message: Message) -> None:
        """From any thread. Before `start`, the message is handled before this returns."""
        self._inbox.put(message)

    def ask(self, request: Request) -> Snapshot:
        """Wait until the request is on disk, or raise why it was turned down."""
        self.submit(request)
        return request.reply.result()

    def stored(self) -> Snapshot:
        """The present snapshot, once all of it is on disk."""
        return self.snapshot if self.snapshot.trouble else self.ask(Request())

    def tonight(self) -> int | None:
        """From any thread: the number of the night that is going on, if one is."""
        night = self._runner.night
        return night.number if self._runner.calendar.is_on(night) else None

    def now_s(self) -> float:
        """From any thread: the date, as well as the hub knows it."""
        return self._runner.calendar.now_s()

    def problems(self) -> list[str]:
        """From any thread: what the host should know has gone wrong, and what to do about it."""
        found = [self.snapshot.trouble, self._loader.notice(), *self._faults.recent()]
        return [problem for problem in found if problem]

    @contextmanager
    def listening(self, listener: Callable[[Event], object]) -> Iterator[None]:
        """Meanwhile, tell the listener of each new pad event, on the table's thread."""
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def start(self) -> None:
        self._inbox.start()

    def stop(self) -> None:
        self.submit(self._show_and_store)
        self._inbox.stop()

    def handle(self, message: Message) -> None:
        """Take one message now. Call it on the table's thread, or on a table without one."""
        self._inbox.run(self._receive, message)

    def tick(self) -> None:
        """Notice what time alone changes. Call it at least every `TICK_US`."""
        self._inbox.run(self._tick)

    @property
    def wake_us(self) -> int | None:
        """When `tick` is next wanted, if that may be sooner than usual."""
        return self._inbox.wake_us

    # Messages

    def _receive(self, message: Message) -> None:
        awaited_us = self._outputs.awaited_us if self._show_by_us else {}
        if isinstance(message, Event) and self._overtaking.hold(message, awaited_us):
            return
        if isinstance(message, Clear):
            self._dispatch(self._overtaking.let_past(message))
            if not self._show_by_us:
                self._take_overtaken()
        else:
            self._take_overtaken()
            self._dispatch(message)

    def _take_overtaken(self) -> None:
        for report in self._overtaking.release():
            self._dispatch(report)

    def _dispatch(self, message: Message) -> None:
        if isinstance(message, Clear):
            self._take_clear(message)
        elif isinstance(message, Event):
            self._take_event(message)
        elif isinstance(message, Request):
            self._take_request(message)
        elif isinstance(message, Flash):
            self._outputs.flash(message.pad_id, message.cue, self.clock() + message.for_us)
            self._refresh()
        elif callable(message):
            message()
        elif self.roster.take(message, self.clock()):
            self._refresh()

    def _tick(self) -> None:
        self._take_overtaken()
        hub_us, active = self.clock(), self._runner.active
        if self._recorder.trouble:
            self._recorder.retry(hub_us, lambda: self.submit(self._resume_play))
        elif active and (clock := active.clock.renewed(hub_us)):
            active = replace(active, clock=clock)
            self._recorder.add(self._runner.adopt(Step(active, [active.bookmark()])))
            self._show_and_store()
        is_morning = self.snapshot.recap and not self._runner.calendar.recap(self._runner.night)
        if self.roster.check_silence(hub_us) or self._inbox.is_due(hub_us) or is_morning:
            self._refresh()

    def _take_clear(self, clear: Clear) -> None:
        if self._recorder.trouble:
            return  # Its events are being held, so the pad is not clear yet.
        if self.roster.take(clear, self.clock()) or self._outputs.is_answer(clear):
            self._refresh()

    def _take_event(self, event: Event) -> None:
        if self._recorder.trouble:
            if not self._recorder.hold(event):
                self._lose(event)
            return
        if not self._recorder.has_event(event):
            self._recorder.note_event(event, self.clock())
            self._play_event(event)
        elif self._recorder.is_clash(event, self._loader.stored_until_us):
            self._lose(event, REUSED_BOOT)
        acknowledge = partial(self._acknowledge, event)
        self._recorder.when_stored(lambda failure: None if failure else self.submit(acknowledge))
        self._show_and_store(from_pads=True)

    def _play_event(self, event: Event) -> None:
        active, hub_us = self._runner.active, self.clock()
        try:
            made_us = min(event.signal.stamp.at_us, hub_us)
            self._outputs.probe_early(self._runner.rival_pads(event), made_us)
            chatter = self._chatter.check(event, hub_us, active.round_ if active else None)
            if chatter:
                self.roster.advise(event.pad_id, chatter.advice, hub_us)
                if chatter.drop:
                    raise Refused(chatter.advice)
            for listener in tuple(self._listeners):
                self._faults.call("A listener to the pads", listener, event)
            change = self._runner.read_event(self._with_sureness(event))
            step = change and (Step(*change) if self._catching_up else self._runner.judge(change))
        except OutOfRound:
            stamp = event.signal.stamp
            self._lose(event, span=(min(stamp.earliest_us, hub_us), min(stamp.at_us, hub_us)))
        except Exception as error:
            self._report(error)
            self._lose(event)
        else:
            if step and self._catching_up:
                self._recorder.add(self._runner.adopt(step))
            elif step:
                self._carry_out(step)

    def _with_sureness(self, event: Event) -> Event:
        """A game is told whether a roll or face may decide, and never why."""
        if event.signal.kind not in DICE_CAPS:
            return event
        known = self.roster.known.get(event.pad_id)
        sure = self.checks.is_sure(known.pad if known else None, event.signal)
        return replace(event, signal=replace(event.signal, sure=sure))

    def _lose(self, event: Event, why: str = "", span: Span | None = None) -> None:
        """Every event that the table drops, refuses or cannot read ends here."""
        kind, hub_us = event.signal.kind, self.clock()
        if kind == "hold":
            return  # It is no evidence: its press came before it.
        # Its stamp may be the very thing that is wrong, so the span starts no later than the time
        # that its pad had vouched for.
        from_us = min(self.roster.clear_us(event.pad_id), hub_us)
        with suppress(AttributeError, TypeError):
            from_us = min(from_us, event.signal.stamp.earliest_us)
        lost = Lost(event.pad_id, *(span or (from_us, hub_us)), why)
        self.roster.lose(lost, hub_us, "dice" if kind in DICE_CAPS else "presses")
        if kind in DICE_CAPS:
            self._inbox.wake_by(hub_us + TICK_US)  # A sensor can drop hundreds a second.
        elif not (span or self._catching_up):
            self._refresh()

    def _acknowledge(self, event: Event) -> None:
        self._recorder.release(event)
        self._outputs.acknowledge(event)

    def _take_request(self, request: Request) -> None:
        reply = request.reply
        try:
            step = self._judge_request(request)
        except Exception as error:
            self._report(error)
            is_tap = isinstance(request, Act) and request.tap is not None
            if is_tap and request.once and isinstance(error, Refused):
                self._recorder.note_refusal(request.once, error)
            reply.set_exception(error)
            return
        if step:
            self._recorder.note_request(request.once)
            self._carry_out(*step)
        snapshot = self.snapshot
        self._recorder.when_stored(
            lambda failure: reply.set_exception(failure) if failure else reply.set_result(snapshot)
        )
        self._show_and_store()

    def _judge_request(self, request: Request) -> tuple[Step, Snapshot] | None:
        if self._recorder.trouble:
            raise NotStored(self._recorder.trouble)
        if self._recorder.has_request(request.once):
            return None
        if request.seen not in (None, self.snapshot.revision):
            raise Stale("Someone else acted first. Look again, then repeat it if it still holds.")
        if (change := self._runner.read_request(request)) is None:
            return None
        step = self._runner.judge(change)
        snapshot = self._snapshot(step)
        if isinstance(request, Act | Start | Resume):
            # Drawn now, and kept for the reply: a move whose reply fails must not have happened.
            snapshot.view(request.sender if isinstance(request, Act) else REFEREE)
        return step, snapshot

    # Lighting, showing and storing

    def _refresh(self) -> None:
        """Judge the match again, since time has passed or a pad has been heard."""
        active = self._runner.active
        try:
            if self._recorder.trouble:
                step = Step(active, live=self._runner.live(active), cues={})
            else:
                step = self._runner.judge(Change(active))
        except Exception as error:
            self._faults.report("The game", error)
            step = Step(active, live=self._runner.live(active))
            step.wake_us = self.clock() + AFTER_FAULT_US
        self._carry_out(step)
        self._show_and_store(from_pads=True)

    def _carry_out(self, step: Step, snapshot: Snapshot | None = None) -> None:
        """Make a judged step true, beginning with the pads, which the players are watching."""
        hub_us = self.clock()
        self._outputs.probe(step.awaited_us, hub_us)
        flash_ends_us = self._outputs.light(step.cues, hub_us)
        self._inbox.wake_us = step.wake_us
        self._inbox.wake_by(flash_ends_us)
        self._recorder.add(self._runner.adopt(step))
        self.snapshot = snapshot or self._snapshot(step)

    def _snapshot(self, step: Step) -> Snapshot:
        return Snapshot(
            step.active,
            step.live,
            self._recorder.trouble,
            settling=bool(step.awaited_us),
            in_round=not {"armed", "race"}.isdisjoint((step.lights or {}).values()),
            recap=self._runner.calendar.recap(step.night or self._runner.night),
        )

    def _show_and_store(self, from_pads: bool = False) -> None:
        """Tell the watchers and the writer, whose threads would compete with a pending light."""
        if from_pads and self.snapshot.settling and self._inbox.has_thread:
            self._show_by_us = self._show_by_us or self.clock() + LIGHT_FIRST_US
            if self.clock() < self._show_by_us:
                self._inbox.wake_by(self._show_by_us)
                return
        self._show_by_us = None
        if self._shown is not self.snapshot:
            self._shown = self.snapshot
            for watcher in tuple(self.watchers):
                self._faults.call("A watcher of the table", watcher, self.snapshot)
            self._faults.call("The announcer", self._announcer.note, self.snapshot, from_pads)
        active = self._runner.active
        if active and self.roster.losses.unsaved:
            self._recorder.add([active.note_losses(self.roster.losses)])
        self._recorder.flush()

    def _report(self, error: Exception) -> None:
        if not isinstance(error, HandsUpError):
            self._faults.report("The game", error)

    # Starting, and outages of the disk

    def _begin(self) -> None:
        if active := self._runner.active:
            self._recorder.add([active.bookmark()])
        self._recorder.add([writes.trial(self.clock())])
        self._refresh()

    def _hold_play(self, failure: NotStored) -> None:
        """Go back to what the disk holds, so that nothing shown or lit rests on a lost write."""
        if self._recorder.trouble is None:
            self._recorder.begin_outage(failure, self.clock())
            with suppress(sqlite3.Error):  # A damaged file cannot be read back either.
                self._loader.load()
            self._refresh()

    def _resume_play(self) -> None:
        if self._recorder.trouble:
            self._loader.load()
            self.roster.losses.unsaved = True
            # Their pads may be clear already, so nothing is judged until all are in.
            self._catching_up = True
            for event in self._recorder.end_outage():
                self._faults.call("The table", self._take_event, event)
            self._catching_up = False
            self._begin()


def _turn_away(message: Message) -> None:
    if isinstance(message, Request):
        message.reply.set_exception(NotStored(STOPPING))
