"""A pub quiz buzzer. The quizmaster brings the questions, and the hub proves who was first."""

from dataclasses import dataclass, replace
from typing import Literal

import handsup
from handsup import Action, Buzz, Heard, Model, Name, Race, RaceGame, Refused, Timed, View, Whole


class Options(Model):
    allow_interruptions: bool = False


class Ask(Action, title="Next question"):
    do: Literal["ask"] = "ask"


class Go(Timed, title="Open the buzzers"):
    do: Literal["go"] = "go"
    aside = False


class Pick(Action, title="Choose who answers"):
    do: Literal["pick"] = "pick"
    player: Name


class Right(Action):
    do: Literal["right"] = "right"


class Wrong(Action):
    do: Literal["wrong"] = "wrong"


class Pass(Action):
    do: Literal["pass"] = "pass"


class Points(Action):
    do: Literal["points"] = "points"
    player: Name
    change: Whole


class End(Action, title="End the quiz"):
    do: Literal["end"] = "end"
    asks_first = "End the quiz, and name the winner?"


@dataclass(frozen=True)
class State:
    scores: dict[str, int]
    held: bool
    question: int = 0
    race: Race | None = None
    over: bool = False

    def plus(self, team: str, points: int) -> "State":
        return replace(self, scores=self.scores | {team: self.scores[team] + points})

    def offer(self) -> tuple[str, list[str]]:
        """The phase, and what the quizmaster may do in it."""
        if self.over:
            return "over", []
        if self.race is None or self.race.closed:
            return "correct" if self.race else "ready", ["ask", "points", "end"]
        if self.race.held:
            return "reading", ["go", "pass", "points"]
        if self.race.first:
            return "answering", ["right", "wrong", "pass", "points"]
        if self.race.leaders:
            return "deciding", ["pick", "pass", "points"]
        return "buzzing", ["pass", "pick", "points"]


class Quiz(RaceGame[State, Options]):
    name, title, blurb = "quiz", "Pub Quiz", "First to buzz answers. You bring the questions."
    actions = (Ask, Go, Right, Wrong, Pick, Pass, Points, End, Buzz, Heard)
    seats, options = (2, 12), Options

    def start(self, players: tuple[str, ...], options: Options) -> State:
        return State(dict.fromkeys(players, 0), held=not options.allow_interruptions)

    def apply(self, state: State, action: Action) -> State:
        race, (phase, verbs) = state.race, state.offer()
        match action:
            case Buzz() | Heard() if race:
                return replace(state, race=race.after(action))
            case _ if action.do not in verbs:
                raise Refused(f'"{action.do}" does not fit now: the quiz is at "{phase}".')
            case Ask():
                race = Race(self.players(state), state.question + 1, state.held)
                return replace(state, question=race.number, race=race)
            case Go() if race:
                return replace(state, race=race.go(action.stamp))
            case Pick() if race:
                return replace(state, race=race.give(action.player))
            case Right() if race and race.first:
                return replace(state.plus(race.first, 1), race=race.close())
            case Wrong() if race and race.first:
                return replace(state, race=race.without(race.first))
            case Points():
                return state.plus(handsup.find_player(state.scores, action.player), action.change)
        return replace(state, race=None, over=isinstance(action, End))

    def view(self, state: State, viewer: handsup.Viewer, live: handsup.Live | None) -> View:
        race, (phase, verbs) = state.race, state.offer()
        return {
            "phase": phase,
            "headline": f"Question {state.question}" if race else "Scores",
            "players": list(state.scores),
            "scores": state.scores,
            "winners": self.winners(state),
            "race": race and race.view(),
            "actions": verbs if viewer.role == "referee" else [],
            "offers": {"pick": {"player": race and (race.contenders or race.running)}},
        }

    def race(self, state: State) -> Race | None:
        return state.race

    def players(self, state: State) -> tuple[str, ...]:
        return tuple(state.scores)

    def winners(self, state: State) -> list[str]:
        best = max(state.scores.values())
        return [team for team, score in state.scores.items() if state.over and score == best]
