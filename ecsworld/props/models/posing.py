"""Samples clips and works out poses, as section 3.11 and Appendix C of the glTF 2.0 specification define them."""

import math
from typing import NamedTuple

import numpy as np

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.physics.matrices import FIELDS, ROTATION, compose, determinant, grow_box, premultiply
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

CLIP, TIME, FADING = range(3)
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
    matrices: Array
    """Each node's matrix, in the model's space."""
    palette: Array
    """For the GPU: three rows of each joint's matrix, then the morph weights."""
    offsets: Array
    """Each part's matrix, in the model's space."""
    boxes: Array
    """Each part's bounds, in its own space."""
    flipped: Array
    """Whether a part's skin mirrors it."""


@kernel
def update_poses(rig: Rig, poses: Poses, rows: Array, pins: Array, scratch: Array) -> None:
    """Computes the poses in the given rows. scratch is at least as long as a pose."""
    for row in rows:
        local, playback = poses.local[row], poses.playback[row]
        for i in range(len(local)):
            local[i] = rig.rest[i]
        clip = int(playback[CLIP])
        if clip >= 0:
            for channel in range(rig.clip_starts[clip], rig.clip_starts[clip + 1]):
                _sample(rig, rig.channels[channel], playback[TIME], local, scratch)
        for pin in range(poses.pinned[row, 0], poses.pinned[row, 1]):
            _apply_pin(pins[pin], local)
        if playback[FADING] > 0:
            _fade(local, poses.faded[row], len(rig.parents), playback[FADING])
        for i in range(len(local)):
            if not math.isnan(poses.overrides[row, i]):
                local[i] = poses.overrides[row, i]
        matrices = poses.matrices[row]
        for node in range(len(rig.parents)):
            compose(local[node * FIELDS :], matrices[node])
            if rig.parents[node] >= 0:
                premultiply(matrices[rig.parents[node]], matrices[node])
        _fill_palette(rig, matrices, local, poses.palette[row])
        _place_parts(rig, poses, row)


@routine
def _sample(rig: Rig, channel: Array, time: float, local: Array, scratch: Array) -> None:
    times, values = rig.times[channel[FIRST_KEY] :], rig.values[channel[FIRST_VALUE] :]
    out, width = local[channel[TARGET] :], channel[WIDTH]
    key, above = 0, channel[KEYS]
    while above - key > 1:
        middle = (key + above) // 2
        key, above = (middle, above) if times[middle] <= time else (key, middle)
    following = min(key + 1, channel[KEYS] - 1)
    span = times[following] - times[key]
    t = max((time - times[key]) / span, 0.0) if span > 0 and channel[INTERPOLATION] != STEP else 0.0
    if channel[INTERPOLATION] == CUBICSPLINE:
        for i in range(width):
            start, leaving = values[(3 * key + 1) * width + i], values[(3 * key + 2) * width + i]
            arriving, end = values[3 * following * width + i], values[(3 * following + 1) * width + i]
            out[i] = (
                start + (end - start) * t * t * (3 - 2 * t) + span * t * (1 - t) * (leaving * (1 - t) - arriving * t)
            )
        if channel[IS_ROTATION]:
            _normalise(out)
        return
    for i in range(width):
        out[i], scratch[i] = values[key * width + i], values[following * width + i]
    if channel[IS_ROTATION]:
        _slerp(out, scratch, t)
    else:
        _lerp(out, scratch, width, t)


@routine
def _apply_pin(pin: Array, local: Array) -> None:
    travel = -pin[ORIGIN]
    for i in range(3):
        travel += local[int(pin[LEADER]) + i] * pin[AXIS + i]
    for i in range(3):
        local[int(pin[FOLLOWER]) + i] -= travel * pin[CORRECTION + i]


@routine
def _lerp(out: Array, to: Array, width: int, t: float) -> None:
    for i in range(width):
        out[i] += (to[i] - out[i]) * t


