import pytest
from handsup_quiz import Quiz

from handsup import NotAllowed, Refused
from handsup.testing import Tabletop, check_game

TEAMS = ["Owls", "Foxes", "Bees"]


@pytest.fixture
def quiz():
    with Tabletop(Quiz, TEAMS, pads={"Owls": "serial", "Foxes": "serial", "Bees": "gpio"}) as table:
        yield table
        assert table.replay() == table.result() | {"refused": []}


def open_question(quiz):
    quiz.act(do="ask")
    quiz.advance(ms=500)
    quiz.act(do="go")
    quiz.advance(ms=500)


def buzz(quiz, **after_ms):
    for team, ms in after_ms.items():
        quiz.pad(team).press(after_ms=ms)
    quiz.advance(ms=500)


def lights(quiz):
    return [quiz.pad(team).cue for team in TEAMS]


def test_the_first_to_buzz_answers_even_down_a_slow_cable(quiz):
    open_question(quiz)
    quiz.pad("Owls").stall(ms=200)
    buzz(quiz, Owls=1, Bees=9)
    assert lights(quiz) == ["escaped", "race", "armed"]
    assert quiz.act(do="right")["scores"] == {"Owls": 1, "Foxes": 0, "Bees": 0}


def test_a_false_start_costs_one_question(quiz):
    quiz.act(do="ask")
    buzz(quiz, Foxes=100)
    assert lights(quiz) == ["armed", "forfeit", "armed"]
    quiz.act(do="go")
    buzz(quiz, Foxes=100, Bees=300)
    assert quiz.act(do="right")["scores"]["Bees"] == 1
    open_question(quiz)
    buzz(quiz, Foxes=0)
    assert quiz.view()["race"]["first"] == "Foxes"


def test_with_interruptions_a_team_may_buzz_while_the_question_is_read():
    with Tabletop(Quiz, TEAMS, options={"allow_interruptions": True}) as quiz:
        quiz.act(do="ask")
        buzz(quiz, Foxes=100)
        assert quiz.view()["race"]["first"] == "Foxes"


def test_a_wrong_answer_locks_the_team_out_and_the_next_quickest_answers(quiz):
    open_question(quiz)
    buzz(quiz, Bees=0, Foxes=40)
    assert quiz.act(do="wrong")["race"]["first"] == "Foxes"
    quiz.act(do="wrong")
    buzz(quiz, Bees=0, Foxes=0)
    assert lights(quiz) == ["race", "captured", "captured"]
    with pytest.raises(Refused, match="does not fit now"):
        quiz.act(do="right")
    assert quiz.act(do="pass")["scores"] == dict.fromkeys(TEAMS, 0)


def test_a_dead_heat_is_put_to_the_quizmaster(quiz):
    open_question(quiz)
    buzz(quiz, Owls=5, Foxes=5, Bees=80)
    view = quiz.referee.view()
    assert "right" not in view["actions"]
    assert view["offers"]["pick"]["player"] == ["Owls", "Foxes"]
    assert lights(quiz) == ["warning", "warning", "armed"]
    quiz.act(do="pick", player="Foxes")
    assert quiz.act(do="wrong")["race"]["first"] == "Owls"


def test_a_silent_pad_is_put_to_the_quizmaster(quiz):
    open_question(quiz)
    quiz.pad("Owls").unplug()
    buzz(quiz, Bees=50)
    view = quiz.referee.view()
    assert (view["race"]["first"], view["race"]["unheard"]) == (None, ["Owls"])
    assert view["offers"]["pick"]["player"] == ["Owls", "Bees"]
    quiz.act(do="pick", player="Bees")
    assert quiz.act(do="right")["scores"]["Bees"] == 1


def test_a_team_with_no_pad_can_be_given_the_question():
    with Tabletop(Quiz, TEAMS, pads={"Owls": "serial", "Foxes": "serial"}) as quiz:
        open_question(quiz)
        assert quiz.referee.view()["offers"]["pick"]["player"] == TEAMS
        quiz.act(do="pick", player="Bees")
        assert quiz.act(do="right")["scores"]["Bees"] == 1


def test_after_a_restart_opening_the_buzzers_again_gives_a_proved_call(quiz):
    open_question(quiz)
    quiz.restart(down_ms=2000)
    quiz.advance(ms=3000)
    assert "Bees" in quiz.view()["race"]["unheard"]
    quiz.act(do="undo")
    quiz.advance(ms=500)
    quiz.act(do="go")
    buzz(quiz, Foxes=100)
    assert quiz.view()["race"]["first"] == "Foxes"


def test_a_slip_of_the_finger_is_undone_with_the_buzzes_made_meanwhile(quiz):
    open_question(quiz)
    buzz(quiz, Owls=0)
    quiz.act(do="right")
    buzz(quiz, Bees=0, Foxes=30)
    assert quiz.act(do="undo")["scores"]["Owls"] == 0
    quiz.advance(ms=100)
    assert quiz.act(do="wrong")["race"]["first"] == "Bees"


def test_only_the_quizmaster_corrects_points_and_a_tie_shares_the_win(quiz):
    with pytest.raises(NotAllowed):
        quiz.seat("Owls").act(do="points", player="Owls", change=5)
    for team, change in ("Owls", 3), ("bees", 2), ("Owls", -1):
        quiz.act(do="points", player=team, change=change)
    assert quiz.act(do="end")["winners"] == ["Owls", "Bees"]
    quiz.advance(ms=100)
    assert lights(quiz) == ["winner", "idle", "winner"]


def test_it_keeps_what_every_game_promises():
    report = check_game(Quiz)
    assert {"reading", "buzzing", "answering", "correct"} <= set(report.phases), report
