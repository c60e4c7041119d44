"""Checks a game as it loads, and then each answer of the methods that are not the hub's own."""

import inspect
import re
from collections.abc import Callable
from functools import wraps
from types import MethodType
from typing import Any

from pydantic import PydanticUndefinedAnnotation, PydanticUserError

from handsup.blame import PluginBug, is_ours, kind_of, misfit, note_blame, place_in
from handsup.errors import HandsUpError
from handsup.games.actions import Action, Undo
from handsup.games.answers import CHECKS, as_json
from handsup.games.base import AnyGame, Game
from handsup.games.race_checks import check_listed, reused_number
from handsup.models import Model
from handsup.text import either, fold, quote

_NAME = re.compile(r"[a-z0-9]+([-_][a-z0-9]+)*")
_FACTS = ("name", "title", "blurb", "seats", "actions", "options")
_SENT_AS_JSON = ("view", "abridge", "result")


def vetted(name: str, kind: Any) -> AnyGame:
    """An instance of the class that the entry point `name` gives, or what its author must mend."""
    if not (isinstance(kind, type) and issubclass(kind, Game)):
        raise HandsUpError(
            f"its entry point names {kind_of(kind)}, but must name a subclass of handsup.Game, "
            'as in "my_game:MyGame"'
        )
    owner = kind.__name__
    lacks = [fact for fact in _FACTS if not hasattr(kind, fact)]
    if lacks := lacks + [f"{method}()" for method in sorted(kind.__abstractmethods__)]:
        raise HandsUpError(f"{owner} must define {either(lacks, 'and')}")
    if wrong := misfit(owner, "__init__", kind, ()):
        raise HandsUpError(wrong)
    game: AnyGame = kind()
    _check_facts(name, game)
    _check_actions(game)
    check_listed(game)
    _check_options(game)
    for method, takes in _hooks(kind).items():
        own = inspect.getattr_static(game, method)
        if not isinstance(own, property):
            own = getattr(game, method)
        if is_ours(own):
            continue
        wrong = misfit(owner, method, own, takes)
        # The rest may never be called, or be a helper that is older than the hook of its name.
        if wrong and (method in CHECKS or any(method in _abstract(base) for base in kind.__mro__)):
            raise HandsUpError(wrong)
        if inspect.isroutine(own):
            vars(game)[method] = _watched(game, method, own, wrong)
    return game


def _abstract(kind: type) -> frozenset[str]:
    return getattr(kind, "__abstractmethods__", frozenset())


def _hooks(kind: type) -> dict[str, list[str]]:
    """The methods that the hub's base classes offer, with the arguments that each is given."""
    return {
        name: list(inspect.signature(method).parameters)[1:]
        for base in kind.__mro__
        if is_ours(base) and inspect.isabstract(base)
        for name, method in vars(base).items()
        if inspect.isfunction(method) and not name.startswith("_")
    }


def _watched(
    game: AnyGame, name: str, method: Callable[..., Any], unfit: str | None
) -> Callable[..., Any]:
    kind = type(game)
    where, check = f"{kind.__name__}.{name}()", CHECKS.get(name)
    # Looked up at each call, so that a test can still patch the class.
    is_plain = inspect.isfunction(inspect.getattr_static(kind, name))

    @wraps(method)
    def call(*args: Any, **named: Any) -> Any:
        try:
            own = MethodType(getattr(kind, name), game) if is_plain else method
            answer = own(*args, **named)
        except HandsUpError:
            raise
        except Exception as error:
            raised = f"{where} raised {type(error).__name__}{place_in(method.__module__, error)}"
            cure = ", or raise Refused to turn the action down" if name == "apply" else ""
            sentence = f"{raised}. Mend it{cure}. The log has the traceback."
            note_blame(error, f"{unfit}." if unfit else sentence)
            raise
        if name in _SENT_AS_JSON:
            answer = as_json(answer)
        wrong = check and check(game, answer)
        if name == "apply" and args and not wrong:
            wrong = reused_number(game, args[0], answer)
        if wrong:
            raise PluginBug(f"{where} returned {wrong}.")
        return answer

    return call


def _check_facts(name: str, game: AnyGame) -> None:
    owner = type(game).__name__
    if game.name != name or not _NAME.fullmatch(name):
        raise HandsUpError(
            f"{owner}.name is {quote(game.name)}, but must be the same as its entry "
            "point's name, in lower-case letters, digits and hyphens"
        )
    if not (isinstance(game.title, str) and isinstance(game.blurb, str)):
        raise HandsUpError(f"{owner}.title and blurb must be text")
    if not isinstance(game.menu_order, int):
        raise HandsUpError(f"{owner}.menu_order must be a whole number")
    match game.seats:
        case (int(fewest), int(most)) if 1 <= fewest <= most:
            pass
        case _:
            raise HandsUpError(f"{owner}.seats must be (fewest, most), such as (2, 8)")


def _check_actions(game: AnyGame) -> None:
    owner = type(game).__name__
    by_verb: dict[str, type[Action]] = {}
    if not isinstance(game.actions, tuple | list | set | frozenset):
        raise HandsUpError(f"{owner}.actions must be a tuple, and one of one has a comma: (Go,)")
    for action in game.actions:
        if not (inspect.isclass(action) and issubclass(action, Action)):
            raise HandsUpError(f"{owner}.actions must list subclasses of handsup.Action")
        verb, named = action.model_fields["do"].default, action.__name__
        if not (isinstance(verb, str) and verb):
            raise HandsUpError(f'{named} needs a verb, as in do: Literal["go"] = "go"')
        if verb != fold(verb):
            raise HandsUpError(f"{named}.do must be in lower case: write {quote(fold(verb))}")
        if verb == "undo" and not issubclass(action, Undo):
            raise HandsUpError(f'{named} has the verb "undo", which the hub does: leave it out')
        if not is_ours(action):
            _check_fields(action)
        # A later subclass takes its parent's place, as when one game extends another.
        if not issubclass(action, by_verb.setdefault(verb, action)):
            twin = by_verb[verb].__name__
            raise HandsUpError(f"{twin} and {named} share the verb {quote(verb)}: change one's do")


def _check_fields(action: type[Action]) -> None:
    """Pydantic would otherwise find this out at the first tap."""
    try:
        action.model_rebuild()
    except (PydanticUndefinedAnnotation, PydanticUserError) as error:
        cause = error.message.partition(". ")[0]
        raise HandsUpError(
            f"a field of {action.__name__} cannot be read from JSON ({cause}): "
            "give it a type such as Name, Whole or str"
        ) from None


def _check_options(game: AnyGame) -> None:
    if not (inspect.isclass(game.options) and issubclass(game.options, Model)):
        raise HandsUpError(
            f"{type(game).__name__}.options must be a subclass of handsup.Model, "
            "or Model itself if there are none"
        )
    if required := [key for key, field in game.options.model_fields.items() if field.is_required()]:
        raise HandsUpError(f"the option {quote(required[0])} needs a default")
    game.options().model_dump(mode="json")  # The menu does this, for every game at once.
