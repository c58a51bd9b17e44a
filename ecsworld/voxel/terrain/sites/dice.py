"""Random numbers from integer hashing, which are the same on every machine and with every numpy."""

import math
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from ecsworld.maths import Array

T = TypeVar("T")

_MASK = 2**64 - 1
_STEP, _FIRST, _SECOND = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
"""SplitMix64's constants."""


class Dice:
    """A sequence that depends only on the numbers that it is made from."""

    def __init__(self, *numbers: int) -> None:
        self._state = 0
        for number in numbers:
            self._state = self._next() ^ number & _MASK

    def below(self, count: int) -> int:
        return self._next() % count

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return sorted(options, key=lambda _: self._next())

    def percents(self, shape: tuple[int, ...]) -> Array:
        """Whole numbers from 0 to 99."""
        mixed = np.arange(math.prod(shape), dtype=np.uint64) * np.uint64(_STEP) + np.uint64(self._next())
        mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(_FIRST)
        mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(_SECOND)
        percents: Array = (mixed >> np.uint64(32)) * np.uint64(100) >> np.uint64(32)
        return percents.astype(np.uint8).reshape(shape)

    def _next(self) -> int:
        mixed = self._state = self._state + _STEP & _MASK
        mixed = (mixed ^ mixed >> 30) * _FIRST & _MASK
        mixed = (mixed ^ mixed >> 27) * _SECOND & _MASK
        return mixed ^ mixed >> 31
