import pytest

from handsup.games.bounty_hunter import BountyHunter
from handsup.games.bounty_hunter.judge import judge
from handsup.testing import CheckFailed, check_game
from tests.games.bounty_hunter.party import PLAYERS, Party


def moves(state, chance):
    """Whatever brings the round nearer to its score."""
    anyone, round_ = chance.choice(state.players), state.round
    if state.heat:
        return [{"do": "hands", "by": anyone}, {"do": "go"}, {"do": "settle"}]
    if round_ is None:
        return {"do": "arm"}
    if not round_.declared and round_.deal:
        verbs = ({"do": "look", "target": anyone}, {"do": "swap"}, {"do": "keep"})
        return [verb | {"by": round_.deal.turn} for verb in verbs]
    if not round_.declared:
        return {"do": chance.choice(["declare", "declare", "roll"]), "by": anyone}
    judged = judge(round_)
    if judged.open:
        fugitive = chance.choice(judged.open)
        return [
            {"do": "hands", "by": fugitive},
            {"do": "capture", "by": judged.hunter, "target": fugitive},
            {"do": "rule", "player": fugitive, "outcome": "captured"},
        ]
    cards = {"bounties": dict.fromkeys(judged.verdicts, 4000)}
    return {"do": "score"} | ({} if round_.deal else cards)


@pytest.mark.parametrize("options", [{}, {"deal": "hub"}, {"pace": "table"}])
def test_bounty_hunter_keeps_every_promise(options, checking):
    options = {"target": 16} | options
    report = check_game(
        "bounty-hunter", PLAYERS, options=options, moves=moves, turns=150, **checking
    )
    assert report.wins and report.accepted["score"] > 1 and report.accepted["press"]
    assert "who has rolled or pressed" in report.secrets
    assert ("who the hunter is" in report.secrets) == ("deal" in options)


def test_so_does_a_standoff(checking):
    report = check_game(
        "bounty-hunter", PLAYERS[:3], options={"standoff": True}, moves=moves, turns=150, **checking
    )
    assert report.wins and report.accepted["settle"]


@pytest.mark.parametrize(
    ("tell", "secret"),
    [
        (lambda round_: round_.log.size, "who has rolled"),
        (lambda round_: sum(round_.deal.identities.values()), "bounty"),
        (lambda round_: round_.deal.is_hunter("Ana"), "who the hunter is"),
    ],
)
def test_its_marks_would_find_a_leak(tell, secret):
    class Leaky(BountyHunter):
        def view(self, state, viewer, live):
            return super().view(state, viewer, live) | {"tell": state.round and tell(state.round)}

    with pytest.raises(CheckFailed, match=f"the public gives away .*{secret}"):
        check_game(Leaky, PLAYERS, options={"deal": "hub"}, moves=moves)


def test_undoing_a_swap_after_the_race_leaves_the_bounties_face_up():
    cards = {"Ana": 2000, "Ben": 1000, "Cy": 4000, "Di": 0}
    speeds = dict.fromkeys(PLAYERS, "fast")
    party = Party(deal="hub", dealer="Di").do("arm", identities=cards, speeds=speeds)
    party.do("look", by="Ana", target="Ben").do("swap", by="Ana").declare("Di", 1000)
    for name in "Ana", "Ben", "Cy", "Cy":
        party.hands(name, 1500)
    assert party.do("undo").match.state.round.deal.face_up
