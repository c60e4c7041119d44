"""A game that is never installed. It writes down what its pads report, and has a timer."""

from dataclasses import dataclass, replace
from typing import Literal

from handsup import Action, Game, Model, Name, Refused, Timed, Wait, Whole, stamp_fields

PLAYERS = ["Ana", "Ben", "Cy"]


class Options(Model):
    open_ms: Whole = 60_000
    lucky: Whole | None = None


class Open(Action):
    do: Literal["open"] = "open"


class Shut(Action):
    do: Literal["shut"] = "shut"


class Buzz(Timed):
    do: Literal["buzz"] = "buzz"
    by: Name
    what: str = "phone"


@dataclass(frozen=True)
class State:
    players: tuple[str, ...]
    options: Options
    rounds: int = 0
    is_open: bool = False
    buzzes: tuple[Buzz, ...] = ()


class Buzzer(Game):
    name, title, blurb = "buzzer", "Buzzer", "Press."
    seats, actions, options = (2, 12), (Open, Shut, Buzz), Options

    def prepare(self, players, options, chance):
        return Options(open_ms=options.open_ms, lucky=chance.randrange(10**9))

    def start(self, players, options):
        return State(players, options)

    def apply(self, state, action):
        if state.is_open == isinstance(action, Open):
            raise Refused(f"Nobody can {action.do} now.")
        if isinstance(action, Buzz):
            return replace(state, buzzes=(*state.buzzes, action))
        return replace(state, is_open=not state.is_open, rounds=state.rounds + (not state.is_open))

    def view(self, state, viewer, live):
        return {
            "phase": "open" if state.is_open else "shut",
            "players": state.players,
            "winners": [],
            "viewer": [viewer.role, viewer.player],
            "heard": [f"{buzz.by} {buzz.what}" for buzz in state.buzzes],
        }

    def lights(self, state, live):
        return dict.fromkeys(state.players, "race" if state.is_open else "idle")

    def players(self, state):
        return state.players

    def winners(self, state):
        return []

    def scope(self, state):
        return state.rounds if state.is_open else None

    def from_pad(self, state, player, signal, live):
        what = " ".join(str(part) for part in (signal.kind, signal.key, signal.face) if part)
        return Buzz(by=player, what=what, **stamp_fields(signal.stamp))

    def prompt(self, state, live):
        until_us = live.opened_us + state.options.open_ms * 1000
        if state.is_open:
            return Shut() if live.now_us >= until_us else Wait(until_us)
        return None
