"""Numbers stored seven bits to a byte, lowest first. The top bit says that another byte follows."""

from collections.abc import Iterator

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.structures.formats import slices
from ecsworld.voxel.structures.formats.limits import damaged

_MORE = 0x80
_LONGEST = 5


def decoded(data: Array, count: int) -> Iterator[Array]:
    """Exactly count numbers, a slice at a time. Zeros after them are taken for padding."""
    at = 0
    while count:
        piece = data[at : at + min(count, slices.SLICE)]
        if piece.size and piece.max() < _MORE:
            numbers, used = piece, len(piece)
        else:
            numbers, used = _long_numbers(data[at : at + max(slices.SLICE, _LONGEST)], count)
        yield numbers
        at, count = at + used, count - len(numbers)
    if data[at:].any():
        raise damaged("it has more blocks than its size has room for")


def _long_numbers(piece: Array, most: int) -> tuple[Array, int]:
    """The whole numbers at the start of some bytes, and how many bytes they take."""
    ends = np.flatnonzero(piece < _MORE)[:most]
    lengths = np.diff(ends, prepend=-1)
    if not ends.size and len(piece) < _LONGEST:
        raise damaged("it has fewer blocks than its size needs")
    if not ends.size or lengths.max() > _LONGEST:
        raise damaged(f"a block's number is longer than {_LONGEST} bytes")
    numbers = piece.take(ends).astype(np.int64)
    for back in range(1, lengths.max()):
        numbers = np.where(lengths > back, numbers << 7 | piece.take(ends - back, mode="clip") & 0x7F, numbers)
    return numbers, int(ends[-1]) + 1


def encoded(numbers: Array) -> bytes:
    """Of uint16, which take up to three bytes."""
    if numbers.max(initial=0) < _MORE:
        return numbers.astype(np.uint8).tobytes()
    digits = np.empty((len(numbers), 3), np.uint8)
    used = np.ones(digits.shape, bool)
    used[:, 1], used[:, 2] = numbers >= 1 << 7, numbers >= 1 << 14
    digits[:, 0] = numbers & 0x7F | used[:, 1] * np.uint8(_MORE)
    digits[:, 1] = numbers >> 7 & 0x7F | used[:, 2] * np.uint8(_MORE)
    digits[:, 2] = numbers >> 14
    return digits[used].tobytes()
