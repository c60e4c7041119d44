"""Which device may act for, and see the secrets of, which player."""

from collections.abc import Mapping

from handsup.errors import NotAllowed, Refused
from handsup.store.shelf import Shelf
from handsup.text import fold
from handsup.timing.stamp import Clock

MAX_CLAIMS = 32
ABSENT_US = 30 * 60 * 1_000_000

Claims = dict[str, list[str]]
"""By folded name: the name as typed, and the device that holds it."""


class Seats:
    """A claim is on a name, so a phone keeps its seat from one match to the next."""

    def __init__(self, shelf: Shelf, clock: Clock) -> None:
        self._shelf = shelf
        self._clock = clock
        self._seen_us = {device: clock() for _, device in self._claims.values()}

    @property
    def _claims(self) -> Mapping[str, list[str]]:
        claims: Claims = self._shelf.get("seats", {})
        return claims

    def taken(self) -> list[str]:
        return [name for name, _ in self._claims.values()]

    def held_by(self, device: str | None) -> list[str]:
        names = [name for name, holder in self._claims.values() if holder == device]
        if names and device:
            self._seen_us[device] = self._clock()
        return names

    def claim(self, name: str, device: str, several: bool = False) -> None:
        """First come, first served. Only a shared tablet may hold `several`."""

        def add(claims: Claims) -> Claims:
            if claims.get(fold(name), [name, device])[1] != device:
                raise NotAllowed(f"{name}'s seat is on another device. The referee can free it.")
            kept = {key: claim for key, claim in claims.items() if several or claim[1] != device}
            if len(kept) >= MAX_CLAIMS:
                raise Refused(f"All {MAX_CLAIMS} seats are taken. The referee can free one.")
            return kept | {fold(name): [name, device]}

        self._shelf.change("seats", add, {})
        self._seen_us[device] = self._clock()

    def release(self, name: str) -> None:
        self._shelf.change(
            "seats", lambda claims: {k: v for k, v in claims.items() if k != fold(name)}, {}
        )

    def release_absent(self) -> None:
        """Between matches: free the names of devices that have gone home."""
        since_us = self._clock() - ABSENT_US
        self._seen_us = {device: us for device, us in self._seen_us.items() if us >= since_us}
        self._shelf.change(
            "seats", lambda claims: {k: v for k, v in claims.items() if v[1] in self._seen_us}, {}
        )
