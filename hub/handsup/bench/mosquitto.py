"""A Mosquitto of our own, on loopback, and a subscriber to it."""

import getpass
import os
import shutil
import socket
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from handsup.bench.hub_process import HOST, PATIENCE_S, wait_until
from handsup.errors import HandsUpError

if TYPE_CHECKING:
    from paho.mqtt.client import Client, MQTTMessage


def find_mosquitto() -> str | None:
    """Debian keeps it in a folder that is on root's path only."""
    return shutil.which("mosquitto", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))


class Mosquitto:
    """A broker's process. `lines` go into its settings, after those of its listener."""

    process: "subprocess.Popen[bytes]"

    def __init__(self, folder: Path, *lines: str) -> None:
        with socket.create_server((HOST, 0)) as spare:
            self.port: int = spare.getsockname()[1]
        self._settings = folder / "mosquitto.conf"
        own = [f"user {getpass.getuser()}", "set_tcp_nodelay true", f"listener {self.port} {HOST}"]
        self._settings.write_text("\n".join([*own, *(lines or ["allow_anonymous true"]), ""]))
        self.start()

    def start(self) -> None:
        command = [find_mosquitto() or "mosquitto", "-c", str(self._settings)]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        wait_until(lambda: self.process.poll() is not None or self._is_listening())
        if self.process.poll() is not None:
            raise HandsUpError(f"Mosquitto ended with status {self.process.returncode}.")

    def close(self) -> None:
        self.process.kill()
        self.process.wait()

    def _is_listening(self) -> bool:
        with socket.socket() as probe:
            return not probe.connect_ex((HOST, self.port))


@contextmanager
def subscriber(
    port: int,
    topic: str,
    take: Callable[["MQTTMessage"], None],
    prepare: Callable[["Client"], object] = lambda client: None,
) -> Iterator[None]:
    """Meanwhile, `take` is given each message, on another thread."""
    from paho.mqtt.client import Client
    from paho.mqtt.enums import CallbackAPIVersion

    client, subscribed = Client(CallbackAPIVersion.VERSION2), Event()
    client.on_subscribe = lambda *_: subscribed.set()
    client.on_message = lambda _, __, message: take(message)
    prepare(client)
    client.connect(HOST, port)
    client.subscribe(topic, qos=1)
    client.loop_start()
    try:
        if not subscribed.wait(PATIENCE_S):
            raise HandsUpError("Mosquitto did not take a subscription.")
        yield
    finally:
        client.disconnect()
        client.loop_stop()
