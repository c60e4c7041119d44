"""`handsup.testing` as a game's author gets it: from the wheel, outside the checkout."""

import re
import tomllib

import pytest

from tests.needs import ROOT

pytestmark = pytest.mark.game("bounty-hunter", "pursuit")

MANUAL = "\n\n".join(
    re.findall(r"```python\n(.*?)```", (ROOT / "docs/testing.md").read_text("utf-8"), re.DOTALL)
)
IMPORTED = """
import sys
from importlib.metadata import packages_distributions
from test_manual import test_ben_escapes, test_nobody_sees_the_next_card

test_ben_escapes()
test_nobody_sees_the_next_card()
owners = packages_distributions()
print(*{owner for module in list(sys.modules) for owner in owners.get(module, ())})
"""


def test_the_manuals_code_passes(environment):
    (environment.folder / "test_manual.py").write_text(MANUAL)
    assert "5 passed" in environment.run("-m", "pytest", "test_manual.py")


def test_the_kit_imports_no_tool_of_ours(environment):
    (environment.folder / "test_manual.py").write_text(MANUAL)
    imported = set(environment.run("-c", IMPORTED).lower().split())
    groups = tomllib.loads((ROOT / "pyproject.toml").read_text())["dependency-groups"]
    tools = {name for group in groups.values() for name in group if isinstance(name, str)}
    assert "gpiozero" in imported and not imported & tools
