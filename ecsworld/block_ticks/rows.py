"""Rows of whole numbers as bytes, which a save takes as they are."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from ecsworld.maths import Array

_NUMBER = np.dtype("<i8")


def pack_rows(rows: Iterable[Iterable[int]]) -> bytes:
    return np.fromiter(chain.from_iterable(rows), _NUMBER).tobytes()


def unpack_rows(packed: bytes, width: int) -> Array:
    """A damaged save may end in part of a row."""
    return np.frombuffer(packed, _NUMBER, len(packed) // (width * _NUMBER.itemsize) * width).reshape(-1, width)
