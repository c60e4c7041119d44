"""A pad's settings file, checked on the host by the firmware's own reader."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from handsup.errors import HandsUpError
from handsup.text import fold, quote, read_text, suggest
from handsup_pad.settings import CHOICES, FILE, MAX_BYTES, Settings


@dataclass(frozen=True)
class Changes:
    """What to do to a board's `pad.txt`. By default, nothing."""

    replacement: str | None = None
    values: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, file: Path | None, assignments: Sequence[str]) -> "Changes":
        text = read_text(file, MAX_BYTES) if file else None
        for number, line in enumerate((text or "").split("\n"), 1):
            if setting := line.partition("#")[0].strip():
                _assignment(setting, f"{file}, line {number}")
        return cls(text, dict(_assignment(each, "--set") for each in assignments))

    def __bool__(self) -> bool:
        return self.replacement is not None or bool(self.values)

    def applied_to(self, old: bytes) -> bytes:
        text = old.decode("utf-8-sig", "replace") if self.replacement is None else self.replacement
        lines = [
            line for line in text.splitlines() if fold(line.partition("=")[0]) not in self.values
        ]
        lines += [f"{name} = {value}" for name, value in self.values.items()]
        return "".join(f"{line}\n" for line in lines).encode()


def mistake(content: bytes) -> str | None:
    """Why a pad would ignore this file."""
    if len(content) > MAX_BYTES:
        return f"{FILE} is longer than {MAX_BYTES} bytes."
    try:
        Settings(content.decode())
    except UnicodeDecodeError:
        return f"{FILE} is not UTF-8 text."
    except ValueError as error:
        return str(error)
    return None


def _assignment(written: str, where: str) -> tuple[str, str]:
    name, equals, value = map(fold, written.partition("="))
    if not equals:
        raise HandsUpError(f"{where}: write {quote(written)} as name=value, like tray=on.")
    if name not in CHOICES:
        raise HandsUpError(f"{where}: a pad has no setting {quote(name)}. {suggest(name, CHOICES)}")
    if value not in CHOICES[name]:
        cure = "Use 0 to 16." if name == "pixels" else suggest(value, CHOICES[name])
        raise HandsUpError(f"{where}: {name} cannot be {quote(value)}. {cure}")
    return name, value
