"""Each folder here holds one game's tests, and is passed over once that game is deleted."""

from pathlib import Path

import pytest

from tests.browser.conftest import browser, hub, screens  # noqa: F401
from tests.needs import is_deleted
from tests.web.conftest import club  # noqa: F401

collect_ignore = [
    folder.name
    for folder in Path(__file__).parent.iterdir()
    if folder.is_dir() and is_deleted(folder.name)
]


@pytest.fixture(params=[1, pytest.param(12, marks=pytest.mark.soak)], ids=["short", "long"])
def checking(request):
    """How long a game's `check_game` plays."""
    return {"matches": request.param}
