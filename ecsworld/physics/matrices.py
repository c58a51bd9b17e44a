"""World matrices from local transforms and their parents."""

from ecsworld.jit import kernel, routine, unsigned
from ecsworld.maths import Array

POSITION, ROTATION, SCALE, FIELDS = 0, 3, 7, 10
"""Where each part lies in a row of local transforms. The rotation is w, x, y, z."""
SHIFTED, TURNED = 1, 2
"""Flags for how a matrix has changed: its origin, and its basis."""


@kernel
def take_changes(shifted: Array, turned: Array, scaled: Array, dirty: Array, live: Array, states: Array) -> None:
    """Turns the change flags of the live rows into states, and clears the flags. It compiles to vector code."""
    for row in range(len(states)):
        state = SHIFTED * (shifted[row] != 0) + TURNED * ((turned[row] | scaled[row] | dirty[row]) != 0)
        states[row] = state * live[row]
        shifted[row], turned[row], scaled[row], dirty[row] = 0, 0, 0, not live[row]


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
    out = bases[row]
    _set_rotation(rotations[row, 0], rotations[row, 1], rotations[row, 2], rotations[row, 3], out)
    for i in range(3):
        for j in range(3):
            out[i, j] *= scales[row, j]


@routine
def _set_rotation(w: float, x: float, y: float, z: float, out: Array) -> None:
    # Dividing by the length keeps a rotation that has drifted from scaling.
    s = 2.0 / (w * w + x * x + y * y + z * z)
    out[0, 0], out[0, 1], out[0, 2] = 1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)
    out[1, 0], out[1, 1], out[1, 2] = s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)
    out[2, 0], out[2, 1], out[2, 2] = s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)


@routine
def compose(local: Array, out: Array) -> None:
    _set_rotation(local[ROTATION], local[ROTATION + 1], local[ROTATION + 2], local[ROTATION + 3], out)
    for i in range(3):
        for j in range(3):
            out[i, j] *= local[SCALE + j]
        out[i, 3], out[3, i] = local[POSITION + i], 0.0
    out[3, 3] = 1.0


@routine
def premultiply(parent: Array, out: Array) -> None:
    for j in range(4):
        x, y, z, w = out[0, j], out[1, j], out[2, j], out[3, j]
        for i in range(3):
            out[i, j] = parent[i, 0] * x + parent[i, 1] * y + parent[i, 2] * z + parent[i, 3] * w


@routine
def determinant(m: Array) -> float:
    """Of the first three rows and columns."""
    total = 0.0
    for j in range(3):
        total += m[0, j] * (m[1, (j + 1) % 3] * m[2, (j + 2) % 3] - m[1, (j + 2) % 3] * m[2, (j + 1) % 3])
    return total


@routine
def grow_box(box: Array, matrix: Array, other: Array, pad: float) -> None:
    """Grows box to hold another, padded and then transformed. Each is low x, y, z and high x, y, z."""
    for i in range(3):
        middle, half = float(matrix[i, 3]), 0.0
        for j in range(3):
            middle += matrix[i, j] * (other[j] + other[j + 3]) / 2
            half += abs(matrix[i, j]) * ((other[j + 3] - other[j]) / 2 + pad)
        box[i], box[i + 3] = min(box[i], middle - half), max(box[i + 3], middle + half)
