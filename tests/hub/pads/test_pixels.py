"""Pixels dice from their own bytes, with bleak's scanner and client standing in for the radio."""

import sys
from types import SimpleNamespace

import bleak
import pytest

from handsup.pads.base import Event
from handsup.pads.pixels import PixelsSource, source
from handsup.pads.pixels.die import PixelsDie
from handsup.timing.stamp import Stamp, before, monotonic_us
from tests.rig import live_hub, wait_for

ROLLED, HANDLING, ROLLING, CROOKED, RESTING = range(1, 6)
NEW = [f"a6b9000{n}-7a5a-43f2-a962-350c8edc9b5b" for n in (1, 2, 3)]
OLD = [f"6e40000{n}-b5a3-f393-e0a9-e50e24dcca9e" for n in (1, 1, 2)]


def flat_identity(number, built=1_720_000_000, kind=2, leds=6):
    """Type, LEDs, colour, kind, hash, id, flash, build, roll state, face, battery, charging."""
    middle = bytes(4) + number.to_bytes(4, "little") + bytes(2) + built.to_bytes(4, "little")
    return bytes([2, leds, 1, kind]) + middle + bytes([RESTING, 0, 80, 0])


def chunked_identity(number):
    chunks = [
        bytes(2) + (1_735_000_000).to_bytes(4, "little") + bytes(8),
        number.to_bytes(4, "little") + bytes([1, 2, 6, 1, 0]),
        bytes(32),
        b"Lucky".ljust(32, b"\0"),
        bytes(12),
        bytes([80, 0, RESTING, 0]),
    ]
    return b"\x02" + b"".join(bytes([len(chunk) + 1]) + chunk for chunk in chunks)


def signals(identity, *moves):
    """Each move is its time in ms, the state and the face's index."""
    reports = []
    die = PixelsDie(reports.append)
    die.receive(identity, 0)
    for at_ms, state, index in moves:
        die.receive(bytes([3, state, index]), at_ms * 1000)
    return [report.signal for report in reports if isinstance(report, Event)]


@pytest.mark.parametrize(
    ("identity", "faces"),
    [
        (chunked_identity(1), [1, 2, 3, 4, 5, 6]),
        (flat_identity(1), [1, 2, 3, 4, 5, 6]),
        (flat_identity(1, built=1704150000), [1, 5, 4, 3, 2, 6]),
        (flat_identity(1, kind=7, leds=20), []),
    ],
)
def test_faces_on_each_firmware(identity, faces):
    moves = [(1000 + n, state, n) for n in range(6) for state in (ROLLING, ROLLED)]
    found = signals(identity, *moves)
    assert [signal.face for signal in found if signal.kind == "face"] == faces
    assert sum(signal.kind == "roll" for signal in found) == 6


@pytest.mark.parametrize(
    "states",
    [[HANDLING, RESTING], [HANDLING, ROLLED], [ROLLING, CROOKED], [ROLLING, HANDLING, ROLLED]],
)
def test_handling_is_no_roll(states):
    assert signals(flat_identity(1), *((1000, state, 2) for state in states)) == []


def test_a_die_shaken_before_the_declaration_and_thrown_after_is_not_early():
    declared = Stamp(5_000_000, 200)
    roll, face = signals(flat_identity(1), (2000, ROLLING, 0), (5900, ROLLED, 3))
    assert not before(roll.stamp, declared)
    assert roll.stamp.at_us <= face.stamp.at_us
    early, _ = signals(flat_identity(1), (3900, ROLLING, 0), (4900, ROLLED, 3))
    assert before(early.stamp, declared)


def test_a_cut_message_is_passed_over():
    whole = chunked_identity(1)
    for length in set(range(len(whole) - 1)) - {22}:
        assert signals(whole[:length], (1, ROLLING, 0), (2, ROLLED, 0)) == []


class Die:
    def __init__(self, address, uuids, identity):
        self.address, self.name, self.uuids, self.identity = address, address, uuids, identity
        self.link, self.refusing = None, False

    def roll(self, face):
        for message in ([3, ROLLING, 0], [3, ROLLED, face - 1]):
            self.link.listener(None, bytearray(message))


