"""The portraits that players have chosen. Each is a number, from which a page draws a face."""

from collections.abc import Collection

from handsup.names import name_key
from handsup.store.shelf import Shelf

Stored = dict[str, list[str | int]]
"""By name key: the name, and the number."""


def faces(shelf: Shelf, keys: Collection[str]) -> dict[str, int]:
    """By name, for those of these name keys who have chosen one."""
    stored: Stored = shelf.get("portraits", {})
    return {str(name): int(face) for key, (name, face) in stored.items() if key in keys}


def choose(shelf: Shelf, name: str, face: int, known: Collection[str]) -> None:
    """Only the name keys in `known` keep theirs, so passers-by cannot fill the shelf."""

    def add(stored: Stored) -> Stored:
        kept = {key: each for key, each in stored.items() if key in known}
        return kept | {name_key(name): [name, face]}

    shelf.change("portraits", add, {})


def rename(shelf: Shelf, old: str, new: str | None) -> None:
    """In a merge, the name that stays keeps its own portrait if it has one."""

    def move(stored: Stored) -> Stored:
        kept = dict(stored)
        if (chosen := kept.pop(name_key(old), None)) and new:
            kept.setdefault(name_key(new), [new, chosen[1]])
        return kept

    shelf.change("portraits", move, {})
