import zlib
from random import Random

import pytest

from handsup_pad import protocol as wire


def signed(body):
    return body + b"*%08x\n" % zlib.crc32(body)


def read(body):
    return wire.Decoder().feed(signed(body))


LINES = {
    b"HELLO 1": wire.Hello(),
    b"PAD 1 p7 b2 dome,seats": wire.Identity("p7", "b2", ["dome", "seats"]),
    b"PAD 1 p7 b2 solo fw=0.1.0": wire.Identity("p7", "b2", ["solo"], "0.1.0"),
    b"PING 41": wire.Ping(41),
    b"PONG b2 41 9000 3 8990 2": wire.Pong("b2", 41, 9000, 3, 8990, 2),
    b"PONG b2 41 9000 3 8990 2 held=70": wire.Pong("b2", 41, 9000, 3, 8990, 2, 70),
    b"EVT b2 1 500 press seat8": wire.Event("b2", 1, 500, "press", "seat8"),
    b"EVT b2 2 500 hold dome": wire.Event("b2", 2, 500, "hold", "dome"),
    b"EVT b2 3 500 roll err=40": wire.Event("b2", 3, 500, "roll", err_us=40),
    b"EVT b2 4 500 face 6": wire.Event("b2", 4, 500, "face", face=6),
    b"EVT b2 5 500 lost err=90": wire.Event("b2", 5, 500, "lost", err_us=90),
    b"ACK b2 4": wire.Ack("b2", 4),
    b"LIGHT race": wire.Light("race"),
    b"REPL": wire.Repl(),
}


@pytest.mark.parametrize("body", LINES)
def test_each_line_is_written_and_read_as_documented(body):
    assert LINES[body].line() == signed(body)
    assert read(body) == read(body + b" from the future") == [LINES[body]]
    assert wire.Decoder().feed(signed(body)[:-1] + b"\r\n") == [LINES[body]]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"DANCE 1",
        b"ACK b2",
        b"ACK b2 -1",
        b"ACK b2 1_0",
        b"ACK  b2 1",
        b"PING 1 ",
        b"PING \xe9",
    ],
)
def test_a_line_with_a_good_checksum_and_no_meaning_is_dropped(body):
    assert read(body) == []


@pytest.mark.parametrize("what", [b"sneeze", b"press seat9", b"press", b"face 7"])
def test_an_unknown_event_keeps_its_number(what):
    assert read(b"EVT b2 9 500 " + what) == [wire.Event("b2", 9, 500, "other")]


def test_a_pad_of_another_version_is_known_as_such():
    assert read(b"PAD 2 anything")[0].version == 2


def test_a_line_may_hold_120_bytes_and_no_more():
    assert len(wire.Ping("1" * 106).line()) == 121
    assert read(b"PING " + b"1" * 106) and not read(b"PING " + b"1" * 107)


@pytest.mark.parametrize("field", ["1" * 107, "two words", "", "a\nb", "é"])
def test_a_field_that_would_not_read_back_is_refused(field):
    with pytest.raises(ValueError):
        wire.encode("PING", field)


def test_an_endless_line_takes_no_memory_and_the_next_is_read():
    decoder = wire.Decoder()
    decoder.feed(wire.Ping("1" * 106).line()[:-1] + b"\r")
    for _ in range(100):
        decoder.feed(b"x" * 1000)
    assert len(decoder._partial) < 130
    assert decoder.feed(b"\n" + wire.Ping(2).line()) == [wire.Ping(2)]
    assert decoder.damaged == 1


def test_a_message_is_dated_to_its_first_byte():
    decoder, line = wire.Decoder(), wire.Ping(1).line()
    decoder.feed(line[:1], 10)
    assert [message.began_us for message in decoder.feed(line[1:] + line, 20)] == [10, 20]


@pytest.mark.parametrize("seed", range(10))
def test_fuzz_whole_lines_get_through_and_damaged_ones_never(seed):
    rng = Random(seed)
    stream, whole = b"", []
    for message in rng.choices(list(LINES.values()), k=500):
        line = bytearray(message.line()[:-1])
        at = rng.randrange(1, len(line))
        match rng.randrange(6):
            case 0:
                line[at] ^= 1 << rng.randrange(8)
            case 1:
                del line[at:]
            case 2:
                line[at:at] = b"?" + rng.randbytes(rng.randrange(300))
            case _:
                whole.append(message)
        stream += line + b"\n"
    decoder, heard = wire.Decoder(), []
    while stream:
        cut = rng.choice([1, 7, 64, 500])
        heard += decoder.feed(stream[:cut])
        stream = stream[cut:]
    assert heard == whole


def test_fuzz_any_signed_fields_are_dropped_or_read_back_the_same():
    rng = Random(0)
    words = b" ".join(LINES).split() + b"err= err=x held=-1 * , 99999999999999999999".split()
    understood = 0
    for _ in range(5000):
        fields = rng.choice(list(LINES)).split()
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(fields) + 1)
            fields[at : at + rng.randrange(2)] = rng.choices(words, k=rng.randrange(2))
        for message in read(b" ".join(fields)):
            understood += 1
            assert wire.Decoder().feed(message.line()) == [message]
    assert 1000 < understood < 5000


@pytest.mark.parametrize(
    ("doubt", "kind", "err_us"),
    [("1.5", "roll", 2), ("40.0", "roll", 40), ("-3", "other", 0), ("9" * 19, "other", 0)],
)
def test_an_event_with_an_odd_doubt_still_has_its_number(doubt, kind, err_us):
    [event] = wire.Decoder().feed(wire.encode("EVT", "b2", 7, 500, "roll", f"err={doubt}"))
    assert (event.seq, event.kind, event.err_us) == (7, kind, err_us)


@pytest.mark.parametrize(
    "line",
    [
        "HITS b2 500 40 72 3:900:0 21:80:1",
        "SAMPLES b2 500 1000 000fff123",
        "TUNED b2 -12 1000",
        "TUNE",
        "PONG b2 1 500 0 500 0 bat=0",
        "EVT b2 1 500 roll level=900 err=8000",
    ],
)
def test_a_sensors_lines_read_back_as_written(line):
    written = wire.encode(*line.split())
    assert [message.line() for message in wire.Decoder().feed(written)] == [written]
