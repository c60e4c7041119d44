"""The check that any game can run on itself."""

import inspect
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any

from handsup.errors import HandsUpError, Refused
from handsup.games.base import AnyGame, Game
from handsup.games.header import borrowing
from handsup.games.script import MAX_SCRIPT_BYTES, replay
from handsup.pads.gpio.settings import MAX_PADS
from handsup.sim.stage import NAMES
from handsup.testing.breach import Breach, Promise
from handsup.testing.misuse import Misuse, need_game, need_number
from handsup.testing.monkey import Monkey, Moves
from handsup.testing.shrinking import retrace, shrink
from handsup.testing.steps import Send, Step
from handsup.testing.trial import Setting, Trial
from handsup.text import either, read_text

Script = str | PathLike[str]

_PADS: tuple[dict[str, Any], ...] = (
    {"pads": "serial"},
    {"pads": "gpio"},
    {"pads": "serial", "second": "call", "faces": True},
)


class CheckFailed(AssertionError):
    """A game broke a promise. The message has the shortest way found to break it again."""

    def __init__(
        self, game: AnyGame, breach: Breach, steps: Sequence[str] = (), script: str = ""
    ) -> None:
        self.promise: Promise = breach.promise
        self.method = breach.method
        """The game's method to look at."""
        self.steps = list(steps)
        """Lines of Python that lay the table and play up to the failure."""
        self.script = script
        """The play script at that point."""
        parts = [f"{breach}\nLook at {_place_of(game, breach.method)}."]
        for title, lines in ("To see it again", steps), ("The play script", script.splitlines()):
            if lines:
                parts.append("\n    ".join([f"{title}:", *lines]))
        super().__init__("\n\n".join(parts))


@dataclass
class Report:
    """How far a check that passed got. A test can hold it to more."""

    matches: int = 0
    wins: int = 0
    accepted: Counter[str] = field(default_factory=Counter)
    """By verb, whether it came from a person, a pad or the hub."""
    refused: int = 0
    phases: set[str] = field(default_factory=set)
    secrets: set[str] = field(default_factory=set)
    """The `what` of each secret that was met."""
    unplayed: list[str] = field(default_factory=list)
    """The game's verbs that were never accepted."""


def check_game(
    game: str | type[AnyGame],
    players: Sequence[str] | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    moves: Moves = (),
    scripts: Iterable[Script] | Script = (),
    seed: int = 0,
    matches: int = 3,
    turns: int = 60,
) -> Report:
    """Play the game at random, and raise `CheckFailed` unless it keeps every promise.

    A replay gives the same state, undo works, a refusal changes nothing, no state is changed in
    place, and no view holds one of the game's `secrets`.

    `moves` are actions that chance would not find: a list, or a function of the state and a
    `Random`. Each of `scripts`, a play script or its path, is played first and then played on.
    """
    __tracebackhide__ = True
    rules, report = need_game(game), Report()
    need_number("matches", matches, 0, 10**6)
    need_number("turns", turns, 0, 10**6)
    monkey = Monkey(rules, moves, Random(f"check {seed}"))
    scripts = [scripts] if isinstance(scripts, str | PathLike) else scripts
    plans = [_read_script(rules, script, seed) for script in scripts]
    plans += [(each, []) for each in _settings(rules, players, options, seed, matches)]
    for setting, steps in plans:
        with _trying(rules, setting) as trial:
            trial.inspect()
            for step in steps:
                trial.play(step)
                trial.inspect()
            report.wins += bool(rules.winners(trial.state)) | monkey.play(trial, turns)
            report.matches += 1
            report.accepted += trial.accepted
            report.refused += len(trial.refusals)
            report.phases |= trial.phases
            report.secrets |= trial.secrets_met
    verbs = [kind.model_fields["do"].default for kind in rules.actions]
    report.unplayed = [verb for verb in verbs if not report.accepted[verb]]
    if breach := _emptiness(rules, report, bool(options)):
        raise CheckFailed(rules, breach)
    return report


