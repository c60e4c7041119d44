"""The lesson and the practice round that may open a match: how a live hub times them."""

from handsup.games.actions import Action
from handsup.games.bounty_hunter import actions, pace
from handsup.games.bounty_hunter.judge import Judgement, judge
from handsup.games.bounty_hunter.shapes import Control, LessonView, PaceView
from handsup.games.bounty_hunter.state import Page, State
from handsup.games.live import Live, Wait
from handsup.timing.stamp import to_ms, to_us

REVIEW_US = 20_000_000
"""From the end of the practice race: time to watch its photo finish and to give a bounty."""
LONGEST_RACE_US = 60_000_000
"""A beginner who forgot to press leaves the race open, and that is not worth a ruling."""


def prompt(state: State, live: Live) -> Action | Wait | None:
    if state.page:
        return _prompt_page(state.page, state.options.page_ms, live)
    if (ends_us := _practice_ends_us(state, live)) is not None:
        return Wait(ends_us) if live.now_us < ends_us else actions.Proceed(to="match")
    return None if state.round else pace.prompt(state, live)


def _prompt_page(page: Page, page_ms: float, live: Live) -> Action | Wait:
    until_ms = to_ms(live.now_us + to_us(page_ms))
    # A page that ran out while the hub was down, or the match was put away, has not been read.
    if page.until_us is None or live.now_us > page.until_us + pace.OVERDUE_US:
        return actions.TurnPage(page=page.number, until_ms=until_ms)
    if live.now_us < page.until_us:
        return Wait(page.until_us)
    if page.number < actions.LESSON_PAGES:
        return actions.TurnPage(page=page.number + 1, until_ms=until_ms)
    return actions.Proceed(to="practice")


def _practice_ends_us(state: State, live: Live) -> int | None:
    """Nothing is at stake, so neither a doubt nor a missing bounty waits for the host."""
    if not (state.options.table_sets_pace and state.round and state.round.declared):
        return None
    if state.held_by or live.undone:
        return None
    judgement = judge(state.round)
    ended_us = _race_ended_us(judgement)
    from_us = max(ended_us or judgement.declaration.stamp.at_us, live.moved_us)
    return max(from_us, live.restarted_us or 0) + (REVIEW_US if ended_us else LONGEST_RACE_US)


def _race_ended_us(judgement: Judgement) -> int | None:
    """A hunter with a simple pad is done once there is a press for each fugitive still at large."""
    unnamed = [capture.stamp.at_us for capture in judgement.nameable()]
    if len(unnamed) < len(judgement.open):
        return None
    return max([pace.race_ended_us(judgement), *sorted(unnamed)[: len(judgement.open)]])


def pace_view(state: State, live: Live) -> PaceView | None:
    if state.page:
        return None
    view, round_ = pace.pace_view(state, live), state.round
    if view and round_ and round_.declared and _race_ended_us(judge(round_)):
        ends_us = _practice_ends_us(state, live)
        why = f"{state.held_by} called Hold on!" if state.held_by else "Something was undone."
        view["next"], view["at_ms"] = "score", to_ms(ends_us) if ends_us else None
        view["waiting"] = None if ends_us else f"{why} The host starts the real match."
    return view


def lesson_view(state: State, live: Live | None) -> LessonView:
    until_us = state.page.until_us if state.page else live and _practice_ends_us(state, live)
    return {
        "stage": "lesson" if state.page else "practice",
        "page": state.page.number if state.page else None,
        "until_ms": to_ms(until_us) if isinstance(until_us, int) else None,
    }


def controls(live: Live) -> dict[str, Control]:
    kinds: tuple[Control, ...] = ("personal", "seats", "call", "solo")
    best = {p: next((k for k in kinds if k in caps), None) for p, caps in live.caps.items()}
    return {player: kind for player, kind in best.items() if kind}
