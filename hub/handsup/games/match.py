"""A match is a fold over its actions. Undo is done here, once, for every game."""

from dataclasses import dataclass, replace
from typing import Any

from handsup.errors import Refused
from handsup.games.actions import Action, Timed, Undo
from handsup.games.base import AnyGame, View
from handsup.games.header import Header


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Match:
    """Immutable: each action gives a new match that points back at the one before."""

    header: Header
    game: AnyGame
    state: Any
    previous: "Match | None" = None
    action: Action | None = None
    """What led here from `previous`."""
    revision: int = 0
    """Counts moves and undos, but not asides, which may be secret."""
    opened_us: int = 0
    moved_us: int = 0
    undone: bool = False
    last_move: str | None = None

    @classmethod
    def start(cls, header: Header) -> "Match":
        game, count = header.rules, len(header.players)
        fewest, most = game.seats
        if not fewest <= count <= most:
            seats = str(most) if fewest == most else f"{fewest} to {most}"
            raise Refused(f"{game.title} takes {seats} players, not {count}.")
        return cls(header, game, game.start(header.players, header.read_options()))

    @property
    def players(self) -> tuple[str, ...]:
        return self.game.players(self.state)

    def result(self) -> View:
        return {"game": self.game.name} | self.game.result(self.state)

    def then(self, action: Action, now_us: int = 0) -> "Match":
        """The match after `action`, which a live table took at `now_us`."""
        if isinstance(action, Undo):
            return self._undo(now_us)
        if isinstance(action, Timed):
            _ = action.stamp  # Refuses evidence that has no time.
        state = self.game.apply(self.state, action)
        same_scope = self.game.scope(state) == self.game.scope(self.state)
        return Match(
            self.header,
            self.game,
            state,
            previous=self,
            action=action,
            revision=self.revision + (not action.aside),
            opened_us=self.opened_us if same_scope else now_us,
            moved_us=self.moved_us if action.aside else now_us,
            undone=self.undone and same_scope,
            last_move=self.last_move if action.aside else action.do,
        )

    def _undo(self, now_us: int) -> "Match":
        asides: list[tuple[Action, object]] = []
        step = self
        while step.previous and step.action and step.action.aside:
            asides.append((step.action, self.game.scope(step.previous.state)))
            step = step.previous
        if step.previous is None:
            raise Refused("There is nothing to undo.")
        match = step.previous
        for action, scope in reversed(asides):
            if scope == self.game.scope(match.state):
                try:
                    match = match.then(action, now_us)
                except Refused:
                    continue  # It rested on the move that was taken back.
        return replace(match, revision=self.revision + 1, moved_us=now_us, undone=True)
