"""From what a host measured to what a sensor stores, or to why it would not work."""

import math
from collections.abc import Sequence
from itertools import combinations

from handsup.errors import Refused
from handsup_pad.sensors import motion, tray

FEWEST_ROLLS = 3
_LEAST_GAP = 1.5
"""The weakest roll must be this many times the strongest stray."""
_SQUARE_DEGREES = 12


def tray_tuning(rolls: Sequence[int], stray: int) -> list[int]:
    """The level that a roll must reach, given some rolls' levels and the neighbours' loudest."""
    if len(rolls) < FEWEST_ROLLS:
        raise Refused(f"Roll at least {FEWEST_ROLLS} times first.")
    weakest = min(rolls)
    if weakest < 6 * tray.LEAST:
        raise Refused("The rolls are too faint. Glue the disc flat under the middle of the tray.")
    if weakest < stray * _LEAST_GAP:
        raise Refused(
            "Other rolls reach this tray almost as strongly as its own."
            " Stand it on foam, then start again."
        )
    # Midway as the ear would have it, and never so low that a brush of the hand is enough.
    return [round(max(math.sqrt(weakest * stray), weakest / 3, 3 * tray.LEAST))]


def die_tuning(faces: Sequence[Sequence[int]]) -> list[int]:
    """Checks that the six readings are those of a cube, with opposite faces adding up to 7."""
    if len(faces) != 6:
        raise Refused("Show each of the six faces first.")
    for face, reading in enumerate(faces, 1):
        if abs(math.hypot(*reading) - motion.G) > motion.COCKED:
            raise Refused(f"The die was moving with {face} up. Start again.")
    for (a, first), (b, second) in combinations(enumerate(faces, 1), 2):
        along = sum(p * q for p, q in zip(first, second, strict=True))
        cosine = max(-1, min(along / math.hypot(*first) / math.hypot(*second), 1))
        degrees, wanted = math.degrees(math.acos(cosine)), 180 if a + b == 7 else 90
        if abs(degrees - wanted) > _SQUARE_DEGREES:
            raise Refused(
                f"Faces {a} and {b} are {degrees:.0f} degrees apart, not {wanted}."
                " Start again on a level table, with each number up in turn."
            )
    return [part for reading in faces for part in reading]
