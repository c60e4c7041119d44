"""Cuts the steps that led to a breach down to those that it needs."""

from collections.abc import Callable, Sequence

from handsup.testing.breach import Breach
from handsup.testing.steps import Step
from handsup.testing.trial import Setting, Trial

MOST_STEPS = 3_000
"""How many steps may be played again in all, so that a failure is told within seconds."""
_LAST_STEPS = 2
_SET_UP_STEPS = 10
"""What laying a table costs, counted as steps."""


def retrace(
    setting: Setting, steps: Sequence[Step], unseen: int = 0, watch: bool = False
) -> tuple[Trial, Breach | None]:
    """Play the steps afresh, up to the first breach. The caller closes the trial.

    It is inspected after each step but the first `unseen`, since inspecting costs the most.
    """
    trial = Trial(setting)
    try:
        if watch:
            trial.watch_methods()
        for place, step in enumerate(steps):
            if place >= unseen:
                trial.inspect()
            trial.play(step)
        trial.inspect()
    except Breach as breach:
        return trial, breach
    return trial, None


def shrink(setting: Setting, failed: Trial, breach: Breach) -> Sequence[Step]:
    """The fewest steps found that still break the same promise."""
    steps, spent = list(failed.steps), 0
    # A change in place looks like a refusal's doing, or the reverse, until it is traced.
    alike = {"purity", "refusal"} if breach.promise in ("purity", "refusal") else {breach.promise}

    def fails_without(is_cut: Callable[[int], bool], is_quick: bool = False) -> bool:
        nonlocal steps, spent
        kept = [step for place, step in enumerate(steps) if not is_cut(place)]
        trial, found = retrace(setting, kept, len(kept) - _LAST_STEPS if is_quick else 0)
        trial.close()
        spent += len(trial.steps) + _SET_UP_STEPS
        if found and found.promise in alike:
            steps = trial.steps
            return True
        return False

    last = len(steps) - 1
    if not (fails_without(lambda n: n in failed.refusals and n != last) or fails_without(_never)):
        return steps
    size = max(1, len(steps) // 2)
    while steps and spent < MOST_STEPS:
        count, start = len(steps), 0
        while start < len(steps) and spent < MOST_STEPS:
            if not fails_without(range(start, start + size).__contains__, is_quick=True):
                start += size if size > 3 else 1
        if size > 1:
            size = size // 2 if size > 6 else min(size - 1, 3)
        elif len(steps) == count:
            break
        else:
            size = 3
    return steps


def _never(place: int) -> bool:
    return False
