"""A tray's recording: a WAV file, as the levels that a pad's peak hold would have given."""

import math
import statistics
import struct
import sys
import wave
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from handsup.errors import HandsUpError
from handsup_pad.pins import TRAY_HOLD_US
from handsup_pad.sensors.tray import FULL_SCALE as PAD_FULL_SCALE

FULL_SCALE = 1 << 19
MAX_MS = 3_600_000
_PCM, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE
_CODES = {(_PCM, 1): "B", (_PCM, 2): "h", (_PCM, 3): "i", (_PCM, 4): "i"}
_CODES |= {(_FLOAT, 4): "f", (_FLOAT, 8): "d"}
_LEAST_AUDIO_HZ = 4000


@dataclass(frozen=True)
class TrayTrace:
    levels: Sequence[int]
    """One a millisecond, up to `FULL_SCALE`."""
    least: int
    """A level under this is only the file's rounding."""


def read_wav(data: bytes, name: str) -> TrayTrace:
    # The standard library's reader takes neither floats nor, before 3.12, extensible headers.
    chunks = dict(_chunks(memoryview(data)))
    header, body = chunks.get(b"fmt ", b""), chunks.get(b"data")
    if data[8:12] != b"WAVE" or len(header) < 16 or body is None:
        raise HandsUpError(f"{name} is not a whole WAV file. Export it again as 16-bit PCM.")
    kind, channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", header)
    if kind == _EXTENSIBLE and len(header) >= 26:
        (kind,) = struct.unpack_from("<H", header, 24)
    width = (bits + 7) // 8
    if (kind, width) not in _CODES:
        raise HandsUpError(f"{name} is compressed or unusual. Export it again as 16-bit PCM.")
    if not 1 <= channels <= 16 or rate < 200:
        raise HandsUpError(
            f"{name} has {channels} channels at {rate} Hz."
            " A tray needs 1 to 16 channels, at 200 Hz or more."
        )
    frames = len(body) // (width * channels)
    if frames * 1000 // rate > MAX_MS:
        raise HandsUpError(f"{name} is longer than the limit of an hour. Cut it into parts.")
    samples = _samples(body[: frames * width * channels], kind, width)
    if kind == _FLOAT:
        if not math.isfinite(sum(samples)):
            raise HandsUpError(f"{name} holds samples that are not numbers. Export it again.")
        top = max(1.0, max(samples, default=0), -min(samples, default=0))
    else:
        top = 2.0 ** (8 * samples.itemsize - 1)
    swings = [_swings(samples[channel::channels], rate) for channel in range(channels)]
    levels, held, fade = array("i"), 0.0, math.exp(-1000 / TRAY_HOLD_US)
    for moment in zip(*swings, strict=True):
        held = max(held * fade, *moment)
        levels.append(min(round(held * FULL_SCALE / top), FULL_SCALE))
    step = 0 if kind == _FLOAT else FULL_SCALE >> (8 * width - 1)
    return TrayTrace(levels, max(2 * step, 16))


def write_wav(path: Path, levels: Sequence[int]) -> None:
    """A pad's own levels, one a millisecond."""
    scale = 32768 // PAD_FULL_SCALE
    with path.open("wb") as file, wave.open(file, "wb") as out:
        out.setparams((1, 2, 1000, 0, "NONE", ""))
        out.writeframes(array("h", [level * scale for level in levels]).tobytes())


def _chunks(data: memoryview) -> Iterator[tuple[bytes, memoryview]]:
    at = 12
    for _ in range(256):
        if at + 8 > len(data):
            return
        name, size = struct.unpack_from("<4sI", data, at)
        if name == b"data" and size == 0:
            size = len(data)  # A recorder that was cut off never wrote the size.
        yield name, data[at + 8 : at + 8 + size]
        at += 8 + size + size % 2


def _samples(body: memoryview, kind: int, width: int) -> "array[float]":
    if width == 3:
        wide = bytearray(len(body) // 3 * 4)
        for byte in range(3):
            wide[byte + 1 :: 4] = bytes(body[byte::3])
        body = memoryview(wide)
    samples: array[float] = array(_CODES[kind, width])
    samples.frombytes(body)
    if sys.byteorder == "big":
        samples.byteswap()
    return samples


def _swings(samples: Sequence[float], rate: int) -> Iterator[float]:
    """How far the signal swings in each millisecond, whatever its offset."""
    count = len(samples) * 1000 // rate
    if rate >= _LEAST_AUDIO_HZ:
        for ms in range(count):
            window = samples[max(0, ms - 1) * rate // 1000 : (ms + 1) * rate // 1000]
            yield (max(window) - min(window)) / 2
    elif count:
        middle = statistics.median(samples[:: len(samples) // 10_000 + 1])
        for ms in range(count):
            start = ms * rate // 1000
            window = samples[start : max(start + 1, (ms + 1) * rate // 1000)]
            yield max(max(window) - middle, middle - min(window))
