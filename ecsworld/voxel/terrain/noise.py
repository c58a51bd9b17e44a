"""OpenSimplex noise and hashing for terrain kernels.

Only exactly rounded arithmetic is used (no fastmath, no sin or pow), so a seed gives one world everywhere.
"""

from typing import NamedTuple

import numpy as np

from ecsworld.jit import caching_in_our_folder, routine
from ecsworld.maths import Array

# Its array functions abort when two threads call them at once, so we call its scalar kernels.
with caching_in_our_folder():
    from opensimplex.internals import _init, _noise2, _noise3

# As routines, they are not also assembled by themselves.
_simplex2, _simplex3 = routine(_noise2.py_func), routine(_noise3.py_func)


class Noise(NamedTuple):
    seed: int
    permutation: Array
    gradients: Array


def seeded_noise(seed: int) -> Noise:
    return Noise(seed, *_init(seed))


@routine
def simplex(noise: Noise, x: float, z: float) -> float:
    value: float = _simplex2(x, z, noise.permutation)
    return value


@routine
def noise2d(noise: Noise, layer: int, x: float, z: float, wavelength: float) -> float:
    """Within about -0.87..0.87. Each layer is offset, or all would be zero together at the origin."""
    return simplex(noise, x / wavelength + layer * 37.31, z / wavelength - layer * 23.77)


@routine
def fractal(noise: Noise, layer: int, x: float, z: float, wavelength: float, octaves: int) -> float:
    """Uses the layers from layer to layer + octaves - 1."""
    total, weight = 0.0, 0.65
    for octave in range(octaves):
        total += weight * noise2d(noise, layer + octave, x, z, wavelength)
        wavelength /= 2.13
        weight *= 0.5
    return total


@routine
def noise3d(noise: Noise, layer: int, x: float, y: float, z: float) -> float:
    x, y, z = x + layer * 37.31, y + layer * 11.13, z - layer * 23.77
    value: float = _simplex3(x, y, z, noise.permutation, noise.gradients)
    return value


@routine
def random_at(seed: int, salt: int, x: int, y: int, z: int) -> float:
    """A number in 0..1 that depends only on the arguments. The finaliser is SplitMix64's."""
    mixed = np.uint64(seed) + np.uint64(salt) * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= np.uint64(x) * np.uint64(0xD1B54A32D192ED03) + np.uint64(y) * np.uint64(0x8CB92BA72F3D8DD7)
    mixed += np.uint64(z) * np.uint64(0xABC98388FB8FAC03)
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return float(np.int64((mixed ^ mixed >> np.uint64(31)) >> np.uint64(11))) / 2.0**53


@routine
def smoothstep(low: float, high: float, value: float) -> float:
    """Eases from 0 at low to 1 at high. low may be the greater."""
    t = min(max((value - low) / (high - low), 0.0), 1.0)
    return t * t * (3.0 - 2.0 * t)
