"""One match of a game that is being checked, and the promises that it is held to."""

import inspect
import json
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from handsup.blame import PluginBug
from handsup.errors import Refused
from handsup.games.actions import Reinstate, Undo
from handsup.games.base import AnyGame, Game
from handsup.games.header import Header, borrowing
from handsup.games.live import PUBLIC, REFEREE
from handsup.games.match import Match
from handsup.games.secrets import Secret
from handsup.plugins import describe_failure
from handsup.table.snapshot import Snapshot
from handsup.testing.breach import Breach
from handsup.testing.imprint import Imprint, difference, imprint
from handsup.testing.leaks import check_secret, viewers_of
from handsup.testing.misuse import Misuse, need_game
from handsup.testing.slips import check_cues, check_view
from handsup.testing.steps import Send, Step
from handsup.testing.tabletop import Tabletop
from handsup.testing.undoing import check_short_cut, check_undo

METHODS = [name for name, _ in inspect.getmembers(Game, inspect.isfunction) if name[0] != "_"]
_STATE_NAMES = {"state", "before", "restored"}
_TAKE_STATES = [
    name for name in METHODS if _STATE_NAMES & {*inspect.signature(getattr(Game, name)).parameters}
]


@dataclass(frozen=True)
class Setting:
    """All that a match starts from."""

    game: type[AnyGame]
    players: tuple[str, ...]
    named: Mapping[str, Any]
    """The rest of `Tabletop`'s arguments."""

    def __str__(self) -> str:
        named = "".join(f", {key}={value!r}" for key, value in self.named.items())
        return f"table = Tabletop({self.game.__name__}, {list(self.players)!r}{named})"


