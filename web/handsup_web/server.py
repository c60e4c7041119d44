"""Runs the app on waitress, which hands each stream's socket over and so keeps its threads."""

import errno
import socket
import threading
import time
from typing import Any

from waitress.channel import ClientDisconnected, HTTPChannel
from waitress.server import create_server
from waitress.task import WSGITask
from waitress.trigger import trigger

from handsup.errors import HandsUpError
from handsup.games.script import MAX_SCRIPT_BYTES
from handsup_web.app import create_app
from handsup_web.services import Services
from handsup_web.streams import TAKE_LINE, Line

THREADS = 32
CONNECTIONS = 600
"""Streams apart. With them, it stays under the usual limit of 1,024 open files."""
VANISHED_MS = 20_000
DOWNLOAD_REST = 4
"""A download that is made as it goes rests this many times as long as it works."""
LONGEST_REST_S = 0.1


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=512)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cure = "Another program, perhaps another hub, has it. Stop that, or choose a --port."
        else:
            cure = f"{error.strerror}. Check --host and --port."
        raise HandsUpError(f"Cannot listen on {host}, port {port}. {cure}") from None
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Inherited by each connection: a client that vanishes or stops reading is dropped.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, VANISHED_MS)
    return listener


class _Task(WSGITask):
    _worked_s: float | None = None

    def write(self, data: bytes) -> None:
        super().write(data)
        if self.content_length is None:
            # Python runs one thread at a time, so a busy one would hold up each step of a verdict.
            if self._worked_s is not None:
                rest_s = DOWNLOAD_REST * (time.thread_time() - self._worked_s)
                time.sleep(min(rest_s, LONGEST_REST_S))
            self._worked_s = time.thread_time()

    def get_environment(self) -> dict[str, Any]:
        environ = dict(super().get_environment())
        # A stream outlives its channel, so this would soon say that its client had gone.
        environ.pop("waitress.client_disconnected", None)
        return environ | {TAKE_LINE: self._take_line}

    def _take_line(self) -> Line:
        """Waitress then closes its own descriptor, which leaves the connection open."""
        channel: Any = self.channel
        self.write(b"")
        with channel.outbuf_lock:
            if not channel.connected:
                raise ClientDisconnected
            unsent = b"".join(buffer.get(len(buffer), skip=True) for buffer in channel.outbufs)
            channel.total_outbufs_len = 0
            line = Line(channel.socket.dup(), unsent, self.chunked_response)
        self.chunked_response, self.close_on_finish = False, True
        return line


class _Channel(HTTPChannel):
    task_class = _Task


class _Trigger(trigger):
    """The pipe that wakes the server's thread. Other threads may pull it after it is closed."""

    _closed: bool

    def __init__(self, sockets: Any) -> None:
        self._pipe_lock = threading.Lock()
        super().__init__(sockets)

    def _physical_pull(self) -> None:
        with self._pipe_lock:
            if not self._closed:
                super()._physical_pull()  # type: ignore[misc]  # The stubs omit it.

    def close(self) -> None:
        with self._pipe_lock:
            super().close()


class WebServer:
    _server: Any

    def __init__(self, hub: Services, listener: socket.socket) -> None:
        self._hub = hub
        self._server = create_server(
            create_app(hub),
            sockets=[listener],
            threads=THREADS,
            connection_limit=CONNECTIONS,
            channel_timeout=30,
            cleanup_interval=5,
            outbuf_high_watermark=256 * 1024,
            max_request_body_size=MAX_SCRIPT_BYTES + 1,
            max_request_header_size=16 * 1024,
            asyncore_use_poll=True,
            ident="handsup",
        )
        self._server.channel_class = _Channel
        self._server.trigger.close()
        self._server.trigger = _Trigger(self._server._map)
        self._thread = threading.Thread(target=self._server.run, name="web", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._hub.broadcaster.stop()
        self._server.task_dispatcher.set_thread_count(0)
        self._server.trigger.pull_trigger(self._close_sockets)
        self._thread.join(0.3)

    def _close_sockets(self) -> None:
        """Only the server's own thread may do this."""
        for channel in list(self._server.active_channels.values()):
            channel.handle_close()  # Unlike `close`, it waits for a worker that is writing.
        self._server.close()
