"""Each promise that `check_game` holds a game to, broken by a game made for that."""

import random
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

import pytest
from pydantic import Field

from handsup import Action, Game, Model, Name, Refused, Secret, Timed, Whole, find_player
from handsup.testing import CheckFailed, Misuse, Tabletop, check_game
from handsup.testing.imprint import difference, imprint


class Hide(Action):
    do: Literal["hide"] = "hide"
    by: Name
    word: Literal["walrus", "heron", "newt"]


class Guess(Action):
    do: Literal["guess"] = "guess"
    by: Name
    word: Literal["walrus", "heron", "newt"]


class Cheer(Timed):
    do: Literal["cheer"] = "cheer"
    by: Name


@dataclass(frozen=True)
class State:
    players: tuple[str, ...]
    scores: dict[str, int]
    hider: str | None = None
    word: str | None = None
    cheers: int = 0
    log: list[str] = field(default_factory=list)


class Sound(Game):
    """One hides a word, and whoever guesses it takes a point."""

    name, title, blurb = "sound", "Sound", "Guess the word."
    seats, actions, options = (2, 4), (Hide, Guess, Cheer), Model

    def start(self, players, options):
        return State(players, dict.fromkeys(players, 0))

    def apply(self, state, action):
        by = find_player(state.players, action.by)
        if isinstance(action, Cheer):
            return replace(state, cheers=state.cheers + 1)
        if self.winners(state) or isinstance(action, Hide) == bool(state.word):
            raise Refused("Not now.")
        if isinstance(action, Hide):
            return replace(state, hider=by, word=action.word)
        scores = state.scores | {by: state.scores[by] + (action.word == state.word)}
        return replace(state, scores=scores, hider=None, word=None)

    def view(self, state, viewer, live):
        return {
            "phase": "guessing" if state.word else "hiding",
            "players": state.players,
            "winners": self.winners(state),
            "scores": state.scores,
            "log": state.log,
            "word": state.word if self.may_see(state, viewer) else None,
        }

    def may_see(self, state, viewer):
        return viewer.role == "seat" and viewer.player == state.hider

    def lights(self, state, live):
        return {}

    def players(self, state):
        return state.players

    def winners(self, state):
        return [name for name, score in state.scores.items() if score >= 2]

    def holds_secret(self, state):
        return state.word is not None

    def secrets(self, state):
        if state.word:
            other = replace(state, word="heron" if state.word == "newt" else "newt")
            yield Secret("the word", value=state.word, otherwise=other, known_to=state.hider)


def broken(**methods):
    return type("Broken", (Sound,), methods)


def marked_by(way, **more):
    def secrets(self, state):
        for secret in Sound.secrets(self, state):
            yield replace(secret, **{"otherwise" if way == "value" else "value": None}, **more)

    return secrets


def failure_of(game, **arguments):
    with pytest.raises(CheckFailed) as raised:
        check_game(game, **arguments)
    return raised.value


def rolls_its_own_dice(self, state, action, dice=random.Random(0)):  # noqa: B008
    return replace(Sound.apply(self, state, action), cheers=dice.randrange(10**9))


def scores_in_place(self, state, action):
    after = Sound.apply(self, state, action)
    state.scores.update(after.scores)
    return after


def logs_before_refusing(self, state, action):
    try:
        return Sound.apply(self, state, action)
    except Refused:
        state.log.append("tried")
        raise


def counts_refusals_on_itself(self, state, action):
    try:
        return Sound.apply(self, state, action)
    except Refused:
        self.strikes += 1
        raise


def sorts_in_its_view(self, state, viewer, live):
    if state.cheers and not state.log:
        state.log.append("seen")
    return Sound.view(self, state, viewer, live)


def showing(extra):
    return lambda self, state, viewer, live: (
        Sound.view(self, state, viewer, live) | {"extra": extra(self, state)}
    )


def logs_the_word(self, state, action):
    after = Sound.apply(self, state, action)
    return replace(after, log=[f"It is a {after.word.upper()}!"] if after.word else [])


def hides_for_the_table(self, state, live):
    return None if state.word or self.winners(state) else Hide(by="Ana", word="newt")


def admits_no_undo(self, state, action, sender, chance):
    if action.do == "undo":
        raise Refused("No going back.")
    return action


def deals_in_start(self, players, options, dice=random.Random(0)):  # noqa: B008
    return replace(Sound.start(self, players, options), cheers=dice.randrange(10**9))


