"""Random rounds on a coarse clock, so that equal stamps and dead heats are common."""

from random import Random

import pytest

from handsup.games.live import Hearing, Live
from tests import soak
from tests.games.bounty_hunter.party import PLAYERS, Party

KEYS = ["dome", "dome", "solo", "call", "seat1", "seat2", "seat3", "seat4", "seat5"]
ROUNDS = 150


def armed(chance, **more):
    options = {
        "tie_ms": chance.choice([0, 0, 1]),
        "grace_ms": chance.choice([0, 2]),
        "bait_ms": chance.choice([1, 2000]),
        "sensors": chance.choice(["rule", "rule", "flag"]),
    }
    speeds = {player: chance.choice(["slow", "medium", "fast"]) for player in PLAYERS}
    return Party(**options, **more).do("arm", speeds=speeds)


def piece(chance, verbs, by=None, from_ms=0):
    verb, error_ms = chance.choice(verbs), chance.choice([0, 0, 0, 1, 4])
    at_ms = from_ms + error_ms + chance.randrange(8 if from_ms else 30)
    fields = {"by": by or chance.choice(["Ana", *PLAYERS]), "at_ms": at_ms, "error_ms": error_ms}
    extra = {
        "press": {"key": chance.choice(KEYS)},
        "capture": {"target": chance.choice([*PLAYERS, None])},
        "roll": {"face": chance.choice([None, 1, 2, 4, 5, 6])},
        "face": {"face": chance.randint(1, 6)},
    }
    return verb, fields | extra.get(verb, {})


def evidence(chance, more=("silent", "heard")):
    verbs = ["press", "capture", "capture", "hands", "roll", "face", *more]
    pieces = [piece(chance, verbs) for _ in range(chance.randrange(25))]
    return [("declare", {"by": "Ana", "at_ms": chance.randrange(6)}), *pieces]


def played(party, pieces):
    for verb, fields in pieces:
        party.do(verb, **fields)
    return party


def test_arrival_order_never_changes_a_result():
    def judged(seed, pieces):
        party = played(armed(Random(seed)), pieces)
        if seed % 3 == 0:
            party.do("hunter", player="Ana")
        verdicts = {p: v | {"between": None} for p, v in party.round["verdicts"].items()}
        return party["phase"], party.round["hunter"], verdicts, party.round["proposal"]

    for seed in range(ROUNDS * 2):
        chance = Random(seed)
        pieces = evidence(chance)
        assert judged(seed, pieces) == judged(seed, chance.sample(pieces, len(pieces))), seed


def test_each_round_pays_out_exactly_its_bounties():
    for seed in range(ROUNDS):
        chance = Random(seed)
        party = played(armed(chance), evidence(chance))
        for player, verdict in party.round["verdicts"].items():
            if verdict["outcome"] == "open":
                party.do("rule", player=player, outcome=chance.choice(["escaped", "forfeit"]))
        bounties = {player: chance.randint(1, 15) * 1000 for player in party.round["verdicts"]}
        party.do("score", bounties=bounties)
        assert sum(party["scores"].values()) * 1000 == sum(bounties.values()), seed
        for player, bounty in bounties.items():
            assert party["scores"][player] * 1000 == bounty * (party.outcome(player) == "escaped")


def busy_hunter(chance):
    """Few faces for many captures, so that they compete."""
    rolls = [piece(chance, ["roll"], "Ana") for _ in range(chance.randrange(3))]
    captures = [piece(chance, ["capture"], "Ana") for _ in range(chance.randrange(8))]
    hands = [piece(chance, ["hands"]) for _ in range(chance.randrange(6))]
    early = ("roll", {"by": "Di", "at_ms": chance.choice([0, 0, 9, 9, 9])})
    return [("declare", {"by": "Ana", "at_ms": 3}), early, *rolls, *captures, *hands]


@pytest.mark.parametrize(
    ("corrected", "handicap_ms"), [(False, {}), (True, {}), (False, {"Ana": 3, "Ben": 8})]
)
@pytest.mark.parametrize("begin", [busy_hunter, lambda chance: evidence(chance, more=())])
@pytest.mark.parametrize("rounds", soak.sizes(75, 300))
def test_no_later_press_or_name_flips_a_light(begin, corrected, handicap_ms, rounds):
    lit_in_all = set()
    for seed in range(rounds):
        chance = Random(seed)
        party = played(armed(chance, handicap_ms=handicap_ms), begin(chance))
        if corrected:
            party.do("hunter", player="Ana")
        clear_ms = {player: chance.randint(1, 36) for player in PLAYERS}
        live = Live(hearing={player: Hearing(ms * 1000) for player, ms in clear_ms.items()})
        lit = {}
        for _ in range(12):
            lights = party.lights(live)
            assert lit.items() <= lights.items(), seed
            lit = {player: cue for player, cue in lights.items() if cue != "race"}
            by = chance.choice(PLAYERS)
            if chance.random() < 0.2 and (unnamed := party.round["unnamed"]):
                party.do("name", capture=chance.choice(unnamed)["capture"], target=by)
            else:
                played(party, [piece(chance, ["press"], by, clear_ms[by])])
        lit_in_all |= set(lit.values())
    assert lit_in_all == {"escaped", "captured", "forfeit"}
