import pytest

from handsup_pad import lights


def test_every_cue_differs_on_a_plain_led_whenever_one_starts_watching():
    seen = {}
    for name, cue in lights.CUES.items():
        cycle = "".join(str(int(cue.light(ms)[0])) for ms in range(0, sum(cue.rhythm_ms) or 1, 10))
        seen[min(cycle[n:] + cycle[:n] for n in range(len(cycle)))] = name
    assert list(seen.values()) == list(lights.CUES)


@pytest.mark.parametrize("name", lights.CUES)
def test_a_cue_starts_lit_and_says_when_it_next_changes(name):
    cue = lights.cue(name)
    assert cue.light(0)[0]
    for part in cue.light, cue.tone:
        for age_ms in range(0, 6000, 37):
            now, until_ms = part(age_ms)
            assert part((until_ms or 10**6) - 1)[0] == now
            assert until_ms is None or part(until_ms)[0] != now
    assert cue.tone(1000) == (0, None)


def test_an_unknown_cue_shows_as_idle():
    assert lights.cue("disco") is lights.cue("idle")
