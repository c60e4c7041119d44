"""Declaring an API route: who may call it, what it takes and what it gives.

    @blueprint.post("/house/forget")
    @api(Who.REFEREE)
    def forget(body: Regular) -> Response: ...

The one declaration guards the route, parses its body and describes it in `openapi.json`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import wraps
from typing import Any

from flask import Response
from pydantic import BaseModel

from handsup.models import Model
from handsup_web import auth, messages

Handler = Callable[..., Response]


class Who(Enum):
    """Who may call a route."""

    ANYONE = auto()
    VIEWER = auto()
    """Anyone. The reply depends on the caller's role, which `auth.viewer()` gives."""
    MEMBER = auto()
    """The referee, or a device that holds a seat. `auth.actor()` says which is acting."""
    SEAT = auto()
    """A seat, which `auth.own_seat()` gives."""
    REFEREE = auto()


class Content(Enum):
    """A body that no single model describes, with its media type."""

    OBJECT = ("application/json", "Object")
    VIEW = ("application/json", "View")
    ACTION = ("application/json", "Action")
    SCRIPT = ("application/x-ndjson", "Text")
    EVENTS = ("text/event-stream", "Text")
    CSV = ("text/csv", "Text")


@dataclass(frozen=True)
class Declaration:
    """What `api` was told about one route."""

    who: Who = Who.ANYONE
    takes: type[Model] | Content | None = None
    gives: Content = Content.OBJECT
    query: type[BaseModel] | None = None
    conditional: bool = False
    header: type[BaseModel] | None = None


_GUARDS: dict[Who, Callable[[], object]] = {
    Who.ANYONE: lambda: None,
    Who.VIEWER: lambda: None,
    Who.MEMBER: auth.require_member,
    Who.SEAT: auth.own_seat,
    Who.REFEREE: auth.require_referee,
}


def api(
    who: Who,
    *,
    takes: Content | None = None,
    gives: Content = Content.OBJECT,
    query: type[BaseModel] | None = None,
    header: type[BaseModel] | None = None,
    conditional: bool = False,
) -> Callable[[Handler], Handler]:
    """Declares a route. Put it under the blueprint's own decorator.

    A parameter called `body`, annotated with a `Model`, receives the parsed request. A route
    that reads its own body says what it `takes`. `query` and `header` describe the rest of the
    request, and `conditional` says that the route honours `Idempotency-Key` and `If-Match`.
    """

    def declare(handler: Handler) -> Handler:
        model: type[Model] | None = handler.__annotations__.get("body")

        @wraps(handler)
        def guarded(**path: Any) -> Response:
            _GUARDS[who]()
            if model:
                return handler(body=model.read(messages.body()), **path)
            return handler(**path)

        declared = Declaration(who, model or takes, gives, query, conditional, header)
        vars(guarded)["declaration"] = declared
        return guarded

    return declare


def declaration_of(handler: Callable[..., Any]) -> Declaration | None:
    return getattr(handler, "declaration", None)
