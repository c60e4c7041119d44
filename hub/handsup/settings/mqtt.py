"""The `[mqtt]` table of the settings file. No complaint quotes a value: it may be the password."""

import re
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    StrictBool,
    StrictInt,
    ValidationInfo,
    model_validator,
)

from handsup.models import Line, Model
from handsup.settings.hub import read_host

PLAIN_PORT, TLS_PORT = 1883, 8883


def _broker(value: str) -> str:
    try:
        return read_host(value)
    except ValueError:
        raise ValueError(
            'should be a name or address alone, like "homeassistant.local". '
            "The port, username and password have keys of their own"
        ) from None


def _topic(value: str) -> str:
    if not re.fullmatch(r"[\w-]+(/[\w-]+)*", value := value.strip("/"), re.ASCII):
        raise ValueError('should be letters, digits, "-" and "_", like "handsup" or "den/dice"')
    return value


def _text(value: object) -> object:
    if not isinstance(value, str):
        raise ValueError("should be in quotes")
    return value


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    return Path(info.context or "", path.expanduser())


_Topic = Annotated[Line, AfterValidator(_topic)]


class MqttSettings(Model):
    """The broker that the hub publishes its events to."""

    host: Annotated[Line, AfterValidator(_broker)]
    port: Annotated[StrictInt, Field(ge=1, le=65535)] | None = None
    username: Annotated[Line, BeforeValidator(_text)] = Field("", repr=False)
    password: Annotated[SecretStr, BeforeValidator(_text)] = SecretStr("")
    tls: StrictBool = False
    ca_file: Annotated[Path, BeforeValidator(_text), AfterValidator(_beside_the_file)] | None = None
    topic: _Topic = "handsup"
    discovery: StrictBool = True
    discovery_prefix: _Topic = "homeassistant"

    @property
    def broker_port(self) -> int:
        return self.port or (TLS_PORT if self.tls else PLAIN_PORT)

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if self.password and not self.username:
            raise ValueError('A "password" needs a "username".')
        if self.ca_file and not self.tls:
            raise ValueError('A "ca_file" needs tls = true.')
        return self
