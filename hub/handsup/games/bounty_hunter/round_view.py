"""A declared round, as the pages show it."""

from typing import Any

from handsup.games.bounty_hunter import misdeals, words
from handsup.games.bounty_hunter.firmness import Firmness, firmness_of, hang_on_a_name
from handsup.games.bounty_hunter.judge import Judgement, Verdict
from handsup.games.bounty_hunter.mark import Reading
from handsup.games.bounty_hunter.shapes import (
    Named,
    RoundView,
    Suspect,
    Unnamed,
    VerdictView,
)
from handsup.games.bounty_hunter.state import State
from handsup.games.bounty_hunter.timeline import MOST_PRESSES
from handsup.games.live import Live
from handsup.timing.stamp import to_ms


def round_view(state: State, judgement: Judgement, live: Live | None) -> RoundView:
    verdicts = judgement.verdicts
    firmness = firmness_of(judgement, live) if live else None
    sensors = {p for p, caps in live.caps.items() if caps & {"roll", "face"}} if live else set()
    early = [verdict.early_roll for verdict in verdicts.values()]
    believed = [
        roll
        for roll in judgement.flagged
        if roll.mark.sure or verdicts[roll.mark.by].outcome == "forfeit"
    ]
    panics = _players([*early, *believed, *(v.false_declaration for v in verdicts.values())])
    return {
        "number": state.number,
        "dealer": state.dealer,
        "hunter": judgement.hunter,
        "scored": False,
        "speeds": dict(judgement.round.speeds),
        "verdicts": {player: _verdict(judgement, player, firmness) for player in verdicts},
        "notes": words.notes(judgement, state.sensed | sensors),
        "suspects": _suspects(judgement),
        "unnamed": _unnamed(judgement),
        "named": _named(judgement),
        "to_name": hang_on_a_name(judgement),
        "by_hand": judgement.round.was_declared_by_hand,
        "stacked": bool(judgement.round.deal and judgement.round.deal.stacked),
        "misdeal": misdeals.told(state),
        "handicaps": dict(judgement.round.handicaps_ms),
        "proposal": _proposal(judgement),
        "may_hunt": [player for player in verdicts if player in judgement.declarers],
        "rolled_early": _players(early),
        "panicked": panics[0] if panics else None,
        "bounties": {},
        "points": {},
        "timeline": [r.moment(judgement.declaration.stamp) for r in judgement.timeline],
    }


def _players(readings: list[Reading | None]) -> list[str]:
    marks = sorted((reading.mark for reading in readings if reading), key=lambda mark: mark.place)
    return [mark.by for mark in marks]


def _suspects(judgement: Judgement) -> list[Suspect]:
    verdicts = judgement.verdicts
    return [
        {
            "player": player,
            "ms": to_ms(roll.stamp.at_us - judgement.declaration.stamp.at_us),
            "note": words.early_roll_note(judgement, roll),
            "action": {"do": "rule", "player": player, "outcome": "forfeit"},
        }
        for roll in judgement.flagged
        if not verdicts[player := roll.mark.by].ruled and not verdicts[player].forfeits
    ]


def _verdict(judgement: Judgement, player: str, firmness: Firmness | None) -> VerdictView:
    verdict = judgement.verdicts[player]
    pair = _margin(judgement, verdict)
    return {
        "outcome": verdict.outcome,
        "margin_ms": margin_ms(judgement, verdict),
        "too_close": verdict.dead_heat and not verdict.ruled,
        "reason": words.reason(judgement, player),
        "firm": firmness.is_firm(player) if firmness else verdict.outcome != "open",
        "ruled": verdict.ruled,
        "silent": verdict.silent,
        "handicap_ms": to_ms(judgement.lead_us(player)),
        "between": [mark_id for _, mark_id in pair] or None,
    }


def margin_ms(judgement: Judgement, verdict: Verdict) -> float | None:
    pair = _margin(judgement, verdict)
    return to_ms(pair[1][0] - pair[0][0]) if pair else None


def _margin(judgement: Judgement, verdict: Verdict) -> list[tuple[int, int]]:
    """The time and id of the two marks that the margin lies between, if it has one."""
    if verdict.ruled:
        return []
    if verdict.early_roll:
        pair = verdict.early_roll.mark, judgement.declaration
    elif verdict.hands and verdict.capture:
        pair = verdict.hands.mark, verdict.capture.mark
    else:
        return []
    return [(mark.stamp.at_us, mark.id) for mark in sorted(pair, key=lambda mark: mark.place)]


def _unnamed(judgement: Judgement) -> list[Unnamed]:
    zero_us = judgement.declaration.stamp.at_us
    unnamed: list[Unnamed] = [
        {
            "capture": number,
            "ms": to_ms(capture.stamp.at_us - zero_us),
            "error_ms": to_ms(capture.stamp.error_us),
        }
        for number, capture in enumerate(judgement.targetless(), 1)
        if capture.target is None
    ]
    return sorted(unnamed, key=lambda capture: capture["ms"])[:MOST_PRESSES]


def _named(judgement: Judgement) -> list[Named]:
    zero_us = judgement.declaration.stamp.at_us
    return [
        Named(capture=number, ms=to_ms(capture.stamp.at_us - zero_us), target=capture.target)
        for number, capture in enumerate(judgement.targetless(), 1)
        if capture.target
    ][:MOST_PRESSES]


def _proposal(judgement: Judgement) -> list[dict[str, Any]]:
    """Rulings rather than names, since nobody knows which stamp went with which fugitive."""
    verdicts = judgement.verdicts.values()
    stamps = judgement.nameable()
    spent = {v.capture.roll for v in verdicts if v.capture and v.capture.face}
    faces = {stamp.roll for stamp in stamps if judgement.face_decides(stamp)} - spent
    cover = len(faces) + sum(not judgement.face_decides(stamp) for stamp in stamps)
    quiet = [v for v in verdicts if v.outcome in ("open", "captured") and not v.capture]
    if cover < len(quiet):
        return []
    return [
        {"do": "rule", "player": player, "outcome": "captured"}
        for player in judgement.open
        if not judgement.verdicts[player].silent
    ]
