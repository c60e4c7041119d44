"""A whole table for a test: hub, pads and screens, on virtual time."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

from handsup.games.base import AnyGame, View
from handsup.games.header import Header, borrowing
from handsup.games.live import PUBLIC, REFEREE, Viewer
from handsup.games.script import replay, write_script
from handsup.pads.gpio.settings import MAX_PADS
from handsup.table.requests import Act, Assign, Start
from handsup.testing.hub import Hub
from handsup.testing.misuse import Misuse, need_game, need_player, need_span_us, need_word
from handsup.testing.pad import TablePad
from handsup.text import fold
from handsup.timing.stamp import to_ms

KINDS = ("serial", "gpio")
SYNC_US = 1_000_000
"""Time for a new pad to trade enough pings that its bound is the usual one."""


class Place:
    """The referee's device, or one seat's: what it may do, and what it is shown."""

    def __init__(self, hub: Hub, viewer: Viewer) -> None:
        self._hub, self._viewer = hub, viewer

    def act(self, do: str, **fields: Any) -> View:
        """Send an action and return this place's view, or raise `Refused`.

        A seat may leave out `by`.
        """
        if self._viewer.player and self._takes_by(do):
            fields = {"by": self._viewer.player} | fields
        self._hub.ask(Act(_as_json({"do": do, **fields}, "An action"), self._viewer))
        return self.view()

    def view(self) -> View:
        """What `GET /api/v1/state` would give this place. The test may keep or change it."""
        snapshot = self._hub.table.snapshot
        view = snapshot.view(self._viewer) | snapshot.clock_fields(self._hub.time.now_us())
        return _as_json(view, f"{type(self._hub.game).__name__}.view")

    def _takes_by(self, do: str) -> bool:
        fields = (kind.model_fields for kind in self._hub.game.actions)
        return any("by" in each and each["do"].default == fold(str(do)) for each in fields)


class Tabletop:
    """A match at a simulated table, where the real hub, adapters and firmware run on virtual time.

    `game` is an installed game's name, or a `Game` class. `pads` is "serial", "gpio", None, or a
    kind for each player who has one. A pad's `second` button is "roll" or "call", and with `faces`
    a serial pad senses its die. The same `seed` gives the same shuffles, bounces and delays.

    The pads start plugged in, seated and in sync. Time passes only in `advance`. An exception in
    the game, which a real hub would survive, is raised in the test.
    """

    def __init__(
        self,
        game: str | type[AnyGame],
        players: Sequence[str],
        pads: str | Mapping[str, str] | None = "serial",
        *,
        options: Mapping[str, Any] | None = None,
        seed: int = 0,
        second: str = "roll",
        faces: bool = False,
    ) -> None:
        self.game = need_game(game)
        with borrowing(self.game):
            written = {"game": self.game.name, "players": players, "options": options or {}}
            header = Header.read(written)
        kinds = _read_kinds(header.players, pads)
        second = need_word("second button", second, ("roll", "call"))
        self._hub = hub = Hub(self.game, seed, second, faces)
        self.referee = Place(hub, REFEREE)
        try:
            ids = hub.plug_in(kinds)
            hub.run_until(lambda: False, SYNC_US if ids else 0)
            hub.ask(Start(header, {player: (pad_id,) for player, pad_id in ids.items()}))
        except BaseException:
            hub.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._hub.close()

    @property
    def players(self) -> tuple[str, ...]:
        return self._hub.active.match.players

    @property
    def now_ms(self) -> float:
        """The match's clock, which starts at 0."""
        return to_ms(self._hub.active.clock.read_us(self._hub.time.now_us()))

    @property
    def state(self) -> Any:
        """The game's own state, secrets and all."""
        return self._hub.active.match.state

    def act(self, do: str, **fields: Any) -> View:
        """Send an action as the referee and return their view, or raise `Refused`."""
        return self.referee.act(do, **fields)

    def view(self) -> View:
        """The public view, which the TV shows."""
        return Place(self._hub, PUBLIC).view()

    def seat(self, player: str) -> Place:
        """A player's phone."""
        return Place(self._hub, Viewer("seat", need_player(self.players, player)))

    def pad(self, player: str) -> TablePad:
        player = need_player(self.players, player)
        if not (ids := self._hub.active.seating.get(player)):
            raise Misuse(f"{player} has no pad. Name them in `pads`, or call give_pad({player!r}).")
        return TablePad(self._hub, player, ids[0])

    def give_pad(self, player: str) -> TablePad:
        """Plug in a new serial pad, in place of any that they have. It is `ready` a moment on."""
        player = need_player(self.players, player)
        self._hub.ask(Assign(player, (self._hub.plug_in_serial(),)))
        return self.pad(player)

    def advance(self, ms: float) -> None:
        """Let time pass."""
        self._hub.run_until(lambda: False, need_span_us("ms", ms))

    def advance_until(self, done: Callable[[], object], *, within_ms: float = 10_000) -> None:
        """Let time pass until `done()` is true. The test fails if it never is."""
        if not callable(done):
            raise Misuse("advance_until takes a function, such as lambda: pad.ready.")
        if not self._hub.run_until(done, need_span_us("within_ms", within_ms)):
            raise AssertionError(f"It did not come true within {within_ms:,} ms.")

    def restart(self, *, down_ms: float = 0, reboot: bool = False) -> None:
        """The hub dies, and `down_ms` later a new one resumes the match from its journal.

        Serial pads run on meanwhile. After a `reboot` the hub has also lost its clock.
        """
        self._hub.restart(need_span_us("down_ms", down_ms), reboot)
        _ = self._hub.active  # Fails, with the hub's reason, if the match did not resume.

    def result(self) -> View:
        """What the history would keep of the match so far."""
        return _as_json(self._hub.active.match.result(), f"{type(self.game).__name__}.result")

    def script(self) -> str:
        """The match so far as a play script, secrets and all."""
        stored = self._hub.journal.match(self._hub.active.id)
        return write_script(stored.header, (action for _, action in stored.actions))

    def replay(self) -> View:
        """What `handsup replay --json` makes of `script()`, for an uninstalled game too."""
        with borrowing(self.game):
            return _as_json(replay(self.script()).result(), f"{type(self.game).__name__}.result")


def _read_kinds(players: Sequence[str], pads: object) -> dict[str, str]:
    if pads is None:
        return {}
    written = pads if isinstance(pads, Mapping) else dict.fromkeys(players, pads)
    kinds = {
        need_player(players, player): need_word("simulated pad of kind", kind, KINDS)
        for player, kind in written.items()
    }
    if list(kinds.values()).count("gpio") > MAX_PADS:
        raise Misuse(f'A Pi has pins for {MAX_PADS} GPIO pads. Give the others "serial".')
    return kinds


def _as_json(value: View, what: str) -> View:
    try:
        copy: View = json.loads(json.dumps(value, allow_nan=False))
    except (TypeError, ValueError) as error:
        raise Misuse(f"{what} must hold only what JSON can: {error}.") from None
    return copy
