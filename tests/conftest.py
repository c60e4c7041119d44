import gc
import os
import sys
import threading
from functools import cache

import pytest
from flask import Flask
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

from handsup.games.catalog import Catalog
from tests import needs
from tests.browser import kept
from tests.installing import OURS, OUTSIDE, Site, find_games_afresh

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

RUN_ONCE = (
    "tests/browser/",
    "tests/chip/",
    "tests/hardware/",
    "tests/firmware/test_builds.py",
    "tests/firmware/test_on_the_chip.py",
    "tests/firmware/test_pico.py",
    "tests/hub/maker/test_upgrade.py",
    "tests/system/test_deleting_a_game.py",
)
SLOW_FOLDERS = ("tests/chip/", "tests/system/")


def pytest_configure(config):
    gc.set_threshold(50_000)  # At the usual 700, looking for cycles is a twentieth of the work.
    config.addinivalue_line("markers", "game(*names): skipped if one of these has been deleted")
    config.addinivalue_line("markers", "once: not run again on a second version of Python")


def pytest_xdist_auto_num_workers():
    """More than there are cores, because many tests wait on the real clock."""
    return (os.cpu_count() or 1) + 2


def uses_browser(item):
    return "browser" in item.fixturenames


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if uses_browser(item) or item.nodeid.startswith(RUN_ONCE):
            item.add_marker("once")
    # Browser tests in a row share one Chromium, and the longest tests are not left to the end.
    items.sort(key=lambda item: (not item.nodeid.startswith(SLOW_FOLDERS), not uses_browser(item)))


def pytest_collection_finish():
    # What is loaded by now stays, so the collector need not walk it again and again.
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """Playwright holds this thread's event loop, so it must not outlast the files that use it."""
    try:
        return (yield)
    finally:
        if not nextitem or (nextitem.path != item.path and not uses_browser(nextitem)):
            kept.close()


@pytest.fixture(autouse=True, scope="session")
def _url_builders_wait_until_used():
    """Werkzeug compiles two for each route, which is most of the cost of every test's new app."""
    compile_now = Rule._compile_builder

    def compile_later(rule, append_unknown):
        builder = cache(lambda: compile_now(rule, append_unknown))
        return lambda rule, /, **values: builder()(rule, **values)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", compile_later)
        yield


@pytest.fixture(autouse=True, scope="session")
def _templates_compile_once(tmp_path_factory):
    compiled = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": compiled})
        yield


@pytest.fixture(autouse=True)
def _needs_its_games(request, monkeypatch):
    """A test needs the games that it is marked with, and any that it starts a match of."""
    for mark in request.node.iter_markers("game"):
        for name in mark.args:
            needs.game(name)
    if deleted := [name for name in OURS if needs.is_deleted(name)]:
        need = Catalog.need

        def need_or_skip(catalog, name):
            if name in deleted and threading.current_thread() is threading.main_thread():
                needs.game(name)
            return need(catalog, name)

        monkeypatch.setattr(Catalog, "need", need_or_skip)


@pytest.fixture
def site(tmp_path_factory, monkeypatch):
    """A place to install other people's games, for the length of one test."""
    folder = tmp_path_factory.mktemp("site")
    with monkeypatch.context() as patch:
        patch.syspath_prepend(OUTSIDE)
        patch.syspath_prepend(folder)
        yield Site(folder)
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(folder)):
            del sys.modules[name]
    find_games_afresh()
