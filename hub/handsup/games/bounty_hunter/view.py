"""The whole table, as one viewer may see it."""

from functools import lru_cache

from handsup.games.bounty_hunter import bounties, lesson, misdeals
from handsup.games.bounty_hunter.admission import dealer_arms
from handsup.games.bounty_hunter.chain import Chain
from handsup.games.bounty_hunter.discovery import discovery_view, may_swap
from handsup.games.bounty_hunter.firmness import firmness_of, hang_on_a_name, was_interrupted
from handsup.games.bounty_hunter.judge import judge
from handsup.games.bounty_hunter.live_table import is_paused
from handsup.games.bounty_hunter.options import (
    ESCAPES_ON,
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    STAND_IN_DECK,
)
from handsup.games.bounty_hunter.pace import pace_view
from handsup.games.bounty_hunter.round_view import round_view
from handsup.games.bounty_hunter.shapes import HeatView, Phase, RoundView, TableView
from handsup.games.bounty_hunter.standoff import judge_heat
from handsup.games.bounty_hunter.state import Round, ScoredRound, State
from handsup.games.bounty_hunter.tallies import NO_ROUNDS, awards
from handsup.games.live import Live, Viewer
from handsup.text import either

GAME = "bounty-hunter"

_PAD_VERBS = ["press", "roll", "face"]


def phase_of(state: State) -> Phase:
    if state.round is None:
        return "over" if state.winner else "standoff" if state.heat else "dealing"
    if not state.round.declared:
        return "discovery"
    return "capture" if judge(state.round).open else "review"


def table_view(state: State, viewer: Viewer, live: Live | None) -> TableView:
    options, round_, phase = state.options, state.round, phase_of(state)
    deal = round_.deal if round_ else None
    seat = viewer.player if viewer.role == "seat" and viewer.player in state.players else None
    verbs = _seat_verbs(state, seat) if seat else []
    if viewer.role == "referee":
        verbs = _referee_verbs(state) + (["undo"] if live and live.can_undo else [])
        verbs += ["page"] * bool(state.page) + ["proceed"] * state.learning
    pace = (lesson.pace_view if state.learning else pace_view)(state, live) if live else None
    if pace and pace["next"] and not state.held_by and (seat or viewer.role == "referee"):
        verbs.append("hold")
    shown = _shown_bounties(round_)
    keys_give = options.table_sets_pace and phase == "review" and not deal
    return {
        "game": GAME,
        "phase": phase,
        "winners": [state.winner] if state.winner else [],
        "standoff": list(state.heat.contenders) if state.heat else [],
        "scores": dict(state.scores),
        "rounds": _rounds(state, live),
        "players": list(state.players),
        "keys": {player: state.keys[player] + 1 for player in state.players},
        "controls": lesson.controls(live) if live else {},
        "left": dict(state.left),
        "handicaps": options.handicaps(state.players),
        "round": len(state.scored) + (phase not in ("standoff", "over")),
        "dealer": state.dealer,
        "target": options.target,
        "deck": list(options.deck),
        "stand_in_deck": tuple(sorted(options.deck)) == STAND_IN_DECK,
        "options": options.model_dump(mode="json"),
        "practice": state.is_practice,
        "lesson": lesson.lesson_view(state, live) if state.learning else None,
        "speeds": dict(round_.speeds) if round_ else {},
        "escapes_on": {speed: list(faces) for speed, faces in ESCAPES_ON.items()},
        "discovery": discovery_view(deal, seat) if deal and phase == "discovery" else None,
        "bounties": shown or None,
        "beyond_deck": None if deal else bounties.beyond_deck(options, shown),
        "bounty_keys": bounties.on_keys(options) if keys_give else [],
        "stacked": bool(deal and deal.stacked),
        "misdeal": misdeals.told(state),
        "pace": pace,
        "heat": _heat(state, live),
        "heats": list(state.settled),
        "just_settled": bool(live and live.can_undo == "settle"),
        "ask": _ask(state, live) if live else None,
        "awards": awards(state.tallies) if state.winner else [],
        "tallies": dict.fromkeys(state.players, NO_ROUNDS) | dict(state.tallies),
        "actions": verbs,
    }


def _shown_bounties(round_: Round | None) -> dict[str, int]:
    if round_ is None or not round_.declared or misdeals.is_hidden(round_):
        return {}
    return bounties.known(judge(round_))


