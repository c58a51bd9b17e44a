"""Samples clips and works out poses, as section 3.11 and Appendix C of the glTF 2.0 specification define them."""

import math
from typing import Final, NamedTuple

import numpy as np

from ecsworld.jit import kernel, routine, unsigned
from ecsworld.maths import Array
from ecsworld.physics.matrices import (
    FIELDS,
    POSITION,
    ROTATION,
    SCALE,
    Quad,
    affine_at,
    determinant,
    matrix_row,
    rotation_matrix,
    row_times,
)
from ecsworld.physics.vectors import Triple
from ecsworld.props.models.rig import (
    BOXES,
    CUBICSPLINE,
    FIRST_BOX,
    FIRST_JOINT,
    FIRST_KEY,
    FIRST_VALUE,
    FIRST_WEIGHT,
    INTERPOLATION,
    IS_ROTATION,
    KEYS,
    NODE,
    STEP,
    TARGET,
    WEIGHTS,
    WIDTH,
    Rig,
)

CLIP: Final = 0
TIME: Final = 1
FADING: Final = 2
"""The columns of Poses.playback: the clip (or -1), seconds into it, and the weight of the faded pose."""
LEADER, FOLLOWER, ORIGIN, AXIS, CORRECTION, PIN_SIZE = 0, 1, 2, 3, 6, 9
"""The columns of a pin, which cancels root motion, and their number.

LEADER and FOLLOWER are the offsets of two nodes' positions in a pose. The leader's travel is its position along AXIS,
minus ORIGIN. That times CORRECTION is subtracted from the follower's position.
"""
_SKIN_GRID = 4096.0
"""A palette is float32, so it is relative to the point of this grid that is nearest to its skin."""


class Poses(NamedTuple):
    """The columns of a PoseTable, in a form that numba takes. Each is indexed first by pose."""

    playback: Array
    pinned: Array
    """The range of the pins that keep its clip in place."""
    faded: Array
    """The pose that is being faded from."""
    overrides: Array
    """Values that replace the clip's. NaN where there is none."""
    local: Array
    palette: Array
    """For the GPU: three rows of each joint's matrix, then the morph weights."""
    offsets: Array
    """Each part's matrix, in the model's space."""
    boxes: Array
    """Each part's bounds, in its own space."""
    flipped: Array
    """Whether a part's skin mirrors it."""


@kernel
def update_poses(rig: Rig, poses: Poses, rows: Array, pins: Array, matrices: Array) -> None:
    """Computes the poses in the given rows. matrices is scratch, for three rows of each node's matrix."""
    # The routines take arrays, since a Rig or Poses is copied whole for each call.
    for row in rows:
        local, overrides = poses.local[row], poses.overrides[row]
        playback, palette = poses.playback[row], poses.palette[row]
        rest, clip, weights = rig.rest, np.int64(playback[CLIP]), len(matrices) * FIELDS
        for i in range(len(local)):
            local[unsigned(i)] = rest[unsigned(i)]
        if clip >= 0:
            first, end = rig.clip_starts[clip], rig.clip_starts[clip + 1]
            _sample(rig.channels, first, end, rig.times, rig.values, playback[TIME], local)
        for pin in range(poses.pinned[row, 0], poses.pinned[row, 1]):
            _apply_pin(pins[pin], local)
        if playback[FADING] > 0:
            _fade(local, poses.faded[row], weights, playback[FADING])
        for i in range(len(local)):
            value, override = local[unsigned(i)], overrides[unsigned(i)]
            local[unsigned(i)] = value if math.isnan(override) else override
        _place_nodes(rig.parents, local, matrices)
        _fill_palette(rig.joints, rig.anchors, rig.inverse_binds, matrices, palette)
        for weight in range(len(rig.morph_reach)):
            palette[3 * len(rig.joints) + weight, 0] = local[weights + weight]
        offsets, boxes = poses.offsets[row], poses.boxes[row]
        for number in range(len(rig.parts)):
            part, offset, box, pad = rig.parts[number], offsets[number], boxes[number], 0.0
            for weight in range(part[FIRST_WEIGHT], part[FIRST_WEIGHT] + part[WEIGHTS]):
                pad += abs(local[weights + weight]) * rig.morph_reach[weight]
            _place_part(matrices, part, rig.copies, number, offset)
            if part[FIRST_JOINT] < 0:
                for i in range(6):
                    box[i] = rig.boxes[part[FIRST_BOX], 1 + i] + (pad if i >= 3 else -pad)
            else:
                origin = _skin_origin(rig.joints, rig.inverse_binds, matrices, rig.anchors[part[FIRST_JOINT]])
                offset[0, 3], offset[1, 3], offset[2, 3] = origin
                poses.flipped[row, number] = _bound_skin(part, rig.boxes, palette, pad, box)


