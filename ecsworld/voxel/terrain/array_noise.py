"""Fractal OpenSimplex noise over arrays, for generators written in Python. Any thread may call it."""

import functools
import operator
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ecsworld.errors import BadValueError
from ecsworld.jit import kernel
from ecsworld.maths import Array, to_number
from ecsworld.voxel.terrain.noise import Noise, noise2d, noise3d, seeded_noise

MAX_OCTAVES = 16
LACUNARITY = 2.13
"""Not 2, so that the lattices of the octaves never line up."""
_PEAK = 0.87
_FURTHEST = 1e12

_noise_for = functools.lru_cache(maxsize=8)(seeded_noise)


def array_noise(seed: int, coordinates: Sequence[ArrayLike], size: float, octaves: int, layer: int) -> Array:
    """Within -1..1, at x and z, or x, y and z, which broadcast together."""
    if len(coordinates) not in (2, 3):
        raise BadValueError("Noise takes x and z, or x, y and z. Give the rest by name, as in size=40.")
    octaves, layer = operator.index(octaves), operator.index(layer)
    to_number(size, "The size of noise", 1e-3)
    to_number(octaves, "The number of octaves", 1, MAX_OCTAVES)
    to_number(layer, "The layer of noise", 0, 10**6)
    given = [np.asarray(axis, np.float64) for axis in coordinates]
    if not all((np.abs(axis) < _FURTHEST).all() for axis in given):
        raise BadValueError(f"The coordinates of noise must be finite, and within {_FURTHEST:g} of 0.")
    values = np.empty(np.broadcast(*given).shape)
    points = np.empty((len(given), *values.shape))
    for number, axis in enumerate(given):
        points[number] = axis
    first = 1 + layer * MAX_OCTAVES
    _sample(_noise_for(seed), points.reshape(len(given), values.size), float(size), first, octaves, values.reshape(-1))
    return values


@kernel
def _sample(noise: Noise, points: Array, size: float, first: int, octaves: int, values: Array) -> None:
    last = len(points) - 1
    for i in range(len(values)):
        x, y, z = points[0, i], points[1, i], points[last, i]
        total, weights, weight, wavelength = 0.0, 0.0, 1.0, size
        for layer in range(first, first + octaves):
            if last == 1:
                total += weight * noise2d(noise, layer, x, z, wavelength)
            else:
                total += weight * noise3d(noise, layer, x / wavelength, y / wavelength, z / wavelength)
            weights += weight
            weight *= 0.5
            wavelength /= LACUNARITY
        values[i] = min(max(total / (weights * _PEAK), -1.0), 1.0)
