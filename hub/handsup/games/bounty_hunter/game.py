"""Bounty Hunter as the hub sees it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from random import Random

from handsup.errors import Refused
from handsup.games.actions import Action
from handsup.games.announcements import Announcement
from handsup.games.base import Game, Handover, View
from handsup.games.bounty_hunter import admission, announcing, live_table, misdeals, play, undoing
from handsup.games.bounty_hunter.account import account
from handsup.games.bounty_hunter.actions import ACTIONS, Arm, Evidence, Redo
from handsup.games.bounty_hunter.options import FEWEST_PLAYERS, MOST_PLAYERS, Options
from handsup.games.bounty_hunter.secrets import secrets_of
from handsup.games.bounty_hunter.shapes import TableView
from handsup.games.bounty_hunter.state import State
from handsup.games.bounty_hunter.view import GAME, table_view
from handsup.games.live import PUBLIC, Live, Viewer, Wait
from handsup.games.moves import Move
from handsup.games.secrets import Secret
from handsup.timing.signal import Signal

RECENT_ROUNDS = 20


class BountyHunter(Game[State, Options]):
    """The rules of Bounty Hunter."""

    name = GAME
    title = "Bounty Hunter"
    blurb = "One of you is the hunter. At the shout, roll for your life."
    seats = (2, MOST_PLAYERS)
    actions = ACTIONS
    options = Options
    view_type = TableView
    menu_order = 10
    usual_players = 6

    def seats_with(self, options: Options) -> tuple[int, int]:
        return self.seats if options.standoff else (FEWEST_PLAYERS, MOST_PLAYERS)

    def start(self, players: tuple[str, ...], options: Options) -> State:
        return play.start(players, options)

    def apply(self, state: State, action: Action) -> State:
        return play.apply(state, action)

    def view(self, state: State, viewer: Viewer, live: Live | None) -> View:
        return dict(table_view(state, viewer, live))

    def abridge(self, view: View) -> View:
        return view | {"rounds": view["rounds"][-RECENT_ROUNDS:]}

    def lights(self, state: State, live: Live) -> Mapping[str, str]:
        return live_table.lights(state, live)

    def players(self, state: State) -> tuple[str, ...]:
        return state.players

    def winners(self, state: State) -> Sequence[str]:
        return [state.winner] if state.winner else []

    def account(self, state: State) -> list[str]:
        return list(account(table_view(state, PUBLIC, None)))

    def holds_secret(self, state: State) -> bool:
        """Who has rolled in discovery; and the hub's deal, until the race is run."""
        if state.round is None:
            return False
        return not state.round.declared or misdeals.is_hidden(state.round)

    def secrets(self, state: State) -> Iterable[Secret]:
        return secrets_of(state)

    def scope(self, state: State) -> Hashable:
        return state.serial if state.round or state.heat else None

    def take_back(self, before: State, after: State, now: State) -> State | None:
        return play.take_back(before, after, now)

    def after_undo(self, restored: State, left: State) -> State:
        return misdeals.after_undo(restored, left)

    def prepare(self, players: tuple[str, ...], options: Options, chance: Random) -> Options:
        if options.dealer or not players:
            return options
        return options.model_copy(update={"dealer": chance.choice(players)})

    def admit(self, state: State, action: Action, sender: Viewer, chance: Random) -> Action:
        admission.check_sender(action, sender)
        if not (action == Arm() and admission.dealer_arms(state, sender.player)):
            action = super().admit(state, action, sender, chance)
        return admission.admitted(state, action, sender, chance)

    def describe_move(self, state: State, move: Move[State], viewer: Viewer) -> str:
        return undoing.describe(move)

    def undo_warning(self, state: State, move: Move[State], erases_evidence: bool) -> str | None:
        return undoing.warning(state, move, erases_evidence)

    def check_arrival(self, state: State, action: Action, live: Live) -> None:
        if isinstance(action, Evidence) and live_table.in_pause(state, action.stamp, live):
            raise Refused("Nothing counts in the pause between heats. Wait for the go.")

    def from_pad(self, state: State, player: str, signal: Signal, live: Live) -> Action | None:
        action = live_table.from_pad(state, player, signal, live)
        # A press from before the undo is only late, and belongs to the race as it was run.
        if action and signal.stamp.at_us > live.moved_us and admission.races_on(state, action):
            return Redo(cause="race")
        return action

    def after_handover(self, state: State, player: str, what: Handover) -> Sequence[Action]:
        return [Redo(shown=player, cause=what)] if misdeals.in_discovery(state) else []

    def after_match(self, state: State, left: State) -> Sequence[Action]:
        return misdeals.carried_over(state, left)

    def rivals(self, state: State, player: str, signal: Signal) -> Iterable[str]:
        return live_table.rivals(state, player, signal)

    def awaiting(self, state: State, live: Live) -> Mapping[str, int]:
        return live_table.awaiting(state, live)

    def prompt(self, state: State, live: Live) -> Action | Wait | None:
        return live_table.prompt(state, live)

    def announcements(self, state: State, live: Live) -> Iterable[Announcement]:
        return announcing.announcements(state, live)
