"""One Chromium for a whole row of browser tests, whatever files they are in."""

import os
from contextlib import ExitStack
from functools import cache
from unittest.mock import patch

from playwright.sync_api import Page

from tests.browser.screens import chromium

_running = ExitStack()


@cache
def browser():
    draws = bool(os.environ.get("SCREENSHOTS"))
    running = _running.enter_context(chromium(draws))
    if not draws:
        blank = RuntimeError("This Chromium draws no pixels. Set SCREENSHOTS to a folder.")
        _running.enter_context(patch.object(Page, "screenshot", side_effect=blank))
    return running


def close():
    browser.cache_clear()
    _running.close()