def _emptiness(game: AnyGame, report: Report, has_options: bool) -> Breach | None:
    """Why the check has proved nothing, if it has not."""
    cure = "Give check_game some `moves` or `scripts` that get there."
    # Evidence is often taken at any time, so it alone shows nothing of the rules.
    kinds = [kind for kind in game.actions if not kind.aside] or game.actions
    if all(kind.model_fields["do"].default in report.unplayed for kind in kinds):
        words = f"No move was ever accepted, in {report.refused:,} tries, so nothing was checked."
        return Breach("play", "apply", f"{words} {cure}")
    # Under some options a game may have nothing to hide.
    if type(game).secrets is not Game.secrets and not (report.secrets or has_options):
        never = f" It never got to {either(map(repr, report.unplayed))}." * bool(report.unplayed)
        return Breach("play", "secrets", f"The play never reached a secret.{never} {cure}")
    return None


@contextmanager
def _trying(game: AnyGame, setting: Setting) -> Iterator[Trial]:
    __tracebackhide__ = True
    try:
        trial = Trial(setting)
    except Breach as breach:
        raise CheckFailed(game, breach, [str(setting)]) from breach.__cause__
    with trial:
        try:
            yield trial
        except Breach as breach:
            again, traced = retrace(setting, shrink(setting, trial, breach), watch=True)
            with again:
                # A game that uses chance of its own may not fail the same way twice.
                shown, found = (again, traced) if traced else (trial, breach)
                lines = [str(setting), *map(str, shown.steps)]
                raise CheckFailed(game, found, lines, shown.script()) from found.__cause__


def _settings(
    game: AnyGame,
    players: Sequence[str] | None,
    options: Mapping[str, Any] | None,
    seed: int,
    matches: int,
) -> Iterator[Setting]:
    """The usual table, the smallest and the largest, each with another kind of pad."""
    tables = [tuple(players)] if players else _tables(game, options or {})
    for number in range(matches):
        seated, named = tables[number % len(tables)], _PADS[number % len(_PADS)]
        if type(game).from_pad is Game.from_pad or len(seated) > MAX_PADS:
            named = {"pads": None if len(seated) <= MAX_PADS else "serial"}
        named = named | ({"options": dict(options)} if options else {})
        yield Setting(type(game), seated, named | {"seed": seed * matches + number})


def _tables(game: AnyGame, options: Mapping[str, Any]) -> list[tuple[str, ...]]:
    fewest, most = game.seats_with(game.options.read(options, where="options"))
    most = min(most, max(fewest, len(NAMES)))
    names = (*NAMES, *(f"Player {number}" for number in range(len(NAMES) + 1, most + 1)))
    tables, refusal = [], None
    for count in dict.fromkeys((max(fewest, min(most, game.usual_players)), fewest, most)):
        setting = Setting(type(game), names[:count], {"pads": None, "options": options})
        try:
            with _trying(game, setting):
                tables.append(setting.players)
        except Refused as error:
            refusal = error
    if not tables:
        raise Misuse(f"No match would start: {refusal} Give check_game `players` or `options`.")
    return tables


def _read_script(game: AnyGame, script: Script, seed: int) -> tuple[Setting, list[Step]]:
    is_text = isinstance(script, str) and script.lstrip().startswith("{")
    try:
        text = str(script) if is_text else read_text(Path(script), MAX_SCRIPT_BYTES)
        with borrowing(game):
            played = replay(text)
    except HandsUpError as error:
        raise Misuse(f"One of the scripts cannot be played. {error}") from None
    header = played.match.header
    if header.game != game.name:
        raise Misuse(f"One of the scripts is for {header.game!r}, not {game.name!r}.")
    named = {"pads": None, "options": header.options, "seed": seed}
    agreed = {"agreed": list(header.players)}
    written = (action.to_json() for action in played.accepted)
    steps: list[Step] = [Send(each | agreed if each["do"] == "undo" else each) for each in written]
    return Setting(type(game), header.players, named), steps


def _place_of(game: AnyGame, method: str) -> str:
    """Such as `Quiz.apply (quiz/game.py:40)`."""
    name, function = f"{type(game).__name__}.{method}", getattr(type(game), method)
    if function is getattr(Game, method):
        return f"{name}, which the game has left as the default"
    code = getattr(inspect.unwrap(function), "__code__", None)
    return f"{name} ({code.co_filename}:{code.co_firstlineno})" if code else name
