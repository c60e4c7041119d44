"""What a live hub makes of an action before it is applied. A script is not held to any of this."""

from dataclasses import replace
from random import Random

from handsup.errors import NotAllowed, Refused
from handsup.games.actions import Action, find_player
from handsup.games.bounty_hunter import actions, discovery, play
from handsup.games.bounty_hunter.firmness import hang_on_a_name
from handsup.games.bounty_hunter.judge import judge
from handsup.games.bounty_hunter.state import Round, State
from handsup.games.live import Viewer
from handsup.names import check_person, name_key, new_name
from handsup.text import either, quote


def check_sender(action: Action, sender: Viewer) -> None:
    if isinstance(action, actions.Countdown):
        raise NotAllowed('Only the hub counts down. Send "hold" to stop it.')
    if isinstance(action, actions.LeftDeals):
        raise NotAllowed('Only the hub records a misdeal. Send "redo" to deal afresh.')
    # A player who could call their own pad silent could never be captured.
    if isinstance(action, actions.Silent | actions.Heard) and sender.role != "referee":
        raise NotAllowed(f"Only the hub or the referee can report {quote(action.do)}.")


def dealer_arms(state: State, player: str | None) -> bool:
    """Whether this player may arm a round from their own seat."""
    options = state.options
    is_dealing = options.deal == "cards" and player == state.dealer and not state.page
    return options.table_sets_pace and is_dealing


def admitted(state: State, action: Action, sender: Viewer, chance: Random) -> Action:
    """The action as the journal will hold it."""
    round_ = state.round
    if round_ and sender.role == "referee" and (player := _probed(state, round_, action)):
        return actions.Redo(shown=player)
    if races_on(state, action):
        return actions.Redo(cause="race")
    match action:
        case actions.Arm() if state.options.deal == "hub":
            return discovery.dealt(state, action, chance)
        case actions.Redo():
            return actions.Redo()
        case actions.TurnPage():
            return actions.TurnPage(page=action.page)
        case actions.Reseat():
            # Whoever comes back keeps their spelling, and with it their key, pad and figures.
            known = (name for name in state.left if name_key(name) == name_key(action.player))
            player = next(known, action.player)
            if isinstance(action, actions.Join):
                player = new_name(player, state.players)
                check_person(player)
            return action.model_copy(update={"player": player, "keep_keys": True})
        case actions.Pardon(player=str()) if round_ and "forfeit" in round_.rulings.values():
            return action.model_copy(update={"lift": True})
        case actions.Score() if round_ and round_.declared:
            _check_named(round_)
    return action


def races_on(state: State, action: Action) -> bool:
    """Whether this would count in a race that an undo reopened with its bounties face up."""
    round_ = state.round
    if not (round_ and round_.deal and round_.deal.reopened):
        return False
    if not isinstance(action, actions.Hands | actions.Capture | actions.Press):
        return False
    before, after = judge(round_), judge(play.apply(state, action).round or round_)
    is_unnamed_capture = len(after.targetless()) > len(before.targetless())
    return bool(before.open) and (after.open != before.open or is_unnamed_capture)


def _probed(state: State, round_: Round, action: Action) -> str | None:
    """The player whose card the referee would learn, if this were refused or came to nothing."""
    deal = round_.deal
    if deal is None or round_.declared:
        return None
    if isinstance(action, actions.Declare | actions.Press):
        mark = play.mark_of(state, round_.log, action)
        is_false = not mark.may_declare and replace(mark, may_declare=True).can_declare
        return mark.by if is_false else None
    if (
        isinstance(action, actions.Swap)
        and deal.looking_at
        and not discovery.may_swap(round_, deal)
    ):
        return deal.turn if find_player(round_.players, action.by) == deal.turn else None
    return None


def _check_named(round_: Round) -> None:
    judgement = judge(round_)
    if not judgement.open and (doubtful := hang_on_a_name(judgement)):
        raise Refused(
            f"Name {judgement.hunter}'s captures first, or rule on {either(doubtful, 'and')}:"
            " a capture without a name could change the call."
        )
