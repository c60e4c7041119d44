"""The tray's input circuit in ngspice."""

import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handsup_pad import pins
from hardware.draw.values import TRAY, TrayInput

RAIL_V = 3.3
BELOW_GROUND_V = 0.5
"""The RP2040's and RP2350's absolute maximum rating."""
ABOVE_RAIL_V = 0.3
"""The Pico datasheet's limit for its ADC pins, which is tighter than the chips' 0.5 V."""
SPIKE_V = 50
START_S = 1e-3
SAMPLE_S = pins.TRAY_SAMPLE_US / 1e6

# Saturation currents of a BAT85. The first gives the datasheet's highest forward voltages (320 mV
# at 1 mA, 400 mV at 10 mA), the second its typical leakage, and the third its highest.
HIGH_DROP_A = 7e-9
TYPICAL_A = 2e-7
LEAKY_A = 2e-6


class Diodes(NamedTuple):
    """Each diode's saturation current. None leaves a clamp out."""

    to_rail: float | None = TYPICAL_A
    to_ground: float | None = TYPICAL_A
    hold: float = TYPICAL_A


TYPICAL = Diodes()
WORST = Diodes(HIGH_DROP_A, HIGH_DROP_A, LEAKY_A)
"""The clamps that pass most, with the hold diode that drops least."""


class Trace(NamedTuple):
    seconds: NDArray[np.float64]
    source_v: NDArray[np.float64]
    pin_v: NDArray[np.float64]
    rail_v: NDArray[np.float64]

    def within_rating(self) -> bool:
        above_v = self.pin_v - self.rail_v
        return bool(self.pin_v.min() >= -BELOW_GROUND_V and above_v.max() <= ABOVE_RAIL_V)

    def rise_v(self) -> NDArray[np.float64]:
        """The pin's voltage above where it rested."""
        return self.pin_v - float(self.pin_v[0])

    def held_s(self) -> float:
        """The longest unbroken time for which the pin keeps half of its peak rise."""
        rise_v = self.rise_v()
        below = self.seconds[rise_v < rise_v.max() / 2]
        return float(np.diff(np.append(below, self.seconds[-1])).max())

    def samples_v(self, first_s: float = 0) -> NDArray[np.float64]:
        """What the firmware reads."""
        times_s = np.arange(first_s, self.seconds[-1], SAMPLE_S)
        return np.asarray(np.interp(times_s, self.seconds, self.pin_v))

    def least_sample_v(self) -> float:
        """The highest rise that sampling sees, when the samples fall at the unluckiest moments."""
        firsts_s = np.linspace(0, SAMPLE_S, 50, endpoint=False)
        return float(min(self.samples_v(first_s).max() for first_s in firsts_s) - self.pin_v[0])


def spike(
    volts: float, diodes: Diodes = WORST, tray: TrayInput = TRAY, powered: bool = True
) -> Trace:
    """Forces `volts` across the disc for 1 ms. A real disc would sag under the load."""
    source = f"Vsource source 0 PULSE(0 {volts} {START_S} 1u 1u 1m 1)\nRshort source disc 1m"
    return _run(source, diodes, tray, powered, 6e-3)


def impact(volts: float = 1, diodes: Diodes = TYPICAL, tray: TrayInput = TRAY) -> Trace:
    return impacts({START_S: volts}, 30e-3, diodes, tray)


def impacts(
    volts_at: dict[float, float], until_s: float, diodes: Diodes = TYPICAL, tray: TrayInput = TRAY
) -> Trace:
    """At each time, the disc rings at 4.6 kHz and dies away in about a millisecond."""
    nodes = ["source", *(f"n{n}" for n in range(1, len(volts_at))), "0"]
    lines = [f"Cdisc source disc {tray.disc_farads}"]
    for n, (at_s, volts) in enumerate(volts_at.items()):
        lines.append(f"V{n} {nodes[n]} {nodes[n + 1]} SIN(0 {volts} 4600 {at_s} 3000)")
    return _run("\n".join(lines), diodes, tray, True, until_s)


def _netlist(source: str, diodes: Diodes, tray: TrayInput, powered: bool) -> str:
    # The chip's own protection diodes are left out, so the circuit must manage without them.
    lines = [
        "Tray input",
        source,
        f"R1 disc 0 {tray.bleed_ohms}",
        f"R2 disc clamp {tray.series_ohms}",
        f"C1 hold 0 {tray.hold_farads}",
        f"R3 hold pin {tray.pin_ohms}",
        f"R4 pin 0 {tray.decay_ohms}",
        "Cpin pin 0 10p",
        f"Vrail rail 0 {RAIL_V}" if powered else "Crail rail 0 10u\nRrail rail 0 100k",
    ]
    ends = ("clamp rail", "0 clamp", "clamp hold")
    for n, (nodes, amps) in enumerate(zip(ends, diodes, strict=True), 1):
        if amps is not None:
            lines += [f"D{n} {nodes} M{n}", f".model M{n} D(IS={amps} N=1.04 RS=2 CJO=10p BV=30)"]
    return "\n".join(lines)


def _run(source: str, diodes: Diodes, tray: TrayInput, powered: bool, until_s: float) -> Trace:
    control = [
        ".control",
        "set wr_singlescale",
        # By default the solver overshoots when a diode switches, where finer steps do not.
        "option method=gear reltol=1e-4",
        f"tran 10u {until_s}",
        "wrdata trace v(source) v(pin) v(rail)",
        "quit",
        ".endc",
        ".end",
    ]
    with tempfile.TemporaryDirectory() as folder:
        deck = Path(folder, "tray.cir")
        deck.write_text("\n".join([_netlist(source, diodes, tray, powered), *control, ""]))
        subprocess.run(["ngspice", "-b", deck.name], cwd=folder, check=True, capture_output=True)
        return Trace(*np.loadtxt(Path(folder, "trace"), unpack=True))
