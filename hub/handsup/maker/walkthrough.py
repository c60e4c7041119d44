"""Checking pads: what each says of itself, and then each light and button with the builder."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from handsup.findings import Finding
from handsup.maker.listener import Listener
from handsup.pads.base import Event, Pad
from handsup.pads.capabilities import Repairable
from handsup.pads.guard import health_of

PATIENCE_S = 20
_NAMES = {"solo": "main button", "dome": "dome", "call": "call button", "roll": "roll input"}
_NAMES |= {f"seat{n}": f"seat key {n}" for n in range(1, 9)}


class Builder(Protocol):
    """The person at the bench."""

    def say(self, text: str) -> None: ...

    def typed(self) -> str | None:
        """A line, if one is waiting."""


@dataclass(frozen=True)
class Trial(Finding):
    """How one light or switch did. `check` is its pad's id."""

    part: str = ""


def ask(listener: Listener, builder: Builder, question: str, answers: str) -> str:
    """The first letter of the answer. Pads are listened to meanwhile."""
    while True:
        builder.say(question)
        while (line := builder.typed()) is None:
            listener.listen()
        if (answer := line.strip().lower()[:1]) and answer in answers:
            return answer


def pad_health(listener: Listener) -> Iterator[Finding]:
    if not listener.pads:
        cure = "Phones can be the pads. To build some, see docs/building.md."
        yield Finding("pads", "skip", "No pad answered.", cure)
    for pad in listener.pads.values():
        health = health_of(pad)
        if health.ready and not health.advice:
            detail = f"Ready, and good to ±{(health.error_us or 0) / 1000:.2f} ms."
            yield Finding(pad.id, "ok", detail)
        else:
            advice = health.advice or "It is not ready. Unplug it, and plug it back in."
            yield Finding.of_problem(pad.id, "warn" if health.ready else "fail", advice)


@dataclass(frozen=True)
class Walkthrough:
    """Lights each pad in turn, and asks for each of its switches."""

    listener: Listener
    builder: Builder

    def findings(self) -> Iterator[Trial]:
        for pad in self._in_turn():
            # The one cue that is steady.
            pad.show("escaped")
            try:
                answer = self._ask_about_light(pad)
                if answer == "q":
                    return
                if answer == "s":
                    yield Trial(pad.id, "skip", "Passed over.")
                    continue
                if answer == "y":
                    yield Trial(pad.id, "ok", "Its light works.", part="light")
                elif answer == "n":
                    yield Trial(
                        pad.id, "fail", "Its light stays dark.", _cure(pad, "light"), "light"
                    )
                for switch in _NAMES:
                    if ("seats" if switch.startswith("seat") else switch) in pad.caps:
                        yield self._try(pad, switch)
            finally:
                pad.show("idle")

    def _in_turn(self) -> Iterator[Pad]:
        """Includes those that arrive meanwhile, as a Bluetooth die will."""
        done: set[str] = set()
        pads = self.listener.pads.values()
        while pad := next((p for p in pads if p.id not in done and health_of(p).ready), None):
            done.add(pad.id)
            yield pad

    def _ask_about_light(self, pad: Pad) -> str:
        question = (
            f"\nIs {pad.id} lit? Type y or n, x if it has no light, "
            "s to skip this pad or q to finish, and then Enter."
        )
        return ask(self.listener, self.builder, question, "ynxsq")

    def _try(self, pad: Pad, switch: str) -> Trial:
        name, since_us = _NAMES[switch], self.listener.clock()
        task = "Roll a die, or press its roll button" if switch == "roll" else f"Press its {name}"
        self.builder.say(f"{task}. Enter skips it.")
        other = None
        while self.listener.clock() < since_us + PATIENCE_S * 1_000_000:
            for event in self.listener.listen():
                heard = _switch(event)
                if heard is None or event.signal.stamp.latest_us < since_us:
                    continue
                if (event.pad_id, heard) == (pad.id, switch):
                    return Trial(pad.id, "ok", f"Its {name} works.", part=switch)
                other = f"{event.pad_id}'s {_NAMES.get(heard, heard)}"
                self.builder.say(f"That was {other}.")
            if self.builder.typed() is not None:
                return Trial(pad.id, "skip", f"Its {name} was passed over.", part=switch)
        cure = _cure(pad, switch)
        if other:
            detail = f"Its {name} was not heard, but {other} was."
            return Trial(pad.id, "fail", detail, f"The wires may be swapped. {cure}", switch)
        return Trial(pad.id, "fail", f"Its {name} was not heard in {PATIENCE_S} s.", cure, switch)


def _cure(pad: Pad, part: str) -> str:
    if isinstance(pad, Repairable):
        return pad.repair_hint(part)
    return "If it has none, answer x." if part == "light" else "Check its batteries or its plug."


def _switch(event: Event) -> str | None:
    return {"press": event.signal.key, "roll": "roll"}.get(event.signal.kind)
