"""Real Chromium pages on a hub, under the plain-HTTP name that a hub has at home."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests import needs
from tests.rig import PIN, wait_for

HOST = "handsup.local"
SIZES = {"tablet": (1180, 820), "phone": (390, 844), "tv": (1920, 1080)}
PATIENCE_MS = 30_000

TARGETS = """() => {
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  return [...scope.querySelectorAll("button, a[href], input, select, textarea, summary")]
    .filter((e) => e.checkVisibility())
    .filter((e) => !(e.matches("a") && getComputedStyle(e).display == "inline"))
    .map((e) => {
      const { x, y, width, height } = e.getBoundingClientRect();
      const name = e.getAttribute("aria-label") ?? e.textContent;
      return { name, box: [x, y, width, height].map(Math.round) };
    });
}"""

SERIOUS_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact == "serious" || impact == "critical")
  .map(({ id, nodes }) => [id, nodes.map((node) => [node.html, node.failureSummary])])"""

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium(draws=True):
    """One that does not draw still lays out, hit-tests and animates, but has no screenshots."""
    program = needs.program(
        "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    )
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [rules, "--no-proxy-server", "--disable-gpu"]
    if not draws:
        # With no memory for tiles it fills in no pixels, which are a third of its work.
        # Fewer processes pass fewer messages for each of a page's seventy requests.
        flags.append("--force-gpu-mem-available-mb=0")
        flags += ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        try:
            yield browser
        finally:
            browser.close()


class Screens:
    """Each page is a device of its own. `faults` has every script error and foreign request."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.faults = []

    def open(self, hub, path, size="tablet", before=None, **context):
        """`hub` is anything with a `port`. `before` is a script to run ahead of the page's own."""
        width, height = SIZES.get(size, size)
        defaults = {
            "viewport": {"width": width, "height": height},
            "has_touch": size != "tv",
            "reduced_motion": "reduce",
            "base_url": f"http://{HOST}:{hub.port}",
        }
        device = self.browser.new_context(**defaults | context)
        self.contexts.append(device)
        device.set_default_timeout(PATIENCE_MS)
        device.on("console", self._logged)
        device.on("weberror", lambda fault: self.faults.append(fault.error.stack))
        # Hearing of every request would add a tenth to a page's cost. One to another host either
        # fails, since no other name resolves and the hub's policy bars addresses, or navigates.
        device.on("requestfailed", lambda request: self._asked(request.url))
        if before:
            device.add_init_script(before)
        page = device.new_page()
        page.on("framenavigated", lambda frame: self._asked(frame.url))
        page.goto(path)
        return page

    def board(self, hub, size="tv", **more):
        return self.open(hub, "/", size, **more)

    def referee(self, hub, size="tablet", **more):
        page = self.open(hub, f"/referee#pin={PIN}", size, **more)
        page.get_by_role("button", name="Menu").wait_for()
        return page

    def seat(self, hub, name, size="phone", **more):
        """A phone that already holds this name's seat."""
        page = self.open(hub, "/api/v1/session", size, **more)
        claim = """(player) => fetch("/api/v1/seats", {method: "POST",
            headers: {"Content-Type": "application/json"}, body: JSON.stringify({player})
        }).then((response) => response.status)"""
        if page.evaluate(claim, name) == 403:  # The match is on, so the referee is asked.
            ticket = hub.ask("seats")["requests"][-1]["ticket"]
            hub.ask("seats/answer", {"ticket": ticket, "allow": True})
        page.goto("/seat")
        return page

    def close(self):
        for device in self.contexts:
            device.close()

    def _logged(self, message):
        if message.type != "error":
            return
        text, url = message.text, message.location["url"]
        # Chromium logs each refusal and dropped connection, which pages are meant to meet.
        if not text.startswith("Failed to load resource"):
            self.faults.append(text)
        elif "status of 500" in text or ("status of 404" in text and "/static/" in url):
            self.faults.append(f"{url}: {text}")

    def _asked(self, url):
        address = urlsplit(url)
        if address.scheme in ("http", "https") and address.hostname != HOST:
            self.faults.append(f"asked another host for {url}")


def hold(page, pattern):
    """Holds back the next such request. The function returned waits for it, and gives it."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=1)
    # Playwright runs its handlers only during a call to it.
    return lambda: wait_for(lambda: page.wait_for_timeout(20) or held)[0]


def times_answered(page, path):
    """How many whole replies from this API path the page now showing has had.

    Playwright's own events also report the page before a reload, and its `finished()` waits
    for ever on a reply that the reload cut off.
    """
    count = "(path) => performance.getEntriesByName(`${location.origin}/api/v1/${path}`).length"
    return page.evaluate(count, path)


def targets(page):
    """What can be tapped: each one's name, and its box as [x, y, width, height]."""
    return page.evaluate(TARGETS)


def check_targets(page):
    small = [target for target in targets(page) if min(target["box"][2:]) < 44]
    assert not small, small


def check_axe(page):
    # Loading axe, and carrying its whole report out of the page, each cost more than running it.
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    serious = page.evaluate(SERIOUS_VIOLATIONS)
    assert not serious, serious


def check_page(page):
    """Nothing serious from axe, no target under 44 px, and nothing off the side of the screen."""
    check_axe(page)
    check_targets(page)
    spill = "(all) => Math.max(...all.map((e) => e.scrollWidth - e.clientWidth))"
    over_px = page.locator("html, main, dialog[open]").evaluate_all(spill)
    assert over_px <= 1, f"the page is {over_px} px too wide"
