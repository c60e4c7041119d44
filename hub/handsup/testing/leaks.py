"""Looks for a game's marked secrets in every view and light."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from handsup.games.base import View
from handsup.games.live import PUBLIC, REFEREE, Viewer
from handsup.games.secrets import Secret
from handsup.table.snapshot import Snapshot
from handsup.testing.breach import Breach
from handsup.testing.imprint import difference, imprint
from handsup.text import fold

_COUNTERS = ("match", "revision", "moment", "seating", "game", "title")
"""The table's own fields, whose words and numbers could equal a secret only by chance."""
_UNDO_METHODS = dict.fromkeys(("last_move", "taken_back", "undo_request"), "describe_move")


def viewers_of(snapshot: Snapshot) -> list[Viewer]:
    return [PUBLIC, REFEREE, *(Viewer("seat", player) for player in snapshot.players)]


def _name_of(viewer: Viewer) -> str:
    return f"{viewer.player}'s seat" if viewer.player else f"the {viewer.role}"


def check_secret(secret: Secret, snapshot: Snapshot, state_digest: int | None) -> None:
    """`state_digest` is given for a secret that is met for the first time, to check its marking."""
    assert snapshot.active
    match = snapshot.active.match
    if state_digest is not None:
        _check_marking(secret, state_digest)
    outsiders = list(filter(secret.is_hidden_from, viewers_of(snapshot)))
    if secret.value is not None:
        for viewer in outsiders:
            _search(secret, viewer, snapshot.view(viewer))
    if secret.otherwise is not None:
        active = replace(snapshot.active, match=replace(match, state=secret.otherwise))
        other = Snapshot(active, snapshot.live)
        for viewer in outsiders:
            _compare(secret, viewer, snapshot.view(viewer), other.view(viewer))
        _compare_lights(secret, snapshot)
    states = [match.state] if secret.otherwise is None else [match.state, secret.otherwise]
    if not secret.referee and not all(map(match.game.holds_secret, states)):
        raise Breach(
            "secret",
            "holds_secret",
            f"The referee can read {secret.what} in the play script. Return True from "
            "holds_secret for as long as it is hidden.",
        )


def _check_marking(secret: Secret, state_digest: int) -> None:
    has_value = isinstance(secret.value, str | int | float) and bool(str(secret.value).strip())
    if not has_value and (secret.value is not None or secret.otherwise is None):
        cure = "Give it a word or number as `value`, or a state as `otherwise`."
    elif secret.otherwise is not None and imprint(secret.otherwise).digest == state_digest:
        cure = "Its `otherwise` must be a state in which the secret is different."
    else:
        return
    raise Breach("secret", "secrets", f"No leak of {secret.what} could be found. {cure}")


def _search(secret: Secret, viewer: Viewer, view: View) -> None:
    word = re.compile(rf"(?<!\w)(?<!\d\.){re.escape(fold(str(secret.value)))}(?!\w|\.\d)")
    for field in (field for field in view if field not in _COUNTERS):
        for path, leaf in _leaves(view[field], f"view[{field!r}]"):
            is_same = leaf == secret.value and not isinstance(leaf, bool)
            if is_same or (isinstance(leaf, str) and word.search(fold(leaf))):
                raise _leak(secret, viewer, field, f"{path} holds {secret.value!r}")


def _leaves(value: object, path: str) -> Iterator[tuple[str, object]]:
    if isinstance(value, Mapping):
        for key, part in value.items():
            yield path, key
            yield from _leaves(part, f"{path}[{key!r}]")
    elif isinstance(value, list | tuple):
        for place, part in enumerate(value):
            yield from _leaves(part, f"{path}[{place}]")
    else:
        yield path, value


def _compare(secret: Secret, viewer: Viewer, view: View, other: View) -> None:
    # As text, because a page can see the order of a dictionary's keys too.
    if repr(view) == repr(other):
        return
    fields = (field for field in view | other if repr(view.get(field)) != repr(other.get(field)))
    how = difference(imprint(view), imprint(other), "view")
    how = f"{how}, as it would be otherwise" if how else "the order of its keys depends on it"
    raise _leak(secret, viewer, next(fields, ""), how)


def _compare_lights(secret: Secret, snapshot: Snapshot) -> None:
    assert snapshot.active
    match = snapshot.active.match
    cues, others = (match.game.lights(s, snapshot.live) for s in (match.state, secret.otherwise))
    for player in (player for player in match.players if player not in secret.knowers):
        if (cue := cues.get(player, "idle")) != (other := others.get(player, "idle")):
            how = f"it shows {cue!r}, and would otherwise show {other!r}"
            raise Breach("secret", "lights", f"{player}'s pad gives away {secret.what}: {how}.")


def _leak(secret: Secret, viewer: Viewer, field: str, how: str) -> Breach:
    words = f"The view of {_name_of(viewer)} gives away {secret.what}: {how}."
    return Breach("secret", _UNDO_METHODS.get(field, "view"), words)
