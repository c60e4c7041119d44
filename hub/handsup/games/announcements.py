"""What a game tells other programs: the events of `GET /api/v1/events`, and of MQTT."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Announcement:
    """One public thing that is now firm. A game lists it for as long as it is recent and true.

    The hub knows it by its `round`, `name` and `about`. It sends it once, and again only if its
    `gist` changes.
    """

    name: str
    """The event's name: up to 40 lower-case letters, digits, `-` and `_`."""
    data: Mapping[str, Any]
    """JSON, to which the hub adds `game` and `match`."""
    _: KW_ONLY
    round: int = 0
    """The round or question that it belongs to."""
    about: str = ""
    """Tells apart those of one name in one round, as a player's name does."""
    gist: object = None
    """JSON for the part that is worth sending again. None means all of `data`."""
    opens: bool = False
    """It starts its round. Sent again, it starts it afresh, so the rest of the round is news."""
