"""Plays a match at random: actions, presses, waits and undos."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any

from handsup.games.actions import Action
from handsup.games.base import AnyGame, Game
from handsup.games.live import REFEREE, Viewer
from handsup.testing.guesses import Guesser
from handsup.testing.misuse import Misuse
from handsup.testing.steps import Advance, Send, Touch
from handsup.testing.trial import Trial

Written = Mapping[str, Any] | Action
Moves = Iterable[Written] | Callable[[Any, Random], Iterable[Written] | Written | None]

TRIES = 25
"""How many actions one turn may have refused before it gives up."""
SHORTEST_MATCH = 8
"""A win in fewer turns is undone, and the match goes on."""
_GAPS_MS = (0, 0.2, 0.7, 5, 40)
_WAITS_MS = (20, 200, 1_000, 3_000)
_LONGEST_WAIT_MS = 10_000


class Monkey:
    """A seeded player of every seat, who favours the verbs that have been played least."""

    def __init__(self, game: AnyGame, moves: Moves, chance: Random) -> None:
        self._schemas = {
            kind.model_fields["do"].default: kind.model_json_schema() for kind in game.actions
        }
        self._asides = {kind.model_fields["do"].default for kind in game.actions if kind.aside}
        self._moves = moves if callable(moves) else [as_json(move) for move in moves]
        self._chance = chance
        self._taken: Counter[str] = Counter()
        self._wins: Counter[str] = Counter()
        self._reads_pads = type(game).from_pad is not Game.from_pad
        self._keeps_time = type(game).prompt is not Game.prompt

    def play(self, trial: Trial, turns: int) -> bool:
        """Until a win, or for this many turns. Says whether there was a win."""
        won = False
        for turn in range(turns):
            self._take_turn(trial)
            trial.inspect()
            if trial.game.winners(trial.state):
                won, verb = True, trial.match.last_move or ""
                self._act(trial, guided=False)
                trial.inspect()
                trial.play(trial.undo_step())
                trial.inspect()
                if turn >= SHORTEST_MATCH and not self._only_ends(verb):
                    break
        return won

    def _take_turn(self, trial: Trial) -> None:
        luck = self._chance.random()
        if luck < 0.06:
            self._undo(trial)
        elif luck < 0.26 and self._reads_pads and trial.snapshot.view(REFEREE)["seating"]:
            self._press(trial)
        elif luck > 0.94 or not self._act(trial, guided=self._chance.random() < 0.85):
            self._wait(trial)

    def _undo(self, trial: Trial) -> None:
        if trial.play(trial.undo_step()) and self._chance.random() < 0.5:
            trial.inspect()
            if trial.play(Send({"do": "reinstate"})):
                # Where that needs consent, each side's word is entered for it.
                request = trial.snapshot.view(REFEREE)["undo_request"]
                for side in request["waiting"] if request else ():
                    trial.play(Send({"do": "answer-undo", "by": side[0]}))

    def _press(self, trial: Trial) -> None:
        chance, longest_ms = self._chance, 60
        seated = list(trial.snapshot.view(REFEREE)["seating"])
        for player in chance.sample(seated, min(len(seated), chance.choice((1, 1, 2, 3)))):
            pad, gap_ms, luck = trial.pad(player), chance.choice(_GAPS_MS), chance.random()
            key = chance.choice(pad.keys) if chance.random() < 0.4 else None
            if luck < 0.04:
                touch, longest_ms = Touch(player, "hold", key, gap_ms), 2_200
            elif luck < 0.15 and "call" not in pad.keys:
                touch = Touch(player, "roll", None, gap_ms)
            elif luck < 0.2 and "face" in trial.snapshot.live.caps.get(player, ()):
                touch = Touch(player, "land", chance.randint(1, 6), gap_ms)
            else:
                touch = Touch(player, "press", key, gap_ms)
            trial.play(touch)
        trial.play(Advance(longest_ms + 40))

    def _wait(self, trial: Trial) -> None:
        wait_ms = trial.timer_ms if self._keeps_time and self._chance.random() < 0.7 else None
        is_near = wait_ms is not None and wait_ms <= _LONGEST_WAIT_MS
        trial.play(Advance(wait_ms if wait_ms and is_near else self._chance.choice(_WAITS_MS)))

    def _act(self, trial: Trial, guided: bool) -> bool:
        chance, snapshot, players = self._chance, trial.snapshot, trial.players
        if guided and (given := self._authors_moves(trial)):
            for action in chance.sample(given, min(len(given), TRIES)):
                if self._send(trial, action):
                    return True
        views = [snapshot.view(v) for v in (REFEREE, *(Viewer("seat", p) for p in players))]
        guesser, verbs = Guesser(chance, players, views), list(self._schemas)
        lists = (view.get("actions") for view in views)
        offered = [verb for each in lists if isinstance(each, list | tuple) for verb in each]
        weights = [self._weight(verb, verb in offered) for verb in verbs]
        for verb in chance.choices(verbs, weights, k=TRIES) if verbs else ():
            if self._send(trial, guesser.action(self._schemas[verb])):
                self._taken[verb] += 1
                self._wins[verb] += bool(trial.game.winners(trial.state))
                return True
        return False

    def _only_ends(self, verb: str) -> bool:
        """Like resigning, which would otherwise keep every match short."""
        return 0 < self._taken[verb] == self._wins[verb]

    def _weight(self, verb: str, is_offered: bool) -> float:
        liking = 0.01 if self._only_ends(verb) else 8 if is_offered else 1
        if verb in self._asides:
            liking /= 5  # Most are always accepted, and they seldom bring the end nearer.
        return liking / math.sqrt(1 + self._taken[verb])

    def _send(self, trial: Trial, action: Mapping[str, Any]) -> bool:
        """From the seat that it names or from the referee, and if refused, from the other."""
        seats: list[str | None] = [None]
        if action.get("by") in trial.players:
            seats.insert(self._chance.randrange(2), action["by"])
        return any(trial.play(Send(action, seat)) for seat in seats)

    def _authors_moves(self, trial: Trial) -> list[Mapping[str, Any]]:
        moves = self._moves
        given = moves(trial.state, self._chance) if callable(moves) else moves
        if isinstance(given, Mapping | Action):
            return [as_json(given)]
        return [as_json(move) for move in given or ()]


def as_json(move: object) -> Mapping[str, Any]:
    if isinstance(move, Action):
        return move.to_json()
    if not (isinstance(move, Mapping) and "do" in move):
        raise Misuse(f'A move is an Action, or a dictionary with "do", not {move!r}.')
    return move
