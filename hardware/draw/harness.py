"""Wiring pictures: a board on the left, and a cable to each part on the right."""

import re
from typing import Any, NamedTuple

from wireviz.wireviz import parse


class Wire(NamedTuple):
    position: int | str
    """The board's physical pin."""
    signal: str
    colour: str
    terminal: str


class Lead(NamedTuple):
    part: str
    wires: list[Wire]
    note: str = ""


class Harness(NamedTuple):
    board: str
    note: str
    leads: list[Lead]


def _spaced(text: str) -> str:
    # Browsers set text a little wider than Graphviz allows for.
    return "\n".join(f"\u00a0{line}\u00a0\u00a0" for line in text.split("\n"))


def svg(harness: Harness) -> str:
    # Pins are listed in the order of their leads, so that no wires cross.
    signals = {wire.position: wire.signal for lead in harness.leads for wire in lead.wires}
    board = {
        "pins": list(signals),
        "pinlabels": list(signals.values()),
        "notes": _spaced(harness.note),
    }
    connectors: dict[str, dict[str, Any]] = {harness.board: board}
    cables, connections = {}, []
    for n, lead in enumerate(harness.leads, 1):
        cores = list(range(1, len(lead.wires) + 1))
        terminals = [_spaced(wire.terminal) for wire in lead.wires]
        connectors[lead.part] = {"pins": terminals}
        if lead.note:
            connectors[lead.part]["notes"] = _spaced(lead.note)
        cables[f"W{n}"] = {
            "colors": [wire.colour for wire in lead.wires],
            "show_name": False,
            "show_wirecount": False,
            "show_wirenumbers": False,
        }
        positions = [wire.position for wire in lead.wires]
        connections.append([{harness.board: positions}, {f"W{n}": cores}, {lead.part: terminals}])
    for name, connector in connectors.items():
        connector |= {"type": f"<b>{_spaced(name)}</b>", "show_name": False, "show_pincount": False}
    source = {
        "options": {"color_mode": "full", "template_separator": "|"},
        "connectors": connectors,
        "cables": cables,
        "connections": connections,
    }
    picture: str = parse(source, return_types="svg", output_name="wiring")
    # The comments name Graphviz's version, which is no part of the drawing.
    return re.sub(r"<!--.*?-->\n", "", picture, flags=re.DOTALL)
