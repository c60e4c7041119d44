"""A game played with the cards, of which the hub hears only the public facts.

The hub cannot check a hidden card, but it refuses a fact that the table plainly contradicts.
"""

from handsup.errors import Refused
from handsup.games.fugitive.actions import Guess, Hide, Show
from handsup.games.fugitive.cards import ESCAPE, STRIDE, boost
from handsup.games.fugitive.sight import sight_of
from handsup.games.fugitive.state import Hideout, State
from handsup.text import either


def hideout(state: State, action: Hide) -> Hideout:
    if action.sprint or action.card not in (None, ESCAPE):
        raise Refused('Only public facts are tracked: give "sprints", the number of sprint cards.')
    escape, sprints = action.card == ESCAPE, action.sprints or 0
    most = state.fugitive.size - (1 if escape else 2)
    if most < 0:
        raise Refused(f"The Fugitive holds only {ESCAPE}.")
    if sprints > most:
        raise Refused(f"The Fugitive has cards for a sprint of {most} at most.")
    placed = Hideout(action.card, (None,) * sprints, revealed=escape)
    if not _fits((*state.trail, placed)):
        raise Refused("That hideout cannot be reached along this trail. Count the sprints again.")
    return placed


def answer(state: State, action: Guess) -> tuple[State, list[int]]:
    """The state with the numbers written in, and the places that the guess turned up."""
    numbers, places = sorted(action.numbers), sorted(action.hideouts)
    if action.hit is None:
        raise Refused('Say how the Fugitive answered, with "hit": true or false.')
    if not action.hit:
        if places:
            raise Refused('A miss turns up no hideouts. Leave "hideouts" out.')
        return state, []
    if not places and len(numbers) == len(state.face_down):
        places = state.face_down
    if len(places) != len(numbers) or len(set(places) & set(state.face_down)) != len(places):
        choices = either(map(str, state.face_down), "and")
        raise Refused(f'Give "hideouts", one place for each number. Face down: {choices}.')
    check_unseen(state, numbers)
    for place, number in zip(places, numbers, strict=True):
        state = state.with_hideout(place, card=number)
    if not _fits(state.trail):
        raise Refused("That does not fit the trail. Check which hideout was turned up.")
    return state, places


def show(state: State, action: Show) -> State:
    if not state.tracked:
        raise Refused("The hub knows every sprint in this match.")
    place, sprint = action.hideout, tuple(sorted(action.sprint))
    shown = state.trail[place] if 0 < place < len(state.trail) else None
    if shown is None or not shown.sprint_shown or None not in shown.sprint:
        raise Refused(f"Hideout {place} has no upturned sprint waiting to be entered.")
    if not len(sprint) == len(set(sprint)) == len(shown.sprint):
        raise Refused(f"Give each sprint card once. Hideout {place} has {len(shown.sprint)}.")
    check_unseen(state, sprint)
    state = state.with_hideout(place, sprint=sprint)
    if not _fits(state.trail):
        raise Refused("That sprint is too short for the trail. Check the cards.")
    return state


def check_unseen(state: State, cards: list[int] | tuple[int, ...]) -> None:
    face_up = sight_of(state, None).face_up()
    for card in cards:
        if not 0 < card < ESCAPE:
            raise Refused(f"That should be a card from 1 to {ESCAPE - 1}, not {card}.")
        if card in face_up:
            raise Refused(f"{card} is already face up on the table.")


def _fits(trail: tuple[Hideout, ...]) -> bool:
    lowest = highest = 0
    for out in trail[1:]:
        lowest += 1
        highest = min(ESCAPE, highest + STRIDE + boost(card or 2 for card in out.sprint))
        if out.card is not None:
            if not lowest <= out.card <= highest:
                return False
            lowest = highest = out.card
        elif lowest >= ESCAPE:
            return False
    return True
