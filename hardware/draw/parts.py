"""The parts lists, and the costs and currents that follow from them."""

import csv
import io
from collections import defaultdict
from decimal import Decimal
from pathlib import Path

SEATS = (4, 8)
TOTAL = "Total"

LIMIT_MA = {
    "Pi supply": 3000,
    "Pi USB ports": 1200,
    "Pi header": 50,
    "USB hub": 3000,
    "Each die's cell": 500,
}
FED_BY_THE_PI = ("Pi USB ports", "Pi header")
ONE_A_SEAT = "Each die's cell"

Part = dict[str, str]


def read(path: Path) -> list[Part]:
    # A spreadsheet may have saved it, with a byte-order mark.
    with path.open(encoding="utf-8-sig", newline="") as file:
        parts = [row for row in csv.DictReader(file) if row["part"] != TOTAL]
    for part in parts:
        where = f"{path.parent.name}/{path.name}, {part['part']}"
        if part["supply"] and part["supply"] not in LIMIT_MA:
            raise ValueError(f"{where}: the supply must be one of {', '.join(LIMIT_MA)}.")
        try:
            for seats in SEATS:
                cost_usd([part], seats)
                load_ma([part], seats)
        except (ArithmeticError, TypeError, ValueError):
            raise ValueError(f"{where}: a count, price or current is not a number.") from None
    return parts


def cost_usd(parts: list[Part], seats: int) -> Decimal:
    return sum((int(part[f"for_{seats}"]) * Decimal(part["each_usd"]) for part in parts), Decimal())


def priced(parts: list[Part]) -> str:
    """The list as CSV, with each line's cost and the totals worked out."""

    def costs(of: list[Part]) -> Part:
        return {f"usd_{seats}": f"{cost_usd(of, seats):.2f}" for seats in SEATS}

    text = io.StringIO()
    writer = csv.DictWriter(text, list(parts[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(part | costs([part]) for part in parts)
    writer.writerow({"part": TOTAL} | costs(parts))
    return text.getvalue()


def load_ma(parts: list[Part], seats: int) -> dict[str, float]:
    """What each supply must give when everything draws its peak at once."""
    loads: dict[str, float] = defaultdict(float)
    for part in parts:
        if supply := part["supply"]:
            peak_ma = int(part[f"for_{seats}"]) * float(part["peak_ma_each"])
            loads[supply] += peak_ma / seats if supply == ONE_A_SEAT else peak_ma
            if supply in FED_BY_THE_PI:
                loads["Pi supply"] += peak_ma
    return dict(loads)
