"""Events over MQTT, against a Mosquitto that each test starts on loopback."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from importlib.util import find_spec

import pytest

from handsup.bench.mosquitto import Mosquitto, find_mosquitto, subscriber
from handsup.mqtt import publisher
from handsup.settings import MqttSettings
from tests import needs
from tests.rig import hub_process, live_hub, wait_for
from tests.web.club import NAMES

pytestmark = [pytest.mark.game("bounty-hunter"), pytest.mark.once]

PASSWORD = "hunter2 #\\ é"


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(publisher, "CHECK_S", 0.05)
    # Only the tests of slowness should depend on how busy this machine is.
    monkeypatch.setattr(publisher, "FRESH_S", 60)
    monkeypatch.setattr(publisher, "GOODBYE_S", 5)


@pytest.fixture
def start_broker(tmp_path, monkeypatch):
    if not (find_mosquitto() and find_spec("paho")):
        needs.missing("needs Mosquitto and paho-mqtt")
    monkeypatch.setattr("handsup.mqtt.connection.ANSWER_S", 20)
    with ExitStack() as stack:
        yield lambda *lines: stack.enter_context(closing(Mosquitto(tmp_path, *lines)))


@pytest.fixture
def broker(start_broker):
    return start_broker()


@pytest.fixture
def locked(start_broker, tmp_path):
    """A broker with one user, who may write only under `handsup`."""
    users, rules = tmp_path / "users", tmp_path / "rules"
    make = [needs.program("mosquitto_passwd"), "-b", "-c", users, "hub", PASSWORD]
    subprocess.run(make, check=True)
    rules.write_text("user hub\ntopic readwrite handsup/#\n")
    return start_broker(f"password_file {users}", f"acl_file {rules}")


def hub_on(broker, folder, **settings):
    mqtt = MqttSettings.read({"host": "127.0.0.1", "port": broker.port, **settings})
    return live_hub(folder / "data", mqtt=mqtt)


class Inbox(list):
    def last(self, topic):
        return next((m.payload.decode() for m in reversed(self) if m.topic == topic), None)

    def events(self):
        return [json.loads(m.payload) for m in self if "/events/" in m.topic]

    def wait_for_status(self, status):
        wait_for(lambda: self.last("handsup/status") == status)

    def names_up_to(self, last):
        wait_for(lambda: self.last(f"handsup/events/{last}"))
        return [event["event_type"] for event in self.events()]


@contextmanager
def listening(broker, prepare=lambda client: None):
    inbox = Inbox()
    with subscriber(broker.port, "#", inbox.append, prepare):
        yield inbox


def problem(hub):
    return " ".join(each for each in hub.ask("pads")["problems"] if "mqtt" in each.lower())


def wait_for_problem(hub, words):
    wait_for(lambda: words in problem(hub))


def race(hub):
    hub.start(NAMES)
    hub.act("arm")
    hub.act("declare", by="Ana")
    hub.act("rule", player="Ben", outcome="captured")


def test_events_are_published_once_and_only_status_and_discovery_are_kept(broker, tmp_path):
    with listening(broker) as inbox:
        with hub_on(broker, tmp_path) as hub:
            race(hub)
            assert inbox.names_up_to("verdict") == ["match", "armed", "declared", "verdict"]
            assert (problem(hub), inbox.last("handsup/status")) == ("", "online")
            told = hub.table.events.after(0)[-1]
        inbox.wait_for_status("offline")
    assert inbox.events()[-1] == {
        **json.loads(told.data),
        "event_type": "verdict",
        "event_id": told.id,
    }
    with listening(broker) as kept:
        wait_for(lambda: len(kept) == 5)
    assert (kept.events(), kept.last("handsup/status")) == ([], "offline")
    entity = json.loads(kept.last("homeassistant/event/handsup/event/config"))
    assert {event["event_type"] for event in inbox.events()} <= {*entity["event_types"]}
    assert (entity["state_topic"], entity["availability_topic"]) == (
        "handsup/events/+", "handsup/status"
    )  # fmt: skip
    trigger = json.loads(kept.last("homeassistant/device_automation/handsup/captured/config"))
    assert json.loads(inbox.last(trigger["topic"]))["outcome"] == trigger["payload"]
    assert trigger["device"] == entity["device"]


def test_a_broker_that_was_gone_gets_nothing_stale(broker, tmp_path):
    broker.close()
    with hub_on(broker, tmp_path) as hub, ExitStack() as stack:
        wait_for_problem(hub, "cannot be reached")
        race(hub)
        # The hub is kept out until the subscriber is in, so that a burst could not go unseen.
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("handsup.mqtt.connection.Connection._dial", refuse)
            broker.start()
            inbox = stack.enter_context(listening(broker))
        inbox.wait_for_status("online")
        hub.act("rule", player="Cy", outcome="escaped")
        assert (inbox.names_up_to("verdict"), problem(hub)) == (["verdict"], "")
        assert inbox.events()[0]["player"] == "Cy"


def freeze(broker):
    broker.process.send_signal(signal.SIGSTOP)
    os.waitpid(broker.process.pid, os.WUNTRACED)


def refuse(connection):
    raise OSError


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
@pytest.mark.parametrize("gives_up", [True, False])
def test_a_frozen_broker_gets_nothing_stale_when_it_thaws(broker, tmp_path, monkeypatch, gives_up):
    with listening(broker) as inbox, hub_on(broker, tmp_path) as hub:
        hub.start(NAMES)
        inbox.names_up_to("match")
        with monkeypatch.context() as patch:
            if gives_up:
                patch.setattr("handsup.mqtt.connection.ANSWER_S", 0.2)
            freeze(broker)
            race(hub)
            if gives_up:
                wait_for_problem(hub, "does not answer")
                broker.process.send_signal(signal.SIGCONT)
            else:
                patch.setattr(publisher, "FRESH_S", 0.001)
                broker.process.send_signal(signal.SIGCONT)
                wait_for_problem(hub, "may have missed events")
        wait_for(lambda: "Play goes on" not in problem(hub))
        hub.act("rule", player="Cy", outcome="escaped")
        assert inbox.names_up_to("verdict") == ["match", "verdict"]
        assert inbox.events()[-1]["player"] == "Cy"
        inbox.wait_for_status("online")


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
def test_a_hub_starts_plays_and_stops_while_its_broker_is_frozen(broker, tmp_path, monkeypatch):
    monkeypatch.setattr("handsup.mqtt.connection.ANSWER_S", 3600)
    monkeypatch.setattr(publisher, "GOODBYE_S", 0.01)
    freeze(broker)
    with hub_on(broker, tmp_path) as hub:
        race(hub)
        assert hub.table.events.after(0)[-1].name == "verdict"


def test_a_killed_hub_leaves_its_will_and_never_shows_its_password(locked, tmp_path):
    settings = tmp_path / "hub.toml"
    settings.write_text(
        f"[MQTT]\nhost = '127.0.0.1'\nport = {locked.port}\ndiscovery = false\n"
        f"username = 'hub'\npassword = '{PASSWORD}'\n[gpio]\nbackend = 'off'",
        "utf-8",
    )
    options = "--config", settings, "--serial", tmp_path / "no-pad"
    with listening(locked, lambda client: client.username_pw_set("hub", PASSWORD)) as inbox:
        with hub_process(tmp_path / "data", *options, stderr=subprocess.STDOUT) as hub:
            inbox.wait_for_status("online")
            said = hub.send("pads")[1]
            hub.process.kill()
            said += hub.process.stdout.read()
        inbox.wait_for_status("offline")
    files = [path.read_bytes() for path in (tmp_path / "data").rglob("*") if path.is_file()]
    assert b"hunter2" not in b"".join([said.encode(), *files])


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "refuses the login"),
        ({"username": "hub", "password": "hunter2?"}, "refuses the login"),
        ({"username": "hub", "password": PASSWORD}, "not let the hub publish to homeassistant/"),
        ({"tls": True}, "check the port and tls"),
        ({"tls": True, "ca_file": __file__}, "no certificate"),
    ],
)
def test_a_refusal_is_shown_in_plain_words(locked, tmp_path, caplog, settings, words):
    caplog.set_level("DEBUG")
    with hub_on(locked, tmp_path, **settings) as hub:
        wait_for_problem(hub, words)
        assert "hunter2" not in problem(hub) + caplog.text


def test_tls_checks_the_brokers_certificate(start_broker, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=broker"
    names = "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate
    subprocess.run([needs.program("openssl"), *make.split(), *names], check=True)
    broker = start_broker(f"keyfile {key}", f"certfile {certificate}", "allow_anonymous true")
    with hub_on(broker, tmp_path, tls=True) as hub:
        wait_for_problem(hub, "cannot trust")
    with (
        listening(broker, lambda client: client.tls_set(certificate)) as inbox,
        hub_on(broker, tmp_path, tls=True, ca_file=str(certificate), topic="den/dice") as hub,
    ):
        hub.start(NAMES)
        assert json.loads(wait_for(lambda: inbox.last("den/dice/events/match")))["players"] == NAMES


def test_without_paho_the_hub_plays_and_says_what_to_install(broker, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "paho", None)
    with hub_on(broker, tmp_path) as hub:
        race(hub)
        assert "`mqtt` extra" in problem(hub)
