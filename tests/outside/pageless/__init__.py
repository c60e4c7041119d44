"""Two games with no page code, for the tests of the generic pages."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Annotated, Literal

from pydantic import Field

from handsup import Action, Game, Model, Name, Refused, Timed, Whole, find_player, stamp_fields


class Suit(Enum):
    HEARTS = 1
    SPADES = 2


class Rules(Model):
    target: Annotated[Whole, Field(ge=1, le=9, description="Points to win.")] = 2
    pace: Literal["slow", "fast"] = "slow"
    jokers: bool = False
    motto: str = ""


class Point(Action):
    do: Literal["point"] = "point"
    player: Name


class Bid(Action):
    """Say what you will pay."""

    do: Literal["bid"] = "bid"
    by: Name
    amount: Annotated[Whole, Field(gt=0, le=50)]
    suit: Suit
    against: tuple[Name, ...] = ()
    blind: bool = False
    odds: float | None = None
    remark: str = ""
    extras: list[Literal["insure", "double"]] = Field(default_factory=list)
    grid: dict[str, list[int]] | None = None


@dataclass(frozen=True)
class State:
    players: tuple[str, ...]
    rules: Rules
    played: tuple[Action, ...] = ()


class Auction(Game):
    """It has only what a game must have, and its view lists no actions."""

    name, title, blurb, seats = "auction", "Auction", "Bid, and score.", (2, 12)
    actions, options = (Point, Bid), Rules

    def start(self, players, options):
        return State(players, options)

    def apply(self, state, action):
        if isinstance(action, Bid) and action.amount == 13:
            raise Refused("Nobody bids 13.")
        if isinstance(action, Point):
            action = Point(player=find_player(state.players, action.player))
        return replace(state, played=(*state.played, action))

    def view(self, state, viewer, live):
        return {
            "phase": "bidding",
            "players": state.players,
            "winners": self.winners(state),
            "scores": self.scores(state),
            "house_rules": state.rules.model_dump(),
            "bids": [each.to_json() for each in state.played if isinstance(each, Bid)],
        }

    def lights(self, state, live):
        return {}

    def players(self, state):
        return state.players

    def winners(self, state):
        return [name for name, score in self.scores(state).items() if score >= state.rules.target]

    def scores(self, state):
        return {name: state.played.count(Point(player=name)) for name in state.players}


class Ask(Action):
    do: Literal["ask"] = "ask"
    question: str = ""


class Press(Timed):
    do: Literal["press"] = "press"
    by: Name
    has_button = False


class Adjust(Action):
    do: Literal["adjust"] = "adjust"
    player: Name
    change: Whole


class Stop(Action):
    do: Literal["stop"] = "stop"
    asks_first = "Stop for good?"


class Buzzer(Auction):
    """Its view says what can be done, and it takes presses."""

    name, title, actions = "buzzer", "Buzzer", (Ask, Press, Point, Adjust, Stop)

    def view(self, state, viewer, live):
        asked = [each.question for each in state.played if isinstance(each, Ask)]
        pressed = [each.by for each in state.played if isinstance(each, Press)]
        return {
            "phase": "open" if asked else "waiting",
            "headline": f"Question {len(asked)}" if asked else None,
            "question": asked[-1] if asked else None,
            "players": state.players,
            "winners": self.winners(state),
            "scores": self.scores(state),
            "pressed": {name: name in pressed for name in state.players},
            "actions": ["ask", "adjust", "stop", *(["point"] if pressed else [])],
            "offers": {"point": {"player": pressed}},
        }

    def scores(self, state):
        scores = super().scores(state)
        for each in state.played:
            if isinstance(each, Adjust):
                scores[each.player] += each.change
        return scores

    def lights(self, state, live):
        return dict.fromkeys(state.players, "race" if state.played else "idle")

    def from_pad(self, state, player, signal, live):
        return Press(by=player, **stamp_fields(signal.stamp)) if signal.kind == "press" else None
