"""Words for a mistake in the settings file: its line, its cause and its cure."""

import bisect
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError

from handsup.models import explain
from handsup.pads.fields import Clash, Place
from handsup.text import fold, quote


def not_toml(path: Path, lines: list[str], message: str) -> str:
    """Why tomllib refused the file, given its `message`. The line may hold a password."""
    cause, _, position = message.rpartition(" (at ")
    found = re.match(r"line (\d+)", position)
    if not found:
        return f"{path}: the file ends too soon. Close every bracket and quote."
    number = min(int(found[1]), len(lines))
    line = lines[number - 1].strip()
    cause = re.sub(r"(?<=character) '.*", "", cause)
    cure = "Write each setting as key = value, under a heading like [gpio]."
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        cause, cure = "It is given twice", "Keep one."
    elif re.search("[\u2018\u2019\u201c\u201d]", line):
        cure = 'Use straight quotes (") in place of curly ones.'
    elif "\\" in line:
        cure = "Put text with a backslash in single quotes."
    elif cause == "Invalid value" or re.search(r"=\s*\d+\.\d+\.", line):
        cure = 'Put words and addresses in quotes, like backend = "off".'
    return f"{path}, line {number}: cannot read this line. {cause[:100]}. {cure}"


def not_settings(path: Path, lines: list[str], error: ValidationError) -> str:
    """Which value is wrong, and on which line."""
    first = error.errors()[0]
    place: list[str | int] = list(first["loc"])
    clash = first.get("ctx", {}).get("error")
    if isinstance(clash, Clash):
        numbers = [_line_of(lines, [*place, *inner]) for inner in clash.places]
        notes = [f" (line {number})" if number else " (by default)" for number in numbers]
        return f"{path}, line {max(numbers)}: {clash.describe(notes)}"
    sentence = explain(error)
    if len(place) > 2 and isinstance(index := place[2], int):
        # People count pads from 1.
        dotted = quote(".".join(map(str, place)))
        item = (
            f"pad {index + 1}" if place[1] == "pads" else f"item {index + 1} of {quote(place[1])}"
        )
        named = f"{item}'s {quote(place[3])}" if place[3:] else item
        sentence = sentence.replace(dotted, named, 1)
    if isinstance(first["input"], Mapping):
        # A complaint about a whole table begins with the key that it is about.
        blamed = re.search(r'"(.*?)"', first["msg"])
        if blamed and _line_of(lines, [*place, fold(blamed[1])]):
            place.append(fold(blamed[1]))
    number = _line_of(lines, place)
    return f"{path}, line {number}: {sentence}" if number else f"{path}: {sentence}"


def _line_of(lines: list[str], place: Place) -> int:
    """The line that sets this value, or 0. tomllib keeps no positions, so ask it of prefixes."""

    def is_set_within(count: int) -> bool:
        for closer in ("", "\n]"):
            try:
                return _has(tomllib.loads("\n".join(lines[:count]) + closer), place)
            except tomllib.TOMLDecodeError:
                continue
        return False

    number = bisect.bisect_left(range(len(lines) + 1), True, key=is_set_within)
    return number if number <= len(lines) else 0


def _has(value: object, place: Place) -> bool:
    if not place or (isinstance(value, str) and place[0] == 0):
        return True
    if not isinstance(value, dict | list):
        return False
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return any(fold(str(key)) == str(place[0]) and _has(inner, place[1:]) for key, inner in items)
