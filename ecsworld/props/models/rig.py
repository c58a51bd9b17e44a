"""A model's nodes, skins and clips, as the flat arrays that the posing kernel reads."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ecsworld.geometry.origins import from_origins
from ecsworld.gltf.model import Channel, Geometry, Model
from ecsworld.maths import Array
from ecsworld.physics.matrices import FIELDS, POSITION, ROTATION, SCALE
from ecsworld.props.models.parts import Part

STEP, LINEAR, CUBICSPLINE = range(3)
_INTERPOLATIONS = {"STEP": STEP, "LINEAR": LINEAR, "CUBICSPLINE": CUBICSPLINE}
_FIELD_OF = {"translation": POSITION, "rotation": ROTATION, "scale": SCALE}
_WXYZ = [3, 0, 1, 2]

# The columns of Rig.channels and Rig.parts.
TARGET, WIDTH, IS_ROTATION, INTERPOLATION, FIRST_KEY, KEYS, FIRST_VALUE = range(7)
NODE, FIRST_JOINT, FIRST_BOX, BOXES, FIRST_WEIGHT, WEIGHTS = range(6)


class Rig(NamedTuple):
    """A pose is one flat array: each node's FIELDS, then every morph weight."""

    parents: Array
    rest: Array
    clip_starts: Array
    """Each clip's first channel, and the end of the last."""
    channels: Array
    times: Array
    values: Array
    joints: Array
    """The nodes of all skins, one skin after another."""
    inverse_binds: Array
    anchors: Array
    """For each joint, a joint of the same skin that moves some vertices, and so lies near them."""
    parts: Array
    copies: Array
    """Each part's matrix within its node."""
    boxes: Array
    """A joint (or -1), then the low and high corners of the vertices that it moves."""
    morph_reach: Array
    """For each weight, the furthest that it moves any vertex."""


def build_rig(model: Model, geometries: Sequence[Geometry], parts: Sequence[Part]) -> Rig:
    nodes = model.nodes
    first_weight = np.cumsum([0, *(len(node.weights) for node in nodes)])
    first_joint = np.cumsum([0, *(len(skin.joints) for skin in model.skins)])
    rest = [np.concatenate([node.translation, node.rotation[_WXYZ], node.scale]) for node in nodes]

    channels = [channel for clip in model.clips for channel in clip.channels]
    # Channels that are keyed at the same times share them, so that the kernel searches them once.
    times = {channel.times.tobytes(): channel.times for channel in channels}
    first_key = dict(zip(times, np.cumsum([0, *map(len, times.values())]), strict=False))
    first_value = np.cumsum([0, *(channel.values.size for channel in channels)])

    def describe(number: int, channel: Channel) -> tuple[int, ...]:
        if channel.path == "weights":
            target = len(nodes) * FIELDS + first_weight[channel.node]
        else:
            target = channel.node * FIELDS + _FIELD_OF[channel.path]
        shape = channel.values.shape[-1], channel.path == "rotation", _INTERPOLATIONS[channel.interpolation]
        return target, *shape, first_key[channel.times.tobytes()], len(channel.times), first_value[number]

    boxes = [_joint_boxes(geometry) for geometry in geometries]
    whole = [np.array([[-1, *geometry.bounds.min, *geometry.bounds.max]]) for geometry in geometries]
    first_box = np.cumsum([len(whole), *map(len, boxes)])
    morph_reach = np.zeros(first_weight[-1])
    rows, anchors, skin_origins = [], np.zeros(len(model.skins), np.int64), np.zeros((len(model.skins), 3))
    for part in parts:
        skin, number = nodes[part.node].skin, part.geometry
        if part.skinned and skin is not None:
            anchors[skin], skin_origins[skin] = first_joint[skin] + boxes[number][0, 0], part.origin
        skinning = (
            (first_joint[skin], first_box[number], len(boxes[number])) if part.skinned and skin is not None else None
        )
        rows.append((part.node, *(skinning or (-1, number, 1)), first_weight[part.node], len(nodes[part.node].weights)))
        if (morphs := geometries[number].morphs) is not None:
            reach = morph_reach[first_weight[part.node] : first_weight[part.node + 1]]
            np.maximum(reach, np.abs(morphs.positions).max(axis=(1, 2)), out=reach)

    binds = _concatenate([skin.inverse_bind_matrices for skin in model.skins], np.float64).reshape(-1, 4, 4)
    rig = Rig(
        parents=np.array([node.parent for node in nodes], np.int64),
        rest=_concatenate([*rest, *(node.weights for node in nodes)], np.float64),
        clip_starts=np.cumsum([0, *(len(clip.channels) for clip in model.clips)], dtype=np.int64),
        channels=np.array([describe(*pair) for pair in enumerate(channels)], np.int64).reshape(-1, 7),
        times=_concatenate(list(times.values()), np.float64),
        values=_concatenate([c.values[..., _WXYZ] if c.path == "rotation" else c.values for c in channels], np.float32),
        joints=_concatenate([skin.joints for skin in model.skins], np.int64),
        inverse_binds=from_origins(binds, skin_origins.repeat(np.diff(first_joint), axis=0)),
        anchors=anchors.repeat(np.diff(first_joint)),
        parts=np.array(rows, np.int64).reshape(-1, 6),
        copies=_concatenate([part.copy for part in parts], np.float64).reshape(-1, 4, 4),
        boxes=_concatenate([*whole, *boxes], np.float64).reshape(-1, 7),
        morph_reach=morph_reach,
    )
    return _without_constant_channels(rig)


def _without_constant_channels(rig: Rig) -> Rig:
    """Exporters key every property of every bone, and most of those never leave the rest pose."""
    channels = rig.channels
    owners = np.repeat(np.arange(len(channels), dtype=np.int32), np.diff([*channels[:, FIRST_VALUE], len(rig.values)]))
    fields = (np.arange(len(owners)) - channels[owners, FIRST_VALUE]) % channels[owners, WIDTH]
    rest = rig.rest[channels[owners, TARGET] + fields].astype(np.float32)
    # In map coordinates, what would pass for rounding is a real move.
    differs = np.abs(rig.values - rest) > 1e-7 + np.minimum(2e-7 * np.abs(rest), 1e-4)
    kept = channels[:, INTERPOLATION] == CUBICSPLINE
    kept[owners[differs]] = True
    return rig._replace(channels=channels[kept], clip_starts=np.append(0, np.cumsum(kept))[rig.clip_starts])


def _concatenate(arrays: Sequence[Array], dtype: type) -> Array:
    return np.concatenate([np.zeros(0), *(array.ravel() for array in arrays)]).astype(dtype)


def _joint_boxes(geometry: Geometry) -> Array:
    """A skinned vertex is a blend of where its joints would put it, so it stays within their boxes' hull."""
    if geometry.joints is None or geometry.weights is None:
        return np.zeros((0, 7))
    vertices, slots = np.nonzero(geometry.weights)
    joints = geometry.joints[vertices, slots]
    order = np.argsort(joints, kind="stable")
    used, starts = np.unique(joints[order], return_index=True)
    points = geometry.positions[vertices[order]]
    return np.column_stack([used, np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)])
