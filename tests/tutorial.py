"""The tutorial's commands and files, as a reader would copy them."""

import re

from tests.needs import ROOT


def steps():
    """In order, ("run", command) or (the path of a file to replace, its text)."""
    text = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    for prose, language, code in re.findall(r"(.*?)```(\w+)\n(.*?)```", text, re.DOTALL):
        if language == "sh":
            yield from (("run", line) for line in code.splitlines())
        else:
            yield re.search(r"[Rr]eplace\s+`(\S+)`", prose)[1], code
