"""A crowd of scoreboards, all read by one thread."""

import re
import selectors
import socket
import threading

from handsup.bench.hub_process import HOST, PATIENCE_S, wait_until
from handsup.errors import HandsUpError
from handsup.timing.stamp import monotonic_us

_REQUEST = f"GET /api/v1/stream HTTP/1.1\r\nHost: {HOST}\r\n\r\n".encode()
_REVISION = re.compile(rb'"revision": ?"([^"]+)"')


class _Viewer:
    def __init__(self) -> None:
        self.shown_us: dict[str, int] = {}
        """When the last byte of each revision's first message came."""
        self.messages = 0
        self._unfinished = b""

    def take(self, data: bytes, now_us: int) -> None:
        *finished, self._unfinished = (self._unfinished + data).split(b"\n\n")
        for message in finished:
            self.messages += 1
            if found := _REVISION.search(message):
                self.shown_us.setdefault(found[1].decode(), now_us)


class Crowd:
    def __init__(self, port: int) -> None:
        self._port = port
        self._viewers: dict[socket.socket, _Viewer] = {}
        self._selector = selectors.DefaultSelector()
        self._closing = False
        self._thread = threading.Thread(target=self._read, name="viewers", daemon=True)
        self._thread.start()

    def grow_to(self, count: int) -> None:
        while len(self._viewers) < count:
            link = socket.create_connection((HOST, self._port), PATIENCE_S)
            link.sendall(_REQUEST)
            self._viewers[link] = _Viewer()
            self._selector.register(link, selectors.EVENT_READ, link)
        if not wait_until(lambda: all(viewer.messages for viewer in self._viewers.values())):
            raise HandsUpError(f"The hub did not stream to all of {count} viewers.")

    def shown_us(self, revision: str) -> list[int]:
        """When each viewer had this revision. Waits for the last of them."""
        viewers = self._viewers.values()
        if not wait_until(lambda: all(revision in viewer.shown_us for viewer in viewers)):
            raise HandsUpError("A viewer was never shown an action.")
        return [viewer.shown_us[revision] for viewer in viewers]

    def close(self) -> None:
        self._closing = True
        self._thread.join()
        self._selector.close()
        for link in self._viewers:
            link.close()

    def _read(self) -> None:
        while not self._closing:
            for key, _ in self._selector.select(0.1):
                try:
                    data = key.data.recv(1 << 16)
                except OSError:
                    data = b""
                if data:
                    self._viewers[key.data].take(data, monotonic_us())
                else:
                    self._selector.unregister(key.data)
