"""`make drawings`: rebuilds every drawing and table, and the meshes in build/enclosures/."""

import shutil
import subprocess
import sys

from hardware.draw import HARDWARE, catalog, enclosures, plot, tables

PACKAGES = {"dot": "graphviz", "ngspice": "ngspice", "openscad": "openscad", "xvfb-run": "xvfb"}


def write(files: dict[str, str]) -> None:
    for path, text in files.items():
        (HARDWARE / path).write_text(text, encoding="utf-8", newline="\n")
        print(path)


def draw() -> None:
    write(catalog.lists_and_budgets())
    write(catalog.wiring_pictures())
    write(catalog.schematic_pictures())
    write(catalog.filled("pico/tray.md", "simulation", tables.simulation()))
    plot.save(HARDWARE / "pico" / "tray-simulation.png")
    for name in enclosures.PICTURES:
        enclosures.picture(name)
        print(f"enclosures/{name}")
    meshes = HARDWARE.parent / "build" / "enclosures"
    meshes.mkdir(parents=True, exist_ok=True)
    for model, parts in enclosures.PARTS.items():
        for part in parts:
            enclosures.mesh(model, part, meshes / f"{model}-{part}.stl")
            print(f"../build/enclosures/{model}-{part}.stl")


def main() -> None:
    needed = ["dot", "ngspice", "openscad", *enclosures.screen()[:1]]
    if absent := [PACKAGES[program] for program in needed if not shutil.which(program)]:
        sys.exit(f"The drawings need more programs. On Debian: sudo apt install {' '.join(absent)}")
    try:
        draw()
    except subprocess.CalledProcessError as error:
        sys.exit(f"{' '.join(error.cmd)} failed:\n{error.stderr.decode(errors='replace')}")
    except ValueError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