def _rounds(state: State, live: Live | None) -> list[RoundView]:
    rounds = list(_live_rounds(state.scored)) if live else [scored.full for scored in state.scored]
    # A result is what the history keeps, and it keeps no practice round.
    if state.round and state.round.declared and (live or not state.learning):
        rounds.append(round_view(state, judge(state.round), live))
    return rounds


@lru_cache(maxsize=2)
def _live_rounds(scored: Chain[ScoredRound]) -> list[RoundView]:
    return [each.full if each is scored.last else each.brief for each in scored]


def _heat(state: State, live: Live | None) -> HeatView | None:
    if state.heat is None:
        return None
    judgement = judge_heat(state.heat)
    view = judgement.view(len(state.settled) + 1)
    if live and is_paused(judgement, live):
        view["state"] = "pause"
    return view


def _ask(state: State, live: Live) -> str | None:
    if state.round and state.round.declared:
        judgement = judge(state.round)
        if was_interrupted(judgement, live) and not state.round.scoring:
            return "The hub restarted during this round. Rule on each fugitive, or replay it."
        unheard = [p for p in judgement.open if judgement.verdicts[p].silent]
        if named := [player for player in unheard if judgement.verdicts[player].capture]:
            others = [p for p, heard in live.hearing.items() if heard.silent and p not in named]
            also = f" Also silent: {either(others, 'and')}." if others else ""
            return f"A silent pad captures nobody. Rule on {either(named, 'and')}.{also}"
        if doubts := firmness_of(judgement, live).doubts:
            losers = either(list(dict.fromkeys(doubts.values())), "and")
            return (
                f"The hub missed something from {losers}, which could change a call."
                f" Rule on {either(list(doubts), 'and')}."
            )
        if judgement.open and state.round.deal and state.round.deal.reopened:
            return (
                f"The bounties have been shown. Rule on {either(judgement.open, 'and')}:"
                " racing on deals the round afresh."
            )
    elif state.heat:
        heat = judge_heat(state.heat)
        if live.interrupted:
            return "The hub restarted during this heat. Rule someone out, or replay it."
        if heat.go and heat.silent:
            return f"Nothing is heard from {either(heat.silent)}. Rule someone out, or replay it."
        if heat.go and live.undone:
            return "After an undo the table ends the heat: settle it, rule, or replay it."
    return None


def _referee_verbs(state: State) -> list[str]:
    """In discovery these must not depend on anything secret, since the referee plays too."""
    if state.winner:
        return []
    if state.heat:
        heat = judge_heat(state.heat)
        next_step = ["go"] if heat.go is None else [] if heat.out is None else ["settle"]
        return ["hands", *_PAD_VERBS, *next_step, "rule", "redo"]
    if state.round is None:
        count = len(state.players)
        return ["arm", *["join"] * (count < MOST_PLAYERS), *["leave"] * (count > FEWEST_PLAYERS)]
    if not state.round.declared:
        deal = state.round.deal
        turn = [] if deal is None else ["swap", "keep"] if deal.looking_at else ["look"]
        return ["declare", *_PAD_VERBS, *turn, "pardon", "redo"]
    judgement = judge(state.round)
    offered = {
        "name": bool(judgement.targetless()),
        "hunter": len(judgement.declarers) > 1,
        "bounty": state.round.deal is None,
        "score": not (judgement.open or hang_on_a_name(judgement)),
    }
    verbs = ["hands", "capture", *_PAD_VERBS, "rule", "sweep", "pardon", "redo"]
    return verbs + [verb for verb, possible in offered.items() if possible]


def _seat_verbs(state: State, seat: str) -> list[str]:
    if state.heat:
        return ["hands", *_PAD_VERBS] if seat in state.heat.contenders else []
    if state.round is None:
        return ["arm"] if dealer_arms(state, seat) and not state.winner else []
    if state.round.declared:
        judgement = judge(state.round)
        if seat == judgement.hunter:
            return ["capture", *_PAD_VERBS]
        return ["hands", *_PAD_VERBS, *["bounty"] * (not (state.round.deal or judgement.open))]
    return _discovery_verbs(state.round, seat) + _PAD_VERBS


def _discovery_verbs(round_: Round, seat: str) -> list[str]:
    deal = round_.deal
    verbs = ["declare"] if deal is None or deal.is_hunter(seat) else []
    if deal is None or deal.turn != seat:
        return verbs
    if deal.looking_at is None:
        return [*verbs, "look"]
    return [*verbs, "swap", "keep"] if may_swap(round_, deal) else [*verbs, "keep"]
