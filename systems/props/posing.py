"""Turns clips and moved nodes into poses."""

import math

import numpy as np

from ecsworld.components import Animation, Transform
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Quat, Vec3, to_number, to_quat, to_vec3
from ecsworld.physics.matrices import FIELDS, POSITION, ROTATION, SCALE
from ecsworld.props.assets import ModelAsset
from ecsworld.props.builder import PropBuilder
from ecsworld.props.events import PropFailed
from ecsworld.props.in_place import root_motion_pins
from ecsworld.props.models.posing import CLIP, FADING, TIME
from ecsworld.props.placement import Placement
from ecsworld.props.poses import NO_PINS
from ecsworld.props.table import PrimitiveTable

_FIELD_RANGES = slice(POSITION, ROTATION), slice(ROTATION, SCALE), slice(SCALE, FIELDS)


def posing(world: World, dt: float) -> None:
    builder = world.resource(PropBuilder)
    for entity, (_, placement) in world.query(Animation, Placement):
        if placement.built and entity not in builder.nodes.posed and world.try_get(entity, Placement) is placement:
            builder.nodes.ensure_own_pose(placement)
    moved: dict[ModelAsset, list[Placement]] = {}
    for entity, placement in list(builder.nodes.posed.items()):
        played = _follow_clip(world, placement, world.try_get(entity, Animation))
        if (placement.nodes and _read_nodes(world, placement)) or played:
            moved.setdefault(placement.asset, []).append(placement)
    builder.shape_cache.clear()
    for asset, group in moved.items():
        rows = np.array([placement.pose for placement in group], np.int64)
        asset.poses.update(rows)
        world.resource(PrimitiveTable).copy_poses(asset.poses, rows)
        for placement in group:
            if placement.nodes:
                _write_nodes(world, placement)


def _follow_clip(world: World, placement: Placement, playing: Animation | None) -> bool:
    """Copies an Animation into its pose's playback. Returns whether that changed."""
    poses, prepared = placement.asset.poses, placement.asset.prepared
    before = poses.playback[placement.pose].tolist()
    clip, time = int(before[CLIP]), 0.0
    wanted = None if playing is None else playing.clip
    starts = wanted != placement.clip
    if starts:
        # A first clip starts at once. Fading from the current pose is smooth even in the middle of another fade.
        placement.fading = float(placement.clip is not None and (playing is None or playing.fade > 0))
        poses.faded[placement.pose] = poses.local[placement.pose]
        unedited_times = before[TIME], poses.clocks[placement.pose]
        if playing is not None and placement.clip is not None:
            playing.begun = False
            if playing.time in unedited_times:
                playing.time = 0.0
        placement.clip, clip = wanted, -1
        try:
            clip = -1 if wanted is None or placement.asset.error else prepared.clip(wanted)
        except BadValueError as error:
            world.emit(PropFailed(placement.entity, "animation", str(error)))
    if playing is not None and clip >= 0:
        time, length = playing.time, prepared.model.clips[clip].duration
        if not math.isfinite(time):
            to_number(time, f"The time of entity {placement.entity}'s Animation")
        if time <= 0 and playing.speed < 0 and not (playing.begun or playing.loop):
            time, playing.begun = length, True
        if not 0 <= time < length:
            time = playing.time = time % length if playing.loop and length else min(max(time, 0.0), length)
    pinned = NO_PINS if playing is None or clip < 0 else root_motion_pins(world, placement, playing, clip, starts)
    if repinned := pinned != placement.pinned:
        if not starts and playing is not None and playing.fade > 0:
            placement.fading, poses.faded[placement.pose] = 1.0, poses.local[placement.pose]
        poses.pinned[placement.pose] = placement.pinned = pinned
    now = [0.0] * 3
    now[CLIP], now[TIME], now[FADING] = clip, time, placement.fading
    poses.playback[placement.pose] = now
    return bool(now != before) or repinned


def _read_nodes(world: World, placement: Placement) -> bool:
    """Overrides each field of a node's Transform that a plugin has written. Returns whether there were any."""
    poses, written = placement.asset.poses, False
    seen = poses.node_transforms[placement.pose]
    for number, entity in placement.nodes.items():
        if (transform := world.try_get(entity, Transform)) is None:
            continue
        values = [*transform.position, *transform.rotation, *transform.scale]
        posed = poses.local[placement.pose, number * FIELDS : (number + 1) * FIELDS].tolist()
        replaced, seen[entity] = seen.get(entity, transform) is not transform, transform
        for part, assigned in zip(_FIELD_RANGES, world.resource(Transforms).written(entity), strict=True):
            if replaced or assigned or values[part] != posed[part]:
                # A change in place may not have been checked yet.
                to_vec3(transform.position + transform.scale, "A node's position and scale")
                to_quat(transform.rotation)
                poses.overrides[placement.pose, number * FIELDS :][part], written = values[part], True
    return written


def _write_nodes(world: World, placement: Placement) -> None:
    """The system `transforms` runs next, and clears the flags that these writes set."""
    for number, entity in placement.nodes.items():
        if (transform := world.try_get(entity, Transform)) is not None:
            posed = placement.asset.poses.local[placement.pose, number * FIELDS : (number + 1) * FIELDS].tolist()
            for name, kind, part in zip(
                ("position", "rotation", "scale"), (Vec3, Quat, Vec3), _FIELD_RANGES, strict=True
            ):
                # A plugin may be holding the old object, to change it in place again.
                if list(getattr(transform, name)) != posed[part]:
                    setattr(transform, name, kind(*posed[part]))
