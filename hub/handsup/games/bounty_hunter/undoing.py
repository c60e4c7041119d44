"""What an undo would take back, in words, and what would go with it."""

from handsup.games.bounty_hunter import actions, misdeals
from handsup.games.bounty_hunter.state import State
from handsup.games.moves import SOME_MOVE, Move
from handsup.text import either


def describe(move: Move[State]) -> str:
    """Words to follow "Take back". They say only what the whole table saw."""
    match move.action:
        case actions.Proceed() | actions.Score() if move.before.learning:
            return f"the end of the {'lesson' if move.before.page else 'practice round'}"
        case actions.Arm():
            return f"the arming of round {move.before.number}"
        case actions.Score():
            return f"the score of round {move.before.number}"
        case actions.Rule(player=player, outcome=outcome):
            return f"the ruling on {player} ({outcome})"
        case actions.Sweep(players=players):
            return f"the capture of {either(players, 'and')}"
        case actions.NameCapture(target=target):
            return f"the naming of {target}"
        case actions.Hunter(player=player):
            return f"making {player} the hunter"
        case actions.Pardon(player=player):
            return f"the pardon of {player or 'every roll'}"
        case actions.Join(player=player):
            return f"{player}'s joining"
        case actions.Leave(player=player):
            return f"{player}'s leaving"
        case actions.Look() | actions.Swap() | actions.Keep():
            return f"{move.action.by}'s {move.action.do}"
        case actions.Redo():
            return "the replay"
        case actions.Settle():
            return "the end of the heat"
    return SOME_MOVE


def warning(state: State, move: Move[State], erases_evidence: bool) -> str | None:
    round_, was = state.round, move.before.round
    if isinstance(move.action, actions.Redo) and was and misdeals.is_hidden(was):
        return "Those cards cannot come back. The next undo reaches the move before that deal."
    if round_ is None:
        return "This heat goes too, with every press made in it." if erases_evidence else None
    race = "The race goes too, with every press made in it."
    if round_.deal and isinstance(move.action, actions.Arm | actions.Look | actions.Swap):
        afresh = "Cards have been seen, so the round is dealt afresh and every screen says so."
        return f"{race} {afresh}" if round_.declared else afresh
    return race if round_.declared and isinstance(move.action, actions.Arm) else None