@routine
def _sample(channels: Array, first: int, end: int, times: Array, values: Array, time: float, local: Array) -> None:
    """Samples a range of channels. Neighbours usually have the same times, which are then searched once."""
    searched, key, following, span, fraction = -1, 0, 0, 0.0, 0.0
    for number in range(unsigned(first), unsigned(end)):
        channel = channels[number]
        first_key, keys, width = channel[FIRST_KEY], channel[KEYS], channel[WIDTH]
        if first_key != searched:
            searched, key = first_key, _key_before(times, first_key, keys, time)
            following = key + (key + 1 < keys)
            since, span = time - times[first_key + key], times[first_key + following] - times[first_key + key]
            fraction = since / span if span > 0 and since > 0 else 0.0
        t = 0.0 if channel[INTERPOLATION] == STEP else fraction
        target, first_value = channel[TARGET], channel[FIRST_VALUE]
        start, stop = first_value + key * width, first_value + following * width
        if channel[INTERPOLATION] == CUBICSPLINE:
            # Each key is three values: the tangent that arrives, the value, and the tangent that leaves.
            start, stop = first_value + (3 * key + 1) * width, first_value + (3 * following + 1) * width
            for i in range(width):
                a, leaving = values[start + i], values[start + width + i]
                arriving, b = values[stop - width + i], values[stop + i]
                local[target + i] = (
                    a + (b - a) * t * t * (3 - 2 * t) + span * t * (1 - t) * (leaving * (1 - t) - arriving * t)
                )
            if channel[IS_ROTATION]:
                _set_normalised(local, target, _quad(local, target))
        elif channel[IS_ROTATION]:
            _set_normalised(local, target, _slerp(_quad(values, start), _quad(values, stop), t))
        else:
            for i in range(width):
                a = np.float64(values[unsigned(start + i)])
                local[unsigned(target + i)] = a + (values[unsigned(stop + i)] - a) * t


@routine
def _key_before(times: Array, first: int, keys: int, time: float) -> int:
    """The last key that is not after a time, or else the first."""
    key, above = 0, keys
    while above - key > 1:
        middle = (key + above) >> 1
        key, above = (middle, above) if times[unsigned(first + middle)] <= time else (key, middle)
    return key


@routine
def _triple(local: Array, at: int) -> Triple:
    return local[unsigned(at)], local[unsigned(at + 1)], local[unsigned(at + 2)]


@routine
def _quad(values: Array, at: int) -> Quad:
    return (
        np.float64(values[unsigned(at)]),
        np.float64(values[unsigned(at + 1)]),
        np.float64(values[unsigned(at + 2)]),
        np.float64(values[unsigned(at + 3)]),
    )


@routine
def _slerp(a: Quad, b: Quad, t: float) -> Quad:
    """Takes the shorter way round. The result is not normalised."""
    cosine = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
    p, q = 1 - t, t
    if abs(cosine) < 0.9999:
        angle = math.acos(abs(cosine))
        p, q = math.sin(p * angle), math.sin(q * angle)
    q = math.copysign(q, cosine)
    return a[0] * p + b[0] * q, a[1] * p + b[1] * q, a[2] * p + b[2] * q, a[3] * p + b[3] * q


@routine
def _set_normalised(local: Array, at: int, rotation: Quad) -> None:
    w, x, y, z = rotation
    length = math.sqrt(w * w + x * x + y * y + z * z)
    unit = (w / length, x / length, y / length, z / length) if length > 1e-12 else (1.0, 0.0, 0.0, 0.0)
    local[unsigned(at)], local[unsigned(at + 1)], local[unsigned(at + 2)], local[unsigned(at + 3)] = unit


@routine
def _apply_pin(pin: Array, local: Array) -> None:
    travel = -pin[ORIGIN]
    for i in range(3):
        travel += local[np.int64(pin[LEADER]) + i] * pin[AXIS + i]
    for i in range(3):
        local[np.int64(pin[FOLLOWER]) + i] -= travel * pin[CORRECTION + i]


