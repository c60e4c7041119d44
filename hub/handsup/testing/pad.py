"""One player's pad, as a test works it."""

from collections.abc import Callable
from dataclasses import replace

from handsup.sim.board import VirtualBoard
from handsup.sim.gpio import VirtualGpioPad
from handsup.sim.link import VirtualPad
from handsup.testing.hub import SOUND_LINK, Hub
from handsup.testing.misuse import Misuse, need_number, need_span_us
from handsup.text import either, fold, quote
from handsup.timing.stamp import to_ms

TAP_MS = 30
HOLD_MS = 2_100
MOST_PPM = 100_000
_SEAT_KEYS = tuple(f"seat{number}" for number in range(1, 9))


class TablePad:
    """A player's simulated pad: its keys, its light and its cable.

    Nothing that is done to it reaches the hub until `Tabletop.advance` lets time pass.
    """

    def __init__(self, hub: Hub, player: str, pad_id: str) -> None:
        self.player, self.id = player, pad_id
        self._hub = hub

    @property
    def kind(self) -> str:
        return "serial" if self.id in self._hub.serial else "gpio"

    @property
    def keys(self) -> tuple[str, ...]:
        """The main button comes first."""
        call = ("call",) if self._hub.second == "call" else ()
        if self.kind == "serial":
            return ("dome", *call, *_SEAT_KEYS)
        return ("dome", *call) if call else ("solo",)

    @property
    def cue(self) -> str:
        """What the pad itself is showing."""
        return self._board.cue

    @property
    def ready(self) -> bool:
        """Whether the hub hears it, and has its clock."""
        return self._hub.is_ready(self.id)

    @property
    def error_ms(self) -> float | None:
        """The bound that a press would carry now, or None while the pad is not ready."""
        if not self.ready:
            return None
        return to_ms(self._hub.table.roster.known[self.id].pad.health().error_us or 0)

    def press(
        self, key: str | None = None, *, after_ms: float = 0, hold_ms: float = TAP_MS
    ) -> None:
        """Press a key, by default the main button, `after_ms` from now. It bounces."""
        key = self.keys[0] if key is None else self._need_key(key)
        hold_us = need_span_us("hold_ms", hold_ms, least_ms=1)
        self._touch(after_ms, lambda: self._board.press(key, hold_us=hold_us))

    def hold(self, key: str | None = None, *, after_ms: float = 0) -> None:
        """Keep a key down until the pad reports a `hold`, two seconds after its press."""
        self.press(key, after_ms=after_ms, hold_ms=HOLD_MS)

    def roll(self, *, after_ms: float = 0) -> None:
        """Press the roll button."""
        if self._hub.second != "roll":
            raise Misuse(f'{self.player}\'s pad has no roll button. Leave out second="call".')
        self._touch(after_ms, lambda: self._board.press("roll", hold_us=TAP_MS * 1000))

    def land(self, face: int, *, after_ms: float = 0) -> None:
        """A sensed die comes to rest on this face."""
        board = self._cabled("sense a face").board
        if not self._hub.faces:
            raise Misuse(f"{self.player}'s pad senses no faces. Give the Tabletop faces=True.")
        if type(face) is not int or not 1 <= face <= 6:
            raise Misuse(f"A face is a whole number from 1 to 6, not {face!r}.")
        self._touch(after_ms, lambda: board.face(face))

    def link(
        self,
        *,
        delay_ms: float | tuple[float, float] = (0, 1),
        loss: float = 0,
        damage: float = 0,
        repeat: float = 0,
    ) -> None:
        """Set the cable's faults, both ways, from now on. With no arguments, mend it.

        `delay_ms` is a number or a range. The others are each message's chance, from 0 to 1.
        """
        cable = self._cabled("have a faulty link").cable
        ends = delay_ms if isinstance(delay_ms, tuple | list) else (delay_ms,)
        delays_us = [need_span_us("delay_ms", end) for end in ends]
        if len(delays_us) not in (1, 2):
            raise Misuse(f"delay_ms is a number or (least, most), not {delay_ms!r}.")
        cable.model = replace(
            SOUND_LINK,
            delay_us=(min(delays_us), max(delays_us)),
            drop=need_number("loss", loss, 0, 1),
            damage=need_number("damage", damage, 0, 1),
            repeat=need_number("repeat", repeat, 0, 1),
        )

    def stall(self, *, ms: float) -> None:
        """The cable holds everything for this long, and then delivers it."""
        self._cabled("stall").cable.stall(need_span_us("ms", ms))

    def unplug(self) -> None:
        """The pad loses its power, and any press that it had not delivered."""
        self._cabled("be unplugged").unplug()
        self._hub.unplugged.add(self.id)

    def plug_in(self) -> None:
        """It starts afresh, and is `ready` a moment later."""
        self._cabled("be plugged in").plug_in()
        self._hub.unplugged.discard(self.id)

    def reboot(self) -> None:
        """The pad starts afresh while its port stays open, as after a crash."""
        board = self._cabled("reboot").board
        if self.id in self._hub.unplugged:
            raise Misuse(f"{self.player}'s pad is unplugged, so it cannot reboot. Use plug_in().")
        board.reboot()

    def drift(self, *, ppm: float) -> None:
        """From now on its clock runs this many parts in a million fast, or slow if negative."""
        self._cabled("drift").board.drift(need_number("ppm", ppm, -MOST_PPM, MOST_PPM))

    @property
    def _board(self) -> VirtualBoard | VirtualGpioPad:
        hub = self._hub
        return hub.serial[self.id].board if self.id in hub.serial else hub.gpio[self.id]

    def _touch(self, after_ms: float, job: Callable[[], object]) -> None:
        self._hub.touch(need_span_us("after_ms", after_ms), job)

    def _need_key(self, key: str) -> str:
        if (word := fold(str(key))) in self.keys:
            return word
        cure = f"Use {either(map(quote, self.keys))}"
        if word == "roll":
            cure = "Use roll()"
        elif word == "call":
            cure += ', or give the Tabletop second="call"'
        elif word in ("dome", *_SEAT_KEYS):
            cure += ', or give the Tabletop pads="serial"'
        elif word == "solo":
            cure = "For the main button of any pad, name no key"
        raise Misuse(f"{self.player}'s {self.kind} pad has no key {quote(key)}. {cure}.")

    def _cabled(self, wish: str) -> VirtualPad:
        self._hub.check_open()
        if self.kind == "gpio":
            raise Misuse(
                f"{self.player}'s pad cannot {wish}: a GPIO pad is only switches and a light on "
                'the hub\'s own pins. Give the Tabletop pads="serial".'
            )
        return self._hub.serial[self.id]
