"""The table's own pace: when a live hub arms and scores by itself, and when it waits for a person.

The hub never scores what the table has not watched a whole countdown on.
"""

from random import Random

from handsup.games.actions import Action
from handsup.games.bounty_hunter import actions, bounties, discovery, words
from handsup.games.bounty_hunter.admission import dealer_arms
from handsup.games.bounty_hunter.firmness import firmness_of, hang_on_a_name, was_interrupted
from handsup.games.bounty_hunter.judge import Judgement, judge
from handsup.games.bounty_hunter.shapes import PaceView
from handsup.games.bounty_hunter.state import Round, State
from handsup.games.live import Live, Wait
from handsup.text import either
from handsup.timing.signal import Signal
from handsup.timing.stamp import to_ms, to_us

ARM_AFTER_US = 8_000_000
SCORE_AFTER_US = 12_000_000
"""Long enough for the photo finish and its two closest calls."""
OVERDUE_US = 2_000_000
"""A countdown that ended this long ago ran out while play was on hold, so it starts again."""
LATE_SLAP_US = 2_000_000
"""For this long after a race or a score, a slap still belongs to it, and is no call to the hub."""
DOUBLE_PRESS_US = 400_000

_MAIN_KEYS = ("dome", "solo", "call")


def prompt(state: State, live: Live) -> Action | Wait | None:
    if not state.options.table_sets_pace or state.winner or state.heat:
        return None
    if state.round is None:
        return _prompt_arm(state, live)
    return _prompt_score(state, judge(state.round), live) if state.round.declared else None


def _prompt_arm(state: State, live: Live) -> Action | Wait | None:
    if state.options.deal != "hub" or _why_not_arm(state, live):
        return None
    if live.now_us < _arm_us(live):
        return Wait(_arm_us(live))
    return discovery.dealt(state, actions.Arm(), Random(f"deal {live.seed} {live.now_us}"))


def _arm_us(live: Live) -> int:
    return max(live.moved_us, live.restarted_us or 0) + ARM_AFTER_US


def _why_not_arm(state: State, live: Live) -> str | None:
    if state.held_by:
        return f"{state.held_by} called Hold on! The host deals when the table is ready."
    if live.undone:
        return "After an undo, the host deals."
    if unheard := [player for player, hearing in live.hearing.items() if hearing.silent]:
        return f"The hub deals once it hears from {either(unheard, 'and')}."
    return None


def _prompt_score(state: State, judgement: Judgement, live: Live) -> Action | Wait | None:
    scoring = judgement.round.scoring
    if was_interrupted(judgement, live):
        return None  # The countdown stays on record, to show that the race was over.
    if judgement.open or _why_not_score(state, judgement, live):
        return actions.Countdown() if scoring else None
    terms = bounties.terms(judgement)
    if not scoring or scoring.terms != terms or live.now_us > scoring.until_us + OVERDUE_US:
        return actions.Countdown(until_ms=to_ms(live.now_us + SCORE_AFTER_US))
    if live.now_us < scoring.until_us:
        return Wait(scoring.until_us)
    return actions.Score(bounties=None if judgement.round.deal else dict(terms.bounties))


def _why_not_score(state: State, judgement: Judgement, live: Live) -> str | None:
    if reason := _left_to_host(state, judgement, live):
        return f"{reason} The host scores this round."
    if hang_on_a_name(judgement):
        return "The host must name the captures."
    if not all(map(firmness_of(judgement, live).is_firm, judgement.verdicts)):
        return "A call is not firm yet."
    known = bounties.known(judgement)
    if lacking := [player for player in judgement.verdicts if player not in known]:
        return f"Waiting for the bounty of {either(lacking, 'and')}."
    return None if judgement.round.deal else bounties.beyond_deck(state.options, known)


def _left_to_host(state: State, judgement: Judgement, live: Live) -> str | None:
    round_ = judgement.round
    if state.held_by:
        return f"{state.held_by} called Hold on!"
    if was_interrupted(judgement, live):
        return "The hub restarted."
    if live.undone:
        return "Something was undone."
    if round_.hunter or round_.rulings or round_.pardoned or round_.named:
        return "The table made a call."
    return next(words.doubtful_notes(judgement, state.sensed), None)


def pace_view(state: State, live: Live) -> PaceView | None:
    if not state.options.table_sets_pace or state.winner or state.heat:
        return None
    round_, view = state.round, PaceView(next=None, at_ms=None, waiting=None, held_by=state.held_by)
    if round_ is None and state.options.deal == "hub":
        view["next"], view["waiting"] = "arm", _why_not_arm(state, live)
        view["at_ms"] = None if view["waiting"] else to_ms(_arm_us(live))
    elif round_ and round_.declared and not (judgement := judge(round_)).open:
        view["next"], view["waiting"] = "score", _why_not_score(state, judgement, live)
        if round_.scoring and not view["waiting"]:
            view["at_ms"] = to_ms(round_.scoring.until_us)
    return view


def from_pad(state: State, player: str, signal: Signal, live: Live) -> Action | None:
    """What a key means while no race is on: arm, a bounty, or "Hold on!"."""
    if not state.options.table_sets_pace or signal.kind != "press" or state.winner or state.heat:
        return None
    at_us, key = signal.stamp.earliest_us, signal.key
    if state.round:
        return _in_review(state.round, player, key, at_us)
    if state.page:
        return None  # Learners try their pads out.
    if key not in _MAIN_KEYS or (live.opened_us and at_us < live.opened_us + LATE_SLAP_US):
        return None
    if dealer_arms(state, player):
        return actions.Arm()
    return actions.Hold(by=player) if state.options.deal == "hub" else None


def is_double_press(state: State, player: str, signal: Signal, live: Live) -> bool:
    """The key that arms a round can also declare, so its second press must not."""
    is_soon = signal.stamp.at_us < live.opened_us + DOUBLE_PRESS_US
    is_arming_key = signal.key in _MAIN_KEYS and dealer_arms(state, player)
    return bool(state.round and not state.round.declared and is_soon and is_arming_key)


def _in_review(round_: Round, player: str, key: str | None, at_us: int) -> Action | None:
    if not round_.declared or (judgement := judge(round_)).open:
        return None
    ended_us = race_ended_us(judgement)
    if key in _MAIN_KEYS:
        # A head start keeps the race open for that much longer.
        late_us = LATE_SLAP_US + to_us(max(round_.handicaps_ms.values(), default=0))
        return actions.Hold(by=player) if at_us > ended_us + late_us else None
    offered = dict(zip(actions.SEAT_KEYS, bounties.on_keys(round_.options), strict=False))
    if key in offered and at_us > ended_us and player != judgement.hunter and not round_.deal:
        return actions.GiveBounty(by=player, dollars=offered[key])
    return None


def race_ended_us(judgement: Judgement) -> int:
    """When the last fugitive was first named, or raised their hands."""
    ends_us = [judgement.declaration.stamp.at_us]
    for verdict in judgement.verdicts.values():
        presses = (press.stamp.latest_us for press in (verdict.hands, verdict.capture) if press)
        ends_us.append(min(presses, default=0))
    return max(ends_us)
