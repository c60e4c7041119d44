"""Fugitive as the hub sees it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from random import Random

from handsup.errors import Refused
from handsup.games.actions import Action, AnswerUndo
from handsup.games.base import Game, View
from handsup.games.fugitive import live_table, play, tracked, undoing, view, words
from handsup.games.fugitive.actions import ACTIONS, ApplyEffect, Consent, Leave, Resign, SignedUndo
from handsup.games.fugitive.options import MOST_PLAYERS, Options
from handsup.games.fugitive.secrets import secrets_of
from handsup.games.fugitive.shapes import TableView
from handsup.games.fugitive.state import State
from handsup.games.live import Live, Viewer, Wait
from handsup.games.moves import Move
from handsup.games.secrets import Secret
from handsup.text import fold
from handsup.timing.signal import Signal


class Fugitive(Game[State, Options]):
    """The first player is the Fugitive, and whoever follows is on the Marshal's side."""

    name = view.GAME
    title = "Fugitive"
    blurb = "One lays a secret trail to 42. The other works it out."
    seats = (2, MOST_PLAYERS)
    actions = ACTIONS
    options = Options
    view_type = TableView
    menu_order = 40
    usual_players = 2

    def parse(self, data: object) -> Action:
        if isinstance(data, Mapping):
            for key, verb in data.items():
                if fold(key) == "do" and isinstance(verb, str) and fold(verb) == "undo":
                    return SignedUndo.read({**data, key: "undo"}, where="undo")
        return super().parse(data)

    def start(self, players: tuple[str, ...], options: Options) -> State:
        return play.start(players, options)

    def apply(self, state: State, action: Action) -> State:
        return play.apply(state, action)

    def view(self, state: State, viewer: Viewer, live: Live | None) -> View:
        return dict(view.table_view(state, viewer, live))

    def result(self, state: State) -> View:
        return dict(view.result(state))

    def account(self, state: State) -> list[str]:
        return words.account(state)

    def players(self, state: State) -> tuple[str, ...]:
        return state.players

    def winners(self, state: State) -> Sequence[str]:
        return state.team(state.winner) if state.winner else ()

    def holds_secret(self, state: State) -> bool:
        return state.phase != "over"

    def secrets(self, state: State) -> Iterable[Secret]:
        return secrets_of(state)

    def scope(self, state: State) -> Hashable:
        return state.turn

    def prepare(self, players: tuple[str, ...], options: Options, chance: Random) -> Options:
        return options.shuffled(chance)

    def admit(self, state: State, action: Action, sender: Viewer, chance: Random) -> Action:
        if sender.player is not None:
            live_table.check_seat(state, action, sender.player)
            if isinstance(action, ApplyEffect):
                return action
            if isinstance(action, SignedUndo) and state.last_move is None:
                raise Refused("There is nothing to undo.")
        action = super().admit(state, action, sender, chance)
        if isinstance(action, Consent):
            if not action.agree:
                return AnswerUndo(by=action.by, agree=False)
            action = SignedUndo(by=action.by)
        if isinstance(action, SignedUndo):
            return action if sender.player else undoing.by_referee(state, action)
        action = live_table.as_recorded(state, action, sender)
        if state.tracked:
            tracked.check_misses(state, play.apply(state, action))
        elif sender.role == "referee":
            live_table.screen_refusal(state, action)
        return action

    def bears_on(self, move: Move[State], action: Action, sender: Viewer) -> bool:
        """Teammates must not both guess, but a resignation crosses nobody's move."""
        return not any(isinstance(each, Resign | Leave) for each in (move.action, action))

    def describe_move(self, state: State, move: Move[State], viewer: Viewer) -> str:
        is_shown = undoing.shows_cards(move.after) and not move.undone
        return words.last_move(move.after) + (", which showed every card" if is_shown else "")

    def undo_consent(self, state: State, move: Move[State]) -> Iterable[Sequence[str]]:
        return undoing.sides_to_ask(state, move)

    def seat_may_undo(self, state: State, move: Move[State], player: str) -> bool:
        if player in state.resigned:
            return isinstance(move.action, Leave) and fold(move.action.by) == fold(player)
        return player in state.players and not state.is_computer(state.side_of(player))

    def take_back(self, before: State, after: State, now: State) -> State:
        """The only asides are pencil marks, which `after_undo` keeps."""
        return before

    def after_undo(self, restored: State, left: State) -> State:
        return undoing.with_trace(restored, left)

    def lights(self, state: State, live: Live) -> Mapping[str, str]:
        return live_table.lights(state, live)

    def from_pad(self, state: State, player: str, signal: Signal, live: Live) -> Action | None:
        return live_table.from_pad(state, player, signal, live)

    def prompt(self, state: State, live: Live) -> Action | Wait | None:
        return live_table.prompt(state, live)
