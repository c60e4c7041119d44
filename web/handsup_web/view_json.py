"""Views as JSON, without writing out a long match's finished rounds again at every action."""

from typing import Any

from pydantic_core import to_json

from handsup.games.base import View

_LONG = 4

_written: dict[str, dict[int, tuple[object, bytes]]] = {}
"""By field: the parts of its latest list, by identity. Holding a part keeps its id its own."""


def view_json(view: View) -> bytes:
    """Views share their finished parts and never change them, so a part's text can be kept."""
    long = {name: value for name, value in view.items() if _is_long(value)}
    if not long:
        return to_json(view)
    # Joined only once, since a long match's text is costly even to copy.
    pieces = [b"{"]
    for name, parts in long.items():
        pieces += [to_json(name), b":[", *_parts(name, parts), b"],"]
    rest = to_json({name: value for name, value in view.items() if name not in long})[1:]
    if rest == b"}":
        pieces[-1] = b"]"
    return b"".join([*pieces, rest])


def _is_long(value: object) -> bool:
    return isinstance(value, list) and len(value) >= _LONG and isinstance(value[0], dict)


def _parts(name: str, parts: list[Any]) -> list[bytes]:
    known = _written.get(name, {})
    # Replaced whole, so that threads need no lock and the parts of old views are let go.
    _written[name] = now = {id(p): known.get(id(p)) or (p, to_json(p)) for p in parts}
    pieces = [b","] * (2 * len(parts) - 1)
    pieces[::2] = [now[id(part)][1] for part in parts]
    return pieces
