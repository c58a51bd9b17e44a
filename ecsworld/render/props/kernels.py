"""Kernels that prepare props for drawing: instance records, sort keys, culling and triangle order."""

import math

import numpy as np

from ecsworld.jit import kernel, routine, unsigned
from ecsworld.maths import Array
from ecsworld.physics.matrices import TURNED, determinant
from ecsworld.render.constants import LIGHT_VOLUME, LIGHT_VOLUME_REACH
from ecsworld.voxel.layout import SIZE

# Flags for the passes that draw a primitive.
SOLID, BLENDED, CASTS, CASTS_FOR_LAMPS = 1, 2, 4, 8
DECAL = 16
"""Stored with the pass flags: part of it is coplanar with another surface of its model."""
OVERRIDES = 8
"""Floats in a material override: colour, opacity, emission and unlit. Negative keeps the model's value."""
FIRST_OVERRIDE = 12
"""Where they begin in a record, after the three rows of the basis. prop_instance.glsl has the layout."""
UNLAYERED = -1
"""The rank of a primitive that is never drawn as a decal, even if it is flat."""
PAGE_SHIFT = 9
"""Records are uploaded in pages of this many bits of rows."""
LIGHT_VOLUME_CHUNKS = LIGHT_VOLUME // SIZE
LAYERS_PER_OCTAVE = 64
_CHUNK_MASK = LIGHT_VOLUME_CHUNKS - 1
_MAX_CELL = 1e9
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
def update_turned(
    moved: Array,
    bases: Array,
    local_boxes: Array,
    flipped: Array,
    batch_ids: Array,
    passes: Array,
    ranks: Array,
    pose_texels: Array,
    keys: Array,
    layers: Array,
    records: Array,
    pages: Array,
) -> None:
    """Updates the keys, layers and records of the rows flagged as TURNED, and flags their pages."""
    for row in range(len(moved)):
        if moved[row] & TURNED:
            basis = bases[row]
            keys[row] = 2 * batch_ids[row] + ((determinant(basis) < 0) != flipped[row])
            layers[row] = 0 if ranks[row] == UNLAYERED else _layer(basis, local_boxes[row], passes[row] & DECAL != 0)
            for i in range(3):
                for j in range(3):
                    records[row, 4 * i + j] = basis[i, j]
            records[row, 3], records[row, 7] = pose_texels[row, 0], pose_texels[row, 1]
            pages[row >> PAGE_SHIFT] = True


@kernel
def update_places(
    moved: Array,
    origins: Array,
    boxes: Array,
    passes: Array,
    cells: Array,
    fractions: Array,
    pages: Array,
    last_boxes: Array,
    regions: Array,
) -> int:
    """Updates the places of the rows flagged as moved, flags their pages, and clears the rows' flags.

    For each that casts shadows, it lists in regions a box around its old and new bounds. The last region takes all
    that do not fit. Returns how many there are.
    """
    count, last = 0, len(regions) - 1
    left = bottom = back = np.inf
    right = top = front = -np.inf
    for row in range(len(moved)):
        if not moved[row]:
            continue
        moved[row], pages[row >> PAGE_SHIFT] = 0, True
        for i in range(3):
            cell = np.floor(min(max(origins[row, i], -_MAX_CELL), _MAX_CELL))
            cells[row, i], fractions[row, 4 + i] = cell, origins[row, i] - cell
        if passes[row] & CASTS:
            left = min(left, last_boxes[row, 0], boxes[row, 0])
            bottom = min(bottom, last_boxes[row, 1], boxes[row, 1])
            back = min(back, last_boxes[row, 2], boxes[row, 2])
            right = max(right, last_boxes[row, 3], boxes[row, 3])
            top = max(top, last_boxes[row, 4], boxes[row, 4])
            front = max(front, last_boxes[row, 5], boxes[row, 5])
            # The bounds are empty until the row's first TRANSFORM stage.
            if count < last and left <= right:
                _set_box(regions[count], left, bottom, back, right, top, front)
                count += 1
                left = bottom = back = np.inf
                right = top = front = -np.inf
        for i in range(6):
            last_boxes[row, i] = boxes[row, i]
    _set_box(regions[count], left, bottom, back, right, top, front)
    return count + (left <= right)


