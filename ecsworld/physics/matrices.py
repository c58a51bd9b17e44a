"""World matrices from local transforms and their parents."""

from typing import TypeAlias

import numpy as np

from ecsworld.jit import kernel, routine, unsigned
from ecsworld.maths import Array

POSITION, ROTATION, SCALE, FIELDS = 0, 3, 7, 10
"""Where each part lies in a row of local transforms. The rotation is w, x, y, z."""
SHIFTED, TURNED = 1, 2
"""Flags for how a matrix has changed: its origin, and its basis."""
Quad: TypeAlias = tuple[float, float, float, float]
Affine: TypeAlias = tuple[Quad, Quad, Quad]
"""The first three rows of a matrix. A kernel keeps a tuple in registers, where it would read an array again."""


@kernel
def take_changes(shifted: Array, turned: Array, scaled: Array, dirty: Array, live: Array, states: Array) -> bool:
    """Turns the change flags of the live rows into states, and clears the flags. It compiles to vector code.

    Returns whether any row has changed.
    """
    changes = np.uint8(0)
    for row in range(len(states)):
        state = SHIFTED * (shifted[row] != 0) + TURNED * ((turned[row] | scaled[row] | dirty[row]) != 0)
        states[row] = own = np.uint8(state * live[row])
        changes |= own
        shifted[row], turned[row], scaled[row], dirty[row] = 0, 0, 0, not live[row]
    return bool(changes)


@kernel
def update_matrices(
    positions: Array,
    rotations: Array,
    scales: Array,
    parents: Array,
    states: Array,
    changed: Array,
    children: Array,
    bases: Array,
    origins: Array,
    visited: Array,
    chain: Array,
) -> None:
    """Recomputes the changed rows and their descendants, whose states it sets. children are the rows with parents."""
    for each in changed:
        root = unsigned(each)
        if parents[root] < 0:
            if states[root] & TURNED:
                _set_basis(rotations, scales, bases, root)
            for i in range(3):
                origins[root, i] = positions[root, i]
    for row in children:
        visited[row] = False
    for first in children:
        depth, row = 0, first
        while parents[row] >= 0 and not visited[row]:
            chain[depth], visited[row] = row, True
            depth += 1
            row = parents[row]
        for link in range(depth - 1, -1, -1):
            child = unsigned(chain[link])
            parent = unsigned(parents[child])
            states[child] |= states[parent]
            if states[child] & TURNED:
                _set_basis(rotations, scales, bases, child)
                for j in range(3):
                    x, y, z = bases[child, 0, j], bases[child, 1, j], bases[child, 2, j]
                    for i in range(3):
                        bases[child, i, j] = bases[parent, i, 0] * x + bases[parent, i, 1] * y + bases[parent, i, 2] * z
            if states[child]:
                x, y, z = positions[child, 0], positions[child, 1], positions[child, 2]
                for i in range(3):
                    along = bases[parent, i, 0] * x + bases[parent, i, 1] * y + bases[parent, i, 2] * z
                    origins[child, i] = along + origins[parent, i]


@routine
def _set_basis(rotations: Array, scales: Array, bases: Array, row: int) -> None:
    rotation = rotation_matrix((rotations[row, 0], rotations[row, 1], rotations[row, 2], rotations[row, 3]))
    x, y, z = scales[row, 0], scales[row, 1], scales[row, 2]
    for i in range(3):
        a, b, c = rotation[i]
        bases[row, i, 0], bases[row, i, 1], bases[row, i, 2] = a * x, b * y, c * z


@routine
def rotation_matrix(rotation: Quad) -> tuple[tuple[float, float, float], ...]:
    """The rows of a quaternion's matrix."""
    w, x, y, z = rotation
    # Dividing by the length keeps a rotation that has drifted from scaling.
    s = 2.0 / (w * w + x * x + y * y + z * z)
    return (
        (1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)),
        (s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)),
        (s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)),
    )


@routine
def matrix_row(matrices: Array, number: int, i: int) -> Quad:
    at = unsigned(number)
    return matrices[at, i, 0], matrices[at, i, 1], matrices[at, i, 2], matrices[at, i, 3]


@routine
def affine_at(matrices: Array, number: int) -> Affine:
    return matrix_row(matrices, number, 0), matrix_row(matrices, number, 1), matrix_row(matrices, number, 2)


@routine
def row_times(row: Quad, matrix: Affine) -> Quad:
    """One row of the product of two affine matrices."""
    x, y, z, w = row
    a, b, c = matrix
    return (
        x * a[0] + y * b[0] + z * c[0],
        x * a[1] + y * b[1] + z * c[1],
        x * a[2] + y * b[2] + z * c[2],
        x * a[3] + y * b[3] + z * c[3] + w,
    )


@routine
def determinant(m: Array) -> float:
    """Of the first three rows and columns."""
    total = 0.0
    for j in range(3):
        total += m[0, j] * (m[1, (j + 1) % 3] * m[2, (j + 2) % 3] - m[1, (j + 2) % 3] * m[2, (j + 1) % 3])
    return total
