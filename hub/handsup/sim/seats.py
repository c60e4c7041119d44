"""Wires a demo's players to virtual pads of both kinds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from handsup.sim.board import VirtualBoard
from handsup.sim.chip.board import ChipBoard
from handsup.sim.chip.image import Image
from handsup.sim.chip.pad import plug_in_picos
from handsup.sim.chip.process import Emulator
from handsup.sim.dice import Air, VirtualBridge, VirtualDie
from handsup.sim.gpio import VirtualGpioPad, attach_gpio_pads
from handsup.sim.link import VirtualPad
from handsup.sim.stage import Stage
from handsup.sim.trays import Tabletop, TrayPad


class Buttons(Protocol):
    cue: str

    def press(self, key: str) -> int: ...


@dataclass
class Seat:
    """One player's pad and die."""

    name: str
    number: int
    pad_ids: tuple[str, ...]
    pad: Buttons
    full: bool
    """The pad has a dome and seat keys, not a single button."""
    throw: Callable[[int, int], object]
    """Throws the die now, given the face it will show and how many microseconds it will tumble."""
    visited: bool = False
    """A person has the seat, so its bot keeps still."""

    def press(self, key: str) -> None:
        """Press this key, or the only one that a one-button pad has."""
        self.pad.press(key if self.full else "solo")


def wire_seats(stage: Stage, full_pads: bool = False) -> list[Seat]:
    """Full serial pads but, without `full_pads`, a one-button GPIO pad for every third player."""
    time, sink, cast = stage.time, stage.table.submit, stage.cast
    if stage.emulator:
        return _wire_picos(stage, stage.emulator)
    if cast.sensors:
        return _wire_sensors(stage)
    simple = 0 if full_pads else len(cast.players) // 3
    simple_pads = attach_gpio_pads(time, sink, simple, seed=cast.seed)
    seats = []
    for number, name in enumerate(cast.players, 1):
        if number % 3 or full_pads:
            board = VirtualPad(time, sink, f"pad{number}", seed=cast.seed, faces=True).board
            throw = partial(_throw_sensed, stage, board)
            seats.append(Seat(name, number, (board.id,), board, True, throw))
        else:
            pad = simple_pads.pop(0)
            seats.append(Seat(name, number, (pad.id,), pad, False, partial(_throw_plain, pad)))
    return seats


def _wire_picos(stage: Stage, emulator: Emulator) -> list[Seat]:
    """Every player has a full pad with a roll button, on an emulated Pico."""
    players = stage.cast.players
    images = [Image.flashed()] * len(players)
    pads = plug_in_picos(emulator, stage.table.submit, images, stage.cast.seed)
    return [
        Seat(name, number, (pad.id,), pad, True, partial(_throw_plain, pad.board))
        for number, (name, pad) in enumerate(zip(players, pads, strict=True), 1)
    ]


def _wire_sensors(stage: Stage) -> list[Seat]:
    """Every third player has a radio die beside their pad; the others have trays."""
    time, sink, cast = stage.time, stage.table.submit, stage.cast
    top, air = Tabletop(time, cast.seed), Air(time, cast.seed)
    if len(cast.players) >= 3:
        VirtualBridge(air, sink)
    seats = []
    for number, name in enumerate(cast.players, 1):
        pad_id = f"pad{number}"
        if number % 3:
            tray = TrayPad(top, sink, pad_id, seed=cast.seed)
            seats.append(Seat(name, number, (pad_id,), tray, True, partial(_throw_in_tray, tray)))
        else:
            board = VirtualPad(time, sink, pad_id, seed=cast.seed, roll="none").board
            die = VirtualDie(air, f"die{number}")
            seats.append(Seat(name, number, (pad_id, die.id), board, True, die.throw))
    return seats


def _throw_in_tray(tray: TrayPad, face: int, tumble_us: int) -> None:
    tray.roll(span_us=tumble_us)


def _throw_sensed(stage: Stage, board: VirtualBoard, face: int, tumble_us: int) -> None:
    board.roll()
    board.face(face, stage.time.now_us() + tumble_us)


def _throw_plain(pad: VirtualGpioPad | ChipBoard, face: int, tumble_us: int) -> None:
    pad.roll()
