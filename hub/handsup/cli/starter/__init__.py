"""Writes the package that `handsup new game` starts a game from. Its templates are beside this."""

import json
import os
import re
import shutil
import unicodedata
from dataclasses import dataclass
from importlib.metadata import entry_points
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from string import Template

from handsup.errors import HandsUpError
from handsup.games.catalog import GROUP
from handsup.text import fold, quote

MOST_LETTERS = 40
_EXAMPLE = 'handsup new game "Quick Draw"'


@dataclass(frozen=True)
class Starter:
    """A new game's names: its `title` for people, and its `name` for commands and its folder."""

    title: str
    name: str

    @classmethod
    def called(cls, typed: str) -> "Starter":
        title = unicodedata.normalize("NFC", " ".join(typed.split()))
        if re.search(r"[/\\]|^[.~]", title):
            raise HandsUpError(
                f"{quote(title)} looks like a path. Go to the folder where the game should be "
                f"made, and give only its name, as in: {_EXAMPLE}"
            )
        if any(unicodedata.category(each) in ("Cc", "Cs") for each in title):
            raise HandsUpError(f"{quote(title)} has a character that cannot be shown. Retype it.")
        name = _slug(title)
        if max(len(title), len(name)) > MOST_LETTERS:
            raise HandsUpError(f"A game's name has at most {MOST_LETTERS} characters. Shorten it.")
        if not name:
            raise HandsUpError(
                f"The name needs a Latin letter or a digit, as in: {_EXAMPLE}. "
                "You can then give the game any title in its rules.py."
            )
        starter = cls(name.replace("-", " ").title() if title == name else title, name)
        if os.path.lexists(name):
            raise starter._in_the_way()
        if name in entry_points(group=GROUP).names:
            raise HandsUpError(f"A game called {quote(name)} is installed. Choose another name.")
        if find_spec(starter.package):
            raise HandsUpError(f"The package {starter.package} is installed. Choose another name.")
        return starter

    @property
    def package(self) -> str:
        """The prefix keeps any name from being a keyword, or hiding a module such as `json`."""
        return f"handsup_{self.name.replace('-', '_')}"

    def write(self) -> list[Path]:
        """Make the game's folder in the current one, whole or not at all."""
        folder = Path(self.name)
        paths = [
            folder / self.package / "rules.py",
            folder / self.package / "__init__.py",
            folder / "tests" / "test_rules.py",
            folder / "pyproject.toml",
        ]
        texts = [self._fill(path.name) for path in paths]
        try:
            folder.mkdir()
        except FileExistsError:
            raise self._in_the_way() from None
        except OSError as error:
            raise _cannot_write(folder, error) from None
        try:
            for path, text in zip(paths, texts, strict=True):
                path.parent.mkdir(exist_ok=True)
                path.write_text(text, encoding="utf-8")
        except OSError as error:
            shutil.rmtree(folder, ignore_errors=True)
            raise _cannot_write(folder, error) from None
        return paths

    def _fill(self, file: str) -> str:
        template = Template((files(__name__) / f"{file}.tmpl").read_text(encoding="utf-8"))
        return template.substitute(
            name=self.name,
            title=json.dumps(self.title, ensure_ascii=False),
            package=self.package,
            distribution=f"handsup-{self.name}",
        )

    def _in_the_way(self) -> HandsUpError:
        return HandsUpError(f"{quote(self.name)} is here already. Move it, or choose another name.")


def _cannot_write(folder: Path, error: OSError) -> HandsUpError:
    return HandsUpError(f"Cannot write {folder}: {error.strerror}. Try in another folder.")


def _slug(title: str) -> str:
    """Lower-case ASCII words, joined by hyphens."""
    letters = map(_plain, unicodedata.normalize("NFKD", fold(title)))
    return "-".join(re.findall(r"[a-z0-9]+", "".join(letters)))


def _plain(letter: str) -> str:
    if unicodedata.combining(letter) or letter in "'\u2019":
        return ""
    # Some letters do not come apart into a plain one and a mark, such as an O with a stroke.
    latin = re.match(r"LATIN SMALL \w+ (?:DOTLESS )?(\w\w?)\b", unicodedata.name(letter, ""))
    return latin[1].lower() if latin else letter
