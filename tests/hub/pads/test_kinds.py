"""Kinds of pad from other packages: sound ones, and broken ones."""

import subprocess
import sys
from functools import partial

import pytest

from handsup.cli.sources import real_sources
from handsup.errors import HandsUpError
from handsup.maker.checks import Computer
from handsup.maker.listener import Listener
from handsup.maker.walkthrough import pad_health
from handsup.pads import kinds
from handsup.settings import load
from handsup.sim.clock import VirtualTime
from tests.installing import OUTSIDE
from tests.needs import ROOT
from tests.rig import live_hub, wait_for

PLAIN = """
from doorbell import BellSource

class Plain:
    def __init__(self, sink, clock):
        self.inner = BellSource(sink, clock, 5000)
    def start(self): self.inner.start()
    def stop(self): self.inner.stop()
    def problems(self): return []
"""


@pytest.fixture
def install(site, monkeypatch):
    """Installs kinds, and leaves out ours, which would look at this machine's own devices."""
    for name in kinds.installed().loaded.values():
        monkeypatch.setattr(name.source_class, "start", lambda self: None)
        monkeypatch.setattr(name.source_class, "stop", lambda self: None)
    return partial(site.install, group=kinds.GROUP)


def settings(tmp_path, text=""):
    (tmp_path / "hub.toml").write_text(text)
    return load(tmp_path / "hub.toml")


def hub_with(tmp_path, text=""):
    return live_hub(tmp_path / "data", sources=partial(real_sources, settings(tmp_path, text)))


def test_our_own_kinds_come_in_by_the_same_door():
    assert list(kinds.installed().loaded) == ["gpio", "pixels", "serial", "usb"]


@pytest.mark.game("bounty-hunter")
def test_a_pad_from_another_package_takes_its_settings_plays_and_is_lit(tmp_path, install):
    install("doorbell", "doorbell = doorbell:BellSource")
    with hub_with(tmp_path, "[Doorbell]\nlag_ms = 8") as hub:
        hub.wait_for_pads("bell")
        assert hub.ask("pads")["pads"][0]["error_ms"] == 4
        hub.start(["Ana", "Ben", "Cy", "Di"], pads={"Ben": "bell"})
        hub.act("arm")
        declared_ms = hub.act("declare", by="Ana")["now_ms"]
        wait_for(lambda: hub.state()["now_ms"] > declared_ms + 500)
        source = hub.services.part(sys.modules["doorbell"].BellSource)
        source.ring()
        wait_for(lambda: source.bell.cue == "escaped")


def test_its_settings_are_checked_and_the_doctor_runs_its_checks(tmp_path, install):
    install("doorbell", "doorbell = doorbell:BellSource")
    with pytest.raises(HandsUpError, match=r'line 2: .* Did you mean "lag_ms"'):
        settings(tmp_path, "[doorbell]\nlag = 8")
    found = Computer(settings(tmp_path), tmp_path).pad_kinds()
    assert "It is heard within 5 ms." in [finding.detail for finding in found]


def test_a_source_that_takes_only_a_sink_and_a_clock_will_do(tmp_path, install):
    install("plain", "plain = plain:Plain", {"plain.py": PLAIN})
    with hub_with(tmp_path) as hub:
        hub.wait_for_pads("bell")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("import no_such_library", '"bad" did not load'),
        ("Plain = 7", "should name a Source class"),
        ("Plain.settings_model = dict", "subclass of handsup.models.Model"),
        ("Plain.__init__ = lambda *_: 1 / 0", '"bad" failed with ZeroDivisionError'),
        ("Plain.start = lambda _: 1 / 0", "Plain.start() failed"),
        ("Plain.problems = Plain.stop = lambda _: 1 / 0", "Plain.problems() failed"),
        ("Plain.keep_quiet = lambda *_: 1 / 0", "Plain.keep_quiet() failed"),
        ("Plain.__init__ = lambda _: None", "def __init__(self, sink, clock)"),
        ("Plain.start = lambda _, port: None", "def start(self)"),
        ("Plain.build = lambda self, context: None", "@classmethod, def build(cls, context)"),
        ("Plain.build = classmethod(lambda *_: None)", "Plain.build() returned None"),
        ("Plain.problems = lambda _: None", "Plain.problems() returned None. Return a list"),
    ],
)
def test_a_broken_kind_is_named_and_the_hub_goes_on(tmp_path, install, code, words):
    install("doorbell", "doorbell = doorbell:BellSource")
    install("bad", "bad = bad:Plain", {"bad.py": f"{PLAIN}\n{code}"})
    with hub_with(tmp_path) as hub:
        hub.wait_for_pads("bell")
        assert words in "".join(hub.ask("pads")["problems"])