class Trial(Tabletop):
    """A table beside a replay of its own script, by another instance of the game.

    `play` and `inspect` raise `Breach`. So may making one.
    """

    def __init__(self, setting: Setting) -> None:
        self.steps: list[Step] = []
        self.refusals: set[int] = set()
        """The places in `steps` of those that were refused."""
        self.accepted: Counter[str] = Counter()
        self.phases: set[str] = set()
        self.secrets_met: set[str] = set()
        self._kind = setting.game
        self._count = 0
        self._culprit: Breach | None = None
        with self._blaming(passing=(Refused, Misuse)):
            super().__init__(setting.game, setting.players, **setting.named)
        self._shadow: Match | None = None
        self._watched: tuple[object, Imprint] = self.state, imprint(self.state)
        self._shown: tuple[Snapshot, str] | None = None

    @property
    def snapshot(self) -> Snapshot:
        return self._hub.table.snapshot

    @property
    def match(self) -> Match:
        return self._hub.active.match

    @property
    def timer_ms(self) -> float | None:
        """How long until the game wants to be asked again, if it does."""
        wake_us = self._hub.table.wake_us
        return None if wake_us is None else max(1, (wake_us - self._hub.time.now_us()) / 1000)

    def play(self, step: Step) -> bool:
        """Says whether the step was taken."""
        self.steps.append(step)
        was, count = self.match, self._hub.active.count
        is_undo = isinstance(step, Send) and step.action["do"] == "undo" and was.last is not None
        with self._blaming():
            try:
                step.play(self)
            except (Refused, Misuse) as refusal:
                self.refusals.add(len(self.steps) - 1)
                if is_undo and step == self.undo_step():
                    words = f"The referee's undo is refused, though all agree: {refusal}"
                    raise Breach("undo", "admit", words) from None
                self._check_still_shown()
                return False
            if is_undo and self._hub.active.count > count + 1:
                self._check_not_redone(was)
        return True

    def undo_step(self) -> Send:
        return Send({"do": "undo", "agreed": list(self.players)})

    def inspect(self) -> None:
        """Hold the game to every promise, for all that was played since the last time."""
        with self._blaming():
            self._check_unchanged()
            if self._shadow and self._hub.active.count == self._count:
                if self._shown and self._shown[0] is self.snapshot:
                    return
            else:
                self._watched = self.state, imprint(self.state)
                self._check_replay()
            self._draw_views()
            self._check_secrets()
            self._shown = self.snapshot, self._draw_afresh()
            self._check_unchanged()

    def watch_methods(self) -> None:
        """From now on, name the method that changes a state. This is slow."""
        for name in _TAKE_STATES:
            vars(self.game)[name] = self._watching(name, getattr(self.game, name))

    def _watching(self, name: str, method: Callable[..., object]) -> Callable[..., object]:
        def watched(state: object, *more: object) -> object:
            before, refused = imprint(state), False
            try:
                return method(state, *more)
            except Refused:
                refused = True
                raise
            finally:
                if not self._culprit and (how := difference(imprint(state), before, "state")):
                    self._culprit = _mutation(name, refused, how)

        return watched

    @contextmanager
    def _blaming(self, passing: tuple[type[Exception], ...] = ()) -> Iterator[None]:
        """Turn any exception into a breach by the method that it came from."""
        try:
            yield
        except Exception as error:
            if isinstance(error, (Breach, *passing)):
                raise
            if isinstance(error, PluginBug):
                method = next((name for name in METHODS if f".{name}()" in str(error)), "apply")
                raise Breach("answer", method, str(error)) from error
            frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
            functions = {name: inspect.unwrap(getattr(self._kind, name)) for name in METHODS}
            ours = {getattr(each, "__code__", None): name for name, each in functions.items()}
            names = [ours[frame.f_code] for frame in frames if frame.f_code in ours]
            method = names[-1] if names else "apply"
            cure = " To turn a move down, raise handsup.Refused." * (method in ("apply", "admit"))
            words = f"The game raised {describe_failure(error)}.{cure}"
            raise Breach("exception", method, words) from error

    def _check_unchanged(self) -> None:
        state, before = self._watched
        if self._culprit:
            raise self._culprit
        if how := difference(imprint(state), before, "state"):
            raise _mutation("apply", False, how)

    def _check_still_shown(self) -> None:
        """Catches what a refusal leaves on the game's own instance, or anywhere else."""
        if not (self._shown and self._shown[0] is self.snapshot):
            return
        before, now = self._shown[1], self._draw_afresh()
        if now != before:
            how = difference(imprint(json.loads(now)), imprint(json.loads(before)), "view")
            words = f"A refused action changed the view: {how}. Keep everything in the state."
            raise Breach("refusal", "apply", words)

    def _draw_afresh(self) -> str:
        return json.dumps(self.game.view(self.state, PUBLIC, self.snapshot.live))

    def _check_replay(self) -> None:
        stored = self._hub.journal.match(self._hub.active.id)
        method = "apply" if self._shadow else "start"
        try:
            with borrowing(need_game(self._kind)):
                shadow = self._shadow or Match.start(Header.read(stored.header))
            moves = []
            for _, written in stored.actions[self._count :]:
                action = shadow.game.parse(written)
                before, shadow = shadow, shadow.then(action)
                self.accepted[action.do] += 1
                if not (action.aside or isinstance(action, Undo | Reinstate)):
                    moves.append((before, shadow))
            how = difference(imprint(shadow.state), self._watched[1], "state")
        except Refused as refusal:
            how = f"it refuses what the table took ({refusal})"
        if how:
            raise Breach(
                "replay",
                method,
                f"A replay of the script differs from the match: {how}. Use only the state and "
                "the action, and draw any chance in prepare or admit.",
            )
        if how := difference(imprint(shadow.result()), imprint(self.match.result()), "result"):
            words = f"A replay has the same state but another result: {how}. Use only the state."
            raise Breach("replay", "view" if self._kind.result is Game.result else "result", words)
        self._shadow, self._count = shadow, len(stored.actions)
        for before, after in moves:
            check_undo(before, after)
        if not moves:
            check_short_cut(shadow)

    def _check_not_redone(self, was: Match) -> None:
        if imprint(self.state).digest == imprint(was.state).digest:
            raise Breach(
                "undo",
                "prompt",
                f"The hub makes its {was.last_move!r} again as soon as it is undone, so no undo "
                "can get past it. Hold back while live.undone.",
            )

    def _draw_views(self) -> None:
        """The hub itself checks the form of each."""
        live = self.snapshot.live
        for viewer in viewers_of(self.snapshot):
            self.snapshot.view(viewer)
        check_view(self.game, self.game.view(self.state, REFEREE, live))
        check_cues(self.game.lights(self.state, live))
        self.phases.add(str(self.snapshot.view(PUBLIC)["phase"]))

    def _check_secrets(self) -> None:
        for secret in self.game.secrets(self.state):
            if not isinstance(secret, Secret):
                raise Breach("secret", "secrets", f"Yield a handsup.Secret, not {secret!r}.")
            is_new = secret.what not in self.secrets_met
            check_secret(secret, self.snapshot, self._watched[1].digest if is_new else None)
            self.secrets_met.add(secret.what)


def _mutation(method: str, refused: bool, how: str) -> Breach:
    if refused:
        return Breach("refusal", method, f"A refused action changed the state: {how}.")
    words = f"A state was changed in place, so undo cannot return to it: {how}. Make a new one."
    return Breach("purity", method, words)
