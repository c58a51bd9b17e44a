"""Kernels over the rows of the PropTables."""

import math
from typing import Annotated

import numpy as np

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.physics.hierarchy import MOVED, determinant, grow_box, premultiply
from ecsworld.render.constants import LIGHT_VOLUME, LIGHT_VOLUME_REACH
from ecsworld.voxel.layout import SIZE

# The passes that a primitive is drawn in.
SOLID, BLENDED, CASTS, CASTS_FOR_LAMPS = 1, 2, 4, 8
DECAL = 16
"""With the passes: some of it lies in a surface of its own model."""
OVERRIDES = 8
"""Colour, opacity, emission and whether it is unlit; negative where the model's own stands."""
SLOTS = LIGHT_VOLUME // SIZE
LAYERS_PER_OCTAVE = 64
_SORT_BINS = 1 << 14
_THIN = 0.1
"""A box is flat if its shortest side is at most this much of the next."""


class Primitives:
    """The columns that kernels are given, each with its type and the shape of one row."""

    anchors: Annotated[Array, np.int64, ()]
    """Its prop's row in the Transforms, or -1 if it has none."""
    offsets: Annotated[Array, np.float64, (4, 4)]
    own_boxes: Annotated[Array, np.float64, (6,)]
    flipped: Annotated[Array, np.bool_, ()]
    dirty: Annotated[Array, np.bool_, ()]
    batches: Annotated[Array, np.int32, ()]
    passes: Annotated[Array, np.uint8, ()]
    overrides: Annotated[Array, np.float32, (OVERRIDES,)]
    pose_texels: Annotated[Array, np.int32, (2,)]
    """Where its joints and its weights are in its model's palettes; -1 for none."""
    ranks: Annotated[Array, np.int32, ()]
    """Of two in one layer, the higher lies on top."""
    # What place works out:
    matrices: Annotated[Array, np.float64, (4, 4)]
    boxes: Annotated[Array, np.float64, (6,)]
    keys: Annotated[Array, np.int32, ()]
    """Twice the batch, and one more if it is mirrored."""
    layers: Annotated[Array, np.int32, ()]
    """0, unless it is flat or a decal. Then, the smaller it is, the higher: a rug lies on a carpet."""


@routine
def _layer(matrix: Array, own_box: Array, is_decal: bool) -> int:
    x = (own_box[3] - own_box[0]) * math.sqrt(matrix[0, 0] ** 2 + matrix[1, 0] ** 2 + matrix[2, 0] ** 2)
    y = (own_box[4] - own_box[1]) * math.sqrt(matrix[0, 1] ** 2 + matrix[1, 1] ** 2 + matrix[2, 1] ** 2)
    z = (own_box[5] - own_box[2]) * math.sqrt(matrix[0, 2] ** 2 + matrix[1, 2] ** 2 + matrix[2, 2] ** 2)
    shortest, area = min(x, y, z), x * y + y * z + z * x
    is_flat = shortest <= _THIN * (x + y + z - shortest - max(x, y, z))
    if not ((is_flat or is_decal) and 0 < area < 2.0**100):
        return 0
    return round((101 - math.log2(area)) * LAYERS_PER_OCTAVE)


@kernel
def place(
    rows: Primitives, first: int, end: int, anchors: Array, states: Array, stale: Array, moved: Array
) -> tuple[int, int]:
    """Follows changes of transform and pose.

    Lists in stale where casters were and are, and in moved the rows that changed. Returns how many of each.
    """
    count = changed = 0
    for row in range(first, end):
        anchor = rows.anchors[row]
        if anchor < 0 or not (rows.dirty[row] or states[anchor] == MOVED):
            continue
        matrix, box = rows.matrices[row], rows.boxes[row]
        for i in range(6):
            stale[count, i] = box[i]
        for i in range(16):
            matrix[i >> 2, i & 3] = rows.offsets[row, i >> 2, i & 3]
        premultiply(anchors[anchor], matrix)
        box[:3], box[3:] = np.inf, -np.inf
        grow_box(box, matrix, rows.own_boxes[row], 0.0)
        for i in range(3):
            stale[count, i], stale[count, i + 3] = min(stale[count, i], box[i]), max(stale[count, i + 3], box[i + 3])
        count += rows.passes[row] & CASTS != 0
        rows.keys[row] = 2 * rows.batches[row] + ((determinant(matrix) < 0) != rows.flipped[row])
        rows.layers[row] = _layer(matrix, rows.own_boxes[row], rows.passes[row] & DECAL != 0)
        rows.dirty[row], moved[changed] = False, row
        changed += 1
    return count, changed


