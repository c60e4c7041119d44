"""Tries an undo on a copy of a match, and judges what comes back."""

import copy
from dataclasses import replace

from handsup.games.actions import Reinstate, Undo
from handsup.games.base import Game
from handsup.games.live import PUBLIC
from handsup.games.match import Match
from handsup.testing.breach import Breach
from handsup.testing.imprint import difference, imprint


def check_undo(before: Match, after: Match) -> None:
    """`after` is `before` and one move. A game's `after_undo` may leave a trace, but no more."""
    if type(after.game).after_undo is Game.after_undo:
        return  # Undo returns the very state of `before`, which is watched for changes elsewhere.
    undone = after.then(Undo())
    if how := _outline_difference(undone, before):
        raise Breach("undo", "after_undo", f"An undo does not bring back the position: {how}.")
    # A move that shows nothing may have changed only what the game keeps as a trace.
    is_kept = undone.state is after.state or before.result() != after.result()
    was, became, now = (imprint(each.state).digest for each in (before, after, undone))
    if is_kept and now == became != was:
        raise Breach("undo", "after_undo", "An undo leaves the state as the move made it.")
    if how := _outline_difference(undone.then(Reinstate()), after):
        raise Breach("undo", "after_undo", f"A move that is put back does not count: {how}.")


def check_short_cut(match: Match) -> None:
    """A game's `take_back` must give what the hub would work out without it."""
    if type(match.game).take_back is Game.take_back or match.last is None:
        return
    plain = copy.copy(match.game)
    vars(plain)["take_back"] = lambda before, after, now: None
    quick, slow = (replace(match, game=game).then(Undo()) for game in (match.game, plain))
    if how := difference(imprint(quick.state), imprint(slow.state), "state"):
        words = f"The short cut for undo differs from applying the evidence again: {how}."
        raise Breach("undo", "take_back", words)


def _outline_difference(match: Match, wanted: Match) -> str | None:
    one, other = (
        {
            "players": list(each.game.players(each.state)),
            "scope": each.game.scope(each.state),
            "winners": list(each.game.winners(each.state)),
            "phase": each.game.view(each.state, PUBLIC, None).get("phase"),
        }
        for each in (match, wanted)
    )
    wrong = (f"its {k} is {one[k]!r}, not {other[k]!r}" for k in one if one[k] != other[k])
    return next(wrong, None)
