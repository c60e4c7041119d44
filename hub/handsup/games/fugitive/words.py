"""The log in sentences. Nothing here is secret, except a finished game's route."""

from handsup.games.fugitive.cards import ESCAPE, OTHER, Side
from handsup.games.fugitive.state import Note, State
from handsup.text import either

SUFFIXES = {1: "st", 2: "nd", 3: "rd"}
TIMES = {1: "a", 2: "two", 3: "three"}


def who(state: State, side: Side) -> str:
    team = state.team(side)
    return team[0] if len(team) == 1 else "The posse"


def ordinal(place: int) -> str:
    """A place on the trail is never said as a bare number, which would sound like a card."""
    return f"{place}{'th' if 10 < place < 14 else SUFFIXES.get(place % 10, 'th')}"


def tell(state: State, note: Note) -> str:
    name = who(state, note["side"])
    match note["do"]:
        case "draw":
            return f"{name} drew from pile {note['pile']}."
        case "hide":
            return (
                f"{name} placed the {ordinal(note['hideout'])} hideout{_sprints(note['sprints'])}."
            )
        case "escape":
            return f"{name} played {ESCAPE}{_sprints(note['sprints'])}."
        case "guess":
            numbers = either(map(str, note["numbers"]), "and")
            return f"{note['by']} guessed {numbers}: a {'hit' if note['hit'] else 'miss'}."
        case "discard":
            return f"{name} discarded {note['card']}."
        case "event":
            return f"{note['name']}: {_effect(note)}."
        case "blank":
            return f"The event deck has nothing for the {note['side'].title()}."
        case "manhunt":
            return "The manhunt began."
        case "timeout":
            return f"{name} ran out of time."
        case "resign":
            return f"{name} resigned."
    return f"{name} passed."


def outcome(state: State) -> str | None:
    fugitive, marshal = who(state, "fugitive"), who(state, "marshal")
    match state.ending:
        case "caught":
            return f"{marshal} found every hideout and caught {fugitive}."
        case "escaped":
            return f"{fugitive} reached {ESCAPE} and got clean away."
        case "slipped":
            return f"{fugitive} slipped through the manhunt."
        case "resigned":
            return f"{fugitive if state.winner == 'fugitive' else marshal} won by resignation."
    return None


def account(state: State) -> list[str]:
    team = either(state.team("marshal"), "and")
    lines = [f"Fugitive: {state.players[0]} on the run from {team}."]
    lines += [tell(state, note) for note in state.log]
    if ending := outcome(state):
        route = ", ".join("?" if out.card is None else str(out.card) for out in state.trail)
        return [*lines, f"The route: {route}.", ending]
    return [*lines, f"It is the {(state.mover or '').title()}'s turn."]


def _sprints(count: int) -> str:
    return f" with {count} sprint card{'s' * (count > 1)}" if count else ""


def _effect(note: Note) -> str:
    side, other = (f"the {each.title()}" for each in (note["side"], OTHER[note["side"]]))
    some, s = TIMES[note["count"]], "s" * (note["count"] > 1)
    match note["effect"]:
        case "draw":
            return f"{side} draws {some} further card{s}"
        case "discard":
            return f"{other} discards {some} card{s} face up"
        case "skip_draw":
            return f"{other} skips {some} draw{s}"
        case "extra_guess":
            return f"{side} gets {some} further guess{'es' * len(s)}"
    if not note["hideouts"]:
        return "there is no hidden sprint to turn up"
    return f"the sprint under the {either(map(ordinal, note['hideouts']), 'and')} hideout turns up"
