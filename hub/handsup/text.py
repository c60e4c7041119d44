"""Reading what people type and save, however their editor wrote it."""

import difflib
import io
import json
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from handsup.errors import HandsUpError


def fold(word: str) -> str:
    """The form in which names and keywords are compared: any case, any normal form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", word).casefold()).strip()


def quote(value: object) -> str:
    """Someone's own words, short and printable enough to put in a message."""
    shown = "".join(c if c.isprintable() else "?" for c in str(value)[:61])
    return f'"{shown[:57]}..."' if len(shown) > 60 else f'"{shown}"'


def either(words: Iterable[str], joiner: str = "or") -> str:
    """'a, b or c'."""
    *rest, last = list(words) or [""]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest known word, or else all of them."""
    by_fold = {fold(choice): choice for choice in known}
    if near := difflib.get_close_matches(fold(word[:60]), by_fold, n=1):
        return f'Did you mean "{by_fold[near[0]]}"?'
    return f"Use {either(by_fold.values())}." if by_fold else "Leave it out."


def file_size(size_bytes: int) -> str:
    """'64 KB' or '8 MB'."""
    return (
        f"{size_bytes // 2**20:,} MB" if size_bytes % 2**20 == 0 else f"{size_bytes // 1024:,} KB"
    )


def decode(data: bytes, what: str) -> str:
    """Text from UTF-8 or UTF-16, with or without a BOM, and with plain line ends."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding).count("\n") + 1
        raise HandsUpError(
            f"{what}, line {line}: this is not UTF-8 or UTF-16 text. Save it as UTF-8."
        ) from None


def read_text(path: Path, max_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise HandsUpError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > max_bytes:
        raise HandsUpError(f"{path} is larger than the limit of {file_size(max_bytes)}.")
    return decode(data, str(path))
