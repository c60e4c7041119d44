"""Wires a demo's players to virtual pads of both kinds."""

from functools import partial

from handsup.sim.board import VirtualBoard
from handsup.sim.bots import Seat
from handsup.sim.gpio import VirtualGpioPad, attach_gpio_pads
from handsup.sim.link import VirtualPad
from handsup.sim.stage import Stage


def wire_seats(stage: Stage) -> list[Seat]:
    """Every third player has a one-button GPIO pad; the others have full serial pads."""
    time, sink, cast = stage.time, stage.table.submit, stage.cast
    simple_pads = attach_gpio_pads(time, sink, len(cast.players) // 3, seed=cast.seed)
    seats = []
    for number, name in enumerate(cast.players, 1):
        if number % 3:
            board = VirtualPad(time, sink, f"pad{number}", seed=cast.seed, faces=True).board
            throw = partial(_throw_sensed, stage, board)
            seats.append(Seat(name, number, (board.id,), board, True, throw))
        else:
            pad = simple_pads.pop(0)
            seats.append(Seat(name, number, (pad.id,), pad, False, partial(_throw_plain, pad)))
    return seats


def _throw_sensed(stage: Stage, board: VirtualBoard, face: int, tumble_us: int) -> None:
    board.roll()
    board.face(face, stage.time.now_us() + tumble_us)


def _throw_plain(pad: VirtualGpioPad, face: int, tumble_us: int) -> None:
    pad.roll()
