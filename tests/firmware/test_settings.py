import pytest

from handsup_pad import pins
from handsup_pad.settings import Settings


def test_no_pin_has_two_jobs():
    used = [pin for _, pin in Settings().switches()]
    used += [pins.BUZZER, pins.LED, pins.PIXELS, pins.SOLO_STRAP, pins.TRAY]
    assert len(set(used)) == len(used)
    assert set(used) <= {*range(23), 26, 27, 28}


def test_the_file_outranks_the_strap():
    assert Settings("layout=full\nroll=call", strapped_solo=True).caps() == [
        "dome",
        "call",
        "seats",
    ]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("\nroll = dice", "line 2: roll must be one of button, vibration, call, none"),
        ("colour = red", "line 1: write name = value"),
        ("solo", "line 1: write name = value"),
        ("#" * 3000, "longer than 2048 bytes"),
    ],
)
def test_a_bad_setting_says_where_and_why(text, complaint):
    with pytest.raises(ValueError, match=complaint):
        Settings(text)
