"""What real switches do to a wire: edges as `(microseconds from the first, closed)`."""

from random import Random

Edges = list[tuple[int, bool]]


def press_edges(rng: Random, hold_us: int = 80_000, bounce_us: int | None = None) -> Edges:
    """A press at 0, let go at `hold_us`. Both ends bounce for `bounce_us`: by default up to 3 ms.

    A short tap bounces for at most half its length.
    """
    edges: Edges = []
    for start_us, down in (0, True), (hold_us, False):
        span_us = int(rng.triangular(0, 3_000, 0)) if bounce_us is None else bounce_us
        span_us = min(span_us, hold_us // 2)
        edges.append((start_us, down))
        if span_us >= 50:
            flips = 2 * rng.randint(1, 1 + span_us // 1_000)
            moments = [*sorted(rng.sample(range(1, span_us), flips - 1)), span_us]
            edges += [(start_us + at, down == bool(n % 2)) for n, at in enumerate(moments)]
    return edges


def spike_edges(width_us: int = 50) -> Edges:
    """Noise picked up by a long wire."""
    return [(0, True), (width_us, False)]


def roll_edges(rng: Random) -> Edges:
    """A vibration switch under a tray: one short pulse for each impact of a die."""
    edges: Edges = []
    at_us = 0
    for _ in range(rng.randint(6, 14)):
        edges += [(at_us, True), (at_us + rng.randint(100, 2_000), False)]
        at_us += rng.randint(15_000, 110_000)
    return edges
