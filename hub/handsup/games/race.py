"""A race to press first, for any game to keep in its state.

What the hub has heard from the pads enters a race as an action, like the presses. So a verdict
follows from the state alone, and a replay reaches the same one as the live table.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Literal

from handsup.errors import Refused
from handsup.games.actions import Action, Timed, find_player
from handsup.games.race_view import RaceView, Status, race_view
from handsup.models import Millis, Name
from handsup.timing.ranking import Bounds, Place, Ranking
from handsup.timing.stamp import Stamp, to_us


class Buzz(Timed):
    """A press in a race. It has no `by`, so no seat can send one: a phone presses as a pad."""

    do: Literal["buzz"] = "buzz"
    player: Name
    after_go: bool = False
    """It answered a `go`. An undo of that takes it too, so it never becomes a false start."""

    has_button: ClassVar[bool] = False


class Heard(Action):
    """The hub's note of how far each pad has reported. It replaces the one before."""

    do: Literal["heard"] = "heard"
    until_ms: Mapping[Name, Millis] = {}
    """Every press that a player made before this is known. One who is left out has no pad."""
    deaf: tuple[Name, ...] = ()
    """Those who are not waited for past that: their pad is silent, or has lost something."""

    aside: ClassVar[bool] = True
    has_button: ClassVar[bool] = False


@dataclass(frozen=True)
class Race:
    """One race to press first: its presses, who leads, and whether that is proved.

    It never changes: `after`, `go`, `without`, `give` and `close` each return a new one.
    """

    players: tuple[str, ...]
    number: int
    """Each race of a match needs its own, which keeps one's presses out of the next."""
    held: bool = False
    """Until `go`, a press is a false start."""
    start: Stamp | None = None
    out: tuple[str, ...] = ()
    given: str | None = None
    closed: bool = False
    presses: Mapping[str, Bounds] = field(default_factory=dict)
    """Each player's first."""
    heard_us: Mapping[str, int] | None = None
    deaf: frozenset[str] = frozenset()

    def after(self, action: Buzz | Heard) -> "Race":
        """A closed race takes evidence and ignores it, so that an undo can bring it back in."""
        if isinstance(action, Heard):
            heard_us = {self._find(name): to_us(ms) for name, ms in action.until_ms.items()}
            race = replace(self, heard_us=heard_us, deaf=frozenset(map(self._find, action.deaf)))
        elif action.after_go and self.held:
            raise Refused("That press came after a start that has been taken back.")
        else:
            player, stamp = self._find(action.player), action.stamp
            bounds = Bounds(stamp.earliest_us, stamp.latest_us)
            bounds = bounds.or_sooner(self.presses.get(player, bounds))
            race = replace(self, presses={**self.presses, player: bounds})
        return self if self.closed else race

    def go(self, stamp: Stamp) -> "Race":
        """Start a held race. Only a press that was surely before `stamp` is a false start."""
        if not self.held:
            raise Refused("The race has started already.")
        return replace(self, held=False, start=stamp)

    def without(self, player: str) -> "Race":
        """Lock a player out, so that the lead goes to the quickest of the rest."""
        player = self._find_running(player)
        given = None if self.given == player else self.given
        return replace(self, out=(*self.out, player), given=given)

    def give(self, player: str) -> "Race":
        """Make a player `first` on the referee's word, whatever the pads say."""
        return replace(self, given=self._find_running(player))

    def close(self) -> "Race":
        """Keep the result as it stands."""
        return replace(self, closed=True)

    @property
    def first(self) -> str | None:
        """The player who is proved first, or was given it. None while there is any doubt."""
        return self.given or (self.leaders[0] if self.status == "first" else None)

    @property
    def leaders(self) -> tuple[str, ...]:
        """Those whom nobody surely beat. Empty while a healthy pad may hold an earlier press."""
        return self.ranking.leaders if self.deaf.issuperset(self.ranking.in_doubt) else ()

    @property
    def unheard(self) -> tuple[str, ...]:
        """Those whose silent or lossy pad may hide a press that would lead."""
        matter = self.ranking.in_doubt if self.ranking.leaders else self.running
        return tuple(player for player in matter if player in self.deaf)

    @property
    def contenders(self) -> tuple[str, ...]:
        """Whom the referee must choose from, when the pads cannot say who was first."""
        if self.first or self.held or self.closed or self.status == "settling":
            return ()
        open_to = {*self.leaders, *self.unheard, *self._runners_up}
        return tuple(player for player in self.players if player in open_to)

    @property
    def _runners_up(self) -> tuple[str, ...]:
        """Who could be first if a leader's silent pad turns out to hold a false start."""
        heard_us = self.ranking.heard_us
        suspects = [p for p in self.unheard if heard_us.get(p, self.go_us) < self.go_us]
        if not any(player in self.leaders for player in suspects):
            return ()
        rest = replace(self.ranking, out=(*self.out, *suspects))
        return (*rest.leaders, *rest.in_doubt) if rest.leaders else self.running

    @cached_property
    def false_starts(self) -> tuple[str, ...]:
        return tuple(
            player
            for player in self.players
            if player in self.presses and (self.held or self.presses[player].latest_us < self.go_us)
        )

    @property
    def running(self) -> tuple[str, ...]:
        """Those who have neither started early nor been locked out."""
        return tuple(p for p in self.ranking.players if p not in self.out)

    @property
    def places(self) -> tuple[Place, ...]:
        return self.ranking.places

    @property
    def status(self) -> Status:
        if self.given:
            return "given"
        if not self.ranking.leaders:
            return "held" if self.held else "open"
        if not self.leaders:
            return "settling"
        if self.unheard:
            return "unheard"
        return "first" if len(self.leaders) == 1 else "dead heat"

    @property
    def go_us(self) -> int:
        return self.start.earliest_us if self.start else 0

    @cached_property
    def ranking(self) -> Ranking:
        players = tuple(player for player in self.players if player not in self.false_starts)
        heard_us = dict.fromkeys(players, 0) if self.heard_us is None else self.heard_us
        return Ranking(players, self.presses, heard_us, self.go_us, self.out)

    def view(self) -> RaceView:
        """As JSON. Under the key `race` of a game's view, every screen shows its photo finish."""
        return race_view(self)

    def _find(self, name: str) -> str:
        return find_player(self.players, name)

    def _find_running(self, name: str) -> str:
        if (player := self._find(name)) not in self.running:
            raise Refused(f"{player} is out of this race.")
        return player
