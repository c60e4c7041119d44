import pytest

from handsup.errors import HandsUpError
from handsup.text import decode

ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_text_with_a_bom_reads_without_it(encoding):
    assert decode("\ufeffZoë\r\n上\r\n".encode(encoding), "It") == "Zoë\n上\n"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_damage_is_told_by_its_line(encoding):
    # In UTF-16, one of the bytes of 上 is a line feed's.
    data = "\ufeff上\n上\n\udc00 and more".encode(encoding, "surrogatepass")
    with pytest.raises(HandsUpError, match="It, line 3: this is not UTF-8 or UTF-16"):
        decode(data, "It")
