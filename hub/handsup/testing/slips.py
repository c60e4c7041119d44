"""Slips in a view or a light that raise nothing, and show only as a dead button or a dark pad."""

from collections.abc import Mapping

from handsup.games.base import AnyGame, TableFields, View
from handsup.testing.breach import Breach
from handsup.text import quote, suggest
from handsup_pad.lights import CUES


def check_view(game: AnyGame, view: View) -> None:
    for key in view.keys() & TableFields.__annotations__:
        if (key, view[key]) != ("game", game.name):
            words = f"The view's key {quote(key)} hides one that the hub's pages need. Rename it."
            raise Breach("answer", "view", words)
    listed = view.get("actions")
    for verb in listed if isinstance(listed, list | tuple) else ():
        if isinstance(verb, str) and verb not in game._by_verb:
            hint = suggest(verb, game._by_verb)
            words = f"The view's \"actions\" has {quote(verb)}, which is no action's verb. {hint}"
            raise Breach("answer", "view", words)


def check_cues(cues: Mapping[str, str]) -> None:
    for cue in cues.values():
        if cue not in CUES:
            words = f"No pad has the cue {quote(cue)}. {suggest(cue, CUES)}"
            raise Breach("answer", "lights", words)
