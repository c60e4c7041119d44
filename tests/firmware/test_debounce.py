from random import Random

from hypothesis import given
from hypothesis import strategies as st

from handsup.sim.switch import press_edges, roll_edges, spike_edges
from handsup_pad.debounce import Button, Vibration


def play(switch, edges, at_us=1_000_000, until_us=9_000_000):
    for after_us, down in edges:
        switch.edge(down, at_us + after_us)
    return switch.poll(until_us)


def test_an_8_ms_tap_is_one_press_and_ends_released():
    for seed in range(200):
        button = Button()
        assert play(button, press_edges(Random(seed), 8_000)) == [("press", 1_000_000)]
        assert not button.pressed


def test_bounce_at_both_ends_is_one_press_at_the_first_edge():
    for seed in range(200):
        edges = press_edges(Random(seed), bounce_us=5_000)
        assert play(Button(), edges) == [("press", 1_000_000)]


def test_spikes_are_no_press_however_many():
    assert play(Button(), spike_edges()) == []
    train = [(n * 500 + at, down) for n in range(1000) for at, down in spike_edges()]
    assert play(Button(), train) == []


def test_a_spike_does_not_date_a_later_press():
    assert play(Button(), [*spike_edges(), (6_000, True), (90_000, False)]) == [
        ("press", 1_006_000)
    ]


def test_a_first_contact_too_short_to_read_still_dates_the_press():
    assert play(Button(), [(0, False), (900, True), (90_000, False)]) == [("press", 1_000_000)]


def test_a_clean_press_is_known_within_300_us():
    button = Button()
    assert play(button, [(0, True)], until_us=1_000_299) == []
    assert button.clear_us(1_000_299) == 1_000_000
    assert button.poll(1_000_300) == [("press", 1_000_000)]


def test_a_key_held_from_the_start_counts_only_when_pressed_afresh():
    edges = [(3_000_000, False), (3_000_400, True), (3_000_900, False), (3_100_000, True)]
    assert play(Button(down=True), edges, until_us=4_200_000) == [("press", 4_100_000)]


def test_two_seconds_down_is_one_hold():
    assert play(Button(), press_edges(Random(1), 1_990_000)) == [("press", 1_000_000)]
    held = play(Button(), press_edges(Random(1), 7_000_000))
    assert held == [("press", 1_000_000), ("hold", 3_000_000)]


@given(st.lists(st.tuples(st.integers(1, 400) | st.integers(1, 30_000), st.booleans())))
def test_polling_changes_nothing_and_no_press_comes_from_before_the_clear(steps):
    button, edges, found, now_us, clear_us = Button(), [], [], 0, 0
    for gap_us, down in steps:
        for poll_us in now_us + gap_us // 2, now_us + gap_us:
            new = button.poll(poll_us)
            assert all(at_us >= clear_us for _, at_us in new)
            found += new
            clear_us = button.clear_us(poll_us)
            assert poll_us - clear_us < 26_000
        now_us += gap_us
        button.edge(down, now_us)
        edges.append((now_us, down))
    assert found + button.poll(9_000_000) == play(Button(), edges, at_us=0)


def test_each_burst_of_a_vibration_switch_is_one_roll():
    for seed in range(100):
        switch, rng = Vibration(), Random(seed)
        assert play(switch, roll_edges(rng)) == [("press", 1_000_000)]
        assert play(switch, roll_edges(rng), at_us=3_000_000) == [("press", 3_000_000)]


def test_a_spike_or_one_knock_is_no_roll():
    assert play(Vibration(), spike_edges()) == []
    assert play(Vibration(), [(n * 700, n % 2 == 0) for n in range(12)]) == []
