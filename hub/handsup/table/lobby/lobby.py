"""The lobby: it keeps the guest list on disk, and in step with the table and the pads."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace

from handsup.errors import NotStored, Refused, Stale
from handsup.games.catalog import GAMES
from handsup.names import check_person, is_computer, name_key
from handsup.pads.base import Event
from handsup.pads.capabilities import PERSONAL
from handsup.store.shelf import Shelf
from handsup.table.active_match import ActiveMatch
from handsup.table.lobby.guests import Guest, GuestList, Lineup
from handsup.table.lobby.pad_claims import PadClaims, Turn
from handsup.table.nights import BREAK_S
from handsup.table.seats import Seats
from handsup.table.snapshot import Snapshot
from handsup.table.table import Flash, Table

RESULT_US = 60_000_000
"""How long a won match keeps the screens before the lobby comes back by itself."""
TURNS_US = 45_000_000
"""Taking seats in turn ends when nobody has pressed for this long."""
FLASH_US = 1_500_000
MOST_PRESSES = 1024
_RESTAMP_S = 600


@dataclass(frozen=True, slots=True)
class Scene:
    """The lobby at one moment."""

    guests: GuestList
    is_open: bool
    """No match is on, and no result is being shown."""
    turn: Turn | None
    waiting: Sequence[str]
    spare_pads: int


class Lobby:
    """The guests of the next match. Any thread but the table's may call it.

    The table's thread only notes presses and matches here. They take effect at the next call, so
    that it never waits for the disk.
    """

    def __init__(
        self, table: Table, shelf: Shelf, seats: Seats, is_own_device: Callable[[str, str], bool]
    ) -> None:
        """`is_own_device(pad_id, player)` tells a player's phone, which the hub seats by itself."""
        self._table, self._shelf, self._seats = table, shelf, seats
        self._is_own_device = is_own_device
        self._lock = threading.Lock()
        self._list = GuestList()
        self._claims = PadClaims(table.clock)
        self._presses: deque[tuple[int, str]] = deque(maxlen=MOST_PRESSES)
        self._latest: ActiveMatch | None = None
        self._seen_us: dict[str, int] = {}
        self._won_us: tuple[int, int] | None = None
        self._turns_us = table.clock()
        """When taking seats in turn began, or last moved on."""
        self._listening = ExitStack()
        self._listening.enter_context(table.listening(self._hear))
        table.watchers.append(self._watch)

    @property
    def wants_presses(self) -> bool:
        """Whether a press now belongs to a guest's claim, or to the seating in turn."""
        return self._claims.turn is not None or self._list.placed is not None

    def look(self, present: Sequence[str] = ()) -> Scene:
        """`present` are the guests whose device is asking. It answers on a full disk too."""
        with self._lock:
            self._seen_us |= dict.fromkeys(map(name_key, present), self._table.clock())
            self._catch_up()
            with suppress(NotStored):
                self._store()
            turn = self._claims.turn
            return Scene(
                self._list,
                self._table.snapshot.active is None or self._list.reopened,
                turn and replace(turn, pressed=set(turn.pressed)),
                tuple(self._claims.waiting),
                sum(map(self._is_spare, self._table.roster.known.copy())),
            )

    def open(self) -> None:
        """Bring the lobby back to the screens, if the match on the table is won."""
        with self._changing():
            self._reopen()

    def arrive(self, name: str, unasked: bool = False) -> None:
        """A guest's phone is here. A newcomer gets the next seat, or watches if there is none.

        A phone that was merely left open comes `unasked`, and does not take the recap down.
        """
        with self._changing(name):
            is_recap_up = self._table.snapshot.recap and not self._list.guests
            if not (self._list.find(name) or (unasked and is_recap_up)):
                guest = Guest(name, self._table.now_s(), self._has_room(), scanned=True)
                self._list = self._list.with_last(guest)
                self._reopen()

    def add(self, name: str) -> None:
        """Give the next seat to a guest who was watching, or to a name with no phone."""
        check_person(name)
        with self._changing(name):
            guest = self._list.find(name)
            if guest and guest.playing:
                return
            if not self._has_room():
                raise Refused(f"Every seat is taken. A table seats {most_seats()}.")
            guest = guest or Guest(name, self._table.now_s())
            self._list = self._list.with_last(replace(guest, playing=True))
            self._reopen()

    def bench(self, name: str) -> None:
        """Take a guest's seat away. With a phone they stay, to watch."""
        with self._changing():
            self._list = self._list.benched(name, self._has_phone(name))

    def leave(self, name: str) -> None:
        """A guest has given their name up. In mid-match they are only changing phones.

        A name that the host gave stays, with its seat and pad: it may have been tapped by mistake.
        """
        with self._changing():
            guest = self._list.find(name)
            if guest and (guest.scanned or not guest.playing) and not self._is_in_play():
                self._list = self._list.without(name)

    def rename(self, old: str, new: str | None) -> None:
        """With no new name, or one that is here already, the old one goes."""
        with self._changing(*[new] if new else []):
            if new and (guest := self._list.find(old)) and self._list.find(new) in (None, guest):
                self._list = self._list.changed(old, name=new)
            else:
                self._list = self._list.without(old)

    def order(self, names: Sequence[str]) -> None:
        with self._changing():
            self._list = replace(self._list.ordered(names), placed=None)

    def give(self, name: str, pad_ids: Sequence[str]) -> None:
        """Give a guest exactly these pads."""
        with self._changing():
            self._list = self._list.with_pads(name, pad_ids)

    def ask_for_pad(self, name: str) -> None:
        with self._changing():
            self._check_pads_are_free()
            if self._list.placed is not None:
                raise Refused("Seats are being taken in turn. Claim a pad after that.")
            self._claims.ask(self._player(name).name)
            self._reopen()

    def confirm_pad(self, name: str, pad_id: str) -> None:
        """The guest says that the press on this pad was theirs. They keep any die or tray."""
        with self._changing():
            guest = self._player(name)
            if pad_id not in guest.pads:
                self._claims.check(name, pad_id)
                if holder := self._list.holder(pad_id):
                    raise Stale(f"{holder.name} has just been given that pad.")
                sensors = [one for one in guest.pads if self._is_sensor(one)]
                self._list = self._list.with_pads(name, [pad_id, *sensors])
                self._store()
            self._claims.withdraw(name)

    def withdraw_claim(self, name: str) -> None:
        with self._changing():
            self._claims.withdraw(name)

    def begin_turns(self) -> None:
        """From now on, each guest who presses takes the next seat."""
        with self._changing():
            self._check_pads_are_free()
            if self._list.placed is None:
                self._claims.clear()
                self._list, self._turns_us = replace(self._list, placed=()), self._table.clock()
                self._reopen()

    def take_turn(self, name: str) -> None:
        with self._changing():
            self._place(self._player(name))

    def end_turns(self) -> None:
        with self._changing():
            self._list = replace(self._list, placed=None)

    # On the table's thread

    def _hear(self, event: Event) -> None:
        if self.wants_presses and event.signal.kind == "press":
            self._presses.append((event.signal.stamp.latest_us, event.pad_id))

    def _watch(self, snapshot: Snapshot) -> None:
        self._latest = snapshot.active or self._latest

    # Under the lock

    @contextmanager
    def _changing(self, *present: str) -> Iterator[None]:
        with self._lock:
            self._seen_us |= dict.fromkeys(map(name_key, present), self._table.clock())
            self._catch_up()
            yield
            self._store()

    def _store(self) -> None:
        if self._list != GuestList.stored(self._shelf.get("lobby", {})):
            self._shelf.change("lobby", lambda _: self._list.to_store())
        if self._table.snapshot.active is None and self._list.match is None:
            self._latest = None

    def _catch_up(self) -> None:
        self._list = GuestList.stored(self._shelf.get("lobby", {}))
        self._follow_table()
        self._see_off_absent()
        presses = [self._presses.popleft() for _ in range(len(self._presses))]
        for at_us, pad_id in sorted(presses):
            self._take_press(pad_id, at_us)
        if self._table.clock() - self._turns_us > TURNS_US:
            self._list = replace(self._list, placed=None)
        turn, seated = self._claims.turn, [guest.name for guest in self._list.players]
        for name in [*self._claims.waiting, *([turn.player] if turn else [])]:
            if name not in seated:
                self._claims.withdraw(name)
        self._claims.move_on()

    def _follow_table(self) -> None:
        snapshot, now_us = self._table.snapshot, self._table.clock()
        # A match that has left the table may have changed since it was last looked at.
        if latest := snapshot.active or self._latest:
            lineup = self._lineup(latest)
            if latest.id != self._list.match:
                self._seen_us |= dict.fromkeys(map(name_key, lineup), now_us)
            self._list = self._list.following(
                latest.id, lineup, self._has_phone, self._table.now_s()
            )
        if snapshot.active is None:
            self._list = replace(self._list, match=None, lineup={}, reopened=False)
            if snapshot.recap not in (None, self._list.recap):
                self._list = GuestList(recap=snapshot.recap)
        elif self._is_in_play():
            self._list, self._won_us = replace(self._list, placed=None, reopened=False), None
            self._claims.clear()
        elif self._won_us is None or self._won_us[0] != snapshot.active.id:
            self._won_us = snapshot.active.id, now_us
        elif now_us - self._won_us[1] >= RESULT_US:
            self._reopen()

    def _see_off_absent(self) -> None:
        """Drop those who have changed their name, and those who were here on another night."""
        now_us, now_s = self._table.clock(), self._table.now_s()
        seen_us = {key: us for key, us in self._seen_us.items() if now_us - us < BREAK_S * 10**6}

        def is_here(guest: Guest) -> bool:
            if not self._has_phone(guest.name):
                if guest.scanned and not guest.played:
                    return False
                if guest.name in self._list.lineup:
                    return True
            # A Pi's date leaps when it learns the real one, so the hub's own clock comes first.
            return guest.key in seen_us or abs(now_s - guest.date_s) < BREAK_S

        self._list = self._list.keeping(lambda guest: self._is_at_table(guest) or is_here(guest))
        for guest in self._list.guests:
            if guest.key in seen_us:
                date_s = now_s - (now_us - seen_us[guest.key]) / 1e6
                if abs(date_s - guest.date_s) > _RESTAMP_S:
                    self._list = self._list.changed(guest.name, date_s=date_s)
        wanted = {*map(name_key, self._seats.taken()), *(g.key for g in self._list.guests)}
        self._seen_us = {key: us for key, us in seen_us.items() if key in wanted}

    def _take_press(self, pad_id: str, at_us: int) -> None:
        if guest := self._list.holder(pad_id):
            has_counted = self._place(guest)
        else:
            has_counted = self._is_spare(pad_id) and self._claims.hear(pad_id, at_us)
        if has_counted:
            self._table.submit(Flash(pad_id, "claim", FLASH_US))

    def _place(self, guest: Guest) -> bool:
        """Says whether that gave the guest a place."""
        if self._list.placed is None or guest.key in self._list.placed:
            return False
        placed = (*self._list.placed, guest.key)
        self._list, self._turns_us = self._list.ordered(placed), self._table.clock()
        able = [each for each in self._list.players if each.pads or self._has_phone(each.name)]
        is_over = bool(able) and all(each.key in placed for each in able)
        self._list = replace(self._list, placed=None if is_over else placed)
        return True

    def _lineup(self, active: ActiveMatch) -> Lineup:
        seated = active.seated()
        return {
            name: [one for one in seated.get(name, ()) if not self._is_own_device(one, name)]
            for name in active.match.players
            if not is_computer(name)
        }

    def _reopen(self) -> None:
        if self._table.snapshot.active and not self._is_in_play():
            self._list = replace(self._list, reopened=True)

    def _player(self, name: str) -> Guest:
        guest = self._list.named(name)
        if not guest.playing:
            raise Refused(f"{guest.name} is watching, and needs a seat first.")
        return guest

    def _check_pads_are_free(self) -> None:
        if self._is_in_play():
            raise Refused("A match is on, so the pads are in play. Try again when it is over.")

    def _is_in_play(self) -> bool:
        active = self._table.snapshot.active
        return active is not None and not active.won

    def _is_at_table(self, guest: Guest) -> bool:
        return guest.name in self._list.lineup and self._is_in_play()

    def _is_spare(self, pad_id: str) -> bool:
        known = self._table.roster.known.get(pad_id)
        if known is None or not known.attached or PERSONAL in known.pad.caps:
            return False
        return not self._is_sensor(pad_id) and not self._list.holder(pad_id)

    def _is_sensor(self, pad_id: str) -> bool:
        caps = self._table.roster.caps(pad_id)
        return bool(caps) and caps.isdisjoint(("solo", "dome"))

    def _has_phone(self, name: str) -> bool:
        return self._seats.holder(name) is not None

    def _has_room(self) -> bool:
        return len(self._list.players) < most_seats()


def most_seats() -> int:
    """As many as the largest game seats."""
    return max((game.seats[1] for game in GAMES.values()), default=0)
