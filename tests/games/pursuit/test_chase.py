import json
from pathlib import Path
from random import Random

import pytest

from handsup.errors import Refused
from handsup.games.header import Header
from handsup.games.live import Viewer
from handsup.games.match import Match
from handsup.games.pursuit import computer
from handsup.games.pursuit.cards import CARDS, LOCATIONS, Guess
from handsup.games.script import replay
from handsup.sim.demos import play_headless
from handsup.sim.stage import NAMES, Cast
from handsup.testing import Tabletop

SCRIPT = Path(__file__).with_name("caught-after-a-shortcut.jsonl")


def header(*deck, seats=2, **options):
    return Header(game="pursuit", players=NAMES[:seats], options={"deck": deck, **options})


def play(match, *moves):
    """Each move is "draw", "move Mill" or "guess Mill", by whoever's turn it is."""
    for move in moves:
        action = dict(zip(("do", "location"), move.split(), strict=False))
        match = match.then(match.game.parse(action | {"by": match.state.mover or "Ana"}))
    return match


def test_the_play_script_gives_its_result():
    result = replay(SCRIPT.read_text()).result()
    wanted = json.loads(SCRIPT.with_suffix(".result.json").read_text())
    assert {key: result[key] for key in wanted} == wanted
    answers = [turn["answer"] for turn in result["turns"]]
    assert answers == ["not seen", None, "was here", "not seen", "here"]


def test_reaching_the_destination_wins_before_any_guess():
    match = play(Match.start(header("fort", "MILL", destination="Mill")), "draw", "guess Mill")
    match = play(match, "draw")
    assert match.result()["winners"] == ["Ana"]
    with pytest.raises(Refused, match="over"):
        play(match, "guess Mill")


def test_seven_pursuers_take_turns_and_lying_low_costs_none_of_them_a_guess():
    match = play(Match.start(header("Fort", "Lie-Low", seats=8)), "draw", "guess Swamp", "draw")
    match = play(match, *["draw", "guess Swamp"] * 7)
    guessed = [turn["pursuer"] for turn in match.result()["turns"]]
    assert guessed == ["Ben", None, *NAMES[2:], "Ben"]


def test_a_shortcut_with_nowhere_to_lead_is_spent():
    match = play(Match.start(header(*LOCATIONS[:-1])), *["draw", "guess Border"] * 12, "draw")
    assert match.result()["phase"] == "fugitive"
    assert play(match, "draw", "draw").result()["winners"] == ["Ana"]


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        (["guess Fort"], "Ana's turn to draw"),
        (["move Fort"], "Ana's turn to draw"),
        (["draw", "draw"], "Ben's turn to guess"),
        (["draw", "guess Fourt"], 'Did you mean "Fort"'),
        (["draw", "guess Mine", "draw", "draw"], "choose where the shortcut leads"),
        (["draw", "guess Mine", "draw", "move Fort"], "unvisited"),
        (["draw", "guess Mine", "draw", "move"], "needs"),
    ],
)
def test_refusals(moves, why):
    with pytest.raises(Refused, match=why):
        play(Match.start(header("Fort", "shortcut")), *moves)


@pytest.mark.parametrize(
    ("bad", "why"),
    [
        (header("Fort", "fort"), "more than once"),
        (header("Moon"), "no card"),
        (header(destination="shortcut"), "no location"),
        (header(computer=["Zed"]), "Nobody here"),
    ],
)
def test_bad_options_are_named(bad, why):
    with pytest.raises(Refused, match=why):
        Match.start(bad)


def test_the_hub_shuffles_below_the_cards_that_were_fixed():
    decks = {tuple(header("Mill").prepared(Random(seed)).options["deck"]) for seed in range(20)}
    assert len(decks) == 20
    assert all(deck[0] == "Mill" and sorted(deck) == sorted(CARDS) for deck in decks)


@pytest.mark.parametrize("seats", [2, 4, 8])
def test_the_fugitive_never_arrives_before_every_pursuer_has_guessed(seats):
    for seed in range(200):
        match = Match.start(header(seats=seats).prepared(Random(seed)))
        while (chase := match.state).due:
            # The quickest way there: a shortcut takes the next location out of the deck.
            nearest = next((card for card in chase.deck if card in chase.shortcuts()), None)
            move = {"draw": "draw", "move": f"move {nearest}", "guess": "guess Border"}
            match = play(match, move[chase.due])
        assert {turn.pursuer for turn in chase.turns} >= set(NAMES[1:seats])


def test_the_page_has_the_hub_ask_both_sides_before_an_undo():
    with Tabletop("pursuit", NAMES[:3], pads=None, options={"deck": ["Fort"]}) as table:
        table.act("draw", by="Ana")
        table.act("undo", agreed=[])
        request = table.view()["undo_request"]
        assert (request["words"], request["waiting"]) == ("Ana's draw", [["Ana"], ["Ben", "Cy"]])
        assert table.seat("Cy").act("answer-undo")["turns"]
        table.seat("Ana").act("answer-undo")
        assert (table.view()["turns"], table.view()["undone"]) == ([], True)


def test_the_computer_plays_either_side_and_waits_after_an_undo():
    options = {"deck": ["shortcut", "Fort", "Mine"], "computer": ["ana", "ben"]}
    with Tabletop("pursuit", NAMES[:2], pads=None, options=options) as table:
        table.advance_until(lambda: table.view()["phase"] == "pursuers")
        assert table.seat("Ana").view()["route"] is None
        table.act("undo")
        table.advance(ms=5_000)
        assert (table.view()["phase"], table.view()["undone"]) == ("shortcut", True)
        table.advance_until(lambda: table.view()["winners"], within_ms=1_000_000)


def at_random(view, chance):
    spent = {turn["guess"] for turn in view["turns"] if turn["answer"] == "was here"}
    places = [place for place in LOCATIONS[:-1] if place not in spent]
    return Guess(by=view["mover"], location=chance.choice(places))


def catches(pursue):
    caught = 0
    for seed in range(1000):
        chance = Random(seed)
        match = Match.start(header().prepared(chance))
        while mover := match.state.mover:
            view = match.game.view(match.state, Viewer("seat", mover), None)
            match = match.then((pursue if mover == "Ben" else computer.choose)(view, chance))
        caught += match.state.winners == ("Ben",)
    return caught


def test_the_computer_catches_more_fugitives_than_guessing_at_random():
    caught, baseline = catches(computer.choose), catches(at_random)
    print(f"Caught in 1,000 games: {caught} by the computer, {baseline} at random")
    assert caught > baseline + 40


@pytest.mark.parametrize("seats", [2, 8])
def test_the_demo_plays_to_a_win(seats):
    assert play_headless(Cast.of("pursuit", seats, seed=2)).result()["winners"]
