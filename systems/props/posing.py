"""Turns clips and moved nodes into poses."""

import math
from collections import defaultdict
from itertools import chain, filterfalse
from operator import attrgetter

import numpy as np

from ecsworld.components import Animation, Transform
from ecsworld.components.creatures import Parked, PoseRate
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Quat, Vec3, to_number, to_quat, to_vec3
from ecsworld.physics.matrices import FIELDS, POSITION, ROTATION, SCALE
from ecsworld.props.assets import ModelAsset
from ecsworld.props.builder import PropBuilder
from ecsworld.props.events import PropFailed
from ecsworld.props.in_place import root_motion_pins
from ecsworld.props.models.posing import CLIP, TIME
from ecsworld.props.placement import Placement
from ecsworld.props.poses import NO_PINS

_FIELD_RANGES = slice(POSITION, ROTATION), slice(ROTATION, SCALE), slice(SCALE, FIELDS)
_NOBODY = frozenset[Entity]()
_pose_of, _playback_of = attrgetter("pose"), attrgetter("playback")


def posing(world: World, dt: float) -> None:
    builder = world.resource(PropBuilder)
    posed, holders = builder.nodes.posed, world.resource(Store).holders
    for entity in sorted(holders.get(Animation, _NOBODY).difference(posed, holders.get(Parked, ()))):
        if (placement := world.try_get(entity, Placement)) is not None and placement.built:
            builder.nodes.ensure_own_pose(placement)
    moved: defaultdict[ModelAsset, list[Placement]] = defaultdict(list)
    for placement in _due(world, posed):
        played = _follow_clip(world, placement, world.try_get(placement.entity, Animation))
        if (placement.nodes and _read_nodes(world, placement)) or played:
            moved[placement.asset].append(placement)
    builder.shape_cache.clear()
    for asset, group in moved.items():
        rows = np.fromiter(map(_pose_of, group), np.int64, len(group))
        playback = np.fromiter(chain.from_iterable(map(_playback_of, group)), np.float64)
        asset.poses.playback[rows] = playback.reshape(len(rows), -1)
        asset.poses.update(rows)
        builder.table.copy_poses(asset.poses, rows)
        for placement in group:
            if placement.nodes:
                _write_nodes(world, placement)


def _due(world: World, posed: dict[Entity, Placement]) -> list[Placement]:
    holders = world.resource(Store).holders
    if Parked not in holders and PoseRate not in holders:
        return list(posed.values())
    frame = world.resource(Time).frame
    waiting = {entity for entity, (rate,) in world.query(PoseRate) if (frame + rate.phase) % rate.period}
    awake = filterfalse(holders.get(Parked, _NOBODY).__contains__, posed)
    return [posed[entity] for entity in filterfalse(waiting.__contains__, awake)]


def _follow_clip(world: World, placement: Placement, playing: Animation | None) -> bool:
    """Copies an Animation into its placement's playback. Returns whether the pose has changed."""
    before = placement.playback
    if playing is not None and playing.clip == "":
        playing.time, playing = 0.0, None
    starts = placement.clip is not None if playing is None else playing.clip != placement.clip or playing.restarts
    clip = _start_clip(world, placement, playing) if starts else before[CLIP]
    time, pinned = 0.0, NO_PINS
    if playing is not None and clip >= 0:
        time, length = playing.time, placement.asset.prepared.model.clips[clip].duration
        if not 0 < time < length:
            time = _wrap_time(placement, playing, length)
        if starts or placement.asset.poses.has_root_motion[clip]:
            pinned = root_motion_pins(world, placement, playing, clip, starts)
    if repinned := pinned != placement.pinned:
        poses = placement.asset.poses
        if not starts and playing is not None and playing.fade > 0:
            placement.fading, poses.faded[placement.pose] = 1.0, poses.local[placement.pose]
        poses.pinned[placement.pose] = placement.pinned = pinned
    placement.playback = clip, time, placement.fading
    return placement.playback != before or repinned


def _start_clip(world: World, placement: Placement, playing: Animation | None) -> int:
    """Changes to the clip that an Animation names. Returns its number, or -1 if there is none."""
    asset = placement.asset
    # A first clip starts at once. Fading from the current pose is smooth even in the middle of another fade.
    placement.fading = float(placement.clip is not None and (playing is None or playing.fade > 0))
    asset.poses.faded[placement.pose] = asset.poses.local[placement.pose]
    if playing is not None and placement.clip is not None:
        playing.begun = False
        if playing.time in (placement.playback[TIME], placement.clock):
            playing.time = 0.0
    if playing is not None:
        playing.restarts = False
    placement.clip = None if playing is None else playing.clip
    try:
        return -1 if placement.clip is None or asset.error else asset.prepared.clip(placement.clip)
    except BadValueError as error:
        world.emit(PropFailed(placement.entity, "animation", str(error)))
        return -1


def _wrap_time(placement: Placement, playing: Animation, length: float) -> float:
    """Brings an Animation's time within its clip, by looping or by stopping at an end, and returns it."""
    time, loops = playing.time, playing.loop and not playing.once
    if not math.isfinite(time):
        to_number(time, f"The time of entity {placement.entity}'s Animation")
    if time <= 0 and playing.speed < 0 and not (playing.begun or loops):
        time, playing.begun = length, True
    if not 0 <= time < length:
        time = playing.time = time % length if loops and length else min(max(time, 0.0), length)
    return time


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
