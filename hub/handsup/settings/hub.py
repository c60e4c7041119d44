"""The `[hub]` table of the settings file."""

import ipaddress
import re
from typing import Annotated

from pydantic import AfterValidator, Field

from handsup.models import Line, Model, Whole
from handsup.pads.fields import OneOrMany
from handsup.text import fold, quote


def read_host(value: str) -> str:
    try:
        return str(ipaddress.ip_address(value.strip("[]")))
    except ValueError:
        name = fold(value).removesuffix(".")
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", name) or re.fullmatch(r"[\d.]+", name):
        raise ValueError(
            f'should be a name or address alone, like "dice.local", not {quote(value)}'
        )
    return name


_Host = Annotated[Line, AfterValidator(read_host)]


class HubSettings(Model):
    """Where the web server listens."""

    host: _Host = "0.0.0.0"
    port: Annotated[Whole, Field(ge=0, le=65535)] = 8080
    names: Annotated[tuple[_Host, ...], OneOrMany] = ()
    """Host names that the web server answers to, beside the machine's own."""
