"""The bots' cards, and a bot host who works the referee view.

At the table's pace the bots arm and give bounties from their pads, and the host only answers what
the hub leaves to a person.
"""

from handsup.games.base import View
from handsup.games.bounty_hunter.demo.bots import Race, declare
from handsup.games.bounty_hunter.demo.visitor import KeyboardSeat
from handsup.games.bounty_hunter.options import SPEED_CARDS
from handsup.sim.seats import Seat
from handsup.sim.stage import Stage

PANIC = 0.06
BAIT = 0.08
DEAL_US = 3_000_000
REVIEW_US = 9_000_000
"""Time to watch the photo finish."""
BOUNTY_US = 1_000_000
STUCK_US = 60_000_000


class Host:
    def __init__(self, stage: Stage, seats: list[Seat]) -> None:
        self._stage, self._seats = stage, seats
        self._visitor = stage.visitor = KeyboardSeat(stage, seats[0])
        self._race = Race(stage, [], on=False)
        self._scene: object = None
        self._since_us = self._declare_us = 0

    def look(self, view: View) -> None:
        self._visitor.check_still_there()
        heat = view["heat"]
        # A heat that is redone keeps its number, but goes back to its pause.
        part = heat and (heat["number"], heat["state"] == "pause")
        stage = view["lesson"] and view["lesson"]["stage"]
        scene = (view["match"], view["round"], view["phase"], part, stage)
        if scene != self._scene:
            self._scene, self._since_us = scene, self._stage.time.now_us()
        waited_us = self._stage.time.now_us() - self._since_us
        if view["phase"] == "dealing":
            if waited_us == 0:
                self._race.on = False
            if waited_us >= DEAL_US and stage != "lesson":
                self._since_us += waited_us  # The dealer's slap takes a moment to reach the hub.
                self._deal(view)
        elif waited_us >= STUCK_US and not self._seats[0].visited:
            self._stage.act({"do": "redo"})
        elif heat:
            self._run_heat(heat, first_look=waited_us == 0)
        elif not self._race.on:
            self._stage.act({"do": "redo"})  # A visitor armed this round, so it has no cards.
        elif view["phase"] == "discovery":
            self._await_declaration()
        else:
            self._race.start()
            self._review(view, waited_us)

    def _deal(self, view: View) -> None:
        stage, chance = self._stage, self._stage.chance
        seats = [seat for seat in self._seats if seat.name in view["players"]]
        names, hunter = [seat.name for seat in seats], chance.choice(seats)
        speeds = dict(zip(names, chance.sample(SPEED_CARDS, len(names)), strict=True))
        bounties = {name: chance.choice(view["deck"]) for name in view["players"]}
        fugitives = [name for name in names if name != hunter.name]
        bounties |= zip(fugitives, chance.sample(view["deck"], len(fugitives)), strict=True)
        race = self._new_race(Race(stage, seats, hunter, speeds, bounties))
        dealer = next((seat for seat in seats if seat.name == view["dealer"]), None)
        if view["pace"] and dealer:
            dealer.press("dome")
        else:
            stage.act({"do": "arm", "speeds": speeds})
        self._declare_us = stage.time.now_us() + stage.between(2.5, 4.5)
        for seat in seats:
            if chance.random() < (BAIT if seat is hunter else PANIC):
                self._twitch(race, seat, self._declare_us - stage.between(0.8, 2))

    def _twitch(self, race: Race, seat: Seat, at_us: int) -> None:
        self._stage.time.at(at_us, lambda: seat.visited or race.throw(seat))

    def _new_race(self, race: Race) -> Race:
        self._race.on, self._race = False, race
        self._visitor.deal(race)
        return race

    def _await_declaration(self) -> None:
        hunter, now_us = self._race.hunter, self._stage.time.now_us()
        if hunter and not hunter.visited and now_us >= self._declare_us:
            self._declare_us = now_us + DEAL_US
            declare(hunter)
            self._race.start()

    def _review(self, view: View, waited_us: int) -> None:
        race, played = self._race, view["rounds"][-1]
        if race.hunter and played["hunter"] != race.hunter.name:
            # The visitor declared falsely. The real hunter objects once: twice would be a capture.
            if race.hunter.name in played["may_hunt"]:
                self._stage.act({"do": "hunter", "player": race.hunter.name})
            else:
                declare(race.hunter)
            return
        for unnamed in played["unnamed"]:
            if target := race.named[unnamed["capture"] - 1 : unnamed["capture"]]:
                self._stage.act({"do": "name", "capture": unnamed["capture"], "target": target[0]})
        if view["phase"] != "review":
            return
        bounties = {name: race.bounties[name] for name in played["verdicts"]}
        if view["pace"] and waited_us >= BOUNTY_US:
            self._give_a_bounty(view, bounties)
        if waited_us >= REVIEW_US and not (view["pace"] and view["pace"]["at_ms"]):
            self._stage.act({"do": "score", "bounties": bounties})

    def _give_a_bounty(self, view: View, bounties: dict[str, int]) -> None:
        """One at each look, so that they come in one by one."""
        given = view["bounties"] or {}
        for seat in self._seats:
            if seat.name in bounties and given.get(seat.name) != bounties[seat.name]:
                seat.press(f"seat{view['bounty_keys'].index(bounties[seat.name]) + 1}")
                return

    def _run_heat(self, heat: View, first_look: bool) -> None:
        if first_look:
            seats = [seat for seat in self._seats if seat.name in heat["contenders"]]
            self._new_race(Race(self._stage, seats))
        if heat["state"] == "go":
            self._race.start()
