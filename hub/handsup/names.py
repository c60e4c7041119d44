"""The one rule for players' names. kit/words.js says the same, for the pages."""

import re
import unicodedata
from collections.abc import Iterable

from handsup.errors import Refused
from handsup.text import fold, quote

MAX_NAME = 40
RULE = f"A name is 1 to {MAX_NAME} characters on one line, with at least one that shows."

# Unicode's default ignorable code points, and the blank Braille cell.
_UNSEEN = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# These shape the letters or the emoji beside them, so a name keeps them.
_SHAPING = re.compile("[\u200c\u200d\u180b-\u180f\ufe00-\ufe0f\U000e0020-\U000e01ef]")
_APOSTROPHES = re.compile("[`\u00b4\u02b9\u02bb\u02bc\u2018\u2019\u201b\u2032]")
_QUOTES = re.compile("[\u201c-\u201f]")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_DRAWN_AS_LATIN = str.maketrans(
    "авекмнорстухіјѕαβεζηικμνορτυχ",
    "abekmhopctyxijsabezhikmnoptyx",
)


def name_key(name: str) -> str:
    """What two spellings share if they look like one name."""
    plain = fold(_APOSTROPHES.sub("'", _UNSEEN.sub("", name)))
    key = " ".join(_DASHES.sub("-", _QUOTES.sub('"', plain)).split())
    latin = key.translate(_DRAWN_AS_LATIN)
    # Only 0.1.0 let in a name of which nothing shows.
    return (key if re.search("[\u0370-\u04ff]", latin) else latin) or fold(name)


def tidy_name(typed: str) -> str:
    """The name as it is kept, with single spaces and no stray marks."""
    kept = _UNSEEN.sub(lambda mark: mark[0] if _SHAPING.match(mark[0]) else "", typed)
    name = " ".join(unicodedata.normalize("NFC", kept).split())
    kinds = {unicodedata.category(letter) for letter in _UNSEEN.sub("", name)}
    shows = any(kind[0] in "LNPS" or kind == "Cn" for kind in kinds)
    if not shows or kinds & {"Cc", "Cs"} or len(name) > MAX_NAME or len(typed.splitlines()) > 1:
        raise Refused(RULE)
    return name


def new_name(typed: str, others: Iterable[str] = ()) -> str:
    """The tidy name of someone who sits down beside `others`.

    Only the live table asks this. A stored match or a script keeps the names that it has.
    """
    name = tidy_name(typed)
    for other in others:
        if name_key(other) == name_key(name):
            raise Refused(f"Two players are called {quote(other)}. Give each their own name.")
    return name


def is_computer(name: str) -> bool:
    """Whether this is a name that set-up gives to the computer's seats."""
    return bool(re.fullmatch(r"computer( \d)?", name_key(name)))


def check_person(name: str) -> None:
    if is_computer(name):
        raise Refused(f"{quote(name)} is kept for the computer player. Choose another name.")
