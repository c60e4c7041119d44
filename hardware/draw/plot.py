"""The plot of the tray input's simulation."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from hardware.draw import piezo


def save(target: Path) -> None:
    figure = Figure(figsize=(10, 5), dpi=90, layout="constrained")
    figure.suptitle("The tray input, simulated in ngspice")
    (spike_in, tap_in), (spike_pin, tap_pin) = figure.subplots(
        2, 2, sharex="col", height_ratios=(1, 2)
    )
    for volts, colour in ((piezo.SPIKE_V, "tab:blue"), (-piezo.SPIKE_V, "tab:orange")):
        spike = piezo.spike(volts)
        spike_in.plot(spike.seconds * 1e3, spike.source_v, colour)
        spike_pin.plot(spike.seconds * 1e3, spike.pin_v, colour, label=f"after {volts:+} V")
    limits = [-piezo.BELOW_GROUND_V, piezo.RAIL_V + piezo.ABOVE_RAIL_V]
    spike_pin.hlines(limits, 0, 6, "tab:red", "dashed", label="the pin's rating")
    spike_in.set(title="A spike, with the worst diodes", ylabel="disc (V)")
    spike_pin.set(xlabel="ms", ylabel="pin (V)", xlim=(0, 6))
    spike_pin.legend(loc="upper right", bbox_to_anchor=(1, 0.92))

    tap = piezo.impact()
    tap_in.plot(tap.seconds * 1e3, tap.source_v, linewidth=1)
    tap_pin.plot(tap.seconds * 1e3, tap.pin_v, label="held")
    # The unluckiest timing: a sample falls just before the impact.
    samples_v = tap.samples_v(piezo.START_S)
    samples_s = piezo.START_S + np.arange(len(samples_v)) * piezo.SAMPLE_S
    tap_pin.plot(samples_s * 1e3, samples_v, "ko", label="the firmware's samples")
    tap_in.set(title="A light impact, with typical diodes", ylabel="disc, unloaded (V)")
    tap_pin.set(xlabel="ms", ylabel="pin (V)", xlim=(0, 8))
    tap_pin.legend()

    figure.savefig(target)
    with Image.open(target) as image:
        small = image.convert("RGB").quantize(64, Image.Quantize.FASTOCTREE)
    small.save(target, optimize=True)
