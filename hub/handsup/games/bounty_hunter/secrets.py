"""What Bounty Hunter's views must hide: who has rolled in discovery, and the hub's deal."""

from collections.abc import Iterator
from dataclasses import replace

from handsup.games.bounty_hunter.evidence import Log
from handsup.games.bounty_hunter.misdeals import is_hidden
from handsup.games.bounty_hunter.options import DOLLARS_A_POINT
from handsup.games.bounty_hunter.state import Deal, Round, State
from handsup.games.secrets import Secret


def secrets_of(state: State) -> Iterator[Secret]:
    if (round_ := state.round) is None:
        return
    if not round_.declared and round_.log.size:
        otherwise = replace(state, round=replace(round_, log=Log()))
        yield Secret("who has rolled or pressed", otherwise=otherwise)
    if round_.deal and is_hidden(round_):
        yield from _cards(state, round_, round_.deal)


def _cards(state: State, round_: Round, deal: Deal) -> Iterator[Secret]:
    def dealt(cards: dict[str, int]) -> State:
        other = replace(deal, identities={**deal.identities, **cards})
        return replace(state, round=replace(round_, deal=other))

    def seers(*players: str) -> tuple[str, ...]:
        return (*players, deal.turn) if deal.looking_at in players else players

    hunter = next(filter(deal.is_hunter, round_.players))
    for player, dollars in deal.bounties().items():
        richer = dealt({player: dollars + DOLLARS_A_POINT})
        yield Secret(f"{player}'s bounty", otherwise=richer, known_to=seers(player))
        if not round_.declared:
            swapped = dealt({player: deal.identities[hunter], hunter: dollars})
            yield Secret("who the hunter is", otherwise=swapped, known_to=seers(player, hunter))
