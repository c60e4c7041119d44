"""Pursuit as the hub sees it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from random import Random

from handsup.errors import NotAllowed
from handsup.games import moves
from handsup.games.actions import Action, Undo, find_player
from handsup.games.base import Game, View
from handsup.games.live import Live, Viewer, Wait
from handsup.games.pursuit import computer
from handsup.games.pursuit.cards import CARDS, LOCATIONS, Draw, Guess, Move, Options
from handsup.games.pursuit.chase import Chase
from handsup.games.pursuit.secrets import secrets_of
from handsup.games.pursuit.shapes import ChaseView
from handsup.games.pursuit.view import account, chase_view
from handsup.games.secrets import Secret
from handsup.timing.signal import Signal

THINK_US = 2_000_000
AFTER_UNDO_US = 10_000_000
"""Long enough to undo again, past the computer's move."""


class Pursuit(Game[Chase, Options]):
    name = "pursuit"
    title = "Pursuit"
    blurb = "One runs for the border in secret. The rest take turns to guess where."
    seats = (2, 8)
    actions = (Draw, Move, Guess)
    options = Options
    view_type = ChaseView
    menu_order = 20

    def start(self, players: tuple[str, ...], options: Options) -> Chase:
        return Chase.start(players, options)

    def apply(self, state: Chase, action: Action) -> Chase:
        assert isinstance(action, Draw | Move | Guess)
        return state.then(action)

    def view(self, state: Chase, viewer: Viewer, live: Live | None) -> View:
        # Anyone may claim a free seat, and the computer's is always free.
        own = viewer == Viewer("seat", state.fugitive) and state.fugitive not in state.computer
        view = chase_view(state, own)
        view["undone"] = bool(live and live.undone)
        return dict(view)

    def result(self, state: Chase) -> View:
        return dict(chase_view(state, with_route=True))

    def lights(self, state: Chase, live: Live) -> Mapping[str, str]:
        if state.mover:
            return {state.mover: "turn"}
        return {state.fugitive: "captured"} | dict.fromkeys(state.winners, "winner")

    def players(self, state: Chase) -> tuple[str, ...]:
        return state.players

    def winners(self, state: Chase) -> Sequence[str]:
        return state.winners

    def account(self, state: Chase) -> list[str]:
        return list(account(state))

    def holds_secret(self, state: Chase) -> bool:
        return state.due is not None

    def secrets(self, state: Chase) -> Iterable[Secret]:
        return secrets_of(state)

    def scope(self, state: Chase) -> Hashable:
        return len(state.turns), state.due

    def prepare(self, players: tuple[str, ...], options: Options, chance: Random) -> Options:
        """Shuffles until every Pursuer is sure of a guess, unless the destination was placed."""
        rest = [card for card in CARDS if card not in options.deck]
        while True:
            deck = (*options.deck, *chance.sample(rest, len(rest)))
            # A shortcut brings a guess, but may take a location from above the destination.
            guesses = sum(card in LOCATIONS for card in deck[: deck.index(options.destination)])
            if guesses >= len(players) - 1 or options.destination in options.deck:
                return options.model_copy(update={"deck": deck})

    def admit(self, state: Chase, action: Action, sender: Viewer, chance: Random) -> Action:
        if sender.player in state.computer:
            raise NotAllowed(f"The computer plays {sender.player}.")
        action = super().admit(state, action, sender, chance)
        if isinstance(action, Move) and action.location is None and state.due == "move":
            return action.model_copy(update={"location": chance.choice(state.shortcuts())})
        if isinstance(action, Undo) and action.agreed is None:
            # A program has asked its own table. The page sends an empty list, so the hub asks.
            return Undo(agreed=state.players)
        return action

    def describe_move(self, state: Chase, move: moves.Move[Chase], viewer: Viewer) -> str:
        action = move.action
        assert isinstance(action, Draw | Move | Guess)
        what = "shortcut" if isinstance(action, Move) else "draw"
        if isinstance(action, Guess):
            what = f"search of the {action.location}"
        shown = ", which showed the route" if move.after.due is None and not move.undone else ""
        return f"{find_player(state.players, action.by)}'s {what}{shown}"

    def undo_consent(self, state: Chase, move: moves.Move[Chase]) -> Iterable[Sequence[str]]:
        """Both, since nobody forgets a card or an answer. Its own side puts a move back."""
        sides = [state.players[:1], state.players[1:]]
        asked = [side for side in sides if not move.undone or move.before.mover in side]
        people = ([name for name in side if name not in state.computer] for side in asked)
        return [side for side in people if side]

    def from_pad(self, state: Chase, player: str, signal: Signal, live: Live) -> Action | None:
        return Draw(by=player) if signal.kind == "press" else None

    def prompt(self, state: Chase, live: Live) -> Action | Wait | None:
        if state.mover not in state.computer:
            return None
        due_us = live.moved_us + (AFTER_UNDO_US if live.undone else THINK_US)
        if live.now_us < due_us:
            return Wait(due_us)
        view = chase_view(state, with_route=state.mover == state.fugitive)
        return computer.choose(view, Random(f"{live.seed} {live.moved_us}"))
