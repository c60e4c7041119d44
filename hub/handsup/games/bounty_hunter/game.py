"""Bounty Hunter as the hub sees it."""

from handsup.errors import Refused
from handsup.games.base import Game
from handsup.games.bounty_hunter.actions import ACTIONS
from handsup.games.bounty_hunter.options import Options


class BountyHunter(Game[tuple[str, ...], Options]):
    name = "bounty-hunter"
    title = "Bounty Hunter"
    blurb = "One of you is the hunter. At the shout, roll for your life."
    seats = (2, 8)
    actions = ACTIONS
    options = Options

    def start(self, players, options):
        return players

    def apply(self, state, action):
        raise Refused("Rounds cannot be played yet.")

    def view(self, state, viewer, live):
        return {"phase": "dealing", "winners": [], "players": list(state)}

    def lights(self, state, live):
        return {}

    def players(self, state):
        return state

    def winners(self, state):
        return []
