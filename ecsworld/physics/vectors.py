"""Vectors for kernels, as tuples of three floats."""

import math
from typing import TypeAlias

from ecsworld.jit import routine
from ecsworld.maths import Array

Triple: TypeAlias = tuple[float, float, float]
ZERO = 0.0, 0.0, 0.0


@routine
def dot(a: Triple, b: Triple) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@routine
def cross(a: Triple, b: Triple) -> Triple:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@routine
def subtract(a: Triple, b: Triple) -> Triple:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@routine
def scaled(a: Triple, factor: float) -> Triple:
    return a[0] * factor, a[1] * factor, a[2] * factor


@routine
def add_scaled(a: Triple, b: Triple, factor: float) -> Triple:
    return a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor


@routine
def raised(a: Triple, height: float) -> Triple:
    return a[0], a[1] + height, a[2]


@routine
def length(a: Triple) -> float:
    return math.sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2])


@routine
def flat_length(a: Triple) -> float:
    return math.sqrt(a[0] * a[0] + a[2] * a[2])


@routine
def is_zero(a: Triple) -> bool:
    return (a[0] == 0) & (a[1] == 0) & (a[2] == 0)


@routine
def read(vectors: Array, row: int) -> Triple:
    return vectors[row, 0], vectors[row, 1], vectors[row, 2]


@routine
def write(vectors: Array, row: int, a: Triple) -> None:
    vectors[row, 0], vectors[row, 1], vectors[row, 2] = a
