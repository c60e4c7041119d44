"""A die's recording: a CSV file of `millis,x,y,z`, however a spreadsheet saved it."""

import csv
import math
import re
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from handsup.errors import HandsUpError
from handsup.text import decode, fold, quote

COLUMNS = ("millis", "x", "y", "z")
MAX_MS = 86_400_000
_HEADER_WITHIN = 50
_ALIASES = {"ms": "millis", "milliseconds": "millis"}
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[,.])\d{3}((?P=mark)\d{3})*(?!(?P=mark))([,.]\d+)?")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?", re.ASCII)


class Sample(NamedTuple):
    """Accelerations are in g."""

    millis: float
    x: float
    y: float
    z: float


@dataclass(frozen=True)
class DieTrace:
    samples: Sequence[Sample]


def read_csv(data: bytes, name: str) -> DieTrace:
    lines = _text(data, name).split("\n")
    start, delimiter, columns = _find_header(lines, name)
    rows: list[tuple[int, list[str]]] = []
    reader = csv.reader(lines[start + 1 :], delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            cells = [_plain(row[n]) if n < len(row) else "" for n in columns]
            if not _is_aside(cells):
                rows.append((start + 1 + reader.line_num, cells))
    except csv.Error as error:
        raise HandsUpError(f"{name}, line {start + 1 + reader.line_num}: {error}.") from None
    if not rows:
        raise HandsUpError(f"{name} has a header but no samples.")
    # Readings near 1 g are never in thousands, so they show which mark is the decimal one.
    decimal = "," if any("," in cell for _, cells in rows for cell in cells[1:]) else "."
    samples = [_sample(cells, decimal, f"{name}, line {line}") for line, cells in rows]
    # A sheet may have been sorted by another column.
    samples.sort(key=lambda sample: sample.millis)
    _check_units(samples, name)
    return DieTrace(samples)


def write_csv(path: Path, samples: Iterable[Sample]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([COLUMNS, *samples])


def _text(data: bytes, name: str) -> str:
    try:
        return decode(data, name)
    except HandsUpError:
        # A spreadsheet's own code page. Only notes and titles can differ between those.
        return decode(data.decode("latin-1").encode(), name)


def _find_header(lines: list[str], name: str) -> tuple[int, str, list[int]]:
    for number, line in enumerate(lines[:_HEADER_WITHIN]):
        for delimiter in ",;\t| ":
            try:
                cells = next(csv.reader([line[:4096]], delimiter=delimiter, skipinitialspace=True))
            except csv.Error:
                continue
            words = [
                re.sub(r"\s*[(\[](g|ms)[)\]]$", "", fold(cell)).strip("#\ufeff ") for cell in cells
            ]
            words = [_ALIASES.get(word, word) for word in words]
            if set(COLUMNS) <= set(words):
                if twice := [column for column in COLUMNS if words.count(column) > 1]:
                    raise HandsUpError(f"{name} has two {twice[0]} columns. Remove one.")
                return number, delimiter, [words.index(column) for column in COLUMNS]
    raise HandsUpError(
        f"{name} is neither a tray's WAV file nor a die's CSV file with the header millis,x,y,z."
    )


def _plain(cell: str) -> str:
    return re.sub(r"[\s'\u2019\x1a\u200b]|^=\"|\"$", "", fold(cell)).replace("\u2212", "-")


def _is_aside(cells: list[str]) -> bool:
    """An empty row, a missed reading, a note, a totals row or the header again."""
    millis, *readings = cells
    if not any(re.search(r"\d", cell) for cell in readings):
        return True
    return millis.rstrip(":") in ("total", "totals", "sum", "average", "mean") or millis[:1] == "#"


def _sample(cells: list[str], decimal: str, where: str) -> Sample:
    values = []
    for column, cell in zip(COLUMNS, cells, strict=True):
        grouped = column == "millis" and _GROUPED.fullmatch(cell)
        text = cell.replace(grouped["mark"], "") if grouped and grouped["mark"] != decimal else cell
        # Accounting formats write a negative number as (1) or 1-.
        text = re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", text.replace(decimal, "."))
        if not _NUMBER.fullmatch(text) or abs(float(text)) > 1e15:
            shown = quote(cell) if cell else "empty"
            raise HandsUpError(f"{where}: {column} is {shown}. Give a number, or remove the row.")
        values.append(float(text))
    return Sample(*values)


def _check_units(samples: list[Sample], name: str) -> None:
    span_ms = samples[-1].millis - samples[0].millis
    if span_ms > MAX_MS:
        raise HandsUpError(f"{name} spans more than the limit of a day. Is millis in milliseconds?")
    if len(samples) > 20 and span_ms < min(1000, len(samples) / 2):
        raise HandsUpError(
            f"{name} has {len(samples):,} samples in {span_ms:g} ms."
            " Give millis in milliseconds, not seconds."
        )
    usual = statistics.median(math.hypot(*sample[1:]) for sample in samples)
    if usual > 5:
        raise HandsUpError(f"{name} usually reads {usual:.3g}, not about 1. Give x, y and z in g.")
