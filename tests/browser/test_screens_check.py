"""The watch that `screens` keeps on every page notices each kind of fault."""

import pytest
from playwright.sync_api import Error

from tests.rig import wait_for


def test_missing_files_crashes_and_other_hosts_are_faults(hub, screens):
    def noticed(words):
        wait_for(lambda: page.wait_for_timeout(20) or words in "".join(screens.faults))

    page = screens.open(hub, "/history")
    page.route("**/broken", lambda route: route.fulfill(status=500, body="Broken"))
    page.evaluate("fetch('/api/v1/nowhere').then((reply) => reply.text())")
    assert screens.faults == []
    for script, words in [
        ("new Image().src = '/static/art/gone.svg'", "gone.svg: Failed to load"),
        ("import('/static/kit/gone.js').catch(() => {})", "gone.js: Failed to load"),
        ("void fetch('/api/v1/broken')", "v1/broken: Failed to load"),
        (f"fetch('{hub.url}/api/v1/state').catch(() => {{}})", hub.url),
        ("setTimeout(() => { throw new Error('A slip'); })", "A slip"),
    ]:
        page.evaluate(script)
        noticed(words)
    page.goto("/broken")
    noticed(f"{hub.port}/broken: Failed to load")
    page.goto(f"{hub.url}/history")
    noticed(f"another host for {hub.url}/history")
    with pytest.raises(Error, match="NAME_NOT_RESOLVED"):
        page.goto(f"http://localhost:{hub.port}/")
    noticed("another host for http://localhost:")
    screens.close()
    screens.faults.clear()
