"""Which device may act for, and see the secrets of, which player."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from handsup.errors import NotAllowed
from handsup.names import name_key
from handsup.store.shelf import Shelf
from handsup.timing.stamp import Clock

MAX_CLAIMS = 32
ABSENT_US = 30 * 60 * 1_000_000
OFFERED_US = 2 * 60 * 1_000_000
"""How long a seat that the referee has freed goes to the next device without asking."""

Claims = dict[str, list[str]]
"""By name key: the name as typed, and the device that holds it."""


@dataclass(frozen=True, slots=True)
class Arrival:
    """A device took a player's seat in mid-match, and so can see that player's secrets."""

    player: str
    at_us: int
    devices: int
    """How many times the seat has been held in this match, this time included."""
    shared: bool
    came_from: str | None = None
    """The other player whose seat the device had in this match."""
    changed_hands: bool = False
    """The device may be another's: it is not the player's first phone, nor that seat's last."""


class Seats:
    """The devices' claims. A claim is on a name, so it lasts from one match to the next."""

    def __init__(self, shelf: Shelf, clock: Clock) -> None:
        self._shelf = shelf
        self._clock = clock
        self._keyed: tuple[Claims, Claims] = {}, {}
        self._seen_us = {device: clock() for _, device in self._claims.values()}
        self._holders: dict[str, list[str]] = {}
        """By name key: the devices that have held a player's seat in this match, in order."""
        self._last_seat: dict[str, str] = {}
        """By device: the player whose seat it last held in this match."""
        self._tablets: set[str] = set()
        self._offered_us: dict[str, int] = {}
        self.arrivals: Mapping[str, Arrival] = {}
        """The latest for each seat in this match, by name key."""

    @property
    def _claims(self) -> Mapping[str, list[str]]:
        stored, keyed = self._shelf.get("seats", {}), self._keyed
        if stored is not keyed[0]:
            keyed = self._keyed = stored, _by_key(stored)
        return keyed[1]

    def taken(self) -> list[str]:
        return [name for name, _ in self._claims.values()]

    def holder(self, name: str) -> str | None:
        claim = self._claims.get(name_key(name))
        return claim[1] if claim else None

    def held_by(self, device: str | None) -> list[str]:
        names = [name for name, holder in self._claims.values() if holder == device]
        if names and device:
            self._seen_us[device] = self._clock()
        return names

    def came_from(self, name: str, device: str, players: Collection[str]) -> str | None:
        """The player, other than this one, whose seat the device has or last had in this match."""
        self._note_holders(players)
        last = self._last_seat.get(device)
        return last if last and name_key(last) != name_key(name) else None

    def needs_approval(
        self, name: str, device: str, players: Collection[str], has_begun: bool
    ) -> bool:
        """Whether a guest must ask the referee for this seat. `players` are in play now."""
        key = name_key(name)
        if holder := self.holder(name):
            return holder != device
        if key not in map(name_key, players):
            return False
        if self.came_from(name, device, players):
            return True
        if self._clock() < self._offered_us.get(key, 0):
            return False
        before = [one for one in self._holders.get(key, []) if one not in self._tablets]
        return before[-1] != device if before else has_begun

    def claim(
        self,
        name: str,
        device: str,
        several: bool = False,
        players: Collection[str] = (),
        replacing: str | None = None,
        next_players: Collection[str] = (),
    ) -> Arrival | None:
        """Take a free seat, or that of the device `replacing`. A shared tablet holds `several`.

        When every place is taken, the onlooker who was seen longest ago gives way, so that
        strangers cannot keep one of the `players` or `next_players`, or a newcomer, out.
        """
        key, playing, new = name_key(name), {name_key(p): p for p in players}, False
        spared = {*playing, *map(name_key, next_players)}

        def add(stored: Claims) -> Claims:
            nonlocal new
            claims = _by_key(stored)
            holder = claims[key][1] if key in claims else None
            if holder not in (None, device, replacing):
                raise NotAllowed(f"{name}'s seat is on another device. The referee can free it.")
            new = holder != device
            kept = {k: claim for k, claim in claims.items() if several or claim[1] != device}
            if key not in kept and len(kept) >= MAX_CLAIMS:
                del kept[min(kept, key=lambda k: (k in spared, self._seen_us.get(kept[k][1], 0)))]
            return kept | {key: [name, device]}

        came_from = None if several else self.came_from(name, device, players)
        self._note_holders(players)
        holders = {holder for _, holder in self._shelf.change("seats", add, {}).values()}
        self._seen_us = {d: us for d, us in self._seen_us.copy().items() if d in holders}
        self._seen_us[device] = self._clock()
        if new and key in playing:
            self._offered_us.pop(key, None)
            self._last_seat[device] = playing[key]
            if several:
                self._tablets.add(device)
            before = self._holders.get(key, [])
            held = self._holders[key] = [*before, device]
            changed = bool(came_from) or (before[-1] != device if before else several)
            arrival = Arrival(playing[key], self._clock(), len(held), several, came_from, changed)
            self.arrivals = {**self.arrivals, key: arrival}
            return arrival
        return None

    def hand_over(self, old: str, new: str) -> None:
        """One phone has come back under a new name. Nothing has changed hands."""

        def rename(claims: Claims) -> Claims:
            others = {k: claim for k, claim in claims.items() if claim[1] != new}
            return {k: [name, new if one == old else one] for k, (name, one) in others.items()}

        self._shelf.change("seats", rename, {})
        self._seen_us[new] = self._clock()
        self._holders = {
            key: [new if one == old else one for one in held] for key, held in self._holders.items()
        }

    def release(self, name: str, players: Collection[str] = (), offer: bool = False) -> None:
        """`offer` is the referee's word that the next device to ask may have the seat."""
        key = name_key(name)
        self._note_holders(players)
        if offer and key in map(name_key, players):
            self._offered_us[key] = self._clock() + OFFERED_US
        self._shelf.change(
            "seats", lambda claims: {k: v for k, v in _by_key(claims).items() if k != key}, {}
        )

    def release_absent(self) -> None:
        """Between matches: free the names of devices that have gone home."""
        since_us = self._clock() - ABSENT_US

        def present(claims: Claims) -> Claims:
            return {
                k: v for k, v in claims.items() if self._seen_us.get(v[1], since_us) >= since_us
            }

        self._shelf.change("seats", present, {})
        self._holders, self._last_seat, self._offered_us, self.arrivals = {}, {}, {}, {}

    def postpone_arrivals(self, since_us: int) -> None:
        """Date from now the arrivals that the table has not had time to read about."""
        self.arrivals = {
            key: replace(arrival, at_us=self._clock()) if arrival.at_us > since_us else arrival
            for key, arrival in self.arrivals.items()
        }

    def _note_holders(self, players: Collection[str]) -> None:
        for player in players:
            if device := self.holder(player):
                self._holders.setdefault(name_key(player), [device])
                self._last_seat.setdefault(device, player)


def _by_key(stored: Claims) -> Claims:
    """Version 0.1.0 keyed claims by letter case alone."""
    return {name_key(claim[0]): claim for claim in stored.values()}
