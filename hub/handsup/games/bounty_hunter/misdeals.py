"""Keeps the hub's deal from a referee who plays.

A card can be seen early through an undo, a redo, a downloaded script, or another player's pad or
seat. Whatever could have shown one throws the deal out, and the whole table is told, on a list that
no undo shortens and that follows the table to its next match.
"""

from dataclasses import replace

from handsup.games.actions import Action
from handsup.games.bounty_hunter.actions import MOST_LEFT_DEALS, LeftDeals, Redo
from handsup.games.bounty_hunter.judge import judge
from handsup.games.bounty_hunter.state import Deal, Misdeal, Round, State

_UNDONE = "An undo threw out the deal."
_LEFT = "The referee left the last match in the middle of a round."


def is_hidden(round_: Round) -> bool:
    """Whether the hub holds cards that the table has not been shown."""
    if round_.deal is None or round_.deal.face_up:
        return False
    return not round_.declared or bool(judge(round_).open)


def noting_shown(round_: Round) -> Round:
    """Call it before each change, so that a race which reopens does not hide its cards again."""
    deal = round_.deal
    if deal is None or deal.face_up or is_hidden(round_):
        return round_
    return replace(round_, deal=replace(deal, face_up=True))


def after_redo(state: State, round_: Round, redo: Redo) -> tuple[Misdeal, ...]:
    if round_.deal is None:
        return state.misdeals
    why = "The referee threw out the deal."
    if redo.cause == "race":
        why = "The race went on after its bounties were shown."
    elif redo.shown and redo.cause == "pad":
        why = f"{redo.shown} was given another pad."
    elif redo.shown and redo.cause == "seat":
        why = f"{redo.shown}'s seat moved to another device."
    elif redo.shown:
        why = f"The referee's move for {redo.shown} gave a card away."
    return (*state.misdeals, Misdeal(state.deal_number, why))


def in_discovery(state: State) -> bool:
    """Whether the hub's cards are out, and a seat or its declaring key could give one away."""
    return bool(state.round and state.round.deal and not state.round.declared)


def carried_over(state: State, left: State) -> list[Action]:
    """What tells the match that comes to the table of the deals that went with the one before."""
    reasons = _reasons(left, left.number)
    deals = len(reasons) + bool(left.round and is_hidden(left.round) and not left.learning)
    if _LEFT in reasons and state.round and is_hidden(state.round):
        deals -= 1  # The table is going back to a deal that it had left.
    if not deals:
        return []
    notice = LeftDeals(deals=min(deals, MOST_LEFT_DEALS))
    # Or the referee could keep two deals, and play the better one.
    return [Redo(), notice] if in_discovery(state) else [notice]


def after_leaving(state: State, left: LeftDeals) -> tuple[Misdeal, ...]:
    return state.misdeals + (Misdeal(state.number, _LEFT),) * left.deals


def after_undo(restored: State, left: State) -> State:
    if restored.options.deal != "hub":
        return restored
    round_, misdeals = restored.round, left.misdeals
    lost = (*misdeals, Misdeal(restored.deal_number, _UNDONE))
    was = left.round.deal if left.round else None
    if not (round_ and round_.deal):
        return replace(restored, misdeals=lost if was and not was.spoiled else misdeals)
    deal = round_.deal
    if left.round and was:
        if was.spoiled or _shows_a_card(round_, deal, left.round, was):
            deal, misdeals = replace(deal, spoiled=True), misdeals if was.spoiled else lost
        elif not is_hidden(left.round):
            deal = replace(deal, face_up=True)
    elif is_hidden(round_):  # A redo or a skip is taken back, and the script could be read.
        deal = replace(deal, spoiled=True)
    elif left.deal_number == restored.deal_number:
        misdeals = _without_last(misdeals, restored.deal_number)
    if deal.face_up and round_.declared and judge(round_).open:
        deal = replace(deal, reopened=True)
    return replace(restored, round=replace(round_, deal=deal), misdeals=misdeals)


def _shows_a_card(round_: Round, deal: Deal, left: Round, was: Deal) -> bool:
    """Whether the move taken back was a swap, or a look that could now be made at another card."""
    if deal.identities != was.identities:
        return True
    return not round_.declared and (left.declared or was.looking_at is not None)


def _without_last(misdeals: tuple[Misdeal, ...], number: int) -> tuple[Misdeal, ...]:
    place = max(n for n, misdeal in enumerate(misdeals) if misdeal.round == number)
    return misdeals[:place] + misdeals[place + 1 :]


def _reasons(state: State, number: int) -> list[str]:
    return [misdeal.why for misdeal in state.misdeals if misdeal.round == number]


def told(state: State) -> str | None:
    """What the table is told of this round's misdeals."""
    reasons = _reasons(state, state.deal_number)
    if not reasons:
        return None
    times = f" That makes {len(reasons)} deals thrown out this round." if len(reasons) > 1 else ""
    return f"Dealt afresh. {reasons[-1]}{times}"
