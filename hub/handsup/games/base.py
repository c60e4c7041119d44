"""The interface between a game and the rest of the hub."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, Literal, NotRequired, TypedDict, TypeVar

from handsup.errors import NotAllowed, Refused
from handsup.games.actions import Action, AnswerUndo, Reinstate, Undo
from handsup.games.announcements import Announcement
from handsup.games.live import PUBLIC, Live, Viewer, Wait
from handsup.games.moves import SOME_MOVE, Move, plain_words, players_named
from handsup.games.secrets import Secret
from handsup.models import Model
from handsup.names import name_key
from handsup.text import fold, quote, suggest
from handsup.timing.signal import Signal

State = TypeVar("State")
OptionsT = TypeVar("OptionsT", bound=Model)
View = dict[str, Any]
Handover = Literal["pad", "seat"]


class MoveView(TypedDict):
    """A move that can be taken back, or put back."""

    words: str
    allowed: bool
    """Whether this viewer may ask for that."""
    warning: NotRequired[str | None]
    """What would go with it. A page asks before it sends such an undo."""
    depth: NotRequired[int]
    """Once it is taken back: how many moves in a row have been."""
    action: NotRequired[dict[str, Any]]
    """For the referee, once it is taken back: what was entered, unless that is secret."""


class UndoRequestView(TypedDict):
    """An `undo` or `reinstate` that waits for a player of each side in `waiting` to agree."""

    do: str
    words: str
    by: str | None
    waiting: list[list[str]]
    declined_by: str | None


class UndoFields(TypedDict):
    """What a live table tells every game's pages about undo."""

    last_move: MoveView | None
    taken_back: MoveView | None
    undo_request: UndoRequestView | None


class TableFields(UndoFields):
    """What a live table adds to every game's view."""

    game: str
    title: str
    match: int
    revision: str
    moment: str
    """The match, round and revision, which a tap sends back."""
    seating: dict[str, list[str]]
    """Each player's pads, by id."""
    silent: list[str]
    """The players whose pads are not being heard."""
    now_ms: float
    trouble: NotRequired[str]
    """Why play is on hold."""


