"""What each of a game's methods must return.

A check is given the game and the answer, and says what is wrong with it and the cure, or None.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from typing import Any

from pydantic_core import to_jsonable_python

from handsup.blame import kind_of
from handsup.games.actions import Action
from handsup.games.base import AnyGame
from handsup.games.live import Wait
from handsup.games.race import Race
from handsup.games.race_checks import not_a_race
from handsup.text import either, quote

Check = Callable[[AnyGame, Any], str | None]

_LISTS = (list, tuple)
_VIEW_KEYS = ("phase", "players", "winners")


def _state(game: AnyGame, state: object) -> str | None:
    return "None. Return the state on every path, or raise Refused" if state is None else None


def _not_names(names: object) -> str | None:
    if not isinstance(names, _LISTS):
        return kind_of(names)
    for name in names:
        if not isinstance(name, str):
            return f"{kind_of(names)} that holds {kind_of(name)}"
    return None


def _players(game: AnyGame, players: object) -> str | None:
    wrong = _not_names(players)
    return wrong and f"{wrong}. Return a tuple of the players' names"


def _winners(game: AnyGame, winners: object) -> str | None:
    wrong = _not_names(list(winners) if isinstance(winners, set | frozenset) else winners)
    return wrong and f"{wrong}. Return a list of names, which is empty until the end"


def _not_by_player(answer: object, kind: type | tuple[type, ...]) -> str | None:
    if type(answer) is not dict and not isinstance(answer, Mapping):
        return kind_of(answer)
    for player, value in answer.items():
        if not (isinstance(player, str) and isinstance(value, kind)):
            return f"a dict that maps {kind_of(player)} to {kind_of(value)}"
    return None


def _lights(game: AnyGame, cues: object) -> str | None:
    wrong = _not_by_player(cues, str)
    return wrong and f'{wrong}. Return a cue for each name, such as {{"Ana": "race"}}, or {{}}'


def _awaiting(game: AnyGame, times: object) -> str | None:
    wrong = _not_by_player(times, (int, float))
    return wrong and f"{wrong}. Return a time in microseconds for each name, or {{}}"


def as_json(view: object) -> object:
    """With any sets, enums, dataclasses and models in a view turned into JSON's own types."""
    if not isinstance(view, dict) or _is_json(view):
        return view
    plain = dict(view)
    for key, value in view.items():
        with suppress(TypeError, ValueError, RecursionError):  # The check then names this key.
            plain[key] = json.loads(json.dumps(value, default=_plain))
    return plain


def _plain(value: object) -> object:
    if isinstance(value, Race):
        return value.view()
    # A set's order differs between runs, and a replay must give the same result.
    if isinstance(value, set | frozenset):
        return sorted(value, key=lambda item: (0, item) if type(item) is int else (1, repr(item)))
    if is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return to_jsonable_python(value)


def _json(game: AnyGame, view: object) -> str | None:
    if not isinstance(view, dict):
        return f"{kind_of(view)}. Return a dict"
    if _is_json(view):
        return None
    key = next(key for key, value in view.items() if not _is_json({key: value}))
    return (
        f"a dict that is not JSON: {quote(key)} holds {_not_json({key: view[key]})}. "
        "Use only dicts, lists, strings, numbers, True, False and None"
    )


def _is_json(value: object) -> bool:
    try:
        json.dumps(value, allow_nan=False)
    except (TypeError, ValueError, RecursionError):
        return False
    return True


def _not_json(value: Any) -> str:
    for _ in range(100):
        if not isinstance(value, (dict, *_LISTS)):
            return "a number that is not finite" if isinstance(value, float) else kind_of(value)
        parts = value.values() if isinstance(value, dict) else value
        wrong = [part for part in parts if not _is_json(part)]
        if not wrong:
            return "a key that is not a string"
        value = wrong[0]
    return "itself"


def _view(game: AnyGame, view: Any) -> str | None:
    if wrong := _json(game, view):
        return wrong
    if lacks := [quote(key) for key in _VIEW_KEYS if key not in view]:
        return f'a dict without {either(lacks)}. Every view needs "phase", "players" and "winners"'
    for key in ("players", "winners"):
        if wrong := _not_names(view[key]):
            return f"{wrong} as {quote(key)}. Give a list of names, which may be empty"
    return None


def _not_an_action(game: AnyGame, action: object, wanted: str) -> str | None:
    if not isinstance(action, Action):
        return f"{kind_of(action)}. Return {wanted}"
    # It would be stored, and then could not be read back after a restart.
    if action.do not in game._by_verb:
        return f"an action that the game does not list. Add {type(action).__name__} to its actions"
    return None


def _from_pad(game: AnyGame, action: object) -> str | None:
    return _not_an_action(game, action, "an instance of an Action, or None") if action else None


def _prompt(game: AnyGame, answer: object) -> str | None:
    if not answer or isinstance(answer, Wait):
        return None
    return _not_an_action(game, answer, "an instance of an Action, a Wait, or None")


def _admit(game: AnyGame, action: object) -> str | None:
    return _not_an_action(game, action, "the action, or raise NotAllowed")


def _actions(game: AnyGame, actions: object) -> str | None:
    wanted = "a list of actions, which may be empty"
    if not isinstance(actions, Iterable) or isinstance(actions, Action):
        return f"{kind_of(actions)}. Return {wanted}"
    listed = actions if isinstance(actions, _LISTS) else ()
    return next(filter(None, (_not_an_action(game, one, wanted) for one in listed)), None)


def _prepare(game: AnyGame, options: object) -> str | None:
    return None if hasattr(options, "model_dump") else f"{kind_of(options)}. Return the options"


def _iterable(game: AnyGame, answer: object) -> str | None:
    fits = isinstance(answer, Iterable) and not (isinstance(answer, str) and answer)
    return None if fits else f"{kind_of(answer)}. Return a list, which may be empty"


CHECKS: dict[str, Check] = {
    "start": _state,
    "apply": _state,
    "after_undo": _state,
    "view": _view,
    "abridge": _json,
    "result": _json,
    "players": _players,
    "winners": _winners,
    "lights": _lights,
    "race": not_a_race,
    "awaiting": _awaiting,
    "from_pad": _from_pad,
    "prompt": _prompt,
    "admit": _admit,
    "prepare": _prepare,
    "after_handover": _actions,
    "after_match": _actions,
    "account": _iterable,
    "rivals": _iterable,
    "undo_consent": _iterable,
}
