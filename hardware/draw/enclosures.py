"""Renders the OpenSCAD enclosures, as meshes to print and as pictures."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageChops, ImageOps

from hardware.draw import HARDWARE

FOLDER = HARDWARE / "enclosures"
PARTS = {"pad": ("shell", "base"), "tray": ("bowl", "base"), "die": ("body", "lid")}
PICTURES = {
    "pad.png": ("pad", "assembled", "0,0,25,50,0,20,620"),
    "pad-open.png": ("pad", "open", "0,0,15,24,0,0,760"),
    "tray.png": ("tray", "open", "0,0,10,42,0,0,960"),
    "die.png": ("die", "open", "0,0,0,52,0,24,380"),
}
"""Each picture's model, view and camera."""


def mesh(model: str, part: str, target: Path, **parameters: float | str) -> None:
    _openscad(model, target, {"part": f'"{part}"', **parameters})


def screen() -> list[str]:
    """What gives OpenSCAD a screen to draw on, where there is none."""
    headless = sys.platform == "linux" and not os.environ.get("DISPLAY")
    return ["xvfb-run", "--auto-servernum"] if headless else []


def picture(name: str) -> None:
    model, view, camera = PICTURES[name]
    target = FOLDER / name
    options = [f"--camera={camera}", "--imgsize=2000,1300", "--colorscheme=Tomorrow"]
    _openscad(model, target, {"part": f'"{view}"'}, options, screen())
    with Image.open(target) as opened:
        image = opened.convert("RGB")
    paper = tuple(image.crop((0, 0, 1, 1)).tobytes())
    drawn = ImageChops.difference(image, Image.new("RGB", image.size, paper)).getbbox()
    # OpenSCAD does not smooth edges, so it draws large and is scaled down.
    ImageOps.expand(image.crop(drawn), 40, paper).reduce(2).quantize(96).save(target, optimize=True)


def _openscad(
    model: str,
    target: Path,
    parameters: dict[str, float | str],
    options: Sequence[str] = (),
    prefix: Sequence[str] = (),
) -> None:
    defines = [f"-D{name}={value}" for name, value in parameters.items()]
    source = FOLDER / f"{model}.scad"
    command = [*prefix, "openscad", "--hardwarnings", "-o", str(target), *defines, *options]
    subprocess.run([*command, str(source)], check=True, capture_output=True)
