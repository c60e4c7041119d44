import pytest

from tests.firmware.real import RealPad


@pytest.fixture
def plug(tmp_path):
    """Plugs in pads that run on a real MicroPython."""
    pads = []

    def plug(chip="a", **wiring):
        pads.append(RealPad(tmp_path / chip, chip, **wiring))
        return pads[-1]

    yield plug
    for pad in pads:
        pad.unplug()
