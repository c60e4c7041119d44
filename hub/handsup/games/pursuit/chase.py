"""The rules."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from handsup.errors import Refused
from handsup.games.actions import find_player
from handsup.games.pursuit.cards import (
    CARDS,
    LIE_LOW,
    LOCATIONS,
    SHORTCUT,
    Draw,
    Guess,
    Move,
    Options,
)

Answer = Literal["here", "was here", "not seen"]
Due = Literal["draw", "move", "guess"]


@dataclass(frozen=True, slots=True)
class Turn:
    """One card, and the guess that followed it."""

    card: str
    """`location`, or the name of a special card."""
    location: str | None = None
    """Where the Fugitive went. With the deck, this is the only secret."""
    pursuer: str | None = None
    guess: str | None = None
    answer: Answer | None = None


@dataclass(frozen=True, slots=True)
class Chase:
    players: tuple[str, ...]
    computer: tuple[str, ...]
    destination: str
    deck: tuple[str, ...]
    turns: tuple[Turn, ...] = ()
    due: Due | None = "draw"
    winners: tuple[str, ...] = ()

    @classmethod
    def start(cls, players: tuple[str, ...], options: Options) -> Self:
        computer = {find_player(players, name) for name in options.computer}
        deck = (*options.deck, *(card for card in CARDS if card not in options.deck))
        return cls(players, tuple(n for n in players if n in computer), options.destination, deck)

    @property
    def fugitive(self) -> str:
        return self.players[0]

    @property
    def route(self) -> list[str]:
        return [turn.location for turn in self.turns if turn.location]

    @property
    def next_pursuer(self) -> str:
        pursuers = self.players[1:]
        return pursuers[sum(turn.guess is not None for turn in self.turns) % len(pursuers)]

    @property
    def mover(self) -> str | None:
        if self.due is None:
            return None
        return self.next_pursuer if self.due == "guess" else self.fugitive

    def shortcuts(self) -> list[str]:
        return [place for place in LOCATIONS if place not in (*self.route, self.destination)]

    def then(self, action: Draw | Move | Guess) -> Self:
        by = find_player(self.players, action.by)
        if self.due is None:
            raise Refused("The chase is over.")
        if (by, action.do) != (self.mover, self.due):
            task = "choose where the shortcut leads" if self.due == "move" else self.due
            raise Refused(f"It is {self.mover}'s turn to {task}.")
        if isinstance(action, Draw):
            return self._draw()
        return self._move(action) if isinstance(action, Move) else self._guess(by, action)

    def _draw(self) -> Self:
        card, deck = self.deck[0], self.deck[1:]
        if card in (SHORTCUT, LIE_LOW):
            due: Due = "move" if card == SHORTCUT and self.shortcuts() else "draw"
            return replace(self, deck=deck, turns=(*self.turns, Turn(card)), due=due)
        moved = replace(self, deck=deck, turns=(*self.turns, Turn("location", card)), due="guess")
        if card == self.destination:
            return replace(moved, due=None, winners=(self.fugitive,))
        return moved

    def _move(self, action: Move) -> Self:
        place = action.location
        if place is None:
            raise Refused('In a script, "move" needs the "location" that was chosen.')
        if place not in self.shortcuts():
            raise Refused("A shortcut leads to any unvisited location but the destination.")
        deck = tuple(card for card in self.deck if card != place)
        turns = (*self.turns[:-1], Turn(SHORTCUT, place))
        return replace(self, deck=deck, turns=turns, due="guess")

    def _guess(self, by: str, action: Guess) -> Self:
        place, turn = action.location, self.turns[-1]
        answer: Answer = "was here" if place in self.route else "not seen"
        if place == turn.location:
            answer = "here"
        turns = (*self.turns[:-1], replace(turn, pursuer=by, guess=place, answer=answer))
        if answer == "here":
            return replace(self, turns=turns, due=None, winners=self.players[1:])
        return replace(self, turns=turns, due="draw")
