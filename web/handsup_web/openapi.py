"""The OpenAPI document, which flask-openapi3 derives from the declared routes.

This module is imported when the document is first asked for, so it costs start-up nothing.
"""

from collections.abc import Callable
from importlib.metadata import version
from typing import Any, Literal, Union

from flask import Flask
from flask_openapi3.models.info import Info
from flask_openapi3.openapi import OpenAPI
from pydantic import BaseModel, Field, TypeAdapter, create_model
from werkzeug.routing import Rule

from handsup.games.actions import AnswerUndo, Reinstate, Undo
from handsup.games.catalog import GAMES
from handsup_web import auth
from handsup_web.api import Content, Declaration, Who, declaration_of

Json = dict[str, Any]

_SCHEMAS = "#/components/schemas/"


class View(BaseModel):
    """The match as the caller may see it. Each game adds fields of its own."""

    game: str | None = Field(description="Null before the first match.")
    phase: str = ""
    players: list[str] = []
    winners: list[str] = []
    actions: list[str] = Field([], description="The verbs that this caller may use now.")
    revision: str = Field("", description="What If-Match takes.")
    now_ms: float = Field(0, description="The match's clock.")


class Error(BaseModel):
    """A refusal. Nothing changed."""

    error: str


class Conditions(BaseModel):
    once: str = Field("", alias="Idempotency-Key", description="A repeat counts once.")
    seen: str = Field("", alias="If-Match", description="The revision that the sender saw.")
    tap: str = Field("", alias="Tap", description="For an action: `<moment> <page> <waited_ms>`.")


class SeatChoice(BaseModel):
    seat: str = Field("", description="Look or act as this seat, which the device must hold.")


class RoleChoice(SeatChoice):
    role: Literal["public", "referee"] | None = Field(None, alias="as")


_PIN: Json = {"pin": []}
_BROWSER: Json = {"browser": []}
_SECURITY = {Who.MEMBER: [_PIN, _BROWSER], Who.SEAT: [_BROWSER], Who.REFEREE: [_PIN, _BROWSER]}
_QUERIES = {Who.VIEWER: RoleChoice, Who.MEMBER: RoleChoice, Who.SEAT: SeatChoice}


def document(app: Flask) -> Json:
    described = OpenAPI(
        __name__,
        info=Info(title="Hands Up", version=version("handsup")),
        security_schemes={
            "pin": {"type": "http", "scheme": "bearer", "description": "The hub's PIN."},
            "browser": {"type": "apiKey", "in": "cookie", "name": auth.COOKIE},
        },
        responses={"400": Error, "4XX": {"description": "Refused.", **_json("Error")}},
        validation_error_status=400,
        validation_error_model=Error,
        doc_ui=False,
    )
    for rule in sorted(app.url_map.iter_rules(), key=str):
        if rule.rule.startswith("/api/"):
            for method in sorted((rule.methods or set()) - {"HEAD", "OPTIONS"}):
                _describe(described, method.lower(), rule, app.view_functions[rule.endpoint])
    found: Json = described.api_doc
    found["components"]["schemas"] |= _shared_schemas()
    return found


def _describe(described: OpenAPI, method: str, rule: Rule, handler: Callable[..., Any]) -> None:
    declared = declaration_of(handler) or Declaration()
    path: Json = dict.fromkeys(sorted(rule.arguments), (str, ...))
    queries = tuple(model for model in (declared.query, _QUERIES.get(declared.who)) if model)
    parts = {
        "path": create_model("Path", **path) if path else None,
        "query": create_model("Query", __base__=queries) if queries else None,
        "header": Conditions if declared.conditional else declared.header,
        "body": None if isinstance(declared.takes, Content) else declared.takes,
    }

    # The library reads the parts of a request from a function's annotations.
    def operation() -> None: ...

    operation.__doc__ = handler.__doc__
    operation.__annotations__ = {name: model for name, model in parts.items() if model}
    raw_body = {}
    if isinstance(declared.takes, Content):
        raw_body["requestBody"] = {"required": True, **_content(declared.takes)}
    getattr(described, method)(
        rule.rule,
        endpoint=f"{method} {rule.rule}",
        operation_id=f"{method}.{rule.endpoint}",
        security=_SECURITY.get(declared.who),
        responses={"200": {"description": "Done.", **_content(declared.gives)}},
        openapi_extensions=raw_body,
    )(operation)


def _shared_schemas() -> Json:
    """The schemas that `Content` names, with each game's under the game's own name."""
    schemas: Json = {
        "Object": {"type": "object"},
        "Text": {"type": "string"},
        "View": View.model_json_schema(),
        "Action": {"anyOf": [{"$ref": f"{_SCHEMAS}{name}.action"} for name in GAMES]},
    }
    for name, game in GAMES.items():
        action: Any = Union[(*game.actions, Undo, Reinstate, AnswerUndo)]
        for part, kind in (("action", action), ("options", game.options)):
            schema = TypeAdapter(kind).json_schema(ref_template=f"{_SCHEMAS}{name}.{{model}}")
            for model, nested in schema.pop("$defs", {}).items():
                if "do" in nested.get("properties", ()):
                    # The verb has a default in Python, but a sender must name it.
                    nested["required"] = sorted({"do", *nested.get("required", ())})
                schemas[f"{name}.{model}"] = nested
            if part == "action" and "anyOf" in schema:
                schema["oneOf"] = schema.pop("anyOf")
            schemas[f"{name}.{part}"] = schema
    return schemas


def _content(content: Content) -> Json:
    return _json(content.value[1], content.value[0])


def _json(schema: str, media_type: str = "application/json") -> Json:
    return {"content": {media_type: {"schema": {"$ref": _SCHEMAS + schema}}}}
