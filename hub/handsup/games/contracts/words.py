"""How the table would say it."""

from collections.abc import Sequence

from handsup.games.contracts.ledger import Contract
from handsup.games.contracts.state import Commander, State
from handsup.text import either


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def mark(contract: Contract) -> str:
    if contract.target:
        return f"{contract.target} ({contract.controller}'s)"
    return f"a card of {contract.controller}'s"


def price(contract: Contract) -> str:
    return count(contract.tokens, "token") + (f": {contract.terms}" if contract.terms else "")


def reward(cards: int, treasures: int) -> str:
    made = f" and make {count(treasures, 'Treasure')}" if treasures else ". No Treasure"
    return f"Draw {count(cards, 'card')}{made}."


def commander(source: Commander) -> str:
    return f"{source.source}'s {'partner' if source.partner else 'commander'}"


def win(winners: Sequence[str]) -> str:
    return f"{either(winners, 'and')} {'wins' if len(winners) == 1 else 'share the win'}"


def outcome(state: State) -> str | None:
    if state.ending is None:
        return None
    if state.ending == "draw":
        return f"{win(state.winners)}, with the most emblems of other owners."
    if len(state.ledger.living) == 1:
        return f"{win(state.winners)}, as the last one standing."
    return f"{win(state.winners)}, with an emblem of every living opponent."
