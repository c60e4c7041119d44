"""A game's actions and options as forms, for the pages and bots of a game that brings none."""

import inspect
import math
import re
from collections.abc import Iterable
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, TypedDict, Union, get_args, get_origin

from pydantic.fields import FieldInfo
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import to_jsonable_python

from handsup.games.actions import Action
from handsup.games.base import AnyGame, Game, TableFields
from handsup.models import Model, Name

_STAMP = ("at_ms", "error_ms")
_PLAYER_FIELDS = ("by", "player")
_NAME_MARK = get_args(Name)[-1]
_UNBOUNDED = 10**12
"""The limit that `Whole` and `Millis` always have, which tells a form nothing."""


class FormField(TypedDict):
    """One field of a form. `json` is the kind of any that no control suits."""

    name: str
    label: str
    help: str | None
    kind: Literal["player", "choice", "switch", "whole", "number", "text", "json"]
    many: bool
    """It takes a list of players or choices."""
    required: bool
    nullable: bool
    default: Any
    choices: NotRequired[list[tuple[Any, str]]]
    """Each value, with its words."""
    min: NotRequired[float]
    max: NotRequired[float]


class ActionForm(TypedDict):
    """The button for one action, and what must be filled in before it is sent."""

    do: str
    label: str
    help: str | None
    aside: bool
    asks_first: str | None
    fields: list[FormField]


class Forms(TypedDict):
    """All that the generic pages need to know of a game, beside its view."""

    actions: list[ActionForm]
    options: list[FormField]
    reads_pads: bool
    """Whether a pad's press can mean anything."""
    own_rights: bool
    """Whether the game has its own `admit`, and so may take an action with no `by` from a seat."""
    table_fields: list[str]
    """The keys of a view that are the hub's, and not the game's to show."""


def forms_of(game: AnyGame) -> Forms:
    by_verb = {kind.model_fields["do"].default: kind for kind in game.actions}
    return {
        "actions": [_action_form(kind) for kind in by_verb.values() if kind.has_button],
        "options": _fields(game.options),
        "reads_pads": type(game).from_pad is not Game.from_pad,
        "own_rights": type(game).admit is not Game.admit,
        "table_fields": list(TableFields.__annotations__),
    }


def _action_form(kind: type[Action]) -> ActionForm:
    fields = _fields(kind, skip=("do", *_STAMP))
    verb = kind.model_fields["do"].default
    summary = inspect.cleandoc(kind.__doc__ or "").partition("\n\n")[0]
    return {
        "do": verb,
        "label": kind.model_config.get("title") or _words(verb),
        "help": " ".join(summary.split()) or None,
        "aside": kind.aside,
        "asks_first": kind.asks_first,
        "fields": fields,
    }


def _fields(model: type[Model], skip: Iterable[str] = ()) -> list[FormField]:
    model.model_rebuild()  # A type that is defined below the model is unknown until now.
    fields = model.model_fields.items()
    return [_field(name, info) for name, info in fields if name not in skip and _is_asked(info)]


def _is_asked(info: FieldInfo) -> bool:
    return info.is_required() or not any(type(mark) is SkipJsonSchema for mark in info.metadata)


def _as_json(value: object) -> Any:
    return to_jsonable_python(value, serialize_unknown=True, inf_nan_mode="null", bytes_mode="hex")


def _field(name: str, info: FieldInfo) -> FormField:
    kind, marks, nullable = _unwrap(info.annotation)
    marks += info.metadata
    items = [item for item in get_args(kind) if item is not ...]
    if many := get_origin(kind) in (tuple, list, set, frozenset) and len(items) == 1:
        kind, marks, _ = _unwrap(items[0])
    default = None if info.is_required() or info.default_factory else info.default
    field: FormField = {
        "name": name,
        "label": info.title or _words(name),
        "help": info.description,
        "kind": "json",
        "many": False,
        "required": info.is_required(),
        "nullable": nullable,
        "default": _as_json(default),
    }
    if kind is str and (_NAME_MARK in marks or name in _PLAYER_FIELDS):
        field.update({"kind": "player", "many": many})
    elif choices := _choices(kind):
        field.update({"kind": "choice", "many": many, "choices": choices})
    elif not many and kind in (int, float):
        field["kind"] = "whole" if kind is int else "number"
        _add_limits(field, marks)
    elif not many and kind in (bool, str):
        field["kind"] = "switch" if kind is bool else "text"
    return field


def _unwrap(annotation: Any) -> tuple[Any, list[Any], bool]:
    """The type inside any `Annotated` and `| None`, its constraints, and whether it takes None."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        kind, marks, nullable = _unwrap(parts[0])
        for mark in parts[1:]:
            marks += mark.metadata if isinstance(mark, FieldInfo) else [mark]
        return kind, marks, nullable
    if origin in (Union, UnionType) and NoneType in parts:
        others = [part for part in parts if part is not NoneType]
        kind, marks, _ = _unwrap(others[0]) if len(others) == 1 else (annotation, [], True)
        return kind, marks, True
    return annotation, [], False


def _choices(kind: Any) -> list[tuple[Any, str]]:
    values: Iterable[Any] = ()
    if get_origin(kind) is Literal:
        values = get_args(kind)
    elif inspect.isclass(kind) and issubclass(kind, Enum):
        values = kind
    return [(_as_json(value), _choice_words(value)) for value in values]


def _choice_words(value: object) -> str:
    if isinstance(value, Enum):
        return _words(value.name.lower())
    return _words(value) if isinstance(value, str) and value.islower() else str(value)


def _add_limits(field: FormField, marks: list[Any]) -> None:
    def limits(bound: str) -> list[float]:
        return [float(at) for mark in marks if (at := getattr(mark, bound, None)) is not None]

    gap = 1 if field["kind"] == "whole" else 0
    least = max([-math.inf, *limits("ge"), *(at + gap for at in limits("gt"))])
    most = min([math.inf, *limits("le"), *(at - gap for at in limits("lt"))])
    if least > -_UNBOUNDED:
        field["min"] = least
    if most < _UNBOUNDED:
        field["max"] = most


def _words(name: str) -> str:
    spaced = re.sub(r"[-_]+", " ", name).strip() or name
    return spaced[:1].upper() + spaced[1:]
