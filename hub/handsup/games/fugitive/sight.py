"""What one side, or the room, may know. Views, the notepad and the computer see only this."""

from dataclasses import dataclass

from handsup.games.fugitive.cards import ESCAPE, Side, reachable
from handsup.games.fugitive.state import Hideout, Note, State, Step


@dataclass(frozen=True, slots=True)
class Sight:
    trail: tuple[Hideout, ...]
    hand: tuple[int, ...]
    left: tuple[int, ...]
    log: tuple[Note, ...]
    step: Step | None
    manhunt: bool
    hideouts_owed: int

    @property
    def face_down(self) -> list[int]:
        return [place for place, hideout in enumerate(self.trail) if not hideout.revealed]

    @property
    def last(self) -> int:
        """The furthest hideout whose number is known."""
        return max(hideout.card or 0 for hideout in self.trail)

    def face_up(self) -> set[int]:
        """Every number that is known to lie on the table."""
        shown = {card for hideout in self.trail for card in (hideout.card, *hideout.sprint)}
        discarded = {note["card"] for note in self.log if note["do"] == "discard"}
        return {card for card in shown | discarded if card and card != ESCAPE}

    def reach(self) -> dict[int, tuple[int, ...]]:
        """For the Fugitive: each card that she can place next, with a sprint that gets there."""
        return dict(reachable(self.last, self.hand, then_another=self.hideouts_owed > 1))


def sight_of(state: State, side: Side | None) -> Sight:
    trail = state.trail
    if side != "fugitive" and state.phase != "over":
        trail = tuple(_as_it_lies(hideout) for hideout in trail)
    hand = state.holding(side).cards if side else ()
    if side == "marshal" and state.tracked:
        hand = tuple(sorted(number for number, mark in state.marks.items() if mark == "held"))
    manhunt = state.phase == "manhunt"
    return Sight(trail, hand, state.left, state.log, state.step, manhunt, state.hideouts_owed)


def _as_it_lies(hideout: Hideout) -> Hideout:
    return Hideout(
        hideout.card if hideout.revealed else None,
        hideout.sprint if hideout.sprint_shown else (None,) * len(hideout.sprint),
        hideout.revealed,
        hideout.sprint_shown,
    )
