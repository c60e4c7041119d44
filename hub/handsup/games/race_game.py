"""A game's part at the live table, for any game that keeps a `Race`."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Mapping

from handsup.blame import PluginBug
from handsup.games.actions import Action, stamp_fields
from handsup.games.announcements import Announcement
from handsup.games.base import Game, OptionsT, State
from handsup.games.live import Live, Wait
from handsup.games.moves import Move
from handsup.games.race import Buzz, Heard, Race
from handsup.games.race_events import race_events
from handsup.timing.signal import Signal
from handsup.timing.stamp import to_ms


class RaceGame(Game[State, OptionsT]):
    """A `Game` in which players race to press first, with its pads, lights and events seen to.

    A subclass defines `race`, lists `Buzz` and `Heard` among its `actions`, and applies both with
    `Race.after`. If it overrides `prompt`, it returns any answer of this one first.
    """

    @abstractmethod
    def race(self, state: State) -> Race | None:
        """The race that presses now belong to, if there is one."""

    def scope(self, state: State) -> Hashable:
        race = self.race(state)
        return race and race.number

    def from_pad(self, state: State, player: str, signal: Signal, live: Live) -> Action | None:
        race = self.race(state)
        if not (race and signal.kind == "press" and player in race.players):
            return None
        if player in race.presses and race.presses[player].latest_us < signal.stamp.earliest_us:
            return None  # Hammering the button adds nothing to the journal.
        after_go = race.start is not None and signal.stamp.latest_us >= race.go_us
        if race.held and live.undone:
            # One made before the undo may have answered a start that the undo took back.
            after_go = signal.stamp.earliest_us <= live.moved_us
        return Buzz(player=player, after_go=after_go, **stamp_fields(signal.stamp))

    def rivals(self, state: State, player: str, signal: Signal) -> Iterable[str]:
        race = self.race(state)
        return race.running if race and race.status == "open" and not race.closed else ()

    def awaiting(self, state: State, live: Live) -> Mapping[str, int]:
        race = self.race(state)
        if race is None or race.closed:
            return {}
        if race.heard_us is None and not self.winners(state):
            # `prompt` has had its turn, and without a first note no race can ever be called.
            raise PluginBug(
                f"{type(self).__name__}.apply() must answer a Heard with a state that holds "
                "race.after(action), and prompt() must return any answer of super().prompt() first."
            )
        race = race.after(_heard(race, live))
        needs_us = {p: race.ranking.next_need_us(p) for p in race.ranking.players}
        return {p: us for p, us in needs_us.items() if us is not None and p not in race.deaf}

    def prompt(self, state: State, live: Live) -> Action | Wait | None:
        """Notes what the pads have reported, whenever that is news."""
        race = self.race(state)
        if race is None or race.closed:
            return None
        heard = _heard(race, live)
        return heard if _is_news(race, race.after(heard)) else None

    def announcements(self, state: State, live: Live) -> Iterable[Announcement]:
        race = self.race(state)
        return race_events(race, live.opened_us) if race else ()

    def undo_warning(self, state: State, move: Move[State], erases_evidence: bool) -> str | None:
        race = self.race(state)
        return super().undo_warning(state, move, bool(erases_evidence and race and race.presses))

    def lights(self, state: State, live: Live) -> Mapping[str, str]:
        race = self.race(state)
        if winners := self.winners(state):
            return dict.fromkeys(winners, "winner")
        return {player: _cue(race, player) for player in race.players} if race else {}


def _heard(race: Race, live: Live) -> Heard:
    known_us, until_us, deaf = race.heard_us or {}, {}, []
    for player in race.players:
        if hearing := live.hearing.get(player):
            # After a restart the hub may remember less of a pad than the race does.
            clear_us = max(hearing.clear_us, known_us.get(player, 0))
            # A loss before the start could hide only a false start, and nobody is convicted unseen.
            spans = () if race.held else hearing.lost
            lost_us = [max(start, race.go_us) for start, end in spans if end >= race.go_us]
            until_us[player] = min([clear_us, *lost_us])
            if hearing.silent or any(start <= clear_us for start in lost_us):
                deaf.append(player)
        elif player in known_us:
            # Taking its pad away does not bring back what a seat may have pressed.
            until_us[player] = known_us[player]
            deaf.append(player)
    return Heard(until_ms={p: to_ms(max(0, us)) for p, us in until_us.items()}, deaf=tuple(deaf))


def _is_news(noted: Race, now: Race) -> bool:
    """Whether a verdict changes, or the note promises more than has turned out to be true."""
    was_us, now_us = noted.heard_us, now.heard_us or {}
    if was_us is None or any(p not in was_us or us < was_us[p] for p, us in now_us.items()):
        return True
    return _verdict(noted) != _verdict(now)


def _verdict(race: Race) -> object:
    return race.leaders, race.unheard, race.contenders, race.places


def _cue(race: Race, player: str) -> str:
    if player == race.first:
        return "escaped"
    if race.closed:
        return "idle"
    if player in race.out:
        return "captured"
    if player in race.false_starts:
        return "forfeit"
    if race.leaders and player in race.contenders and player in {*race.presses, *race.unheard}:
        return "warning"
    is_queued = player in race.presses and race.status != "settling"
    return "armed" if race.held or is_queued else "race"
