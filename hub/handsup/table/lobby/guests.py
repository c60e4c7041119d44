"""The lobby's list of guests, as a value. Each change gives a new list."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from handsup.errors import Refused
from handsup.names import name_key
from handsup.text import quote

Lineup = Mapping[str, Sequence[str]]
"""A match's players in seat order, each with their pads."""


@dataclass(frozen=True, slots=True)
class Guest:
    """One person in the lobby."""

    name: str
    date_s: float
    """When they were last known to be here."""
    playing: bool = True
    """They have a seat in the next match. The others watch."""
    pads: tuple[str, ...] = ()
    scanned: bool = False
    """They came by phone, and were not typed in by the host."""
    played: bool = False
    """They have been in a match, so losing their phone does not take them off the list."""

    @property
    def key(self) -> str:
        return name_key(self.name)


@dataclass(frozen=True, slots=True)
class GuestList:
    """The guests in seat order, and what the list has taken in from the table so far."""

    guests: tuple[Guest, ...] = ()
    placed: tuple[str, ...] | None = None
    """While seats are being taken in turn: the name keys of those who have pressed."""
    match: int | None = None
    lineup: Lineup = field(default_factory=dict)
    """That match's, as last seen."""
    reopened: bool = False
    """That match is won, and the screens have gone back to the lobby."""
    recap: int | None = None
    """The latest night whose end has emptied the list."""

    @classmethod
    def stored(cls, kept: Mapping[str, Any]) -> Self:
        guests = (Guest(**each | {"pads": tuple(each["pads"])}) for each in kept.get("guests", ()))
        placed = None if kept.get("placed") is None else tuple(kept["placed"])
        return cls(**{**kept, "guests": tuple(guests), "placed": placed})

    def to_store(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def players(self) -> list[Guest]:
        return [guest for guest in self.guests if guest.playing]

    def find(self, name: str) -> Guest | None:
        key = name_key(name)
        return next((guest for guest in self.guests if guest.key == key), None)

    def named(self, name: str) -> Guest:
        if guest := self.find(name):
            return guest
        raise Refused(f"Nobody called {quote(name)} is in the lobby.")

    def holder(self, pad_id: str) -> Guest | None:
        return next((guest for guest in self.guests if pad_id in guest.pads), None)

    def keeping(self, wanted: Callable[[Guest], object]) -> Self:
        return replace(self, guests=tuple(filter(wanted, self.guests)))

    def without(self, name: str) -> Self:
        return self.keeping(lambda guest: guest.key != name_key(name))

    def with_last(self, guest: Guest) -> Self:
        return replace(self, guests=(*self.without(guest.name).guests, guest))

    def changed(self, name: str, /, **fields: Any) -> Self:
        old = self.named(name)
        guests = (replace(guest, **fields) if guest is old else guest for guest in self.guests)
        return replace(self, guests=tuple(guests))

    def with_pads(self, name: str, pad_ids: Sequence[str]) -> Self:
        """Whoever had these pads loses them."""
        others = (
            replace(guest, pads=tuple(one for one in guest.pads if one not in pad_ids))
            for guest in self.guests
        )
        return replace(self, guests=tuple(others)).changed(name, pads=tuple(dict.fromkeys(pad_ids)))

    def ordered(self, names: Sequence[str]) -> Self:
        """These come first. Anyone else, who may have only just arrived, follows as before."""
        places = {name_key(name): place for place, name in enumerate(names)}
        guests = sorted(self.guests, key=lambda guest: places.get(guest.key, len(names)))
        return replace(self, guests=tuple(guests))

    def benched(self, name: str, has_phone: bool) -> Self:
        """A guest with a phone stays to watch. Their pad is free for another."""
        if not self.find(name):
            return self
        return self.changed(name, playing=False, pads=()) if has_phone else self.without(name)

    def following(
        self, match: int, lineup: Lineup, has_phone: Callable[[str], bool], date_s: float
    ) -> Self:
        """With what has happened at the table: a new match, or a change of player or pad in one."""
        is_new, result = match != self.match, self
        before = {} if is_new else self.lineup
        for name in [guest.name for guest in self.guests] if is_new else before:
            if name_key(name) not in map(name_key, lineup):
                result = result.benched(name, has_phone(name))
        for name, pad_ids in lineup.items():
            if name not in before:
                guest = result.find(name) or Guest(name, date_s)
                guest = replace(guest, name=name, date_s=date_s, playing=True, played=True)
                result = result.with_last(guest)
            if before.get(name) != pad_ids and result.find(name):
                result = result.with_pads(name, pad_ids)
        if list(lineup) != list(before):
            result = result.ordered(list(lineup))
        result = replace(result, match=match, lineup=lineup)
        return replace(result, placed=None, reopened=False) if is_new else result