@kernel
def find(rows: Primitives, end: int, passes: int, eye: Array, planes: Array, limits: Array, found: Array) -> int:
    """Lists the rows in any of the passes that are inside the planes. limits is the reach and the least size."""
    count = 0
    for row in range(end):
        if not rows.passes[row] & passes or rows.anchors[row] < 0:
            continue
        box = rows.boxes[row]
        half_x, half_y, half_z = (box[3] - box[0]) / 2, (box[4] - box[1]) / 2, (box[5] - box[2]) / 2
        x, y, z = box[0] + half_x - eye[0], box[1] + half_y - eye[1], box[2] + half_z - eye[2]
        inside = max(abs(x) - half_x, 0.0) ** 2 + max(abs(z) - half_z, 0.0) ** 2 <= limits[0] ** 2
        inside &= max(half_x, half_y, half_z) * 2 >= limits[1]
        for p in range(len(planes)):
            a, b, c = planes[p, 0], planes[p, 1], planes[p, 2]
            inside &= a * x + b * y + c * z + planes[p, 3] >= -(abs(a) * half_x + abs(b) * half_y + abs(c) * half_z)
        found[count] = row
        count += inside
    return count


@kernel
def write_records(rows: Primitives, chosen: Array, eye: Array, records: Array) -> None:
    """In the layout that prop_instance.glsl reads."""
    for n in range(len(chosen)):
        row, record = chosen[n], records[n]
        for i in range(3):
            for j in range(3):
                record[4 * i + j] = rows.matrices[row, i, j]
            record[4 * i + 3] = rows.matrices[row, i, 3] - eye[i]
        for i in range(OVERRIDES):
            record[12 + i] = rows.overrides[row, i]
        record[20], record[21] = rows.pose_texels[row, 0], rows.pose_texels[row, 1]


@kernel
def mark_chunks(boxes: Array, chosen: Array, eye: Array, near: Array) -> None:
    """Marks, by x and z modulo SLOTS, the chunks within the light volume's reach that the rows touch."""
    for row in chosen:
        left = math.floor(max(boxes[row, 0] - 1, eye[0] - LIGHT_VOLUME_REACH - 1)) >> 4
        right = math.floor(min(boxes[row, 3] + 1, eye[0] + LIGHT_VOLUME_REACH + 1)) >> 4
        back = math.floor(max(boxes[row, 2] - 1, eye[2] - LIGHT_VOLUME_REACH - 1)) >> 4
        front = math.floor(min(boxes[row, 5] + 1, eye[2] + LIGHT_VOLUME_REACH + 1)) >> 4
        for x in range(left, min(right + 1, left + SLOTS)):
            for z in range(back, min(front + 1, back + SLOTS)):
                near[x % SLOTS, z % SLOTS] = True


def sort_scratch() -> Array:
    return np.zeros(_SORT_BINS + 1, np.int64)


@kernel
def sort_triangles(positions: Array, indices: Array, to_eye: Array, depths: Array, bins: Array, out: Array) -> None:
    """Orders triangles from far to near by their middles, with a counting sort. to_eye is a 3x4 matrix."""
    nearest, furthest = np.inf, 0.0
    for t in range(len(depths)):
        a, b, c = positions[indices[3 * t]], positions[indices[3 * t + 1]], positions[indices[3 * t + 2]]
        squared = 0.0
        for i in range(3):
            along = 3.0 * to_eye[i, 3]
            for j in range(3):
                along += to_eye[i, j] * (a[j] + b[j] + c[j])
            squared += along * along
        # The cap also replaces the NaN that an overflow leaves, which would index out of bounds.
        depths[t] = math.sqrt(squared) if squared < 1e60 else 1e30
        nearest, furthest = min(nearest, depths[t]), max(furthest, depths[t])
    scale = (_SORT_BINS - 1) / max(furthest - nearest, 1e-30)
    bins[:] = 0
    for t in range(len(depths)):
        bins[int((furthest - depths[t]) * scale) + 1] += 1
    for i in range(_SORT_BINS):
        bins[i + 1] += bins[i]
    for t in range(len(depths)):
        which = int((furthest - depths[t]) * scale)
        for corner in range(3):
            out[3 * bins[which] + corner] = indices[3 * t + corner]
        bins[which] += 1
