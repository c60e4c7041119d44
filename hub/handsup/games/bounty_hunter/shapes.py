"""What Bounty Hunter shows: the shape of a view and of a result. All of it is plain JSON.

Views share their finished parts, so read them and never change them.
"""

from typing import Any, Literal, TypedDict

Phase = Literal["dealing", "discovery", "capture", "review", "standoff", "over"]
Speed = Literal["slow", "medium", "fast"]
Outcome = Literal["open", "escaped", "captured", "forfeit"]
Control = Literal["personal", "seats", "call", "solo"]
Deed = Literal["declare", "roll", "face", "hands", "capture"]


class VerdictView(TypedDict):
    outcome: Outcome
    margin_ms: float | None
    too_close: bool
    reason: str
    """What was measured, and what was taken on trust."""
    firm: bool
    """False while a pad yet to answer, or an unnamed capture, could overturn it."""
    ruled: bool
    silent: bool
    """The player's pad was not being heard when it mattered."""
    handicap_ms: float
    """The fugitive's head start on the hunter, which `margin_ms` leaves out. It may be negative."""
    between: list[int] | None
    """The ids of the two moments that `margin_ms` lies between, the earlier first."""


class Moment(TypedDict):
    """One piece of evidence on the photo finish."""

    id: int
    kind: Deed
    by: str
    ms: float
    """From the declaration, or in a heat from the go. Negative before it."""
    error_ms: float
    target: str | None
    face: int | None
    counted: bool
    why: str
    """Why it did not count. Empty when it did."""


class Unnamed(TypedDict):
    """A capture that waits for `{"do": "name", "capture": ..., "target": ...}`."""

    capture: int
    ms: float
    error_ms: float


class Named(TypedDict):
    """A capture that the table has named, and may name again."""

    capture: int
    ms: float
    target: str


class Suspect(TypedDict):
    """A player whose sensor reported an early roll that it may not decide on."""

    player: str
    ms: float
    """From the declaration or the go, and so negative."""
    note: str
    """Also among the round's `notes`, or in the heat's `reason`."""
    action: dict[str, str]
    """The ruling that makes it a forfeit, or puts the player out."""


class RoundView(TypedDict):
    number: int
    dealer: str
    hunter: str
    scored: bool
    speeds: dict[str, Speed]
    verdicts: dict[str, VerdictView]
    """One for each fugitive, in seat order."""
    notes: list[str]
    suspects: list[Suspect]
    """Until the table rules on them or pardons them."""
    unnamed: list[Unnamed]
    """In stamp order."""
    named: list[Named]
    to_name: list[str]
    """Whose verdict hangs on an unnamed capture. A live hub refuses `score` while there are any."""
    by_hand: bool
    """The declaration came from no key, so `hunter` with `instead` can give it to anyone."""
    stacked: bool
    misdeal: str | None
    handicaps: dict[str, float]
    proposal: list[dict[str, Any]]
    """Actions that, sent in this order, capture every fugitive who never pressed."""
    may_hunt: list[str]
    """Whom `hunter` would accept in place of the present hunter."""
    rolled_early: list[str]
    """Whom a `pardon` would help, earliest first."""
    panicked: str | None
    """The first fugitive to roll or declare too soon."""
    bounties: dict[str, int]
    """Dollars by fugitive, once scored."""
    points: dict[str, int]
    """What each player took from the round, once scored."""
    timeline: list[Moment] | None
    """In stamp order, less the strays of a rattling key or sensor.

    A live view has it only for this round and the last scored one.
    """


class HeatView(TypedDict):
    number: int
    state: Literal["pause", "ready", "go", "settled"]
    """Pads are ignored in the pause. When ready, the go may come at any moment."""
    contenders: list[str]
    hands: dict[str, float]
    """Those whose hands count, quickest first, in ms from the go."""
    out: list[str]
    reason: str
    """Who is out and why; before `settled`, what the heat is waiting for."""
    suspects: list[Suspect]
    """Those who may have made a false start, and are not out."""
    silent: list[str]
    timeline: list[Moment]


class Award(TypedDict):
    key: str
    title: str
    player: str
    detail: str


class Tally(TypedDict):
    """One player's scored rounds in this match."""

    rounds: int
    hunts: int
    captures: int
    """Made as the hunter."""
    escapes: int
    caught: int
    forfeits: int
    dead_heats: int
    best_haul: int
    """The most points in one round."""
    fastest_hands_ms: float | None
    """From the declaration to an escape."""
    closest_escape_ms: float | None


class Identity(TypedDict):
    player: str
    hunter: bool
    bounty: int | None
    """Dollars; None for the hunter."""


class DiscoveryView(TypedDict):
    """Only when the hub deals."""

    turn: str
    step: Literal["look", "choose"]
    """`look` at someone, then choose between `swap` and `keep`."""
    looking_at: str | None
    last_turn: str | None
    """What the table saw of the turn before, in words."""
    identity: Identity | None
    """The viewer's own card; None unless the viewer is a seat."""
    seen: Identity | None
    """The card that the viewer is looking at."""


class PaceView(TypedDict):
    """What the hub will do by itself, when the table sets the pace."""

    next: Literal["arm", "score"] | None
    at_ms: float | None
    """When, on the match's clock. None while it is `waiting`."""
    waiting: str | None
    """What for, in words."""
    held_by: str | None


class LessonView(TypedDict):
    """The opening of a match that teaches."""

    stage: Literal["lesson", "practice"]
    page: int | None
    """From 1, during the lesson."""
    until_ms: float | None
    """When the hub turns the page or ends the practice, on the match's clock."""


class TableView(TypedDict):
    game: str
    phase: Phase
    winners: list[str]
    standoff: list[str]
    scores: dict[str, int]
    rounds: list[RoundView]
    """The scored rounds, then the one in progress once it is declared.

    A stream and the reply to an action have only the latest 20.
    """
    players: list[str]
    """In seat order."""
    keys: dict[str, int]
    """Each player's seat key, from 1."""
    controls: dict[str, Control]
    """Live, what each player presses: a phone, a full pad, a call button or a lone button."""
    left: dict[str, int]
    """The points of those who have left."""
    handicaps: dict[str, float]
    """Head starts in ms, for those who have one."""
    round: int
    """The number of the round being dealt or played, from 1; afterwards, of the last one."""
    dealer: str
    target: int
    deck: list[int]
    """Bounties in dollars."""
    stand_in_deck: bool
    """The deck is the default, which is a guess at the published one."""
    options: dict[str, Any]
    practice: bool
    """This round counts for nothing."""
    lesson: LessonView | None
    """None once the real match has begun."""
    speeds: dict[str, Speed]
    """This round's, where they are known."""
    escapes_on: dict[Speed, list[int]]
    discovery: DiscoveryView | None
    bounties: dict[str, int] | None
    """What a bare `score` will enter: those given so far, or the hub's once the race is run."""
    beyond_deck: str | None
    """Says so if the deck has too few cards for those bounties."""
    bounty_keys: list[int]
    """The bounty that each seat key now gives, from key 1."""
    stacked: bool
    """A program chose some of this round's cards."""
    misdeal: str | None
    """Why this round is being dealt again, when the hub deals."""
    pace: PaceView | None
    heat: HeatView | None
    """The heat in progress."""
    heats: list[HeatView]
    """Settled heats, oldest first."""
    just_settled: bool
    """An `undo` would reopen the last of them, for a ruling."""
    ask: str | None
    """Something that the table must decide, such as after a restart in mid-race."""
    awards: list[Award]
    """Empty until the end."""
    tallies: dict[str, Tally]
    actions: list[str]
    """The verbs that this viewer may use now."""
