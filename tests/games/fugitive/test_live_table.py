import pytest

from handsup.errors import NotAllowed, Refused
from handsup.testing import Tabletop
from tests.games.fugitive.chase import FAY, PLAYERS, Chase, piles

POSSE = (*PLAYERS, "Nia")


def lay(players=PLAYERS, pads=None, **options):
    return Tabletop("fugitive", players, pads, options=options)


def opened(table):
    for card in 2, 3:
        table.seat("Fay").act("hide", card=card)
    return table


def cues(table):
    table.advance(ms=200)
    return [table.pad(player).cue for player in table.players]


def test_a_draw_is_taken_back_only_when_both_agree():
    table = opened(lay())
    table.seat("Max").act("draw", pile=1)
    with pytest.raises(Refused, match="both players' consent"):
        table.act("undo")
    table.seat("Max").act("undo")
    assert table.seat("Max").act("undo")["undo_request"]["waiting"] == [["Fay"]]
    table.seat("Fay").act("consent", agree=False)
    assert table.seat("Fay").act("undo")["hand_sizes"]["marshal"] == 1
    view = table.seat("Max").act("undo")
    assert (view["hands"], view["undo_request"]) == ({"Max": []}, None)
    assert table.replay() == table.result() | {"refused": []}


def test_consent_does_not_outlive_its_move_and_the_referee_can_relay_it():
    table = opened(lay())
    table.seat("Max").act("draw", pile=1)
    table.seat("Fay").act("undo")
    table.seat("Max").act("draw", pile=1)
    assert table.act("undo", by="Max")["hand_sizes"]["marshal"] == 2
    assert table.act("undo", by="Fay")["hand_sizes"]["marshal"] == 1


def test_a_hideout_is_taken_back_by_the_fugitive_alone_but_not_by_the_marshal():
    table = opened(lay())
    assert len(table.seat("Max").act("undo")["trail"]) == 3
    assert len(table.seat("Max").act("undo", by="Fay", agreed=["Fay"])["trail"]) == 3
    table.seat("Fay").act("consent", agree=False)
    assert len(table.seat("Fay").act("undo")["trail"]) == 2


def test_a_seat_cannot_call_time_or_help_itself():
    table = opened(lay(events="by_hand", turn_s=30))
    with pytest.raises(NotAllowed):
        table.seat("Max").act("effect", effect="reveal_sprint", helps="marshal")
    with pytest.raises(NotAllowed):
        table.seat("Fay").act("timeout")
    assert table.seat("Fay").act("effect", effect="draw", helps="marshal")["draws_due"] == 3


def test_pads_show_the_turn_and_the_fugitives_ends_it():
    table = lay(pads="serial")
    table.seat("Fay").act("hide", card=2)
    table.pad("Max").press()
    assert cues(table) == ["turn", "idle"]
    table.pad("Fay").press()
    assert cues(table) == ["idle", "turn"]
    table.seat("Fay").act("resign")
    assert cues(table) == ["captured", "winner"]


def test_the_clock_warns_and_then_ends_the_turn():
    table = lay(pads="serial", turn_s=30)
    table.advance(ms=60_000)
    opened(table).advance(ms=21_000)
    assert cues(table) == ["idle", "warning"]
    table.advance(ms=10_000)
    assert table.view()["log"][-1]["text"] == "Max ran out of time."
    table.act("undo")
    table.advance(ms=14_000)
    assert table.view()["phase"] == "marshal"
    table.advance(ms=2_000)
    assert table.view()["phase"] == "fugitive"


def test_a_restart_keeps_the_cards_and_the_marks():
    table = opened(lay(events="piles"))
    table.seat("Max").act("draw", pile=2)
    table.seat("Max").act("mark", number=7, mark="out")
    before = table.seat("Fay").view()["hands"], table.seat("Max").view()["hands"]
    table.restart(reboot=True)
    assert (table.seat("Fay").view()["hands"], table.seat("Max").view()["hands"]) == before
    assert table.seat("Max").view()["marks"] == {"7": "out"}


def test_the_computer_takes_its_time_and_keeps_its_cards_to_itself():
    table = lay(computer="fugitive")
    table.advance(ms=1_000)
    assert len(table.view()["trail"]) == 1
    table.advance(ms=5_000)
    assert table.view()["phase"] == "marshal"
    assert "hands" not in table.seat("Fay").view()
    with pytest.raises(NotAllowed, match="computer"):
        table.seat("Fay").act("resign")
    table.seat("Max").act("draw", pile=1)
    assert table.seat("Max").act("undo")["hands"] == {"Max": []}


def test_two_computers_finish_a_game_that_replays():
    table = lay(computer="both", events="piles", opening_hideouts=2)
    table.advance(ms=300_000)
    assert table.view()["winners"]
    assert table.replay()["trail"] == table.view()["trail"]


def test_a_marshal_who_resigns_and_sees_the_trail_needs_the_fugitives_consent_to_go_on():
    table = opened(lay())
    table.act("resign", by="Max")
    with pytest.raises(Refused, match="both players' consent"):
        table.act("undo")
    table.act("undo", agreed=[])
    request = table.act("answer-undo", by="Max")["undo_request"]
    assert request["waiting"] == [["Fay"]]
    assert request["words"] == "Max's resignation, which showed every card"
    assert table.view()["phase"] == "over"
    view = table.seat("Fay").act("answer-undo")
    assert (view["phase"], view["cards_shown"]) == ("marshal", True)
    trace = ["Taken back: Max's resignation, after every card had been shown."]
    assert view["undos"] == table.replay()["undos"] == trace