@pytest.mark.parametrize(
    ("reports", "words"),
    [
        ("Signal('press', Stamp(0))", "gave its sink a Signal. Give it an Attached"),
        ("Attached(object())", "must define id, kind, caps, patience_us, health(), show()"),
        ("Attached(odd(show=lambda _: None))", "def show(self, cue)"),
        ("Attached(odd(caps='solo'))", "Odd.caps is a str"),
        ("Attached(odd(health=lambda _: True))", "Odd.health() returned a bool"),
        ("Event('odd', Signal('press', Stamp(0)))", "Report Attached(pad) first"),
        ("Attached(odd()), Event('odd', 'press')", "an Event with no stamped signal"),
        ("Attached(odd()), Clear('odd', time.time_ns() // 1000)", "not on the hub's clock"),
    ],
)
def test_the_doctor_names_a_wrong_report_and_the_cure(tmp_path, install, reports, words):
    source = f"""
import time
from doorbell import *
odd = lambda **own: type("Odd", (Bell,), {{"id": "odd", **own}})(0)
class Plain:
    def __init__(self, sink, clock): self.sink = sink
    def start(self): list(map(self.sink, [{reports}]))
    def stop(self): ...
    def problems(self): return []
"""
    install("bad", "bad = bad:Plain", {"bad.py": source})
    time = VirtualTime()
    listener = Listener(time.now_us, lambda span_us: time.run_until(lambda: False, span_us))
    sources = list(real_sources(settings(tmp_path), listener.sink, listener.clock, {}))
    own = [each for each in sources if type(each).__name__ in ("WatchedSink", "Plain")]
    for each in own:
        each.start()
    listener.settle()
    said = [*own[0].problems(), *(finding.detail for finding in pad_health(listener))]
    assert words in "".join(said)


def test_the_table_of_a_kind_that_did_not_load_stops_nothing(tmp_path, install):
    install("bad", "bad = bad:Plain", {"bad.py": "raise SystemExit"})
    loaded = settings(tmp_path, "[Bad]\nspeed = 3\n[hub]\nport = 9")
    assert loaded.hub.port == 9
    assert [f.status for f in Computer(loaded, tmp_path).pad_kinds() if "bad" in f.detail] == [
        "fail"
    ]


def test_a_pad_whose_health_raises_is_listed_as_not_ready(tmp_path, install, monkeypatch):
    install("doorbell", "doorbell = doorbell:BellSource")
    with hub_with(tmp_path) as hub:
        hub.wait_for_pads("bell")
        monkeypatch.setattr("doorbell.Bell.health", lambda _: 1 / 0)
        [pad] = hub.ask("pads")["pads"]
        assert not pad["ready"] and "ZeroDivisionError" in pad["advice"]


def test_the_guide_shows_the_code_that_is_tested():
    guide = (ROOT / "docs" / "pad-kinds.md").read_text()
    assert (
        guide.split("```python\n")[1].split("```")[0]
        in (OUTSIDE / "doorbell/__init__.py").read_text()
    )


WITHOUT_LINUX = """
import importlib, pkgutil, sys
import asyncio, pydantic, serial.tools.list_ports, socket, subprocess
import handsup.pads
from handsup.pads import kinds
sys.platform = sys.argv[1]
for name in [name for name in sys.modules if name.startswith("handsup.")]:
    del sys.modules[name]
if sys.platform == "win32":
    sys.modules.update(dict.fromkeys(["fcntl", "termios", "tty", "grp", "pwd"]))
for module in pkgutil.walk_packages(handsup.pads.__path__, "handsup.pads."):
    if not module.name.endswith((".routes", ".seating")):
        importlib.import_module(module.name)
from handsup.pads.gpio import GpioSource, settings
from handsup.pads.usb import UsbSource
from handsup.timing.stamp import monotonic_us
usb = UsbSource(print, monotonic_us, {})
quiet = GpioSource(print, monotonic_us, settings.GpioSettings.read({}))
for source in usb, quiet:
    source.start()
    source.stop()
print(usb.advice(), quiet.problems())
GpioSource(print, monotonic_us, settings.GpioSettings.read({"backend": "lgpio"})).start()
"""


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_off_linux_every_kind_imports_and_what_needs_linux_says_so(platform):
    command = [sys.executable, "-c", WITHOUT_LINUX, platform]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout.startswith("USB buttons work only on Linux."), done.stderr
    assert done.stdout.endswith("[]\n")
    assert "They need a Raspberry Pi, running Linux" in done.stderr