@routine
def _fade(local: Array, faded: Array, first_weight: int, left: float) -> None:
    for i in range(len(local)):
        if i >= first_weight or not ROTATION <= i % FIELDS < SCALE:
            local[i] += (faded[i] - local[i]) * left
    for at in range(ROTATION, first_weight, FIELDS):
        _set_normalised(local, at, _slerp(_quad(local, at), _quad(faded, at), left))


@routine
def _place_nodes(parents: Array, local: Array, matrices: Array) -> None:
    """Fills in each node's matrix, in the model's space."""
    for node in range(len(parents)):
        at, out = node * FIELDS, matrices[node]
        a, b, c = rotation_matrix(_quad(local, at + ROTATION))
        (x, y, z), (sx, sy, sz) = _triple(local, at + POSITION), _triple(local, at + SCALE)
        own = (
            (a[0] * sx, a[1] * sy, a[2] * sz, x),
            (b[0] * sx, b[1] * sy, b[2] * sz, y),
            (c[0] * sx, c[1] * sy, c[2] * sz, z),
        )
        parent = parents[node]
        for i in range(3):
            row = own[i] if parent < 0 else row_times(matrix_row(matrices, parent, i), own)
            out[i, 0], out[i, 1], out[i, 2], out[i, 3] = row


@routine
def _fill_palette(joints: Array, anchors: Array, binds: Array, matrices: Array, palette: Array) -> None:
    anchor, origin = -1, (0.0, 0.0, 0.0)
    for joint in range(len(joints)):
        if anchors[joint] != anchor:
            anchor, origin = anchors[joint], _skin_origin(joints, binds, matrices, anchors[joint])
        node, bind = joints[joint], affine_at(binds, joint)
        for i in range(3):
            x, y, z, w = matrix_row(matrices, node, i)
            out = palette[unsigned(3 * joint + i)]
            out[0], out[1], out[2], out[3] = row_times((x, y, z, w - origin[i]), bind)


@routine
def _skin_origin(joints: Array, binds: Array, matrices: Array, anchor: int) -> Triple:
    (a, b, c), bind = affine_at(matrices, joints[anchor]), affine_at(binds, anchor)
    return _snap(row_times(a, bind)[3]), _snap(row_times(b, bind)[3]), _snap(row_times(c, bind)[3])


@routine
def _snap(place: float) -> float:
    return float(np.rint(place / _SKIN_GRID) * _SKIN_GRID)


@routine
def _place_part(matrices: Array, part: Array, copies: Array, number: int, offset: Array) -> None:
    """A skinned part does not follow its node."""
    copy, node, skinned = affine_at(copies, number), part[NODE], part[FIRST_JOINT] >= 0
    for i in range(3):
        row = copy[i] if skinned else row_times(matrix_row(matrices, node, i), copy)
        offset[i, 0], offset[i, 1], offset[i, 2], offset[i, 3] = row
    offset[3, 3] = 1.0


@routine
def _bound_skin(part: Array, boxes: Array, palette: Array, pad: float, box: Array) -> bool:
    """Sets box to hold each joint's box, padded and then posed. Returns whether the last joint mirrors the part."""
    for i in range(3):
        box[i], box[i + 3] = np.inf, -np.inf
    texel = 0
    for entry in range(part[FIRST_BOX], part[FIRST_BOX] + part[BOXES]):
        own = boxes[unsigned(entry)]
        texel = 3 * (part[FIRST_JOINT] + np.int64(own[0]))
        x, y, z = (own[1] + own[4]) / 2, (own[2] + own[5]) / 2, (own[3] + own[6]) / 2
        dx, dy, dz = (own[4] - own[1]) / 2 + pad, (own[5] - own[2]) / 2 + pad, (own[6] - own[3]) / 2 + pad
        for i in range(3):
            a, b, c, d = _quad(palette[unsigned(texel + i)], 0)
            middle, half = d + a * x + b * y + c * z, abs(a) * dx + abs(b) * dy + abs(c) * dz
            box[i], box[i + 3] = min(box[i], middle - half), max(box[i + 3], middle + half)
    return part[BOXES] > 0 and determinant(palette[texel:]) < 0
