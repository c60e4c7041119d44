"""The hub's own part at a live table: lights, the pads it waits on, silence and the standoff."""

from collections.abc import Iterable, Mapping
from random import Random

from handsup.games.actions import Action, Undo, stamp_fields
from handsup.games.bounty_hunter import actions, lesson, pace
from handsup.games.bounty_hunter.evidence import Log, Silence
from handsup.games.bounty_hunter.firmness import Need, firmness_of, losses
from handsup.games.bounty_hunter.judge import judge
from handsup.games.bounty_hunter.standoff import HeatJudgement, judge_heat
from handsup.games.bounty_hunter.state import Heat, Round, State
from handsup.games.live import Hearing, Live, Wait
from handsup.timing.signal import Signal
from handsup.timing.stamp import Stamp, before, to_ms

PAUSE_US = 3_000_000
GO_DELAY_US = (1_000_000, 3_000_000)
LAST_SLAP_US = 700_000
"""The loser of a heat gets this long to slap, so that a close finish shows its margin."""
LATE_SENSOR_US = 700_000
"""Settling closes a heat to evidence, so a die or a tray gets this long to report first."""
LATE_REQUEST_US = 1_000_000
"""No pad vouches for a contender who has none, so their hands get this long to arrive."""


def from_pad(state: State, player: str, signal: Signal, live: Live) -> Action | None:
    stamp = signal.stamp
    if call := pace.from_pad(state, player, signal, live):
        return call
    if not (state.round or state.heat) or stamp.at_us < live.opened_us:
        return None
    if in_pause(state, stamp, live) or pace.is_double_press(state, player, signal, live):
        return None
    fields = {"by": player, **stamp_fields(stamp)}
    sensed = fields | {"face": signal.face, "sure": bool(signal.sure)}
    match signal.kind:
        case "press":
            return actions.Press.read(fields | {"key": signal.key})
        case "roll":
            return actions.Roll.read(sensed)
        case "face":
            return actions.Face.read(sensed)
    return None


def in_pause(state: State, stamp: Stamp, live: Live) -> bool:
    if state.heat is None or stamp.at_us >= _pause_ends_us(live):
        return False
    heat = judge_heat(state.heat)
    return heat.go is None or before(stamp, heat.go, heat.tie_us)


def _pause_ends_us(live: Live) -> int:
    return max(live.opened_us, live.moved_us) + PAUSE_US


def is_paused(heat: HeatJudgement, live: Live) -> bool:
    return heat.go is None and (live.interrupted or live.now_us < _pause_ends_us(live))


def lights(state: State, live: Live) -> dict[str, str]:
    cues = dict.fromkeys(state.players, "idle")
    if state.round:
        return _round_lights(state.round, live)
    if state.settled.last:
        cues |= dict.fromkeys(state.settled.last["out"], "captured")
    if state.winner:
        cues[state.winner] = "winner"
    if state.heat and not is_paused(heat := judge_heat(state.heat), live):
        for player in state.heat.contenders:
            safe = _is_through(heat, player, live)
            cues[player] = "escaped" if safe else "race" if heat.go else "armed"
    return cues


def _round_lights(round_: Round, live: Live) -> dict[str, str]:
    if not round_.declared:
        return dict.fromkeys(round_.players, "armed")
    judgement = judge(round_)
    firmness = firmness_of(judgement, live)
    return dict.fromkeys(round_.players, "race") | {
        player: verdict.outcome
        for player, verdict in judgement.verdicts.items()
        if firmness.is_firm(player)
    }


def _is_through(heat: HeatJudgement, player: str, live: Live) -> bool:
    """Whether no press on its way could put this contender out: a rival is surely no quicker."""
    hands = heat.hands.get(player)
    if not hands or not heat.go or player in heat.false_starts:
        return False
    at_us = hands.stamp.at_us
    return _is_clear(live, player, max(at_us, heat.go.at_us)) and any(
        _is_clear(live, rival, at_us)
        and not (rival in heat.hands and before(heat.hands[rival].stamp, hands.stamp, heat.tie_us))
        for rival in heat.heat.contenders
        if rival != player
    )


def _is_clear(live: Live, player: str, until_us: int) -> bool:
    return player not in live.hearing or live.hearing[player].clear_us > until_us


def rivals(state: State, player: str, signal: Signal) -> tuple[str, ...]:
    if not (state.round and state.round.declared):
        return ()
    judgement = judge(state.round)
    hunter = judgement.hunter
    fugitive = (player == hunter and state.owner_of(signal.key)) or player
    verdict = judgement.verdicts.get(fugitive)
    if verdict is None or (verdict.capture if player == hunter else verdict.hands):
        return ()
    return (fugitive, hunter) if player == hunter else (hunter,)


def awaiting(state: State, live: Live) -> dict[str, int]:
    needs: list[Need] = []
    if state.round and state.round.declared:
        needs = firmness_of(judge(state.round), live).unmet()
    elif state.heat and (until_us := _horizon_us(judge_heat(state.heat))) is not None:
        needs = [Need(player, until_us) for player in state.heat.contenders]
    # The first microsecond past each pad's earliest need, so that no verdict waits behind another.
    return {
        need.player: need.until_us + 1
        for need in sorted(needs, key=lambda need: -need.until_us)
        if not _is_clear(live, need.player, need.until_us)
    }


def _horizon_us(heat: HeatJudgement) -> int | None:
    """The time up to which a press could change how the heat now stands."""
    if heat.go is None:
        return None
    if heat.false_starts:
        return heat.go.at_us
    ends_us = (hands.stamp.latest_us + heat.tie_us for hands in heat.hands.values())
    return max([heat.go.at_us, *ends_us])