BREACHES = {
    "chance in apply": ({"apply": rolls_its_own_dice}, "replay", "apply", "state.cheers is", 1),
    "chance in start": ({"start": deals_in_start}, "replay", "start", "prepare or admit", 0),
    "chance in a view": (
        {"view": showing(lambda game, state, dice=random.Random(0): dice.random())},  # noqa: B008
        *("replay", "view", "result['extra'] is", 0),
    ),
    "a score in place": ({"apply": scores_in_place}, "purity", "apply", "] is 1, not 0", 2),
    "a view that writes": ({"view": sorts_in_its_view}, "purity", "view", "state.log[0]", 1),
    "a refusal that writes": ({"apply": logs_before_refusing}, "refusal", "apply", "'tried'", 2),
    "a refusal kept on self": (
        {"apply": counts_refusals_on_itself, "strikes": 0, "view": showing(lambda g, s: g.strikes)},
        *("refusal", "apply", "view['extra'] is 1, not 0", 2),
    ),
    "an undo that does nothing": (
        {"after_undo": lambda self, restored, left: left},
        *("undo", "after_undo", "phase is 'guessing', not 'hiding'", 1),
    ),
    "an undo that leaves a point": (
        {"after_undo": lambda self, restored, left: replace(left),
         "apply": lambda self, state, action: replace(state, log=[*state.log, "point"])},
        *("undo", "after_undo", "leaves the state as the move made it", 1),
    ),
    "an undo that drops evidence": (
        {"take_back": lambda self, before, after, now: before},
        *("undo", "take_back", "state.cheers is 0, not 1", 2),
    ),
    "an undo that is refused": ({"admit": admits_no_undo}, "undo", "admit", "No going back", 2),
    "an undo that the hub redoes": (
        {"prompt": hides_for_the_table},
        *("undo", "prompt", "live.undone", 1),
    ),
    "a word in the log": (
        {"apply": logs_the_word},
        *("secret", "view", "view['log'][0] holds", 1),
    ),
    "a word's length": (
        {"view": showing(lambda game, state: len(state.word or ""))},
        *("secret", "view", "view['extra'] is", 1),
    ),
    "a telling light": (
        {"lights": lambda self, s, live: {p: "race" for p in s.players if s.word == "newt"}},
        *("secret", "lights", "pad gives away the word", 1),
    ),
    "a telling undo button": (
        {"describe_move": lambda self, state, move, viewer: move.action.word},
        *("secret", "describe_move", "view['last_move']['words']", 1),
    ),
    "an open script": (
        {"holds_secret": lambda self, state: False, "hides_move": lambda *_: True},
        *("secret", "holds_secret", "in the play script", 1),
    ),
    "a mark that cannot fail": (
        {"secrets": lambda self, state: [Secret("the word", otherwise=replace(state))]},
        *("secret", "secrets", "must be a state in which the secret is different", 0),
    ),
    "an empty mark": (
        {"secrets": lambda self, state: [Secret("the word")]},
        *("secret", "secrets", "Give it a word or number", 0),
    ),
    "a function in a view": (
        {"view": showing(lambda game, state: len if state.word else None)},
        *("answer", "view", "is not JSON", 1),
    ),
    "a key of the hub's": (
        {"view": lambda *given: Sound.view(*given) | {"match": "point"}},
        *("answer", "view", '"match" hides', 0),
    ),
    "a button for no action": (
        {"view": lambda *given: Sound.view(*given) | {"actions": ["Hide"]}},
        *("answer", "view", 'Did you mean "hide"?', 0),
    ),
    "a cue that no pad has": (
        {"lights": lambda self, state, live: {"Ana": "green"}},
        *("answer", "lights", 'the cue "green"', 0),
    ),
    "a crash on a press": (
        {"from_pad": lambda self, state, player, signal, live: {}[player]},
        *("exception", "from_pad", "KeyError", 2),
    ),
}  # fmt: skip


def test_a_sound_game_passes_and_is_played_to_the_end():
    report = check_game(Sound)
    assert report.wins and report.refused and report.accepted["undo"] and not report.unplayed
    assert (report.secrets, report.phases) == ({"the word"}, {"hiding", "guessing"})
    assert report == check_game(Sound) != check_game(Sound, seed=1)


@pytest.mark.parametrize("name", BREACHES)
def test_a_breach_is_found_with_its_method_and_the_fewest_steps(name):
    methods, promise, method, words, fewest = BREACHES[name]
    failure = failure_of(broken(**methods))
    assert (failure.promise, failure.method) == (promise, method), failure
    assert words in str(failure) and f"Look at Broken.{method}" in str(failure)
    assert len(failure.steps) <= 1 + fewest, failure


