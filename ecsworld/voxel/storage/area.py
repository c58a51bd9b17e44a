"""The round area of chunks that is kept loaded around a point."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.layout import Key


@dataclass(frozen=True, slots=True)
class Area:
    """Every chunk that comes within radius chunks of any part of the middle one, and margin rings more."""

    x: int = 0
    z: int = 0
    radius: int = 0
    margin: int = 0

    def __contains__(self, key: Key) -> bool:
        gap_x = max(abs(key[0] - self.x) - 1 - self.margin, 0)
        gap_z = max(abs(key[1] - self.z) - 1 - self.margin, 0)
        return gap_x * gap_x + gap_z * gap_z < self.radius**2

    def contains_each(self, keys: Array) -> Any:
        """For each row of x and z, whether it is inside."""
        gaps = np.maximum(np.abs(keys - (self.x, self.z)) - 1 - self.margin, 0)
        return (gaps * gaps).sum(axis=1) < self.radius**2

    def keys(self) -> Array:
        return np.add(_offsets(self.radius, self.margin), (self.x, self.z))

    def without(self, other: "Area") -> Array:
        keys = self.keys()
        outside: Array = keys[~other.contains_each(keys)]
        return outside

    def with_border(self) -> "Area":
        """This area and every chunk that touches it."""
        return Area(self.x, self.z, self.radius, self.margin + 1)


@functools.lru_cache(maxsize=8)
def _offsets(radius: int, margin: int) -> Array:
    reach = radius + margin
    square = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
    inside: Array = square[Area(0, 0, radius, margin).contains_each(square)]
    return inside