def test_the_tablet_asks_before_it_takes_back_a_phones_hideout():
    table = opened(lay())
    with pytest.raises(Refused, match="Fay's consent"):
        table.act("undo")
    assert len(table.act("undo", agreed=[])["trail"]) == 3
    view = table.seat("Fay").act("answer-undo")
    assert (len(view["trail"]), view["undos"]) == (2, ["Taken back: Fay's hideout."])
    assert table.seat("Fay").act("reinstate")["undos"][-1] == "Put back: Fay's hideout."


def test_a_program_takes_back_a_hideout_that_it_entered_itself():
    table = lay()
    table.act("hide", by="Fay", card=2)
    assert len(table.act("undo")["trail"]) == 1


def test_a_stored_consent_still_replays():
    chase = Chase().hide(2).hide(3).do("draw", "Max", pile=1).do("consent", "Max", move=3)
    assert chase.do("undo").result["hands"]["Max"] == []


def test_pencil_marks_outlast_any_undo():
    table = opened(lay())
    table.seat("Max").act("mark", number=7, mark="out")
    table.seat("Max").act("mark", number=8, mark="likely")
    table.seat("Fay").act("undo")
    table.seat("Max").act("mark", number=8, mark="clear")
    table.seat("Fay").act("undo")
    assert table.seat("Max").view()["marks"] == {"7": "out"}
    table.seat("Fay").act("reinstate")
    assert table.seat("Max").view()["marks"] == {"7": "out"}


def fays_turn(**options):
    """She has 30 seconds, and has not yet drawn."""
    table = opened(lay(turn_s=30, **options))
    table.seat("Max").act("draw", pile=3)
    table.seat("Max").act("draw", pile=3)
    table.seat("Max").act("guess", numbers=[1])
    return table


def test_the_clock_runs_on_after_a_pass_is_taken_back():
    table = fays_turn()
    deadline_ms = table.seat("Fay").act("draw", pile=1)["deadline_ms"]
    table.advance(ms=5_000)
    table.seat("Fay").act("pass")
    assert table.seat("Fay").act("undo")["deadline_ms"] == deadline_ms
    table.advance(ms=26_000)
    assert table.view()["log"][-1]["text"] == "Fay ran out of time."


def test_after_a_restart_the_clock_waits_for_the_first_move():
    table = fays_turn()
    table.advance(ms=1_000)
    table.restart(reboot=True)
    table.advance(ms=100_000)
    table.seat("Fay").act("draw", pile=1)
    table.advance(ms=31_000)
    assert table.view()["log"][-1]["text"] == "Fay ran out of time."


def test_a_real_card_that_was_drawn_as_the_clock_ran_out_can_still_be_entered():
    table = lay(deal="cards", turn_s=30)
    table.seat("Fay").act("hand", cards=[4, 6, 10, 16, 20])
    opened(table)
    table.seat("Max").act("draw", pile=1, card=5)
    table.advance(ms=31_000)
    view = table.seat("Max").act("draw", pile=1, card=7)
    assert (view["phase"], view["hands"]["Max"]) == ("fugitive", [5, 7])
    with pytest.raises(Refused, match="Not yet"):
        table.seat("Max").act("draw", pile=1, card=8)
    table.advance(ms=300_000)
    assert table.view()["draws_due"] == 2


def test_the_clock_ends_a_turn_cleanly_after_a_draw():
    table = fays_turn(piles=piles(4, 6, 10, 12))
    table.seat("Fay").act("draw", pile=1)
    table.advance(ms=31_000)
    view = table.seat("Fay").view()
    assert (view["phase"], view["drew"], view["actions"]) == ("marshal", None, ["resign"])
    assert 12 in view["hands"]["Fay"]


def test_the_record_outlasts_hundreds_of_timeouts():
    chase = Chase(turn_s=30).hide(2).hide(3).draws().guess(2)
    played = chase.result["log"]
    for _ in range(1000):
        chase.do("timeout")
    assert chase.result["log"][: len(played)] == played
    assert len(chase.result["log"]) == len(played) + 400


def test_a_guess_stays_in_the_news_while_the_fugitive_moves():
    chase = Chase(piles=piles(4, 6, 10), events="guesses").hide(2).hide(3).draws().guess(2)
    assert chase.draws().hide(4).view(FAY)["news"] == [
        "Max guessed 2: a hit.",
        "Fresh horse: the Fugitive draws a further card.",
        "Fay placed the 3rd hideout.",
    ]


def test_when_one_of_a_posse_resigns_the_others_go_on():
    table = opened(lay(POSSE, shared_marshal=True))
    view = table.seat("Max").act("resign")
    assert (view["phase"], view["resigned"], view["side"]) == ("marshal", ["Max"], None)
    with pytest.raises(NotAllowed, match="resigned"):
        table.seat("Max").act("draw", pile=3)
    assert table.seat("Max").act("undo")["resigned"] == []
    table.seat("Max").act("resign")
    table.seat("Nia").act("draw", pile=3)
    table.seat("Nia").act("draw", pile=3)
    assert table.seat("Nia").act("guess", numbers=[2, 3])["winners"] == ["Nia"]
    assert table.replay()["winners"] == ["Nia"]


def test_the_last_of_a_posse_resigns_for_it_and_so_does_a_stored_resignation():
    table = lay(POSSE, shared_marshal=True)
    table.seat("Max").act("resign")
    assert table.seat("Nia").act("resign")["winners"] == ["Fay"]
    assert Chase(POSSE, shared_marshal=True).do("resign", "Max").result["winners"] == ["Fay"]