def prompt(state: State, live: Live) -> Action | Wait | None:
    if state.heat:
        return _prompt_heat(state.heat, state.serial, live)
    if state.round and state.round.deal and state.round.deal.spoiled:
        return Undo()  # Back to before the deal, so that the next undo reaches the last score.
    listening = _prompt_round(state.round, live) if state.round else None
    if isinstance(listening, Action):
        return listening
    # A countdown runs only when no pad is waited for, so the two never both have a time to wake.
    return (lesson if state.learning else pace).prompt(state, live) or listening


def _prompt_round(round_: Round, live: Live) -> Action | Wait | None:
    if not round_.declared:
        return None  # Which silences matter is known only once there is a declaration.
    judgement = judge(round_)
    if not (judgement.silences or any(h.silent or h.lost for h in live.hearing.values())):
        return None
    firmness = firmness_of(judgement, live)
    lost = {player: losses(judgement, hearing.lost) for player, hearing in live.hearing.items()}
    for player, verdict in judgement.verdicts.items():
        # A pad that was last heard within the capture's error could still hold a dead heat.
        if verdict.outcome == "captured" and verdict.capture and not verdict.ruled:
            stamp, hearing = judgement.lands(verdict.capture, player), live.hearing.get(player)
            deaf_us = _deaf_from_us(hearing, lost[player]) if hearing else None
            if deaf_us is not None and deaf_us <= stamp.latest_us + judgement.tie_us:
                at_us = min(deaf_us, stamp.at_us - 1)
                heard_us = judgement.silences.get(player, Silence()).heard_us
                if at_us > heard_us and round_.log.room(player, "silent"):
                    return actions.Silent(by=player, at_ms=to_ms(at_us))
    needs = firmness.needs()
    # A pad that falls silent once every race is decided has hidden nothing.
    decided_us = None if judgement.open else max(need.until_us for need in needs)
    players = [
        player
        for player, hearing in live.hearing.items()
        if judgement.is_silent(player)
        or (
            (deaf_us := _deaf_from_us(hearing, lost[player])) is not None
            and (decided_us is None or deaf_us <= decided_us)
        )
    ]
    if report := _report(round_.log, judgement.silences, players, lost, needs, live):
        return report
    ends_us = [end_us for need in firmness.unmet() if (end_us := firmness.gives_up_us(need))]
    return Wait(min(ends_us)) if ends_us else None


def _deaf_from_us(hearing: Hearing, lost_us: list[int]) -> int | None:
    return min([*lost_us, hearing.clear_us] if hearing.silent else lost_us, default=None)


def _report(
    log: Log,
    record: Mapping[str, Silence],
    players: Iterable[str],
    lost: Mapping[str, list[int]],
    needs: list[Need],
    live: Live,
) -> Action | None:
    """A `silent` or `heard` for the first pad on which the record is behind the hub's hearing."""
    for player in players:
        hearing, silence = live.hearing.get(player), record.get(player, Silence())
        if hearing is None:
            continue
        deaf_us, room = _deaf_from_us(hearing, lost[player]), log.room(player, "silent")
        if silence.since_us is None:
            if deaf_us is not None and room:
                return actions.Silent(by=player, at_ms=to_ms(max(deaf_us, silence.heard_us + 1)))
        # The last place in the log is kept for a `silent`, which is the safe thing to end on.
        elif deaf_us is None and room > 1 and hearing.clear_us >= silence.since_us:
            waits_us = (need.until_us for need in needs if need.player == player)
            if hearing.clear_us > max(waits_us, default=-1):
                return actions.Heard(by=player, at_ms=to_ms(hearing.clear_us))
    return None


def _prompt_heat(heat: Heat, serial: int, live: Live) -> Action | Wait | None:
    judgement, ready_us = judge_heat(heat), _pause_ends_us(live)
    counts_from_us = min(ready_us, judgement.go.at_us) if judgement.go else ready_us
    if live.undone:
        counts_from_us = min(counts_from_us, live.opened_us + PAUSE_US)
    lost = {
        player: [
            start
            for start, end in (*hearing.lost, *live.dice_lost.get(player, ()))
            if end >= counts_from_us
        ]
        for player, hearing in live.hearing.items()
    }
    if report := _report(heat.log, judgement.silences, heat.contenders, lost, [], live):
        return report
    if live.interrupted:
        return None
    horizon_us = _horizon_us(judgement)
    if horizon_us is None:
        go_us = ready_us + Random(f"{live.seed} {serial} {ready_us}").randint(*GO_DELAY_US)
        if live.now_us < go_us:
            return Wait(ready_us if live.now_us < ready_us else go_us)
        return actions.Go(**stamp_fields(Stamp(live.now_us)))
    if live.undone or judgement.out is None or judgement.silent:
        return None
    if not all(_is_clear(live, player, horizon_us) for player in heat.contenders):
        return None
    settle_us = 0
    if not judgement.false_starts and len(judgement.hands) < len(heat.contenders):
        settle_us = horizon_us + LAST_SLAP_US
    sensed = any(live.caps.get(p, frozenset()) & {"face", "tray"} for p in heat.contenders)
    if sensed and heat.options.sensors == "rule":
        settle_us = max(settle_us, horizon_us + LATE_SENSOR_US)
    if any(player not in live.hearing for player in heat.contenders):
        settle_us = max(settle_us, live.taken_us + LATE_REQUEST_US)
    return Wait(settle_us) if live.now_us < settle_us else actions.Settle()
