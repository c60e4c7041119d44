"""The games that the hub knows."""

from handsup.games.base import AnyGame
from handsup.games.bounty_hunter import BountyHunter
from handsup.games.contracts import Contracts
from handsup.games.fugitive import Fugitive
from handsup.games.pursuit import Pursuit

GAMES: dict[str, AnyGame] = {
    "bounty-hunter": BountyHunter(),
    "pursuit": Pursuit(),
    "contracts": Contracts(),
    "fugitive": Fugitive(),
}
