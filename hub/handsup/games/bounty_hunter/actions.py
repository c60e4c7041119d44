"""Everything that can be done in Bounty Hunter."""

from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field, StrictBool

from handsup.games.actions import Action, Timed
from handsup.games.bounty_hunter.options import MOST_PLAYERS, Bounty
from handsup.games.bounty_hunter.shapes import Speed
from handsup.models import AnyCase, Millis, Name, Newcomer, Whole
from handsup.text import quote

SEAT_KEYS = {f"seat{seat + 1}": seat for seat in range(MOST_PLAYERS)}
MOST_LEFT_DEALS = 99
LESSON_PAGES = 6


def _key(key: str) -> str:
    if key not in SEAT_KEYS and key not in ("solo", "dome", "call"):
        raise ValueError(f"should be solo, dome, call or seat1 to seat8, not {quote(key)}")
    return key


def _pips(face: int) -> int:
    if not 1 <= face <= 6:
        raise ValueError(f"should be 1 to 6, not {face}")
    return face


Pips = Annotated[Whole, AfterValidator(_pips)]
Ruling = Literal["escaped", "captured", "forfeit", "out"]


class Evidence(Timed):
    by: Name


class Declare(Evidence):
    do: Literal["declare"] = "declare"


class Sensed(Evidence):
    """What a die did. One that is not `sure` decides nothing, and can only raise a note."""

    sure: StrictBool = True


class Roll(Sensed):
    do: Literal["roll"] = "roll"
    face: Pips | None = None


class Face(Sensed):
    do: Literal["face"] = "face"
    face: Pips


class Hands(Evidence):
    do: Literal["hands"] = "hands"


class Capture(Evidence):
    do: Literal["capture"] = "capture"
    target: Name | None = None


class Press(Evidence):
    do: Literal["press"] = "press"
    key: Annotated[str, AnyCase, AfterValidator(_key)]


class Silent(Evidence):
    do: Literal["silent"] = "silent"


class Heard(Evidence):
    do: Literal["heard"] = "heard"


class Go(Timed):
    do: Literal["go"] = "go"


class Arm(Action):
    do: Literal["arm"] = "arm"
    speeds: dict[Name, Annotated[Speed, AnyCase]] | None = None
    identities: dict[Name, Whole] | None = Field(default=None, repr=False)
    """When the hub deals: each player's bounty in dollars, with 0 for the hunter."""
    stacked: StrictBool = False
    """A live hub sets this when the sender, and not chance, chose any of the cards."""


class NameCapture(Action):
    do: Literal["name"] = "name"
    capture: Whole
    target: Name


class Hunter(Action):
    do: Literal["hunter"] = "hunter"
    player: Name
    instead: StrictBool = False
    """The declaration was entered by hand for the wrong player, and was really this one's."""


class Pardon(Action):
    do: Literal["pardon"] = "pardon"
    player: Name | None = None
    lift: StrictBool = False
    """Also drops the table's own ruling that this player forfeits. A live hub sets it."""


class Rule(Action):
    do: Literal["rule"] = "rule"
    player: Name
    outcome: Annotated[Ruling, AnyCase]


class Sweep(Action):
    """Several rulings of `captured` as one move, so that one undo takes them all back."""

    do: Literal["sweep"] = "sweep"
    players: tuple[Name, ...] = Field(min_length=1, max_length=MOST_PLAYERS - 1)


class Redo(Action):
    do: Literal["redo"] = "redo"
    shown: Name | None = None
    """The hub's own `redo` names the player whose card the referee's action would have shown."""
    cause: Literal["pad", "seat", "race"] | None = None
    """Or else that player was given a pad, or their seat moved; or a reopened race went on."""


class LeftDeals(Action):
    """The hub's record that the match before this one was left with its deal unplayed."""

    do: Literal["misdeal"] = "misdeal"
    deals: Annotated[Whole, Field(ge=1, le=MOST_LEFT_DEALS)] = 1
    """How many deals went in that round."""

    aside: ClassVar[bool] = True


class Reseat(Action):
    """A change to who is at the table."""

    player: Name
    seat: Whole | None = None
    keep_keys: StrictBool = False
    """Everyone keeps their seat key. A live hub sets it; without it, keys follow the new seats."""


class Join(Reseat):
    do: Literal["join"] = "join"
    player: Newcomer


class Leave(Reseat):
    do: Literal["leave"] = "leave"


class GiveBounty(Action):
    """One fugitive's card, turned over. `score` uses it unless it is given others."""

    do: Literal["bounty"] = "bounty"
    by: Name
    dollars: Bounty

    aside: ClassVar[bool] = True


class Hold(Action):
    """A call of "Hold on!", which leaves the next step to the host."""

    do: Literal["hold"] = "hold"
    by: Name | None = None

    aside: ClassVar[bool] = True


class Countdown(Action):
    """The hub's record that it has begun to count down to the score or, without a time, stopped."""

    do: Literal["countdown"] = "countdown"
    until_ms: Millis | None = None

    aside: ClassVar[bool] = True


class TurnPage(Action):
    """Every screen shows this page of the lesson. A live hub adds when it will turn the next."""

    do: Literal["page"] = "page"
    page: Annotated[Whole, Field(ge=1, le=LESSON_PAGES)]
    until_ms: Millis | None = None

    aside: ClassVar[bool] = True


class Proceed(Action):
    """Leaves the lesson for the practice round, or either of them for the real match."""

    do: Literal["proceed"] = "proceed"
    to: Annotated[Literal["practice", "match"], AnyCase] = "match"


class Score(Action):
    do: Literal["score"] = "score"
    bounties: dict[Name, Bounty] | None = None


class Look(Action):
    """It carries a time because a look at the hunter's card is the declaration."""

    do: Literal["look"] = "look"
    by: Name
    target: Name
    at_ms: Millis | None = None
    error_ms: Millis = 0


class Swap(Action):
    do: Literal["swap"] = "swap"
    by: Name


class Keep(Action):
    do: Literal["keep"] = "keep"
    by: Name


class Settle(Action):
    do: Literal["settle"] = "settle"


ACTIONS: tuple[type[Action], ...] = (
    *(Arm, Declare, Roll, Face, Hands, Capture, NameCapture, Silent, Heard, Press),
    *(Hunter, Pardon, Rule, Sweep, Redo, Join, Leave, Score, Look, Swap, Keep, Go, Settle),
    *(GiveBounty, Hold, Countdown, LeftDeals, TurnPage, Proceed),
)
