"""`handsup serve` as users run it, seen from outside."""

import http.client
import json
import os
import re
import secrets
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from handsup.errors import HandsUpError
from handsup.store.folder import DATABASE

HOST = "127.0.0.1"
PATIENCE_S = 60
_KEEP_ALIVE_S = 10


class HubProcess:
    """On loopback, with its own folder and settings: it touches no real pad, pin or match."""

    def __init__(
        self, folder: Path, ports: Sequence[str] = (), module: str = "handsup", tables: str = ""
    ) -> None:
        folder.mkdir(exist_ok=True)
        self.database = folder / DATABASE
        pin = f"{secrets.randbelow(10**8):08d}"
        self.headers = {"Authorization": f"Bearer {pin}", "Content-Type": "application/json"}
        settings = folder / "bench.toml"
        settings.write_text(f'[gpio]\nbackend = "off"\n{tables}')
        command = [sys.executable, "-m", module, "serve", "--host", HOST, "--port", "0"]
        command += ["--data", str(folder), "--pin", pin, "--config", str(settings)]
        # With no port named, the hub would take any real pad that is plugged in.
        command += [f"--serial={port}" for port in ports or [str(folder / "no-pad")]]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        try:
            self.port = self._read_port()
        except BaseException:
            self._process.kill()
            raise
        self._connection, self._used_s = self.connect(), time.monotonic()

    def close(self) -> None:
        self._connection.close()
        self._process.terminate()
        try:
            self._process.communicate(timeout=PATIENCE_S)
        finally:
            self._process.kill()

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection(HOST, self.port, timeout=PATIENCE_S)

    def send(self, path: str, body: object = None) -> bytes:
        """As the referee. With a body it is a POST."""
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        if time.monotonic() - self._used_s > _KEEP_ALIVE_S:
            self._connection.close()  # The hub hangs up on an idle one. It reopens by itself.
        self._used_s = time.monotonic()
        try:
            self._connection.request(method, f"/api/v1/{path}", data, self.headers)
            response = self._connection.getresponse()
            answer = response.read()
        except (OSError, http.client.HTTPException) as error:
            raise HandsUpError(f"The hub did not answer {method} {path}: {error}") from None
        if response.status >= 300:
            raise HandsUpError(f"The hub refused {method} {path}: {answer.decode()}")
        return answer

    def ask(self, path: str, body: object = None) -> Any:
        return json.loads(self.send(path, body))

    def ready_pads(self) -> set[str]:
        return {pad["id"] for pad in self.ask("pads")["pads"] if pad["ready"]}

    def origin_us(self) -> int:
        """When the match's clock read 0. The API tells this only to within a round trip."""
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as db:
            [(bookmark,)] = db.execute("SELECT value FROM kept WHERE key = 'sitting'")
        return int(json.loads(bookmark)["clock"]["origin_us"])

    def cpu_s(self) -> float | None:
        """None where there is no /proc, as on macOS."""
        stat = self._proc("stat")
        if sys.platform != "linux" or not stat:
            return None
        user, system = stat.rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def peak_mb(self) -> float | None:
        found = re.search(r"VmHWM:\s*(\d+) kB", self._proc("status"))
        return int(found[1]) * 1024 / 1e6 if found else None

    def _proc(self, name: str) -> str:
        path = Path("/proc", str(self._process.pid), name)
        return path.read_text() if path.exists() else ""

    def _read_port(self) -> int:
        for line in self._process.stdout or ():
            if found := re.search(rf"http://{HOST}:(\d+)", line):
                return int(found[1])
        raise HandsUpError(f"The hub ended with status {self._process.wait()} before it was ready.")


def wait_until(condition: Callable[[], object], seconds: float = PATIENCE_S) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True
