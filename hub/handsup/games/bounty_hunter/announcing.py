"""The events of a match: `armed`, `declared`, `verdict` and `scored`."""

from collections.abc import Iterator

from handsup.games.announcements import Announcement
from handsup.games.bounty_hunter.firmness import firmness_of
from handsup.games.bounty_hunter.judge import Judgement, judge
from handsup.games.bounty_hunter.round_view import margin_ms
from handsup.games.bounty_hunter.shapes import RoundView
from handsup.games.bounty_hunter.state import State
from handsup.games.live import Live


def announcements(state: State, live: Live) -> Iterator[Announcement]:
    """Those of the last scored round and of the one in play. Discovery adds nothing to `armed`."""
    if state.scored.last:
        yield from _scored(state, state.scored.last.brief)
    if state.round:
        # An undo gives a serial out again, and only the time tells that round from the next.
        run = state.serial, live.opened_us
        yield _of_round(state, "armed", state.number, {}, gist=run, opens=True)
        if state.round.declared:
            yield from _race(state, judge(state.round), live)


def _race(state: State, judgement: Judgement, live: Live) -> Iterator[Announcement]:
    firmness, declared_us = firmness_of(judgement, live), judgement.declaration.stamp.at_us
    firm = [player for player in judgement.verdicts if firmness.is_firm(player)]
    # Until the pads have vouched for that moment, an earlier key could name another hunter.
    if firm or all(need.until_us > declared_us for need in firmness.unmet()):
        yield _of_round(state, "declared", state.number, {"hunter": judgement.hunter})
    for player in firm:
        verdict = judgement.verdicts[player]
        yield _verdict(state, state.number, player, verdict.outcome, margin_ms(judgement, verdict))


def _scored(state: State, round_: RoundView) -> Iterator[Announcement]:
    """Scoring makes firm whatever still waited for a pad."""
    number = round_["number"]
    yield _of_round(state, "declared", number, {"hunter": round_["hunter"]})
    for player, verdict in round_["verdicts"].items():
        yield _verdict(state, number, player, verdict["outcome"], verdict["margin_ms"])
    # The scores also change when somebody joins or leaves, which is no new scoring.
    yield _of_round(state, "scored", number, {"scores": dict(state.scores)}, gist=round_["points"])


def _verdict(
    state: State, number: int, player: str, outcome: str, margin: float | None
) -> Announcement:
    data: dict[str, object] = {"player": player, "outcome": outcome, "margin_ms": margin}
    return _of_round(state, "verdict", number, data, about=player, gist=outcome)


def _of_round(
    state: State,
    name: str,
    number: int,
    data: dict[str, object],
    *,
    about: str = "",
    gist: object = None,
    opens: bool = False,
) -> Announcement:
    whole = {"round": number, **data} | ({"practice": True} if state.is_practice else {})
    return Announcement(name, whole, round=number, about=about, gist=gist, opens=opens)
