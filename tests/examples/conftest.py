from tests.browser.conftest import browser, hub, screens  # noqa: F401
