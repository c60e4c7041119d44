"""The name and password of the Pi's own Wi-Fi network."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from handsup.errors import HandsUpError

ADDRESS = "10.42.0.1"
# Nothing that looks like something else, since guests type it.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


@dataclass(frozen=True)
class Hotspot:
    name: str
    password: str

    def __post_init__(self) -> None:
        if not (_is_plain(self.name) and 1 <= len(self.name.encode()) <= 32):
            raise HandsUpError(
                "A hotspot's name is 1 to 32 bytes, with no ; or \\ and no space at either end."
            )
        if not (_is_plain(self.password) and re.fullmatch("[ -~]{8,63}", self.password)):
            raise HandsUpError(
                "A hotspot's password is 8 to 63 ASCII characters, "
                "with no ; or \\ and no space at either end."
            )

    @classmethod
    def saved_in(cls, profile: Path) -> "Hotspot | None":
        with suppress(OSError, ValueError, KeyError, HandsUpError):
            values = dict(
                re.findall(r"^(ssid|psk)=(.*)$", profile.read_text("utf-8"), re.MULTILINE)
            )
            return cls(values["ssid"], values["psk"])
        return None

    @classmethod
    def choose(cls, name: str | None, password: str | None, old: "Hotspot | None") -> "Hotspot":
        """What is not given stays as it was, so that guests' phones still connect."""
        old = old or cls("Hands Up", "".join(secrets.choice(_LETTERS) for _ in range(10)))
        return cls(
            old.name if name is None else name, old.password if password is None else password
        )


def _is_plain(text: str) -> bool:
    """Whether NetworkManager's file format takes it as it stands."""
    return text.isprintable() and text == text.strip() and not {";", "\\"} & set(text)