@pytest.mark.parametrize("way", ["value", "otherwise"])
@pytest.mark.parametrize(
    ("role", "victim"), [("public", "the public"), ("referee", "the referee"), ("seat", "'s seat")]
)
def test_either_mark_finds_a_leak_to_each_kind_of_viewer(way, role, victim):
    game = broken(may_see=lambda self, state, viewer: viewer.role == role, secrets=marked_by(way))
    assert f"{victim} gives away the word" in str(failure_of(game))


def test_a_quizmaster_may_know():
    game = broken(
        may_see=lambda self, state, viewer: viewer.role == "referee",
        holds_secret=lambda self, state: False,
        secrets=marked_by("value", referee=True),
    )
    assert check_game(game, matches=1).secrets == {"the word"}


def test_the_steps_and_the_script_of_a_failure_can_be_run():
    game = broken(apply=logs_the_word)
    failure, names = failure_of(game), {"Tabletop": Tabletop, "Broken": game}
    exec("\n".join(failure.steps), names)
    with names["table"] as table:
        assert table.view()["log"] and table.script() == failure.script
    assert failure_of(game, scripts=failure.script, matches=0, turns=0).promise == "secret"


class Unlock(Action):
    do: Literal["unlock"] = "unlock"
    password: str


class Locked(Sound):
    """Nothing is accepted until a password that no view shows, and then the word leaks."""

    actions = (Unlock, Hide, Cheer)

    def apply(self, state, action):
        if isinstance(action, Cheer):
            return state
        if isinstance(action, Unlock) and action.password == "open sesame":
            return replace(state, cheers=1)
        if isinstance(action, Unlock) or not state.cheers:
            raise Refused("Locked.")
        return super().apply(state, action)

    def may_see(self, state, viewer):
        return True


def test_it_does_not_pass_a_game_that_it_could_not_play():
    assert "No move was ever accepted" in str(failure_of(Locked, turns=10))
    cheering = broken(actions=(Cheer,))
    assert "never reached a secret" in str(failure_of(cheering, turns=5))


def test_the_authors_moves_and_scripts_get_it_further(tmp_path):
    unlock = Unlock(password="open sesame")
    path = tmp_path / "locked.jsonl"
    header = '{"handsup": 1, "game": "sound", "players": ["Al", "Bo"]}'
    path.write_text(f"{header}\n{unlock.model_dump_json()}\n", "utf-16")
    for help_ in (
        {"moves": [unlock.to_json()]},
        {"moves": lambda state, chance: None if state.cheers else unlock},
        {"scripts": [path], "matches": 0},
    ):
        assert failure_of(Locked, **help_).promise == "secret"


@pytest.mark.parametrize(
    ("mistake", "cure"),
    [
        ({"moves": ["hide"]}, 'a dictionary with "do"'),
        ({"scripts": "no-such.jsonl"}, "Cannot read no-such.jsonl"),
        ({"scripts": '{"handsup": 1, "game": "sound", "players": ["Al"]}'}, "takes 2 to 4"),
        ({"turns": -1}, "turns must be a number"),
    ],
)
def test_a_mistake_names_its_cure(mistake, cure):
    with pytest.raises(Misuse, match=cure):
        check_game(Sound, **mistake)


def test_moves_are_made_for_fields_of_every_shape():
    class Point(Model):
        x: Annotated[Whole, Field(ge=500, le=510)]

    class Everything(Action):
        do: Literal["all"] = "all"
        points: Annotated[tuple[Point, ...], Field(min_length=2)]
        pair: tuple[bool, Literal["up", "down"]]
        stakes: dict[Name, Annotated[int, Field(gt=0, multiple_of=25)]]
        share: Annotated[float, Field(ge=0.25, le=0.75)] | None

    game = broken(actions=(Everything,), apply=lambda self, state, action: state)
    game.secrets = Game.secrets
    report = check_game(game, matches=1, turns=20)
    assert report.accepted["all"] > 10 > report.refused


def test_an_imprint_goes_by_content_to_any_depth():
    def chain(last):
        links = last
        for number in range(5000):
            links = (links, number)
        return links

    class Bag:
        def __init__(self, **things):
            vars(self).update(things, me=self)

    assert imprint(chain(1)).digest == imprint(chain(1.0)).digest != imprint(chain(2)).digest
    one, other = (imprint(Bag(held={"a": {number}, "b": 0})) for number in (-1, -2))
    assert difference(one, other, "bag") == "bag.held['a'][-1] is -1, not absent"
    dice = random.Random(0)
    before = imprint(dice)
    dice.random()
    assert difference(imprint(dice), before, "dice")
