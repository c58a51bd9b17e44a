"""World matrices from local transforms and their parents."""

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array

POSITION, ROTATION, SCALE, FIELDS = 0, 3, 7, 10
"""Where each part lies in a row of local transforms. The rotation is w, x, y, z."""
PENDING, UNCHANGED, MOVED = range(3)


@kernel
def update_matrices(local: Array, parents: Array, dirty: Array, matrices: Array, states: Array, chain: Array) -> None:
    """Recomputes the dirty rows and their descendants, and leaves those marked MOVED in states."""
    states[:] = PENDING
    for first in range(len(states)):
        depth, row = 0, first
        while row >= 0 and states[row] == PENDING:
            chain[depth] = row
            depth += 1
            row = parents[row]
        for link in range(depth - 1, -1, -1):
            row = chain[link]
            parent = parents[row]
            states[row] = UNCHANGED
            if dirty[row] or (parent >= 0 and states[parent] == MOVED):
                compose(local[row], matrices[row])
                if parent >= 0:
                    premultiply(matrices[parent], matrices[row])
                states[row], dirty[row] = MOVED, False


@routine
def compose(local: Array, out: Array) -> None:
    w, x, y, z = local[ROTATION], local[ROTATION + 1], local[ROTATION + 2], local[ROTATION + 3]
    # Dividing by the length keeps a rotation that has drifted from scaling.
    s = 2.0 / (w * w + x * x + y * y + z * z)
    out[0, 0], out[0, 1], out[0, 2] = 1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)
    out[1, 0], out[1, 1], out[1, 2] = s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)
    out[2, 0], out[2, 1], out[2, 2] = s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)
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
