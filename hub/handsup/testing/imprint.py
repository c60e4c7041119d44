"""A record of all that a state holds, which no later change to that state can alter.

States cannot be compared with `==`: many compare by identity, and a changed one equals itself.
"""

import dataclasses
import inspect
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Set, Sized
from enum import Enum
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from pydantic import BaseModel

_PLAIN = (str, int, float, bytes, type(None), Enum, range)
_Parts = list[tuple[object, object]]


class Imprint(NamedTuple):
    """What a value held at one moment. Equal values have equal digests."""

    digest: int
    shown: object
    """A plain value, or else the name of the type."""
    parts: "dict[object, Imprint] | None" = None


class _Field(str):
    """An attribute's name, as opposed to a key."""


def imprint(root: object) -> Imprint:
    """It uses no recursion, since a state may be a chain of thousands of links."""
    if isinstance(root, _PLAIN):
        return _plain(root)
    # Each object is held beside its imprint, so that its id is not given to another meanwhile.
    seen: dict[int, tuple[object, Imprint]] = {}
    stack: list[tuple[object, _Parts | None]] = [(root, None)]
    while stack:
        value, parts = stack.pop()
        if parts is not None:
            seen[id(value)] = value, _whole(value, parts, seen)
        elif id(value) not in seen:
            seen[id(value)] = value, _plain("a cycle")
            parts = _parts_of(value)
            stack.append((value, parts))
            stack += [(part, None) for _, part in parts if not isinstance(part, _PLAIN)]
    return seen[id(root)][1]


def difference(one: Imprint, other: Imprint, name: str) -> str | None:
    """Where two first differ, such as `state.scores['Ana'] is 1, not 0`."""
    if one.digest == other.digest:
        return None
    while one.parts is not None and other.parts is not None and one.shown == other.shown:
        for key in one.parts | other.parts:
            ours, theirs = one.parts.get(key), other.parts.get(key)
            if ours is None or theirs is None:
                return f"{name}{_step(key)} is {_show(ours)}, not {_show(theirs)}"
            if ours.digest != theirs.digest:
                break
        else:
            break
        name, one, other = name + _step(key), one.parts[key], other.parts[key]
    return f"{name} is {_show(one)}, not {_show(other)}"


def _plain(value: object) -> Imprint:
    is_whole = isinstance(value, float) and value.is_integer()
    return Imprint(hash(f"{value:.0f}" if is_whole else repr(value)), value)


def _whole(value: object, parts: _Parts, seen: Mapping[int, tuple[object, Imprint]]) -> Imprint:
    found = {k: _plain(v) if isinstance(v, _PLAIN) else seen[id(v)][1] for k, v in parts}
    kind = type(value).__name__
    return Imprint(hash((kind, frozenset((k, v.digest) for k, v in found.items()))), kind, found)


def _parts_of(value: Any) -> _Parts:
    if isinstance(value, tuple | list):
        names = getattr(value, "_fields", None)
        return list(zip(map(_Field, names), value, strict=True) if names else enumerate(value))
    if isinstance(value, Mapping):
        return [(_key(key), part) for key, part in value.items()]
    if isinstance(value, Set):
        return [(_key(member), member) for member in value]
    if isinstance(value, Random):
        return [(_Field("getstate()"), hash(value.getstate()[1]))]
    if isinstance(value, type) or inspect.isroutine(value):
        return [(_Field("__name__"), getattr(value, "__name__", None))]
    # A collection is what it lists: an immutable one may share its storage with longer ones.
    is_collection = isinstance(value, Iterable) and isinstance(value, Sized)
    if is_collection and not (dataclasses.is_dataclass(value) or isinstance(value, BaseModel)):
        return list(enumerate(value))
    if names := list(_attributes(value)):
        return [(_Field(name), getattr(value, name, None)) for name in names]
    return [(_Field("__repr__()"), repr(value))] if _has_words(value) else []


def _has_words(value: object) -> bool:
    """Whether its `repr` says what it holds, as a date's does, and not only where it is."""
    return any("__repr__" in vars(base) for base in type(value).__mro__[:-1])


def _attributes(value: object) -> Iterator[str]:
    """All but caches: a `cached_property`, or a dataclass's field with `compare=False`."""
    kind = type(value)
    if dataclasses.is_dataclass(value):
        yield from (field.name for field in dataclasses.fields(value) if field.compare)
    elif isinstance(value, BaseModel):
        yield from type(value).model_fields
    elif hasattr(value, "__dict__"):
        yield from (n for n in vars(value) if not isinstance(getattr(kind, n, 0), cached_property))
    elif not _has_words(value):
        yield from (name for base in kind.__mro__ for name in getattr(base, "__slots__", ()))


def _key(key: object) -> object:
    is_plain = all(isinstance(k, _PLAIN) for k in (key if isinstance(key, tuple) else [key]))
    return key if is_plain else imprint(key).digest


def _step(key: object) -> str:
    return f".{key}" if isinstance(key, _Field) else f"[{key!r}]"


def _show(found: Imprint | None) -> str:
    if found is None:
        return "absent"
    return reprlib.repr(found.shown) if found.parts is None else f"a {found.shown}"