@routine
def _slerp(out: Array, to: Array, t: float) -> None:
    """Takes the shorter way round."""
    cosine = out[0] * to[0] + out[1] * to[1] + out[2] * to[2] + out[3] * to[3]
    first, second = 1 - t, t
    if abs(cosine) < 0.9999:
        angle = math.acos(abs(cosine))
        first, second = math.sin(first * angle), math.sin(second * angle)
    for i in range(4):
        out[i] = out[i] * first + to[i] * math.copysign(second, cosine)
    _normalise(out)


@routine
def _normalise(rotation: Array) -> None:
    length = math.sqrt(rotation[0] ** 2 + rotation[1] ** 2 + rotation[2] ** 2 + rotation[3] ** 2)
    for i in range(4):
        rotation[i] = rotation[i] / length if length > 1e-12 else 1.0 * (i == 0)


@routine
def _fade(local: Array, faded: Array, nodes: int, left: float) -> None:
    for start in range(0, nodes * FIELDS, FIELDS):
        _lerp(local[start:], faded[start:], ROTATION, left)
        _slerp(local[start + ROTATION :], faded[start + ROTATION :], left)
        _lerp(local[start + ROTATION + 4 :], faded[start + ROTATION + 4 :], 3, left)
    _lerp(local[nodes * FIELDS :], faded[nodes * FIELDS :], len(local) - nodes * FIELDS, left)


@routine
def _fill_palette(rig: Rig, matrices: Array, local: Array, palette: Array) -> None:
    anchor, origin = -1, (0.0, 0.0, 0.0)
    for joint in range(len(rig.joints)):
        if rig.anchors[joint] != anchor:
            anchor, origin = rig.anchors[joint], _skin_origin(rig, matrices, joint)
        matrix, bind = matrices[rig.joints[joint]], rig.inverse_binds[joint]
        for i in range(3):
            for j in range(4):
                total = matrix[i, 0] * bind[0, j] + matrix[i, 1] * bind[1, j] + matrix[i, 2] * bind[2, j]
                palette[3 * joint + i, j] = total + (matrix[i, 3] - origin[i]) * (j == 3)
    for weight in range(len(rig.morph_reach)):
        palette[3 * len(rig.joints) + weight, 0] = local[len(rig.parents) * FIELDS + weight]


@routine
def _skin_origin(rig: Rig, matrices: Array, joint: int) -> Triple:
    matrix, bind = matrices[rig.joints[rig.anchors[joint]]], rig.inverse_binds[rig.anchors[joint]]
    return _snap_to_grid(matrix[0], bind), _snap_to_grid(matrix[1], bind), _snap_to_grid(matrix[2], bind)


@routine
def _snap_to_grid(row: Array, bind: Array) -> float:
    place = row[0] * bind[0, 3] + row[1] * bind[1, 3] + row[2] * bind[2, 3] + row[3]
    return float(np.rint(place / _SKIN_GRID) * _SKIN_GRID)


@routine
def _place_parts(rig: Rig, poses: Poses, row: int) -> None:
    weights = poses.local[row, len(rig.parents) * FIELDS :]
    for number in range(len(rig.parts)):
        part, offset, box = rig.parts[number], poses.offsets[row, number], poses.boxes[row, number]
        for i in range(16):
            offset[i >> 2, i & 3] = rig.copies[number, i >> 2, i & 3]
        pad = 0.0
        for weight in range(part[FIRST_WEIGHT], part[FIRST_WEIGHT] + part[WEIGHTS]):
            pad += abs(weights[weight]) * rig.morph_reach[weight]
        if part[FIRST_JOINT] < 0:
            premultiply(poses.matrices[row, part[NODE]], offset)
            for i in range(6):
                box[i] = rig.boxes[part[FIRST_BOX], 1 + i] + (pad if i >= 3 else -pad)
            continue
        offset[0, 3], offset[1, 3], offset[2, 3] = _skin_origin(rig, poses.matrices[row], part[FIRST_JOINT])
        box[:3], box[3:] = np.inf, -np.inf
        for entry in range(part[FIRST_BOX], part[FIRST_BOX] + part[BOXES]):
            joint = poses.palette[row, 3 * (part[FIRST_JOINT] + int(rig.boxes[entry, 0])) :]
            grow_box(box, joint, rig.boxes[entry, 1:], pad)
            poses.flipped[row, number] = determinant(joint) < 0
