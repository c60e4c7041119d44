"""What the routes work with. The command line builds one and hands it to `create_app`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeVar, cast

from flask import current_app

from handsup.maker.hotspot import Hotspot
from handsup.store.journal import Journal
from handsup.store.shelf import Shelf
from handsup.table import Table
from handsup.table.lobby import Lobby
from handsup.table.requests import HandedOver
from handsup.table.seat_requests import SeatRequests
from handsup.table.seats import Seats
from handsup_web.address import HubAddress
from handsup_web.streams import Broadcaster

Part = TypeVar("Part")


class PersonalPads(Protocol):
    """A kind of pad that comes with a seat: the device that holds the seat is the pad."""

    def owns(self, pad_id: str, name: str) -> bool:
        """Whether this is the id that the player's device has as a pad."""

    def review(self) -> None:
        """Called when seats have changed hands, or a match has started."""


@dataclass
class Services:
    """The running hub, as a route sees it."""

    table: Table
    journal: Journal
    shelf: Shelf
    pin: str
    signing_key: str
    host_names: tuple[str, ...] = ()
    """Names that the hub answers to, besides addresses and local names."""
    problems: Callable[[], list[str]] = list
    """What the host should know about pads that are not working, and about the hub itself."""
    back_up: Callable[[], object] = lambda: None
    """Takes a backup now. One that fails is listed among the problems, and tried again."""
    location: HubAddress | None = None
    """None if no server is listening, as under Flask's test client."""
    pin_file: Path | None = None
    """Where the PIN is kept, unless it was given for this run."""
    hotspot: Hotspot | None = None
    """The Wi-Fi network that this machine is set up to make. It may not be up."""
    parts: dict[type, object] = field(default_factory=dict)
    """Optional parts by their class, such as the demo's players."""

    def __post_init__(self) -> None:
        self.seats = Seats(self.shelf, self.table.clock)
        self.seat_requests = SeatRequests(self.table.clock)
        self.broadcaster = Broadcaster(self.table)
        self.personal_pads: list[PersonalPads] = []
        self.lobby = Lobby(self.table, self.shelf, self.seats, self.is_own_device)
        self.tried_for_us: dict[str, int] = {}
        """By player: when a move that the referee sent for them was refused over hidden cards."""

    @property
    def address(self) -> str:
        """Where other devices reach the hub just now, such as `http://192.168.1.20:8080`."""
        return self.location.url() if self.location else ""

    def claim_seat(
        self, name: str, device: str, several: bool = False, replacing: str | None = None
    ) -> None:
        """Give a device the seat, and tell the game if a player's secrets have changed hands."""
        next_players = [guest.name for guest in self.lobby.look().guests.players]
        players = self.table.snapshot.players
        arrival = self.seats.claim(name, device, several, players, replacing, next_players)
        if arrival and arrival.changed_hands:
            self.table.ask(HandedOver(arrival.player, "seat"))

    def is_own_device(self, pad_id: str, name: str) -> bool:
        return any(pads.owns(pad_id, name) for pads in self.personal_pads)

    def review_seating(self) -> None:
        for pads in self.personal_pads:
            pads.review()
        self.lobby.look()  # It stores what has changed.

    def part(self, kind: type[Part]) -> Part | None:
        return cast("Part | None", self.parts.get(kind))


def services() -> Services:
    return cast(Services, current_app.extensions["handsup"])
