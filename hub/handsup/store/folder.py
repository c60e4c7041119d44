"""The data folder: one hub at a time, with a PIN and a signing key of its own."""

import fcntl
import os
import secrets
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_data_path

from handsup.errors import HandsUpError

DATABASE = "handsup.sqlite3"


def default_folder() -> Path:
    return user_data_path("handsup")


class DataFolder:
    """Holds the folder's lock until `close`, or until the process dies."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = path / DATABASE
        try:
            path.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._lock = os.open(path / "hub.lock", os.O_RDWR | os.O_CREAT, 0o600)
        except OSError as error:
            raise HandsUpError(
                f"Cannot use the data folder {path}: {error.strerror}. Choose another with --data."
            ) from None
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            self.close()
            raise HandsUpError(
                f"Another hub is already using the data folder {path}. "
                "Stop that one, or choose another folder with --data."
            ) from None

    def close(self) -> None:
        os.close(self._lock)

    def pin(self) -> str:
        return self._secret("pin", lambda: f"{secrets.randbelow(10**6):06d}")

    def signing_key(self) -> str:
        return self._secret("signing-key", lambda: secrets.token_hex(32))

    def _secret(self, name: str, invent: Callable[[], str]) -> str:
        """Made on first use. On a full disk it lasts for this run only, so the hub still starts."""
        path = self.path / name
        try:
            if value := path.read_text("utf-8-sig").strip():
                return value
        except (OSError, UnicodeDecodeError):
            pass
        value = invent()
        try:
            with open(path, "w", opener=lambda p, flags: os.open(p, flags, 0o600)) as file:
                file.write(value + "\n")
                file.flush()
                os.fsync(file.fileno())
        except OSError:
            pass
        return value
