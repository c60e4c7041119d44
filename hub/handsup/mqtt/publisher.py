"""The thread that keeps a connection to the broker, and gives it each event while that is fresh."""

import logging
import threading
import time
from contextlib import closing
from importlib.util import find_spec
from typing import TYPE_CHECKING

from handsup.errors import HandsUpError
from handsup.mqtt import topics
from handsup.settings import MqttSettings
from handsup.table.event_log import EventLog

if TYPE_CHECKING:
    from handsup.mqtt.connection import Connection

log = logging.getLogger(__name__)

FRESH_S = 1.0
"""An event that has waited longer is dropped: a light that flashes late is worse than none."""
CHECK_S = 2.0
"""How often an idle broker is asked for a sign of life, and a lost one is tried again."""
SLOW_SHOWN_S = 60
GOODBYE_S = 0.2

NOT_INSTALLED = (
    "The settings have an [mqtt] section, but paho-mqtt is not installed, so no event is "
    "published. Install Hands Up with its `mqtt` extra, and restart the hub."
)


class Publisher:
    """Publishes the log's events. Nothing else in the hub ever waits for the broker."""

    def __init__(self, settings: MqttSettings, events: EventLog) -> None:
        self._settings, self._events = settings, events
        self._sent_id = events.last_id
        self._names = {*topics.USUAL_EVENTS, *(event.name for event in events.after(0))}
        self._fault: str | None = None
        self._slow_until_s = 0.0
        self._wake, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="mqtt", daemon=True)

    @property
    def problem(self) -> str | None:
        if self._fault is None and time.monotonic() < self._slow_until_s:
            return self._sentence(
                f"took over {FRESH_S:g} s to answer, so it may have missed events."
            )
        return self._fault

    def start(self) -> None:
        if find_spec("paho") is None:
            self._fault = NOT_INSTALLED
            return
        self._events.listeners.append(self._wake.set)
        self._thread.start()

    def stop(self) -> None:
        """A broker that misses the goodbye sends the last will, which says the same."""
        self._stopping.set()
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join(GOODBYE_S)

    def _run(self) -> None:
        from handsup.mqtt.connection import Connection

        while not self._stopping.is_set():
            began_s = time.monotonic()
            try:
                with closing(Connection(self._settings)) as connection:
                    connection.open()
                    self._discover(connection)
                    # Only a hub that has just started may have events worth sending by now.
                    if self._fault or time.monotonic() - began_s > FRESH_S:
                        self._sent_id, began_s = self._events.last_id, time.monotonic()
                    connection.say_hello()
                    if time.monotonic() - began_s > FRESH_S:
                        self._sent_id = self._events.last_id
                    self._fault = None
                    self._publish_until_stopped(connection)
            except HandsUpError as fault:
                self._report(self._sentence(f"{fault} Play goes on, and the hub keeps trying."))
            except Exception as error:
                # No traceback, and not its words: the library's could quote the login.
                self._report(self._sentence(f"cannot be used ({type(error).__name__})."))
            self._stopping.wait(CHECK_S)

    def _publish_until_stopped(self, connection: "Connection") -> None:
        is_last = False
        while not is_last:
            self._wake.wait(CHECK_S)
            self._wake.clear()
            is_last, asked_s = self._stopping.is_set(), time.monotonic()
            # What is written to a frozen broker cannot be called back, and arrives when it thaws.
            connection.round_trip()
            events = self._events.after(self._sent_id)
            self._sent_id = events[-1].id if events else self._sent_id
            if new_names := {event.name for event in events} - self._names:
                self._names |= new_names
                self._discover(connection)
            if time.monotonic() - asked_s > FRESH_S:
                self._slow_until_s = time.monotonic() + SLOW_SHOWN_S
                continue
            for event in events:
                connection.send(topics.event_message(self._settings, event))
        connection.say_goodbye()

    def _discover(self, connection: "Connection") -> None:
        for message in topics.discovery(self._settings, self._names):
            connection.retain(message)

    def _sentence(self, ending: str) -> str:
        return (
            f"The MQTT broker at {self._settings.host}, port {self._settings.broker_port}, {ending}"
        )

    def _report(self, problem: str) -> None:
        if problem != self._fault:
            log.warning("%s", problem)
        self._fault = problem
