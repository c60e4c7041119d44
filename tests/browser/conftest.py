import pytest

from tests.browser.screens import Screens, chromium
from tests.rig import live_hub


# Playwright holds this thread's event loop while it runs, so it must not outlast these tests.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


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
