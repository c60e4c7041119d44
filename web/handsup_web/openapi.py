"""The OpenAPI document, drawn from the URL map and from the types that parse each request."""

import inspect
import re
from collections.abc import Callable, Iterable
from importlib.metadata import version
from typing import Any

from flask import Flask
from pydantic.json_schema import models_json_schema

from handsup.games.actions import Undo
from handsup.games.catalog import GAMES
from handsup.models import Model

Json = dict[str, Any]

_PARAMETER = re.compile(r"<(?:(\w+)(?:\(.*?\))?:)?(\w+)>")
_SCHEMAS = "#/components/schemas/"
_MEDIA = {"play.stream": "text/event-stream", "play.script": "application/x-ndjson"}
_TEXT = {"type": "string"}
_NAMES = {"type": "array", "items": _TEXT}

_VIEW = {
    "description": "The match as the caller may see it. Each game adds fields of its own.",
    "type": "object",
    "required": ["game"],
    "properties": {
        "game": {"type": ["string", "null"], "description": "Null before the first match."},
        "phase": _TEXT,
        "players": _NAMES,
        "winners": _NAMES,
        "actions": _NAMES | {"description": "The verbs that this caller may use now."},
        "revision": _TEXT | {"description": "What If-Match takes."},
        "now_ms": {"type": "number", "description": "The match's clock."},
    },
}
_ERROR = {"type": "object", "required": ["error"], "properties": {"error": _TEXT}}
_PARAMETERS = {
    "Idempotency-Key": ("header", "A request repeated under the same key counts once."),
    "If-Match": ("header", "Refuse with 409 unless this is still the view's revision."),
    "seat": ("query", "Look or act as this seat, which the device must hold."),
    "as": ("query", "`public`, or `referee`."),
}


def document(app: Flask) -> Json:
    routes = [
        (rule, app.view_functions[rule.endpoint])
        for rule in sorted(app.url_map.iter_rules(), key=str)
        if rule.rule.startswith("/api/")
    ]
    kinds: dict[str, list[type[Model]]] = {
        name: [*game.actions, Undo] for name, game in GAMES.items()
    }
    models: list[type[Model]] = [
        *(kind for actions in kinds.values() for kind in actions),
        *(game.options for game in GAMES.values()),
        *(model for _, view in routes if (model := _body_model(view))),
    ]
    refs, schemas = _schemas(models)
    for name, actions in kinds.items():
        for kind in actions:
            schema = schemas[refs[kind]["$ref"].removeprefix(_SCHEMAS)]
            schema["required"] = sorted({"do", *schema.get("required", ())})
        schemas[f"{name}.action"] = {"oneOf": [refs[kind] for kind in actions]}
        schemas[f"{name}.options"] = refs[GAMES[name].options]
    schemas |= {
        "Action": {"anyOf": [_ref(f"{name}.action") for name in kinds]},
        "View": _VIEW,
        "Error": _ERROR,
    }
    paths: dict[str, Json] = {}
    for rule, view in routes:
        model = _body_model(view)
        takes = _ref("Action") if rule.endpoint == "play.act" else refs[model] if model else None
        methods = sorted((rule.methods or set()) - {"HEAD", "OPTIONS"})
        for method in methods:
            operation = _operation(rule.endpoint, rule.rule, view, takes)
            operation["operationId"] = f"{method.lower()}.{rule.endpoint}"
            paths.setdefault(_PARAMETER.sub(r"{\2}", rule.rule), {})[method.lower()] = operation
    schemes = {
        "pin": {"type": "http", "scheme": "bearer", "description": "The hub's PIN."},
        "browser": {"type": "apiKey", "in": "cookie", "name": "handsup"},
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Hands Up", "version": version("handsup")},
        "paths": paths,
        "components": {"schemas": schemas, "securitySchemes": schemes},
    }


def _schemas(models: Iterable[type[Model]]) -> tuple[dict[Any, Json], Json]:
    refs, top = models_json_schema(
        [(model, "validation") for model in dict.fromkeys(models)],
        ref_template=_SCHEMAS + "{model}",
    )
    return {model: ref for (model, _), ref in refs.items()}, top["$defs"]


def _operation(endpoint: str, rule: str, view: Callable[..., Any], takes: Json | None) -> Json:
    uses = set(view.__code__.co_names)
    parameters: list[Json] = [
        {
            "name": name,
            "in": "path",
            "required": True,
            "schema": {"type": "integer"} if kind == "int" else _TEXT,
        }
        for kind, name in _PARAMETER.findall(rule)
    ]
    named = ["Idempotency-Key", "If-Match"] if "conditions" in uses else []
    named += ["seat"] if uses & {"viewer", "own_seat", "_sender"} else []
    named += ["as"] if "viewer" in uses else []
    for name in named:
        place, words = _PARAMETERS[name]
        parameters.append({"name": name, "in": place, "description": words, "schema": _TEXT})
    done: Json = {"description": "Done."}
    if endpoint in _MEDIA:
        done["content"] = {_MEDIA[endpoint]: {"schema": _TEXT}}
    elif uses & {"view_reply", "reply"}:
        done |= _json(_ref("View") if "view_reply" in uses else {"type": "object"})
    operation: Json = {
        "summary": (inspect.getdoc(view) or "").partition("\n")[0],
        "tags": [endpoint.partition(".")[0]],
        "parameters": parameters,
        "responses": {
            "200": done,
            "4XX": {"description": "Refused. Nothing changed.", **_json(_ref("Error"))},
        },
    }
    if uses & {"require_referee", "require_seat", "_sender"}:
        operation["security"] = [{"pin": []}, {"browser": []}]
    elif "own_seat" in uses:
        operation["security"] = [{"browser": []}]
    if takes:
        operation["requestBody"] = {"required": True, **_json(takes)}
    return operation


def _body_model(view: Callable[..., Any]) -> type[Model] | None:
    """The first model that a route names, if it reads a body: the document follows the code."""
    names = view.__code__.co_names
    found = (view.__globals__.get(name) for name in names if "body" in names)
    return next((kind for kind in found if inspect.isclass(kind) and issubclass(kind, Model)), None)


def _ref(name: str) -> Json:
    return {"$ref": _SCHEMAS + name}


def _json(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}
