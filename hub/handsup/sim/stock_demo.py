"""Bots for a game that has no demo: they press simulated pads, and try its actions by chance."""

from functools import partial
from random import Random
from typing import Any

from handsup.games.base import View
from handsup.games.catalog import GAMES
from handsup.games.forms import ActionForm, FormField, forms_of
from handsup.sim.link import VirtualPad
from handsup.sim.stage import Stage

THINK_US = 3_000_000
"""How long the referee's bot lets a change stand, so that it can be read, or a visitor can act."""
RETRY_US = 500_000
GIVE_UP_US = 15_000_000
"""After this long with no change, it tries what it otherwise leaves, such as ending the match."""
PRESS_CUES = ("race", "turn")
EARLY_SHARE = 0.03
IDLE_SHARE = 0.02
_TEXTS = ("Howdy", "Tumbleweed", "High noon")


class _Bots:
    def __init__(self, stage: Stage, think_us: int) -> None:
        self._stage, self._chance, self._think_us = stage, stage.chance, think_us
        self._forms = forms_of(GAMES[stage.cast.game])
        self.pads = {
            name: VirtualPad(stage.time, stage.table.submit, name.lower(), seed=stage.cast.seed)
            for name in stage.cast.players
        }
        for pad in self.pads.values():
            pad.board.on_cue = partial(self._see, pad)
        self._has_cues = False
        self._seen: object = None
        self._changed_us = self._act_us = 0

    def _see(self, pad: VirtualPad, cue: str) -> None:
        if cue in PRESS_CUES:
            self._has_cues = True
            self._press(pad, self._stage.between(0.2, 0.45))
        elif cue == "armed" and self._chance.random() < EARLY_SHARE:
            self._press(pad, self._stage.between(0.5, 2))

    def _press(self, pad: VirtualPad, after_us: int) -> None:
        self._stage.time.after(after_us, lambda: pad.board.press("dome"))

    def look(self, view: View) -> None:
        now_us = self._stage.time.now_us()
        seen = view["revision"], view["phase"], str(view.get("actions"))
        if seen != self._seen:
            self._seen, self._changed_us, self._act_us = seen, now_us, now_us + self._think_us
        is_stuck = now_us - self._changed_us > GIVE_UP_US
        if self._forms["reads_pads"] and (is_stuck or not self._has_cues):
            for pad in self.pads.values():
                if self._chance.random() < IDLE_SHARE:
                    self._press(pad, self._stage.between(0, 0.2))
        if now_us >= self._act_us and (forms := self._on_offer(view, is_stuck)):
            self._act_us = now_us + RETRY_US
            # A game lists its actions roughly in order of use.
            [form] = self._chance.choices(forms, [1 / n for n in range(1, len(forms) + 1)])
            self._stage.act(_fill(form, view, self._chance))

    def _on_offer(self, view: View, is_stuck: bool) -> list[ActionForm]:
        listed = view.get("actions")
        return [
            form
            for form in self._forms["actions"]
            if (not isinstance(listed, list | tuple) or form["do"] in listed)
            and (is_stuck or not (form["asks_first"] or form["aside"]))
        ]


def begin(stage: Stage, think_us: int = THINK_US) -> None:
    bots = _Bots(stage, think_us)
    stage.play(bots.look, seating={name: (pad.id,) for name, pad in bots.pads.items()})


def _fill(form: ActionForm, view: View, chance: Random) -> dict[str, Any]:
    offers = view.get("offers")
    offered = offers.get(form["do"], {}) if isinstance(offers, dict) else {}
    required = [field for field in form["fields"] if field["required"]]
    values = {
        field["name"]: _value(field, offered.get(field["name"]), view["players"], chance)
        for field in required
    }
    return {"do": form["do"], **values}


def _value(field: FormField, offered: list[Any] | None, players: list[str], chance: Random) -> Any:
    if field["kind"] in ("whole", "number") and not offered:
        least = field.get("min", min(1, field.get("max", 1)))
        most = field.get("max", least + 5)
        if field["kind"] == "whole":
            return chance.randint(int(least), int(most))
        return round(chance.uniform(least, most), 2)
    usual: dict[str, Any] = {
        "player": players,
        "choice": [value for value, _ in field.get("choices", ())],
        "switch": (True, False),
        "text": _TEXTS,
        "json": ([], {}),
    }
    value = chance.choice(offered or usual[field["kind"]] or [None])
    return [value] if field["many"] else value