class Link:
    def __init__(self, die, timeout):
        self._die = die
        self.services = SimpleNamespace(get_characteristic=lambda uuid: uuid in die.uuids[1:])

    @property
    def is_connected(self):
        return self._die.link is self

    async def __aenter__(self):
        if self._die.refusing:
            raise bleak.exc.BleakError("le-connection-abort-by-local")
        self._die.link = self
        return self

    async def __aexit__(self, *_):
        if self.is_connected:
            self._die.link = None

    async def start_notify(self, uuid, listener):
        assert uuid == self._die.uuids[1]
        self.listener = listener

    async def write_gatt_char(self, uuid, data, response):
        assert (uuid, data) == (self._die.uuids[2], b"\x01")
        self.listener(None, bytearray(self._die.identity))


@pytest.fixture
def dice(monkeypatch, tmp_path):
    dice = [Die("AA", NEW, chunked_identity(0xA)), Die("BB", OLD, flat_identity(0xB))]

    async def discover(timeout, return_adv, service_uuids):
        def advert(die):
            listed = [die.uuids[0], "0000180a-0000-1000-8000-00805f9b34fb"]
            return SimpleNamespace(service_uuids=listed, manufacturer_data={0xFFFF: b"\x06"})

        waiting = [die for die in dice if die.link is None and die.uuids[0] in service_uuids]
        return {die.address: (die, advert(die)) for die in waiting}

    monkeypatch.setattr(bleak.BleakScanner, "discover", discover)
    monkeypatch.setattr(bleak, "BleakClient", Link)
    monkeypatch.setattr(source, "REST_S", 0.02)
    monkeypatch.setattr(source, "TICK_S", 0.02)
    (tmp_path / "sys/class/bluetooth/hci0").mkdir(parents=True)
    return dice


def hub_with_dice(root):
    return live_hub(root / "data", sources=lambda sink, clock, _: [PixelsSource(sink, clock, root)])


def test_two_dice_come_back_to_their_seats_after_a_dropped_link_and_a_restart(tmp_path, dice):
    seats = {"Ben": "pixels-0000000a", "Cy": "pixels-0000000b"}

    def faces(hub):
        moments = hub.state()["rounds"][0]["timeline"]
        return [(moment["by"], moment["face"]) for moment in moments if moment["kind"] == "face"]

    with hub_with_dice(tmp_path) as hub:
        hub.wait_for_pads(*seats.values())
        hub.start(["Ana", "Ben", "Cy", "Di"], pads=seats)
        armed_ms = hub.act("arm")["now_ms"]
        hub.act("declare", by="Ana")
        first, dice[0].link = hub.table.roster.known[seats["Ben"]].pad, None
        wait_for(lambda: hub.table.roster.known[seats["Ben"]].pad is not first)
        wait_for(lambda: hub.state()["now_ms"] > armed_ms + 500)
        dice[0].roll(4)
        wait_for(lambda: faces(hub) == [("Ben", 4)])
    wait_for(lambda: not any(die.link for die in dice))
    with hub_with_dice(tmp_path) as hub:
        hub.wait_for_pads(*seats.values())
        dice[1].roll(2)
        dice[0].roll(6)
        wait_for(lambda: sorted(faces(hub)) == [("Ben", 4), ("Ben", 6), ("Cy", 2)])
        assert {pad["battery"] for pad in hub.ask("pads")["pads"]} == {80}


def test_each_obstacle_names_its_cure(tmp_path, dice, monkeypatch):
    async def denied(*_, **__):
        raise bleak.exc.BleakError("[org.freedesktop.DBus.Error.AccessDenied] Rejected")

    dice[0].refusing = True
    with hub_with_dice(tmp_path) as hub:
        wait_for(lambda: "will not connect" in "".join(hub.ask("pads")["problems"]))
        monkeypatch.setattr(bleak.BleakScanner, "discover", denied)
        wait_for(lambda: "usermod -aG bluetooth" in hub.ask("devices")["pixels"])
    bare = PixelsSource(print, monotonic_us, tmp_path / "elsewhere")
    if sys.platform == "linux":
        assert "no Bluetooth adapter" in bare.advice()
    monkeypatch.setitem(sys.modules, "bleak", None)
    assert "make extras" in bare.advice()
