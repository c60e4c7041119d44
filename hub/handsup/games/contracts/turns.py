"""What goes round the table: the turn, the crown, the initiative and the dice."""

from dataclasses import replace

from handsup.errors import Refused
from handsup.games.contracts.actions import (
    First,
    Initiative,
    Monarch,
    Pass,
    Roll,
    Timer,
    TurnAction,
)
from handsup.games.contracts.state import State, Turn

COIN = ("heads", "tails")


def apply(state: State, action: TurnAction) -> State:
    match action:
        case First():
            if action.player is None:
                raise Refused('In a script, "first" needs the "player" who was picked.')
            player = state.ledger.alive(action.player)
            after = replace(state, turn=Turn(player, 1, action.at_ms or 0, kept=True))
            return after.noting(action.do, f"{player} goes first.", None, f"{player} goes first.")
        case Pass():
            return _pass(state, action)
        case Timer():
            if state.turn.timed:
                raise Refused("This turn's timer is already running.")
            return replace(state, turn=replace(state.turn, since_ms=action.at_ms or 0, timed=True))
        case Monarch():
            holder = state.ledger.alive(action.player) if action.player else None
            text = f"{holder or 'Nobody'} is the monarch."
            return replace(state, monarch=holder).noting(action.do, text, holder or state.monarch)
        case Initiative():
            holder = state.ledger.alive(action.player) if action.player else None
            text = f"{holder or 'Nobody'} has the initiative."
            after = replace(state, initiative=holder)
            return after.noting(action.do, text, holder or state.initiative)
        case Roll():
            return _roll(state, action)


def _pass(state: State, action: Pass) -> State:
    by, turn = state.ledger.alive(action.by), state.turn
    if by != turn.player:
        raise Refused(f"It is {turn.player}'s turn, not {by}'s.")
    turn = Turn(state.neighbour(by), turn.number + 1, action.at_ms or turn.since_ms, kept=True)
    return replace(state, turn=turn).noting(action.do, f"Turn {turn.number}: {turn.player}.", by)


def _roll(state: State, action: Roll) -> State:
    by, sides, face = action.by and state.ledger.alive(action.by), action.sides, action.face
    if face is None:
        raise Refused('In a script, "roll" needs the "face" that came up.')
    if face > sides:
        raise Refused(f"A d{sides} cannot show {face}.")
    thing, shown = ("coin", COIN[face - 1]) if sides == len(COIN) else (f"d{sides}", str(face))
    text = f"{by}'s {thing} shows {shown}." if by else f"The {thing} shows {shown}."
    # It is nobody's own move: a seat that could undo its roll could roll until it won.
    return state.noting(action.do, text, None, text)