class Game(ABC, Generic[State, OptionsT]):
    """A game's rules, as pure functions over an immutable state.

    A subclass sets `name`, `title`, `blurb`, `seats`, `actions` and `options`, and defines `start`,
    `apply`, `view`, `lights`, `players` and `winners`. The rest have defaults that suit a game
    without chance, secrets or timing. `Match` does `undo` for every game.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    """One line for the page that offers the games."""
    seats: ClassVar[tuple[int, int]]
    """The fewest and the most players; `start` may be stricter under some options."""
    actions: ClassVar[tuple[type[Action], ...]]
    options: type[OptionsT]
    view_type: ClassVar[type | None] = None
    """The TypedDict that `view` returns, from which the pages' types are generated."""
    menu_order: ClassVar[int] = 100
    """The menu lists lower numbers first, and equal ones by title."""
    usual_players: ClassVar[int] = 4
    """How many bots play the demo, as far as `seats` allows."""

    def seats_with(self, options: OptionsT) -> tuple[int, int]:
        """The fewest and the most players under these options, to tell a table past `seats`."""
        return self.seats

    @abstractmethod
    def start(self, players: tuple[str, ...], options: OptionsT) -> State: ...

    @abstractmethod
    def apply(self, state: State, action: Action) -> State:
        """The next state, or `Refused` in the player's words."""

    @abstractmethod
    def view(self, state: State, viewer: Viewer, live: Live | None) -> View:
        """What this viewer may see: at least `phase`, `winners` and `players`.

        `live` is None for a replay. The view must not vary with `live.now_us` or a pad's
        `clear_us` unless something visible follows, since each change is sent to every screen.
        """

    @abstractmethod
    def lights(self, state: State, live: Live) -> Mapping[str, str]:
        """Each player's cue. Anyone left out shows `idle`."""

    @abstractmethod
    def players(self, state: State) -> tuple[str, ...]:
        """Who is at the table now, in seat order."""

    @abstractmethod
    def winners(self, state: State) -> Sequence[str]:
        """Empty until the end."""

    def result(self, state: State) -> View:
        """What `replay` prints and the history keeps. It may hold secrets."""
        return self.view(state, PUBLIC, None)

    def abridge(self, view: View) -> View:
        """The view as it is sent at each change: less any past that would grow without end."""
        return view

    def account(self, state: State) -> list[str]:
        """The match so far, in lines that a player can read."""
        return []

    def holds_secret(self, state: State) -> bool:
        """Whether the play script could give something away. Must not itself give it away."""
        return False

    def secrets(self, state: State) -> Iterable[Secret]:
        """What some viewers must not learn just now. Only `handsup.testing.check_game` asks."""
        return ()

    def scope(self, state: State) -> Hashable:
        """Names the round or heat that evidence now belongs to; each one has its own name.

        `undo` keeps asides only within their scope, and a pad's signal from before the scope
        opened is kept out.
        """
        return None

    def take_back(self, before: State, after: State, now: State) -> State | None:
        """A short cut for `undo`: the state `now`, less the move from `before` to `after`.

        With None, `undo` applies each aside since the move to `before` again, which is always
        right, but slow when there are thousands.
        """
        return None

    def after_undo(self, restored: State, left: State) -> State:
        """The state that `undo` restores, with any trace of what the state it `left` had shown.

        The players and the scope must stay as they are in `restored`.
        """
        return restored

    # The methods below are called at a live table only. What they return goes into the journal,
    # so a replay needs none of them.

    def prepare(self, players: tuple[str, ...], options: OptionsT, chance: Random) -> OptionsT:
        """The options with chance filled in: a shuffled deck, the first dealer."""
        return options

    def admit(self, state: State, action: Action, sender: Viewer, chance: Random) -> Action:
        """Check the sender's right to act, and fill in chance. A seat acts only for itself."""
        if sender.role == "referee":
            return action
        by = getattr(action, "by", None)
        if sender.player is None or by is None:
            raise NotAllowed(f"Only the referee can {quote(action.do)}.")
        if name_key(by) != name_key(sender.player):
            raise NotAllowed(f"This seat can act only for {sender.player}.")
        return action

    def bears_on(self, move: Move[State], action: Action, sender: Viewer) -> bool:
        """Whether a move that the sender had not seen, or its undoing, should stop their tap.

        By default a seat races the others, and the referee minds all but a move that names only
        other players. A tap from another scope is dropped before this is asked.
        """
        theirs, ours = players_named(move.action), players_named(action)
        return sender.role == "referee" and not (theirs and ours and theirs.isdisjoint(ours))

    def hides_move(self, state: State, move: Move[State]) -> bool:
        """Whether the move's action could give something away."""
        return any(map(self.holds_secret, (move.before, move.after, state)))

    def describe_move(self, state: State, move: Move[State], viewer: Viewer) -> str:
        """Words to follow "Take back", such as "Ben's capture". They must keep every secret."""
        if viewer.role != "referee" or self.hides_move(state, move):
            return SOME_MOVE
        return plain_words(move.action)

    def undo_warning(self, state: State, move: Move[State], erases_evidence: bool) -> str | None:
        """What else an undo would do. With a sentence here, a page asks before it sends one."""
        return "The round goes too, with every press made in it." if erases_evidence else None

    def undo_consent(self, state: State, move: Move[State]) -> Iterable[Sequence[str]]:
        """The sides that must agree to take the move back or, if `move.undone`, to put it back.

        Any one player speaks for a side, and a seat that asks has agreed.
        """
        return ()

    def seat_may_undo(self, state: State, move: Move[State], player: str) -> bool:
        """Whether this seat may ask to take the move back, or to put it back. The referee may."""
        return False

    def may_reinstate(self, state: State, before_undo: State) -> bool:
        """By default a secret does not return once the play script could have been read."""
        return self.holds_secret(state) or not self.holds_secret(before_undo)

    def check_arrival(self, state: State, action: Action, live: Live) -> None:
        """May refuse an action that the hub has stamped or clamped, for when it came."""
        return

    def from_pad(self, state: State, player: str, signal: Signal, live: Live) -> Action | None:
        """The action that a pad's signal stands for, if any. A refusal is passed over."""
        return None

    def after_handover(self, state: State, player: str, what: Handover) -> Sequence[Action]:
        """What the hub does when a player is given a pad, or their seat goes to another device."""
        return ()

    def after_match(self, state: State, left: State) -> Sequence[Action]:
        """What the hub does as a match starts or resumes. `left` is this game's match before it."""
        return ()

    def rivals(self, state: State, player: str, signal: Signal) -> Iterable[str]:
        """A quick guess at who `awaiting` will name once this press is applied.

        Their pads are asked at once, and answer while the press is judged. A wrong guess costs
        only time.
        """
        return ()

    def awaiting(self, state: State, live: Live) -> Mapping[str, int]:
        """Players whose pads must report clear past a time before something is firm."""
        return {}

    def prompt(self, state: State, live: Live) -> Action | Wait | None:
        """What the hub should do by itself. Asked after every change, until it is no action."""
        return None

    def announcements(self, state: State, live: Live) -> Iterable[Announcement]:
        """What other programs may be told: the public, firm things of the latest round or two.

        Asked after every change. The hub sends those that are new, and adds `match` and `win`.
        """
        return ()

    @cached_property
    def _by_verb(self) -> dict[str, type[Action]]:
        kinds: tuple[type[Action], ...] = (Reinstate, AnswerUndo, *self.actions, Undo)
        return {kind.model_fields["do"].default: kind for kind in kinds}

    def parse(self, data: object) -> Action:
        if not isinstance(data, Mapping):
            raise Refused('An action is a JSON object, such as {"do": "undo"}.')
        key = next((key for key in data if fold(key) == "do"), None)
        if key is None or not isinstance(data[key], str):
            raise Refused('An action needs "do", a word that says what it does.')
        verb = fold(data[key])
        if verb not in self._by_verb:
            hint = suggest(verb, self._by_verb)
            raise Refused(f"{self.title} has no action {quote(data[key])}. {hint}")
        return self._by_verb[verb].read({**data, key: verb}, where=verb)


AnyGame = Game[Any, Any]
