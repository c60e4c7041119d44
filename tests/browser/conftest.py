import pytest

from tests.browser import kept
from tests.browser.screens import Screens
from tests.rig import live_hub


@pytest.fixture(scope="module")
def browser():
    return kept.browser()


@pytest.fixture
def hub(tmp_path):
    with live_hub(tmp_path / "data") as running:
        yield running


@pytest.fixture
def screens(browser):
    opened = Screens(browser)
    yield opened
    opened.close()
    assert opened.faults == []
