"""A schematic sheet, on schemdraw."""

import itertools
import re
from typing import Literal

import schemdraw
from schemdraw import elements as elm

Point = tuple[float, float]
Align = Literal["left", "center", "right"]


class Sheet:
    """A drawing whose parts are placed by their ends."""

    def __init__(self) -> None:
        self.drawing = schemdraw.Drawing(canvas="svg", show=False)
        self.drawing.config(
            font="Arial, sans-serif",
            fontsize=12,
            lw=1.5,
            bgcolor="white",
            margin=0.8,
            inches_per_unit=0.45,
        )

    def part(
        self, part: elm.Element2Term, start: Point, end: Point, label: str = "", side: str = "top"
    ) -> None:
        self.drawing.add(part.endpoints(start, end).label(label, loc=side))

    def wire(self, *points: Point) -> None:
        for start, end in itertools.pairwise(points):
            self.drawing.add(elm.Line().endpoints(start, end))

    def dots(self, *points: Point) -> None:
        for point in points:
            self.drawing.add(elm.Dot().at(point))

    def text(self, at: Point, text: str, align: Align = "left", size: int = 12) -> None:
        label = elm.Label().at((at[0], at[1] - 0.06)).theta(0)
        self.drawing.add(label.label(text, halign=align, valign="center", fontsize=size, ofst=0))

    def box(self, corner: Point, opposite: Point, fill: str = "none") -> None:
        self.drawing.add(elm.Rect(corner, opposite, fill=fill).at((0, 0)).theta(0).zorder(0))

    def pin(self, at: Point, name: str, side: str = "left") -> None:
        self.drawing.add(elm.Dot(open=True).at(at).theta(0))
        if side == "left":
            self.text((at[0] - 0.3, at[1]), name, "right")
        else:
            self.text((at[0] + 0.3, at[1]), name)

    def row(self, at: Point, pin: str, *parts: tuple[elm.Element2Term, str]) -> None:
        """A pin, and parts in series to its right."""
        x, y = at
        width = 5 / len(parts)
        for n, (part, label) in enumerate(parts):
            self.part(part, (x + n * width, y), (x + (n + 1) * width, y), label)
        self.pin(at, pin)

    def common(self, x: float, ys: list[float], pin: str) -> None:
        """Joins rows that start at `x` to a ground pin below them."""
        low = ys[-1] - 1
        self.wire((x + 5, ys[0]), (x + 5, low), (x, low))
        self.dots(*((x + 5, y) for y in ys[1:]))
        self.pin((x, low), pin)

    def svg(self) -> str:
        picture: bytes = self.drawing.get_imagedata("svg")
        # Three decimals are finer than any screen, and the same on every machine.
        return re.sub(r"(\.\d{3})\d+", r"\1", picture.decode()) + "\n"
