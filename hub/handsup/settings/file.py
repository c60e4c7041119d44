"""Reads the settings file: `[hub]`, `[mqtt]`, and the tables of the kinds of pad."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Self

from pydantic import Field, ValidationError, create_model

from handsup.errors import HandsUpError
from handsup.models import Model
from handsup.pads import kinds
from handsup.settings.hub import HubSettings
from handsup.settings.mistakes import not_settings, not_toml
from handsup.settings.mqtt import MqttSettings
from handsup.text import fold, read_text

MAX_BYTES = 16 * 1024
MAX_DOTS = 100
"""On one line. The memory that tomllib takes grows with the square of a key's dotted parts."""


class Settings(Model):
    """The whole file. `load` adds a field for each kind of pad, under the kind's name."""

    hub: HubSettings = Field(default_factory=HubSettings)
    mqtt: MqttSettings | None = None

    def of(self, kind: kinds.PadKind) -> Any:
        """This kind's table, or None if it has no settings."""
        return getattr(self, kind.name) if kind.settings_model else None

    def with_table(self, name: str, values: object, where: str) -> Self:
        """These settings with one table replaced, as by the command-line option `where`."""
        table: Model = getattr(self, name)
        return self.model_copy(update={name: table.read(values, where)})


def load(path: Path | None) -> Settings:
    """The file's settings, or the defaults without one. Raises `HandsUpError` with the line."""
    model = _model(tuple(kinds.installed().loaded.values()))
    if path is None:
        return model()
    lines = _read_lines(path)
    # The hub starts without a kind that failed to load, so it must not stumble on its table.
    unread = kinds.left_out()
    data = {name: table for name, table in _parse(path, lines).items() if fold(name) not in unread}
    try:
        return model.model_validate(data, context=path.absolute().parent)
    except ValidationError as error:
        raise HandsUpError(not_settings(path, lines, error)) from None


@cache
def _model(installed: tuple[kinds.PadKind, ...]) -> type[Settings]:
    tables: dict[str, Any] = {
        kind.name: (kind.settings_model, Field(default_factory=kind.settings_model))
        for kind in installed
        if kind.settings_model
    }
    return create_model("Settings", __base__=Settings, **tables)


def _read_lines(path: Path) -> list[str]:
    # Text pasted from a web page has no-break spaces.
    text = read_text(path, MAX_BYTES).replace("\u00a0", " ")
    # TOML would take [GPIO] and [gpio] for two tables.
    return [
        re.sub(r"^\s*\[[^#]*", lambda header: header[0].lower(), line) for line in text.split("\n")
    ]


def _parse(path: Path, lines: list[str]) -> dict[str, Any]:
    for number, line in enumerate(lines, 1):
        if line.count(".") > MAX_DOTS and not line.lstrip().startswith("#"):
            raise HandsUpError(
                f"{path}, line {number}: it has more than the limit of {MAX_DOTS} dots. "
                "No setting is nested that deeply. Spread a long list over several lines."
            )
    try:
        return tomllib.loads("\n".join(lines) + "\n")
    except tomllib.TOMLDecodeError as error:
        raise HandsUpError(not_toml(path, lines, str(error))) from None
    except (RecursionError, ValueError):
        raise HandsUpError(f"{path}: a value is far too long or too deeply nested.") from None
