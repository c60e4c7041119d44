"""A table that only listens, and a home-made pad that knows only the published protocol."""

import zlib

from handsup.pads.base import Attached, Clear, Event
from handsup.pads.serial.link import Link
from handsup.sim.clock import VirtualTime

MS = 1000
S = 1_000_000


class Listener:
    """Stores and acknowledges as the table does, and holds pads to the promise in `Clear`."""

    def __init__(self, acknowledges=True):
        self.acknowledges = acknowledges
        self.reports = []
        self.pads = {}
        self.stored = {}
        self.clear_us = {}
        self.broken_promises = []

    def __call__(self, report):
        self.reports.append(report)
        if isinstance(report, Attached):
            self.pads[report.pad.id] = report.pad
        elif isinstance(report, Clear):
            self.clear_us[report.pad_id] = report.until_us
        elif isinstance(report, Event):
            key, signal = (report.pad_id, report.boot, report.seq), report.signal
            late = signal.stamp.earliest_us < self.clear_us.get(report.pad_id, 0)
            if late and signal.kind == "press" and key not in self.stored:
                self.broken_promises.append(report)
            self.stored.setdefault(key, signal)
            if self.acknowledges:
                self.pads[report.pad_id].acknowledge(report.boot, report.seq)

    def all(self, kind):
        return [report for report in self.reports if isinstance(report, kind)]

    def presses(self, pad_id):
        return [
            signal.stamp
            for (owner, _, _), signal in self.stored.items()
            if owner == pad_id and signal.kind == "press"
        ]

    def ready(self, pad_id):
        return pad_id in self.pads and self.pads[pad_id].health().ready


def covers(stamp, true_us):
    return stamp.earliest_us <= true_us <= stamp.latest_us


def line(text):
    return f"{text}*{zlib.crc32(text.encode()):08x}\r\n".encode()


class HomeMadePad:
    """Shares no code with our firmware. Its clock counts whole milliseconds, like millis()."""

    def __init__(self, time=None, table=None, pad_id="diy", name="/dev/diy", claims=None):
        self.time = time or VirtualTime()
        self.table = table or Listener()
        self.id, self.name, self.claims = pad_id, name, claims
        self.version = 1
        self.heard = []
        self.deaf = False
        self.power_up("first")
        self.connect(self.table)
        self.time.every(MS, lambda: self.link.tick())
        self.time.every(200 * MS, self.resend)

    def power_up(self, boot):
        self.boot, self.began_us = boot, self.time.now_us() - 137
        self.seq = self.done = 0
        self.unacknowledged = {}

    def connect(self, table):
        self.table = table
        self.link = Link(self.name, self.hear_soon, table, self.time.now_us, self.claims)

    def settled(self):
        self.time.run_for(S)
        return self

    def pad_us(self):
        return (self.time.now_us() - self.began_us) // MS * MS

    def say(self, text):
        self.time.after(200, lambda: self.link.receive(line(text), self.time.now_us()))

    def hear_soon(self, data):
        self.time.after(300, lambda: self.deaf or self.hear(data.decode()))

    def hear(self, text):
        body = text.partition("*")[0]
        assert text.encode() == line(body).replace(b"\r", b"")
        self.heard.append(body)
        match body.split(" "):
            case ["HELLO", "1"]:
                self.say(f"PAD {self.version} {self.id} {self.boot} solo,glitter spare")
            case ["PING", n]:
                now = self.pad_us()
                self.say(f"PONG {self.boot} {n} {now} {self.seq} {now} {self.done} held=900")
            case ["ACK", self.boot, seq]:
                self.forget(int(seq))

    def forget(self, seq):
        self.done = max(self.done, seq)
        self.unacknowledged = {n: text for n, text in self.unacknowledged.items() if n > seq}

    def event(self, what="press solo", lost=False):
        self.seq += 1
        self.unacknowledged[self.seq] = f"EVT {self.boot} {self.seq} {self.pad_us()} {what}"
        if not lost:
            self.say(self.unacknowledged[self.seq])
        return self.time.now_us()

    def resend(self):
        for text in self.unacknowledged.values():
            self.say(text)

    def told(self, verb):
        return [text for text in self.heard if text.startswith(verb)]
