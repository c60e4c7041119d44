"""Runs the app on waitress, sized so that streams can never use up every thread."""

import errno
import socket
import threading
from typing import Any

from waitress.server import create_server

from handsup.errors import HandsUpError
from handsup.games.script import MAX_SCRIPT_BYTES
from handsup_web.app import create_app
from handsup_web.services import Services
from handsup_web.streams import MAX_STREAMS

SPARE_THREADS = 32
VANISHED_MS = 20_000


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
        # Inherited by each connection: a viewer that vanishes or stops reading frees its thread.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, VANISHED_MS)
    return listener


class WebServer:
    def __init__(self, hub: Services, listener: socket.socket) -> None:
        self._hub = hub
        threads = sum(MAX_STREAMS.values()) + SPARE_THREADS
        self._server: Any = create_server(
            create_app(hub),
            sockets=[listener],
            threads=threads,
            connection_limit=threads + 500,
            channel_timeout=30,
            cleanup_interval=5,
            channel_request_lookahead=1,  # Lets a stream see that its client has gone.
            outbuf_high_watermark=256 * 1024,
            max_request_body_size=MAX_SCRIPT_BYTES + 1,
            max_request_header_size=16 * 1024,
            asyncore_use_poll=True,
            ident="handsup",
        )

    def start(self) -> None:
        threading.Thread(target=self._server.run, name="web", daemon=True).start()

    def stop(self) -> None:
        server = self._server
        self._hub.broadcaster.stop()
        server.task_dispatcher.set_thread_count(0)
        # Sockets may be closed only on the server's own thread.
        server.trigger.pull_trigger(lambda: server.asyncore.close_all(server._map))
