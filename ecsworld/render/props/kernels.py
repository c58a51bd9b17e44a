"""Kernels that prepare props for drawing: sort keys, culling, instance records and triangle order."""

import math

import numpy as np

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.physics.matrices import determinant
from ecsworld.render.constants import LIGHT_VOLUME, LIGHT_VOLUME_REACH
from ecsworld.voxel.layout import SIZE

# Flags for the passes that draw a primitive.
SOLID, BLENDED, CASTS, CASTS_FOR_LAMPS = 1, 2, 4, 8
DECAL = 16
"""Stored with the pass flags: part of it is coplanar with another surface of its model."""
OVERRIDES = 8
"""Floats in a material override: colour, opacity, emission and unlit. Negative keeps the model's value."""
LIGHT_VOLUME_CHUNKS = LIGHT_VOLUME // SIZE
LAYERS_PER_OCTAVE = 64
_SORT_BINS = 1 << 14
_FLATNESS = 0.1
"""A box is flat if its shortest side is at most this much of the next."""


@routine
def _layer(matrix: Array, local_box: Array, is_decal: bool) -> int:
    x = (local_box[3] - local_box[0]) * math.sqrt(matrix[0, 0] ** 2 + matrix[1, 0] ** 2 + matrix[2, 0] ** 2)
    y = (local_box[4] - local_box[1]) * math.sqrt(matrix[0, 1] ** 2 + matrix[1, 1] ** 2 + matrix[2, 1] ** 2)
    z = (local_box[5] - local_box[2]) * math.sqrt(matrix[0, 2] ** 2 + matrix[1, 2] ** 2 + matrix[2, 2] ** 2)
    shortest, area = min(x, y, z), x * y + y * z + z * x
    is_flat = shortest <= _FLATNESS * (x + y + z - shortest - max(x, y, z))
    if not ((is_flat or is_decal) and 0 < area < 2.0**100):
        return 0
    return round((101 - math.log2(area)) * LAYERS_PER_OCTAVE)


@kernel
def update_moved(
    moved: Array,
    matrices: Array,
    local_boxes: Array,
    boxes: Array,
    flipped: Array,
    batch_ids: Array,
    passes: Array,
    keys: Array,
    layers: Array,
    last_boxes: Array,
    regions: Array,
) -> int:
    """Updates the rows flagged as moved, and clears the flags.

    For each that casts shadows, it lists in regions a box around its old and new bounds. Returns how many.
    """
    count = 0
    for row in range(len(moved)):
        if not moved[row]:
            continue
        moved[row] = False
        keys[row] = 2 * batch_ids[row] + ((determinant(matrices[row]) < 0) != flipped[row])
        layers[row] = _layer(matrices[row], local_boxes[row], passes[row] & DECAL != 0)
        old, new, region = last_boxes[row], boxes[row], regions[count]
        for i in range(3):
            region[i], region[i + 3] = min(old[i], new[i]), max(old[i + 3], new[i + 3])
            old[i], old[i + 3] = new[i], new[i + 3]
        # The bounds are empty until the row's first TRANSFORM stage.
        count += passes[row] & CASTS != 0 and region[0] <= region[3]
    return count


@kernel
def cull(
    passes: Array,
    transform_rows: Array,
    boxes: Array,
    wanted: int,
    eye: Array,
    planes: Array,
    reach: float,
    min_size: float,
    found: Array,
) -> int:
    """Lists the rows in any of the wanted passes that are inside the planes, within reach and large enough."""
    count = 0
    for row in range(len(passes)):
        if not passes[row] & wanted or transform_rows[row] < 0:
            continue
        box = boxes[row]
        half_x, half_y, half_z = (box[3] - box[0]) / 2, (box[4] - box[1]) / 2, (box[5] - box[2]) / 2
        x, y, z = box[0] + half_x - eye[0], box[1] + half_y - eye[1], box[2] + half_z - eye[2]
        inside = max(abs(x) - half_x, 0.0) ** 2 + max(abs(z) - half_z, 0.0) ** 2 <= reach**2
        inside &= max(half_x, half_y, half_z) * 2 >= min_size
        for p in range(len(planes)):
            a, b, c = planes[p, 0], planes[p, 1], planes[p, 2]
            inside &= a * x + b * y + c * z + planes[p, 3] >= -(abs(a) * half_x + abs(b) * half_y + abs(c) * half_z)
        found[count] = row
        count += inside
    return count


@kernel
def write_records(
    rows: Array, matrices: Array, overrides: Array, pose_texels: Array, eye: Array, records: Array
) -> None:
    """Writes each row's instance record, in the layout that prop_instance.glsl reads."""
    for n in range(len(rows)):
        row, record = rows[n], records[n]
        for i in range(3):
            for j in range(3):
                record[4 * i + j] = matrices[row, i, j]
            record[4 * i + 3] = matrices[row, i, 3] - eye[i]
        for i in range(OVERRIDES):
            record[12 + i] = overrides[row, i]
        record[20], record[21] = pose_texels[row, 0], pose_texels[row, 1]


@kernel
def mark_chunks(boxes: Array, rows: Array, eye: Array, near: Array) -> None:
    """Marks the chunks within the light volume's reach that the rows touch, by x and z modulo its size."""
    for row in rows:
        left = math.floor(max(boxes[row, 0] - 1, eye[0] - LIGHT_VOLUME_REACH - 1)) >> 4
        right = math.floor(min(boxes[row, 3] + 1, eye[0] + LIGHT_VOLUME_REACH + 1)) >> 4
        back = math.floor(max(boxes[row, 2] - 1, eye[2] - LIGHT_VOLUME_REACH - 1)) >> 4
        front = math.floor(min(boxes[row, 5] + 1, eye[2] + LIGHT_VOLUME_REACH + 1)) >> 4
        for x in range(left, min(right + 1, left + LIGHT_VOLUME_CHUNKS)):
            for z in range(back, min(front + 1, back + LIGHT_VOLUME_CHUNKS)):
                near[x % LIGHT_VOLUME_CHUNKS, z % LIGHT_VOLUME_CHUNKS] = True


def sort_scratch() -> Array:
    return np.zeros(_SORT_BINS + 1, np.int64)


@kernel
def sort_triangles(positions: Array, indices: Array, to_eye: Array, depths: Array, bins: Array, out: Array) -> None:
    """Counting-sorts triangles from far to near by their centroids. to_eye is a 3x4 matrix."""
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
