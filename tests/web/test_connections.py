"""Connections that send nothing, send slowly or never read, and screens that cannot be drawn."""

import http.client
import json
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, closing, suppress

import pytest

from handsup.games.script import MAX_SCRIPT_BYTES
from handsup.machine import allow_open_files
from handsup.table.snapshot import Snapshot
from handsup_web import server, streams
from handsup_web.connections import MAX_CONNECTIONS
from tests.needs import ROOT
from tests.rig import BEARER, live_hub, wait_for
from tests.system.test_crowds import views, watch

PLAYERS = ["Ana", "Ben", "Cy", "Di"]
STATE = b"GET /api/v1/state HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """It never times a connection out, so a reply cannot be owed to waiting."""
    create, made = server.create_server, []

    def patient(*given, **settings):
        made.append(create(*given, **settings | {"channel_timeout": 10**6}))
        return made[-1]

    monkeypatch.setattr(server, "create_server", patient)
    monkeypatch.setattr(server, "VANISHED_MS", 0)
    allow_open_files(2048)
    with live_hub(tmp_path) as hub:
        [hub.listener] = made
        hub.start(PLAYERS)
        yield hub


@pytest.fixture
def sockets():
    with ExitStack() as stack:
        yield stack


def connect(hub, sockets, says=b"", source="127.0.0.1"):
    link = sockets.enter_context(socket.socket())
    link.settimeout(60)
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    link.bind((source, 0))
    link.connect(("127.0.0.1", hub.port))
    with suppress(ConnectionError):
        link.sendall(says)
    return link


@pytest.mark.parametrize(
    "says",
    [b"", STATE[:20], b"POST /api/v1/seats HTTP/1.1\r\nContent-Length: 99\r\n\r\n{", STATE],
    ids=["nothing", "half a header", "half a body", "one request"],
)
def test_the_referee_is_served_behind_600_connections(hub, sockets, says):
    for _ in range(600):
        connect(hub, sockets, says)
    assert hub.act("arm")["phase"] == "discovery"


def test_clients_that_ask_ahead_and_never_read_hold_no_thread(hub, sockets):
    hub.ask("openapi.json")
    asks = STATE.replace(b"state", b"openapi.json") * 140
    for link in [connect(hub, sockets, asks) for _ in range(server.THREADS + 4)]:
        assert link.recv(12) == b"HTTP/1.1 200"
    wait_for(lambda: not any(each.requests for each in [*hub.listener.active_channels.values()]))
    assert hub.act("arm")["phase"] == "discovery"


def test_a_crowd_loses_its_own_connections_and_nobody_elses(hub, sockets):
    tablet = connect(hub, sockets, STATE[:20], source="127.0.0.2")
    crowd = [connect(hub, sockets) for _ in range(MAX_CONNECTIONS + 10)]
    assert crowd[0].recv(1) == b""
    tablet.sendall(STATE[20:])
    assert tablet.recv(12) == b"HTTP/1.1 200"


def test_what_the_server_itself_refuses_is_json_too(hub):
    with closing(http.client.HTTPConnection("127.0.0.1", hub.port, timeout=60)) as link:
        link.request("POST", "/api/v1/history", headers={"Content-Length": MAX_SCRIPT_BYTES + 1})
        with link.getresponse() as refusal:
            assert refusal.status == 413
            assert json.load(refusal) == {"error": "The request is over the limit of 64 MB."}


@pytest.mark.parametrize("fault", [KeyError, SystemExit])
def test_a_screen_that_cannot_be_drawn_stops_no_other_and_is_reported(
    hub, sockets, monkeypatch, caplog, fault
):
    draw = Snapshot.view

    def drawn(snapshot, viewer):
        if viewer.role == "public" and threading.current_thread().name == "streams":
            raise fault("a bug")
        return draw(snapshot, viewer)

    tv, tablet = views(watch(hub, sockets, headers={})), views(watch(hub, sockets, "?as=referee"))
    assert next(tv)["phase"] == next(tablet)["phase"]
    with monkeypatch.context() as patched:
        patched.setattr(Snapshot, "view", drawn)
        for verb in ("arm", "redo"):
            revision = hub.act(verb)["revision"]
            assert any(view["revision"] == revision for view in tablet)
        assert streams.UNDRAWN in hub.ask("pads")["problems"]
        assert streams.UNDRAWN in [notice["text"] for notice in hub.ask("notices")["notices"]]
    assert next(tv)["revision"] == revision
    wait_for(lambda: streams.UNDRAWN not in hub.ask("pads")["problems"])
    assert caplog.text.count("view hit a bug") == 1


def test_a_fault_in_one_stream_ends_that_stream_alone(hub, sockets, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("handsup_web.auth.session_check", lambda: lambda: 1 / 0)
        assert list(views(watch(hub, sockets, "?as=referee", BEARER))) == []
    assert next(views(watch(hub, sockets, headers={})))["players"] == PLAYERS
    wait_for(lambda: hub.services.broadcaster.count() == 1)


def test_the_hub_serves_without_the_modules_that_windows_lacks(tmp_path):
    code = """
import pathlib, sys
# Each of these picks a back end of its own, and must pick this machine's.
import asyncio, click, filelock, flask, platformdirs, psutil, pydantic.main, serial.tools.list_ports
import urllib.request, waitress.trigger, zoneinfo
urllib.request.install_opener(urllib.request.build_opener())
sys.platform = "win32"
sys.modules.update(dict.fromkeys(["fcntl", "termios", "resource", "pwd", "grp", "pty", "tty"]))
import handsup.cli.commands.demo, handsup.cli.commands.serve
from tests.rig import live_hub
with live_hub(pathlib.Path(sys.argv[1])) as hub:
    assert hub.ask("pads")["problems"] == []
"""
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True, cwd=ROOT)