@routine
def _set_box(box: Array, left: float, bottom: float, back: float, right: float, top: float, front: float) -> None:
    box[0], box[1], box[2], box[3], box[4], box[5] = left, bottom, back, right, top, front


@kernel
def cull(
    passes: Array,
    transform_rows: Array,
    sides: Array,
    wanted: int,
    eye: Array,
    planes: Array,
    reach: float,
    min_size: float,
    visible: Array,
) -> None:
    """Flags the rows in any of the wanted passes that are inside four or five planes, within reach and large enough.

    sides is the boxes, flattened. With that fixed stride and no branch, the loop compiles to vector code.
    """
    eye_x, eye_y, eye_z = eye[0], eye[1], eye[2]
    five = _plane(planes, 0), _plane(planes, 1), _plane(planes, 2), _plane(planes, 3), _plane(planes, len(planes) - 1)
    for row in range(len(visible)):
        at = 6 * row
        half = (sides[at + 3] - sides[at]) / 2, (sides[at + 4] - sides[at + 1]) / 2, (sides[at + 5] - sides[at + 2]) / 2
        middle = sides[at] + half[0] - eye_x, sides[at + 1] + half[1] - eye_y, sides[at + 2] + half[2] - eye_z
        far_x, far_z = max(abs(middle[0]) - half[0], 0.0), max(abs(middle[2]) - half[2], 0.0)
        inside = (passes[row] & wanted != 0) & (transform_rows[row] >= 0)
        inside &= (far_x * far_x + far_z * far_z <= reach * reach) & (max(half[0], half[1], half[2]) * 2 >= min_size)
        inside &= _reaches(five[0], middle, half) & _reaches(five[1], middle, half) & _reaches(five[2], middle, half)
        visible[row] = inside & _reaches(five[3], middle, half) & _reaches(five[4], middle, half)


@routine
def _plane(planes: Array, number: int) -> tuple[float, float, float, float]:
    return planes[number, 0], planes[number, 1], planes[number, 2], planes[number, 3]


@routine
def _reaches(plane: tuple[float, ...], middle: tuple[float, ...], half: tuple[float, ...]) -> bool:
    distance = plane[0] * middle[0] + plane[1] * middle[1] + plane[2] * middle[2] + plane[3]
    return distance >= -(abs(plane[0]) * half[0] + abs(plane[1]) * half[1] + abs(plane[2]) * half[2])


@kernel
def mark_chunks(boxes: Array, rows: Array, eye: Array, near: Array) -> None:
    """Marks the chunks within the light volume's reach that the rows touch, by x and z modulo its size."""
    west, east = eye[0] - LIGHT_VOLUME_REACH - 1, eye[0] + LIGHT_VOLUME_REACH + 1
    north, south = eye[2] - LIGHT_VOLUME_REACH - 1, eye[2] + LIGHT_VOLUME_REACH + 1
    for n in range(len(rows)):
        row = unsigned(rows[n])
        left, right = math.floor(max(boxes[row, 0] - 1, west)) >> 4, math.floor(min(boxes[row, 3] + 1, east)) >> 4
        back, front = math.floor(max(boxes[row, 2] - 1, north)) >> 4, math.floor(min(boxes[row, 5] + 1, south)) >> 4
        if right - left > 1 or front - back > 1:
            for x in range(left, min(right + 1, left + LIGHT_VOLUME_CHUNKS)):
                for z in range(back, min(front + 1, back + LIGHT_VOLUME_CHUNKS)):
                    near[x & _CHUNK_MASK, z & _CHUNK_MASK] = True
        elif left <= right and back <= front:
            # Marking a small box's corners needs no loop, whose length could not be predicted.
            near[left & _CHUNK_MASK, back & _CHUNK_MASK] = near[left & _CHUNK_MASK, front & _CHUNK_MASK] = True
            near[right & _CHUNK_MASK, back & _CHUNK_MASK] = near[right & _CHUNK_MASK, front & _CHUNK_MASK] = True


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
